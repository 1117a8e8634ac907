"""The slides. Figures and displayed formulas are pictures, each with a description."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from PIL import Image

from pushviz.board.prose import to_html
from pushviz.export.bundle import styles
from pushviz.export.chrome import Document, render, require_chrome
from pushviz.export.decks import compose
from pushviz.export.decks.compose import ComposedSlide, TextBox
from pushviz.export.decks.markdown import Formula, MarkdownTable, Paragraph
from pushviz.export.decks.slide import Slide
from pushviz.export.decks.typesetting import BLOCK_GAP, block_height
from pushviz.export.decks.writers.powerpoint.template import COVER, TITLE_AND_TEXT, blank_deck
from pushviz.export.decks.writers.powerpoint.text import add_table, lengths, write
from pushviz.export.images import ExportStyle
from pushviz.figures.model.layout import Box
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.results import Batch

PIXELS_PER_POINT = 5  # in a formula's picture


def to_pptx(slides: list[Slide], style: ExportStyle, address: str, batch: Batch) -> bytes:
    require_chrome()
    theme = style.theme
    pages = compose.compose_slides(slides, theme, address, batch.part(0, 0.6))
    latex = list(dict.fromkeys(formula for page in pages for formula in _formulas(page)))
    requests = [figure.request("png", theme) for page in pages for figure in page.placed]
    images = iter(render([*(_typeset(formula, theme) for formula in latex), *requests], batch.part(0.6, 1)))
    formulas = {formula: next(images) for formula in latex}
    deck = blank_deck(theme)
    for page in pages:
        _add_slide(deck, page, images, formulas, theme)
    deck.core_properties.title = pages[0].title.text[:255]
    deck.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _formulas(page: ComposedSlide) -> list[str]:
    displayed = [block.latex for block in page.blocks if isinstance(block, Formula)]
    return [page.slide.formula, *displayed] if page.slide.formula else displayed


def _typeset(latex: str, theme: Theme) -> Document:
    style = (
        f"body {{ width: max-content; margin: 0; padding: 0.2em 0.3em; color: {theme.ink} }} "
        f"html {{ font-size: {PIXELS_PER_POINT * compose.FORMULA_SIZE}px }} {styles('maths.css')}"
    )
    return Document(f"<!doctype html><style>{style}</style>{to_html(f'$${latex}$$')}", "png")


def _add_slide(
    deck: Any, page: ComposedSlide, images: Iterator[bytes], formulas: dict[str, bytes], theme: Theme
) -> None:
    slide = deck.slides.add_slide(deck.slide_layouts[COVER if page.slide.is_cover else TITLE_AND_TEXT])
    shapes, body, align = slide.shapes, slide.placeholders[1], "centre" if page.slide.is_cover else "left"
    _write_words(shapes.title, page.title, theme.ink, align, is_bold=True)
    unused = [body]  # the layout's own box goes to the first words that need one
    _add_text(shapes, unused, page, formulas, theme)
    if page.caption.text:
        colour = theme.muted if page.slide.is_cover else theme.ink
        _write_words(unused.pop() if unused else shapes.add_textbox(0, 0, 0, 0), page.caption, colour, align)
    if unused:
        body.element.getparent().remove(body.element)
    if page.slide.is_cover and page.slide.result:
        credit = TextBox(page.slide.result, compose.COVER_CREDIT, compose.FOOTER_SIZE)
        _write_words(shapes.add_textbox(0, 0, 0, 0), credit, theme.muted, align)
    if page.slide.formula:
        _add_formula(shapes, page.slide.formula, formulas, compose.FORMULA)
        result = TextBox(page.slide.result, compose.RESULT, compose.FOOTER_SIZE)
        _write_words(shapes.add_textbox(0, 0, 0, 0), result, theme.muted, "left")
    for label in page.labels:
        _write_words(shapes.add_textbox(0, 0, 0, 0), label, theme.ink, "centre", is_bold=True)
    for figure in page.placed:
        _add_picture(shapes, next(images), figure.box, figure.description)
    slide.notes_slide.notes_text_frame.text = "\n".join(page.notes)


def _add_text(shapes: Any, unused: list[Any], page: ComposedSlide, formulas: dict[str, bytes], theme: Theme) -> None:
    """Paragraphs that follow one another share a box."""
    top, size = compose.TEXT.top, page.text_size
    for _, group in groupby(page.blocks, lambda block: isinstance(block, Paragraph) or id(block)):
        blocks = list(group)
        height = sum(block_height(block, size, compose.TEXT.width) for block in blocks)
        box = replace(compose.TEXT, top=top, height=height - BLOCK_GAP * size)
        match blocks[0]:
            case Formula(latex):
                _add_formula(shapes, latex, formulas, box)
            case MarkdownTable() as grid:
                add_table(
                    shapes, grid, replace(box, top=top + BLOCK_GAP * size), size, theme.ink, theme.tint(theme.grid, 0.6)
                )
            case Paragraph():
                shape = unused.pop() if unused else shapes.add_textbox(0, 0, 0, 0)
                paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
                # With the gap below it, as a symbol from another font makes its line a little taller.
                write(shape, paragraphs, replace(box, height=height), size, theme.ink, at_top=True)
        top += height


def _write_words(shape: Any, words: TextBox, colour: str, align: str, *, is_bold: bool = False) -> None:
    write(
        shape,
        [Paragraph([replace(span, is_bold=is_bold or span.is_bold) for span in words.line])],
        words.box,
        words.size,
        colour,
        align,
    )


def _add_formula(shapes: Any, latex: str, formulas: dict[str, bytes], room: Box) -> None:
    """In the middle of the room, and shrunk only if it must be. Its description is its LaTeX."""
    width, height = Image.open(io.BytesIO(formulas[latex])).size
    scale = min(1 / PIXELS_PER_POINT, room.width / width, room.height / height)
    left, top = room.centre - (scale * width / 2, scale * height / 2)
    _add_picture(shapes, formulas[latex], Box(left, top, scale * width, scale * height), latex)


def _add_picture(shapes: Any, png: bytes, box: Box, description: str) -> None:
    shapes.add_picture(io.BytesIO(png), *lengths(box)).element.nvPicPr.cNvPr.set("descr", description)
