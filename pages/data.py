"""Bring a table, and every page works on it."""

import streamlit as st

from pushviz.ui import shell, upload

TEXT = """
With a fitted mixture, atoms are sampled from the fit. With rows as atoms, the network reproduces your rows and their
masses exactly (Theorem 4.1 of the paper), and the fit is what the discrepancies compare them with. Lowering n then
keeps a random part of the rows. Your table stays in your own session, and in the links and files that you save.
"""

with st.container(key="extras"):
    upload.show()
shell.show(
    "data",
    {"data": shell.Section("Your data", (("transport",),), ("flow", "layers", "edit"), TEXT)},
    top=("target", "n"),
    reserve=3.5,
)
