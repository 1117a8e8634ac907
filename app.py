"""The app's navigation. Run it with `pushviz`, or with `streamlit run app.py` in a checkout."""

import streamlit as st

from pushviz.topics.catalog import DATA, INSIDE_PAGES, LESSON, MAIN_PAGES
from pushviz.ui.host import script_of
from pushviz.ui.server import WEB, lifespan, routes


def main() -> None:
    st.set_page_config(page_icon=WEB / "icon.svg", layout="wide")
    st.logo(WEB / "logo.svg", size="medium")
    main_pages = [st.Page(script_of(page.path), title=page.title, default=not page.path) for page in MAIN_PAGES]
    inside = [st.Page(script_of(page.path), title=page.title) for page in INSIDE_PAGES]
    # The target picker leads to the one, and the Share panel to the other.
    hidden = [st.Page(script_of(page.path), title=page.title, visibility="hidden") for page in (DATA, LESSON)]
    st.navigation({"": [*main_pages, *hidden], "Inside": inside}, position="top").run()


# Around a callable, so that a deep link as a fresh server's first visit still comes through here.
app = st.App(main, routes=routes(), lifespan=lifespan)
