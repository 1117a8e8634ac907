"""Streamlit as a host of the board. It knows which page is shown, and holds none of the visitor's state."""

from collections.abc import Callable
from contextlib import nullcontext
from uuid import uuid4

import streamlit as st

from pushviz.figures.model.pictures import Json
from pushviz.topics.catalog import PAGES
from pushviz.ui.form_state import UPLOAD_IN_USE
from pushviz.ui.internals import FRAME_STYLE, STARTUP_SCRIPT, inside_menu_style

# A proxy may have put the app under any prefix, which only the page's own address shows. The startup script is repeated
# here because Streamlit serves its own page, without that script, at an address that is none of ours.
LOADER = (
    STARTUP_SCRIPT
    + """
export default function (component) {
  const here = location.pathname.replace(/\\/$/, "").replace(new RegExp(`/${component.data.page}$`), "");
  window.pushvizHost ??= import(`${location.origin}${here}/pushviz/web/hosts/streamlit/main.js`);
  window.pushvizHost.then((host) => {
    window.pushvizStartup.succeeded();
    host.render(component);
  }, (error) => {
    window.pushvizStartup.failed();
    throw error;
  });
}
"""
)


def script_of(path: str) -> str:
    return f"pages/{path or 'playground'}.py"


def show(path: str, form: Callable[[], Json | None] | None = None, *, is_form_below: bool = False) -> None:
    """`form` draws Streamlit's own widgets by the board, and returns the edit that they have just made, if any."""
    menu_style = inside_menu_style(PAGES[path].title) if PAGES[path].menu == "inside" else ""
    st.html(f"<style>{FRAME_STYLE}{menu_style}</style>")
    place = st.container() if is_form_below else nullcontext()
    with st.container(key="form"):
        edit = form() if form else None
    submitted = edit and {"id": uuid4().hex, "edit": edit}
    board = st.components.v2.component("pushviz_board", js=LOADER, isolate_styles=False)
    with place:
        board(
            key="board",
            data={"page": path, "submitted": submitted, "upload": st.session_state.pop(UPLOAD_IN_USE, None)},
        )
