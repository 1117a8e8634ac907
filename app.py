"""The app's navigation. Run it with `pushviz`, or with `streamlit run app.py` in a checkout."""

import streamlit as st

from pushviz.ui.server import PACKAGE, routes

PAGES = {
    "playground": "Playground",
    "tour": "Guided tour",
    "solver": "Solver",
    "network": "Network",
    "convergence": "Convergence",
    "dimension": "Dimension",
    "data": "Your data",
}


def main() -> None:
    st.set_page_config(page_icon=PACKAGE / "web" / "icon.svg", layout="wide")
    st.logo(PACKAGE / "web" / "logo.svg", size="medium")
    pages = [st.Page(f"pages/{name}.py", title=title, default=name == "playground") for name, title in PAGES.items()]
    st.navigation(pages, position="top").run()


# Around a callable, so that a deep link as a fresh server's first visit still comes through here.
app = st.App(main, routes=routes(list(PAGES)))
