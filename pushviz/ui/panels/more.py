"""The settings that have no place in the page's own rows."""

from functools import partial
from typing import Any

import streamlit as st

from pushviz.figures.pictures import View
from pushviz.scenario.edits import set_fields
from pushviz.ui.controls import CONTROLS
from pushviz.ui.panels.common import bound, heading
from pushviz.ui.session import Session

ALWAYS = ("kernel", "source", "placement", "seed", "samples")


def show(session: Session, view: View, controls: list[str]) -> None:
    heading(session, "More settings")
    for name in [*(own for own in ("target", "n", "bandwidth") if session.screen.page), *ALWAYS]:
        control = CONTROLS[name](view)
        binding = bound(f"more_{name}", control["value"], partial(_apply, session, name))
        if control["kind"] == "select":
            options = dict(control["options"])
            st.selectbox(control["label"], list(options), format_func=options.__getitem__, **binding)
        elif control.get("whole"):
            step = 500 if name == "samples" else 1
            st.number_input(
                control["label"], control["low"], control.get("most", control["high"]), step=step, **binding
            )
        else:
            st.number_input(control["label"], step=0.1, format="%g", **binding)


def _apply(session: Session, name: str, value: Any) -> None:
    session.edit(partial(set_fields, **{name: value}), [name])
