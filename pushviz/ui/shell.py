"""What every page is made of. A page names its figures and controls, and gets the rest from here:
links, presenter mode, downloads, pins and background work.
"""

import gc
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import streamlit as st
from threadpoolctl import threadpool_limits

from pushviz.figures.catalog import Rows
from pushviz.figures.pictures import View
from pushviz.ui import board
from pushviz.ui.panels import deck, export, mixture, more, share
from pushviz.ui.session import Screen, Session, Start, current

# The matrices here are small, and BLAS threads that spin for them slow every other visitor down.
threadpool_limits(1)
# The libraries are loaded and never freed. A collection that looked through them would stall a drag for 0.1 s.
gc.freeze()

STYLE = (Path(__file__).parent / "page.css").read_text("utf-8")
SHARED_CONTROLS = ("target", "n", "kernel", "bandwidth", "source", "placement", "seed", "samples")
PANELS: dict[str, Callable[[Session, View, list[str]], None]] = {
    "more": more.show,
    "mixture": mixture.show,
    "export": export.show,
    "deck": deck.show,
    "share": share.show,
}


@dataclass(frozen=True)
class Section:
    """One screenful of a page."""

    title: str
    figures: Rows
    controls: tuple[str, ...]
    text: str = ""  # Markdown, below the figures
    start: Start = field(default_factory=dict)


def show(
    page: str,
    sections: Mapping[str, Section],
    *,
    top: tuple[str, ...] = (),
    reserve: float = 0,
    reads_scenario: bool = False,
) -> Session:
    """Draw the page at the URL path `page`.

    `top` controls share the menu's row, and `reserve` rem stay free below the figures. A page that
    `reads_scenario` itself is run again after each change.
    """
    session = current()
    if destination := session.destination:
        session.destination = None
        st.switch_page(destination)
    chosen = session.chosen
    name = chosen.section if chosen.section and chosen.section in sections else next(iter(sections))
    section, panel = sections[name], None if chosen.present else PANELS.get(session.panel or "")
    own = (*top, *section.controls)
    offered = list(dict.fromkeys([*own, *SHARED_CONTROLS]))
    screen = Screen(
        page, section.figures, (top, section.controls), {}, name, section.start, reserve, session.layout_key
    )
    if chosen.present:
        picked = set(own) - {"layers", "edit", "tour"} if chosen.controls is None else {*chosen.controls, "steps"}
        screen = replace(screen, controls=(tuple(control for control in offered if control in picked), ()), reserve=0)
    elif len(sections) > 1:
        screen = replace(screen, sections={key: value.title for key, value in sections.items()})
    with session.lock:
        if page != session.screen.page:
            session.scratch.clear()
        session.screen = screen
        view = session.view()
        if panel or reads_scenario:
            session.screen = replace(screen, scenario=view.scenario)

    st.html(f"<style>{STYLE}</style>")
    with st.container(horizontal=True, key="presenting" if chosen.present else "workspace"):
        with st.container(key="main"):
            board.mount(session)
        if panel:
            with st.container(border=True, key="panel"):
                panel(session, view, offered)
    if section.text and not chosen.present:
        st.markdown(section.text)
    return session
