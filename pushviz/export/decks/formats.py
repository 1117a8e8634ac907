"""Every format of a deck, by its file's suffix."""

from pushviz.errors import InputError
from pushviz.export.decks.checksums import with_checksum
from pushviz.export.decks.slide import Slide
from pushviz.export.decks.sources import source_and_figures
from pushviz.export.decks.writers.beamer import to_tex
from pushviz.export.decks.writers.html import to_html
from pushviz.export.decks.writers.pdf import to_pdf
from pushviz.export.decks.writers.powerpoint.deck import to_pptx
from pushviz.export.decks.writers.quarto import to_qmd
from pushviz.export.images import ExportStyle
from pushviz.pipeline.results import Batch

SINGLE_FILES = {"pptx": to_pptx, "html": to_html, "pdf": to_pdf}
SOURCES = {"qmd": (to_qmd, "svg"), "tex": (to_tex, "pdf")}  # with the format of their figures
FORMATS = (*SINGLE_FILES, *SOURCES)


def deck_files(name: str, slides: list[Slide], style: ExportStyle, address: str, batch: Batch) -> dict[str, bytes]:
    """The file called `name`, after any figures that it needs, by path. With no `address` it has no link to the app."""
    format = name.rpartition(".")[2].lower()
    if format != "html" and not slides[0].is_cover:
        raise InputError("One step is exported as an .html file. For a picture of it, export a figure.")
    if format in SOURCES:
        files = source_and_figures(*SOURCES[format], name, slides, style, address, batch)
    else:
        files = {name: SINGLE_FILES[format](slides, style, address, batch)}
    return files | {name: with_checksum(files[name], format)}
