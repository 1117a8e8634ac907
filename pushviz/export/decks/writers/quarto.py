"""A deck as Quarto Markdown, for reveal.js. Its formulas become MathML, so the result needs no network."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from pushviz.export.decks import compose
from pushviz.export.decks.compose import ComposedSlide, PlacedFigure, TextBox
from pushviz.export.decks.markdown import Block, Formula, MarkdownTable, Paragraph, Span, literal
from pushviz.figures.model.theme import Theme

# The viewer's own, since people edit this file and a font inside it would be a line of 50 KB.
MATHS_FONTS = '"STIX Two Math", "Cambria Math", "Latin Modern Math", "DejaVu Math TeX Gyre", math'
HEAD = """\
---
# Render with: quarto render FILE.qmd
title: {title}
subtitle: {subtitle}
{credit}title-slide-attributes:
  data-notes: {notes}
format:
  revealjs:
    theme: {base}
    width: {width}
    height: {height}
    margin: 0.02
    auto-stretch: false
    html-math-method: mathml
    embed-resources: true
    include-in-header:
      text: |
        <style>
        body.reveal-viewport {{ background: {theme.paper}; --r-link-color: {theme.accent} }}
        .reveal .slides {{ color: {theme.ink}; font-size: {formula}px; line-height: 1.2 }}
        .reveal .slides section {{ box-sizing: border-box; padding: 0 24px }}
        .reveal .slides :is(h1, h2) {{ color: inherit; font-size: var(--title, 30px); overflow-wrap: anywhere }}
        .reveal .slides #title-slide h1 {{ font-size: 44px }}
        .reveal .slides .quarto-title-authors {{ margin-top: 2em; color: {theme.muted}; font-size: 14px }}
        .reveal .slides h2 {{ height: 54px; margin: 12px 0 0; align-content: center }}
        .reveal .slides :is(p, li) {{ margin: 0 0 0.45em }}
        .reveal .slides math {{ font-family: {maths} }}
        .reveal .slides math[display="block"] {{ margin: 0.5em 0 }}
        .reveal .slides table {{ width: 100%; margin-bottom: 0.6em }}
        .reveal .slides :is(.formula, .label) {{ height: 62px; align-content: center; text-align: center }}
        .reveal .slides .label {{ height: 44px; font-weight: bold; overflow-wrap: anywhere }}
        .reveal .slides :is(.formula, .label, .row) :is(p, img, math) {{ margin: 0; max-width: none; max-height: none }}
        .reveal .slides .row p {{ display: flex }}
        .reveal .slides .result {{ position: absolute; top: 516px; right: 24px; font-size: 12px }}
        .reveal .slides .result {{ color: {theme.muted} }}
        .reveal .slides .under {{ font-size: {caption}px }}
        .reveal .slides .halves {{ display: flex; gap: 24px }}
        .reveal .slides .halves > div {{ flex: 1; min-width: 0 }}
        .reveal .slides .beside {{ display: grid; grid-template-columns: auto 1fr; gap: 8px; align-items: center }}
        </style>
---
"""


def to_qmd(pages: list[ComposedSlide], paths: Iterator[str], theme: Theme) -> str:
    cover, *rest = pages
    head = HEAD.format(
        title=_quoted(cover.title.line),
        subtitle=_quoted(cover.caption.line),
        credit=f"author: {_quoted([Span(cover.slide.result)])}\n" if cover.slide.result else "",
        notes=_quoted([Span(" ".join(cover.notes))]),
        base="dark" if theme.name == "dark" else "default",
        width=compose.WIDTH,
        height=compose.HEIGHT,
        theme=theme,
        maths=MATHS_FONTS,
        formula=compose.FORMULA_SIZE,
        caption=compose.CAPTION_SIZE,
    )
    return "\n\n".join([head, *(_slide(page, paths) for page in rest)]) + "\n"


def _quoted(spans: list[Span]) -> str:
    return json.dumps(_line(spans), ensure_ascii=False)


def _slide(page: ComposedSlide, paths: Iterator[str]) -> str:
    parts = [f'## {_line(page.title.line)} {{style="--title: {page.title.size}px"}}']
    if page.slide.formula:
        parts += [_div(".formula", f"$${page.slide.formula}$$"), _div(".result", literal(page.slide.result))]
    if page.blocks:
        room = f"; height: {page.text_depth:.0f}px; padding-top: 10px" if page.text_depth else ""
        parts.append(_div(f'style="font-size: {page.text_size}px{room}"', *map(_block, page.blocks)))
    halves = [
        [_div(".row", " ".join(_image(figure, next(paths)) for figure in row)) for row in half] for half in page.halves
    ]
    if page.labels:
        parts.append(
            _div(
                ".halves",
                *(_div(".half", _label(label), *rows) for label, rows in zip(page.labels, halves, strict=True)),
            )
        )
    elif page.has_side_caption:
        parts.append(_div(".beside", *halves[0], _div(".under", literal(page.caption.text))))
    elif halves:
        parts += halves[0]
    if page.caption.text and not page.has_side_caption:
        parts.append(_div(".under", literal(page.caption.text)))
    if page.notes:
        parts.append(_div(".notes", *map(literal, page.notes)))
    return "\n\n".join(parts)


def _div(attributes: str, *blocks: str) -> str:
    return f"::: {{{attributes}}}\n" + "\n\n".join(blocks) + "\n:::"


def _label(label: TextBox) -> str:
    return _div(f'.label style="font-size: {label.size}px"', _line(label.line))


def _image(figure: PlacedFigure, path: str) -> str:
    """The empty comment keeps the description from becoming a caption."""
    return f"![{literal(figure.picture.title)}]({path}){{width={figure.box.width:.0f}}}<!-- -->"


def _block(block: Block) -> str:
    match block:
        case Paragraph(spans, kind):
            return ("- " if kind == "bullet" else "") + _line(spans)
        case Formula(latex):
            return f"$${_formula(latex)}$$"
        case MarkdownTable(rows):
            header, *others = [[_line(cell) for cell in row] for row in rows]
            return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *others))


def _line(spans: list[Span]) -> str:
    """Neighbours of one style share their marks, since Markdown misreads marks that touch."""
    parts = []
    for (is_bold, is_italic, link), group in groupby(spans, lambda span: (span.is_bold, span.is_italic, span.link)):
        text, marks = "".join(map(_span, group)), "*" * (2 * is_bold + is_italic)
        text = text.replace(text.strip(), f"{marks}{text.strip()}{marks}") if text.strip() else text
        parts.append(f"[{text}]({quote(link, safe='/:?=&#%@+,;')})" if link else text)
    # Pandoc does not end a formula at a $ before a digit or another formula.
    return re.sub(r"\0(?=[\d$])", "<!-- -->", "".join(parts)).replace("\0", "")


def _span(span: Span) -> str:
    """A formula is followed by a NUL, which marks its end for `_line`."""
    if span.is_maths:
        return f"${_formula(span.text)}$\0"
    return f'[{literal(span.text)}]{{style="font-family: monospace"}}' if span.is_code else literal(span.text)


def _formula(latex: str) -> str:
    """Without < and >, no formula can be read as HTML, or as one of Quarto's shortcodes, which include files."""
    return latex.replace("<", r"\lt{}").replace(">", r"\gt{}")
