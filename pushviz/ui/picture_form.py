"""The part of the form that turns a picture's bytes into a density."""

from functools import partial
from typing import get_args

import streamlit as st

from pushviz.errors import InputError
from pushviz.measures.picture import Ink, Paper, decode, density, find_paper
from pushviz.measures.pixels import Pixels
from pushviz.ui.form_state import Input, cached, clear_cache, persistent

PREVIEW_SIZE = 192  # pixels, along the longer edge


def choose_density(given: Input) -> Pixels | None:
    """Show the picture, what is read from it, and the controls. None if it is refused."""
    clear_cache(keep=("picture", "papers"))
    try:
        image = cached("picture", given.version, partial(decode, given.content), is_slow=True)
    except InputError as error:
        st.error(str(error))
        return None
    inks = get_args(Ink)
    papers = cached("papers", given.version, lambda: {ink: find_paper(image, ink) for ink in (None, *inks)})
    width = max(PREVIEW_SIZE * image.width // max(image.size), 1)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        with st.container(width=280):
            ink = st.radio(
                "The ink is",
                inks,
                inks.index(papers[None].ink),
                str.title,
                horizontal=True,
                **persistent("ink", given.version),
            )
            level = st.slider(
                "Paper’s grey (0 is black)",
                0,
                255,
                papers[ink].level,
                help=f"Only pixels {ink}er than this count as ink. The {ink}er a pixel, the more likely it is.",
                **persistent("paper", ink, given.version),
            )
        try:
            pixels = density(image, Paper(level, ink))
        except InputError as error:
            st.error(str(error))
            return None
        rows, columns = pixels.darkness.shape
        st.image(255 - pixels.darkness, width=width, output_format="PNG")
        st.caption(f"This is the target, as {columns} × {rows} pixels. Darker parts are more likely.")
    return pixels
