"""A deck as a PDF, with real text and vector figures. Chrome prints it from a page of HTML."""

from collections.abc import Iterator
from html import escape

from pushviz.board.prose import to_html
from pushviz.export.bundle import styles
from pushviz.export.chrome import Document, render, require_chrome, svg_address
from pushviz.export.decks import compose, typesetting
from pushviz.export.decks.compose import ComposedSlide, TextBox
from pushviz.export.decks.hypertext import blocks_html, line_html, open_links
from pushviz.export.decks.slide import Slide
from pushviz.export.images import ExportStyle
from pushviz.figures.model.layout import Box
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.results import Batch

STYLE = """
@page {{ size: {width}pt {height}pt; margin: 0; background: {theme.paper} }}
body {{ margin: 0; color: {theme.ink}; font: 16pt/{leading} Arial, Helvetica, sans-serif }}
section {{ position: relative; width: {width}pt; height: {height}pt; overflow: hidden; break-inside: avoid }}
section > * {{ position: absolute; margin: 0; align-content: center; overflow-wrap: anywhere }}
{maths}
a {{ color: {theme.accent}; text-decoration: none }}
.muted {{ color: {theme.muted} }}
.links {{ text-align: right }}
.cover > *, h2 {{ text-align: center }}
.text {{ align-content: start }}
.text :is(p, ul, li, h3, table) {{ margin: 0 0 {gap}em; font-size: inherit }}
.text ul {{ padding-left: {indent}em }}
.text .block {{ margin: 0.7em 0; font-size: 1.15em }}
table {{ width: 100%; table-layout: fixed; border-collapse: collapse }}
th, td {{ padding: {padding}em 1em {padding}em 0; border-bottom: 1pt solid {theme.grid}; text-align: left }}
"""


def to_pdf(slides: list[Slide], style: ExportStyle, address: str, batch: Batch) -> bytes:
    require_chrome()
    pages = compose.compose_slides(slides, style.theme, address, batch.part(0, 0.6))
    requests = [figure.request("svg", style.theme) for page in pages for figure in page.placed]
    images = iter(render(requests, batch.part(0.6, 0.95)))
    sections = "".join(_section(page, images, address) for page in pages)
    head = f'<html lang="en"><title>{escape(pages[0].title.text)}</title><style>{_style(style.theme)}</style>'
    return render([Document(f"<!doctype html>{head}{sections}", "pdf")], batch.part(0.95, 1))[0]


def _style(theme: Theme) -> str:
    return STYLE.format(
        width=compose.WIDTH,
        height=compose.HEIGHT,
        theme=theme,
        maths=styles("maths.css"),
        leading=typesetting.LEADING,
        gap=typesetting.BLOCK_GAP,
        indent=typesetting.INDENT,
        padding=typesetting.CELL_PADDING,
    )


def _section(page: ComposedSlide, images: Iterator[bytes], address: str) -> str:
    slide = page.slide
    parts = [_words("h1", page.title), _words("p", page.caption, "muted" if slide.is_cover else "")]
    parts += [_words("h2", label) for label in page.labels]
    for figure in page.placed:
        parts.append(
            f'<img style="{_at(figure.box)}" alt="{escape(figure.description)}" src="{svg_address(next(images))}">'
        )
    if slide.formula:
        parts.append(_block("div", to_html(f"$${slide.formula}$$"), compose.FORMULA, compose.FORMULA_SIZE))
        parts.append(_words("p", TextBox(slide.result, compose.RESULT, compose.FOOTER_SIZE), "muted"))
    if slide.is_cover:
        parts.append(_words("p", TextBox(slide.result, compose.COVER_CREDIT, compose.FOOTER_SIZE), "muted"))
    if page.blocks:
        parts.append(_block("div", blocks_html(page.blocks), compose.TEXT, page.text_size, "text"))
    if address and slide.figures:
        parts.append(_block("p", open_links(slide, address), compose.LINKS, compose.FOOTER_SIZE, "links"))
    return f'<section class="{"cover" if slide.is_cover else ""}">{"".join(parts)}</section>'


def _words(tag: str, words: TextBox, classes: str = "") -> str:
    return _block(tag, line_html(words.line), words.box, words.size, classes)


def _block(tag: str, html: str, box: Box, size: int, classes: str = "") -> str:
    return f'<{tag} class="{classes}" style="{_at(box)}; font-size: {size}pt">{html}</{tag}>'


def _at(box: Box) -> str:
    return f"left: {box.left}pt; top: {box.top}pt; width: {box.width}pt; height: {box.height}pt"
