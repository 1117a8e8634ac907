"""Decks as a source file beside a folder of figures, for a lecturer to edit and render."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator

from pushviz.export.chrome import render, require_chrome
from pushviz.export.decks.compose import ComposedSlide, compose_slides
from pushviz.export.decks.slide import Slide
from pushviz.export.images import ExportStyle
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.results import Batch

Writer = Callable[[list[ComposedSlide], Iterator[str], Theme], str]  # it is given the figures' paths, in order


def source_and_figures(
    write: Writer, format: str, name: str, slides: list[Slide], style: ExportStyle, address: str, batch: Batch
) -> dict[str, bytes]:
    """By path: the figures in `format`, and last the source, which is called `name`."""
    require_chrome()
    pages = compose_slides(slides, style.theme, address, batch.part(0, 0.6))
    folder = figures_folder(name)
    paths = [
        f"{folder}/{position:02}-{side_name}{figure}.{format}"
        for position, slide in enumerate((page.slide for page in pages), start=1)
        for side, side_name in zip(slide.sides, ("left-", "right-") if slide.beside else ("",), strict=True)
        for figure in side.names
    ]
    images = render(
        [figure.request(format, style.theme) for page in pages for figure in page.placed], batch.part(0.6, 1)
    )
    return dict(zip(paths, images, strict=True)) | {name: write(pages, iter(paths), style.theme).encode()}


def figures_folder(name: str) -> str:
    """A path that needs no quoting, and that no source of another name shares.

    >>> figures_folder("лекция.qmd"), figures_folder("my_talk.tex"), figures_folder("my talk.tex")
    ('лекция-figures', 'my_talk-figures', 'my-talk-figures-ec1808')
    """
    stem = name.rpartition(".")[0]
    words = re.findall(r"[\w-]+", stem)
    digest = [] if words == [stem] else [hashlib.sha256(os.fsencode(stem)).hexdigest()[:6]]
    return "-".join([*words, "figures", *digest])
