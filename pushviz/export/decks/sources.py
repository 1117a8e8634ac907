"""Decks as a source file beside a folder of figures, for a lecturer to edit and render."""

import re
from collections.abc import Callable, Iterator

from pushviz.export.chrome import render, require_chrome
from pushviz.export.decks.compose import Composed, composed
from pushviz.export.decks.slides import Slide
from pushviz.export.images import Look
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.results import Work

Writer = Callable[[list[Composed], Iterator[str], Theme], str]  # it is given the figures' paths, in order


def with_figures(
    write: Writer, format: str, name: str, slides: list[Slide], look: Look, address: str, work: Work
) -> dict[str, bytes]:
    """By path: the figures in `format`, and last the source, which is called `name`."""
    require_chrome()
    pages = composed(slides, look.theme, address, work.part(0, 0.6))
    folder = "-".join(
        [*re.findall(r"[A-Za-z0-9]+", name.rpartition(".")[0]), "figures"]
    )  # a path that needs no quoting
    paths = [
        f"{folder}/{position:02}-{side_name}{figure}.{format}"
        for position, slide in enumerate(slides, start=1)
        for side, side_name in zip(slide.sides, ("left-", "right-") if slide.beside else ("",), strict=True)
        for figure in side.names
    ]
    images = render([one.order(format, look.theme) for page in pages for one in page.placed], work.part(0.6, 1))
    return dict(zip(paths, images, strict=True)) | {name: write(pages, iter(paths), look.theme).encode()}
