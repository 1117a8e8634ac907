"""A Quarto or Beamer deck is a source file beside a folder of figures, which a lecturer can edit and render."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator

from pushviz.board.messages import to_json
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
    """Return the figures in `format` by their paths, and last the source, which is called `name`.

    A figure's name ends in a digest of what it shows. So no later export can put another picture under that name, and
    an edited copy of the source keeps its pictures.
    """
    require_chrome()
    pages = compose_slides(slides, style.theme, address, batch.part(0, 0.6))
    requests = [figure.request(format, style.theme) for page in pages for figure in page.placed]
    names = [figure for page in pages for side in page.slide.sides for figure in side.names]
    paths = [
        f"{figures_folder(name)}/{figure}-{hashlib.sha256(to_json(request.figure)).hexdigest()[:8]}.{format}"
        for figure, request in zip(names, requests, strict=True)
    ]
    images = render(requests, batch.part(0.6, 1))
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
