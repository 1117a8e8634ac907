"""The board: the one component that shows a page's controls and figures (its script is web/board.js).

Streamlit gives it only the session's id and a count of script runs. It then asks `live.py` for the rest.
"""

import streamlit as st

from pushviz.ui.server import base_path
from pushviz.ui.session import Session

LOADER = """
export default function (component) {
  const base = location.origin + "%spushviz/web/";
  window.pushvizBoard ??= Promise.all([
    import(base + "board.js"),
    new Promise((onload) => document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: base + "board.css", onload }))),
  ]);
  window.pushvizBoard.then(([board]) => board.default(component));
}
"""


def mount(session: Session) -> None:
    session.runs += 1
    component = st.components.v2.component("pushviz_board", js=LOADER % base_path(), isolate_styles=False)
    component(key="board", data={"session": session.id, "run": session.runs}, on_rerun_change=lambda: None)
