"""Links, scenario files, presenter mode and embedding."""

from functools import partial
from html import escape

import streamlit as st

from pushviz.export.snippet import python_for
from pushviz.figures.pictures import View
from pushviz.scenario.files import from_json, to_json
from pushviz.scenario.links import to_link_query
from pushviz.scenario.model import Scenario
from pushviz.ui.controls import CONTROLS
from pushviz.ui.panels.common import app_address, bound, heading
from pushviz.ui.session import Session

TOO_LARGE = "This scenario is too large for a link. Save it as a file, and share that."


def show(session: Session, view: View, controls: list[str]) -> None:
    heading(session, "Share")
    scenario, address = view.scenario, app_address() + session.screen.page
    query, is_whole = to_link_query(scenario)
    if is_whole:
        st.code(f"{address}?{query}", language=None)
    else:
        st.warning(TOO_LARGE)
    st.download_button(
        "Save the scenario file", partial(to_json, scenario), "scenario.json", "application/json", on_click="ignore"
    )
    st.file_uploader("Load a scenario file", type="json", key="scenario_file", on_change=_load, args=(session,))

    labels = {name: CONTROLS[name](view)["label"] for name in controls if name != "steps"}
    picked = [name for name in scenario.controls or () if name in labels]
    binding = bound("presenter_controls", picked, lambda names: session.set(controls=names))
    hint = "The page’s own" if scenario.controls is None else "None"
    st.multiselect(
        "Controls in presenter mode", list(labels), format_func=labels.__getitem__, placeholder=hint, **binding
    )
    embedded, fits = to_link_query(scenario.without("pins").changed(present=True))
    if fits:
        with st.expander("Embed in reveal.js, Quarto or a web page"):
            st.code(
                f'<iframe src="{escape(f"{address}?{embedded}")}" width="100%" height="620"></iframe>',
                "html",
                wrap_lines=True,
            )
    with st.expander("The same numbers from Python"):
        st.code(python_for(scenario), "python")


def _load(session: Session) -> None:
    upload = st.session_state["scenario_file"]
    if upload is not None and session.edit(lambda _: from_json(upload.getvalue()), Scenario.model_fields):
        session.say("Scenario loaded.")
