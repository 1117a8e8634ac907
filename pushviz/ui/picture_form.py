"""The part of the form that turns a picture's bytes into a density."""

from typing import get_args

import streamlit as st
from PIL.Image import Image

from pushviz.errors import InputError
from pushviz.measures.picture import Ink, Paper, decode, density, find_paper
from pushviz.measures.pixels import Pixels
from pushviz.ui.form_state import Input, cached, clear_cache, persistent

PREVIEW_SIZE = 192  # pixels, along the longer edge


def choose_density(given: Input) -> Pixels | None:
    """Show the picture, what is read from it, and the controls. None if it is refused."""

    def read() -> tuple[Image, Ink, dict[Ink, int]]:
        image = decode(given.content)
        return image, find_paper(image).ink, {ink: find_paper(image, ink).level for ink in get_args(Ink)}

    clear_cache(keep="picture")
    try:
        image, found_ink, levels = cached("picture", given.version, read)
    except InputError as error:
        st.error(str(error))
        return None
    width = max(PREVIEW_SIZE * image.width // max(image.size), 1)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        with st.container(width=280):
            inks = list(levels)
            ink = st.radio(
                "The ink is",
                inks,
                inks.index(found_ink),
                str.title,
                horizontal=True,
                **persistent("ink", given.version),
            )
            level = st.slider(
                "Paper’s grey (0 is black)",
                0,
                255,
                levels[ink],
                help=f"Only what is {ink}er than this counts, and the more so the more likely it is.",
                **persistent("paper", ink, given.version),
            )
        try:
            pixels = density(image, Paper(level, ink))
        except InputError as error:
            st.error(str(error))
            return None
        rows, columns = pixels.darkness.shape
        st.image(255 - pixels.darkness, width=width, output_format="PNG")
        st.caption(f"The target, as {columns} × {rows} pixels. The darker a part, the more likely.")
    return pixels
