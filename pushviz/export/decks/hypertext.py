"""What the formats that are drawn by a browser share."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from pushviz.board.formulas import to_mathml
from pushviz.export.decks.markdown import Block, Formula, MarkdownTable, Paragraph, Span, is_bullet
from pushviz.export.decks.slide import Slide


def open_links(slide: Slide, address: str) -> str:
    """Return HTML links that open the slide's figures in the app at `address`."""
    names = ["Open the left in pushviz", "Open the right in pushviz"] if slide.beside else ["Open in pushviz"]
    links = zip(slide.sides, names, strict=True)
    return " · ".join(f'<a href="{escape(side.link(address))}">{name}</a>' for side, name in links)


def folded_notes(lines: list[str]) -> str:
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
    return f"<details><summary>Notes</summary>{paragraphs}</details>" if lines else ""


def blocks_html(blocks: Iterable[Block]) -> str:
    groups = [(is_list, "".join(map(_block, group))) for is_list, group in groupby(blocks, is_bullet)]
    return "".join(f"<ul>{html}</ul>" if is_list else html for is_list, html in groups)


def line_html(spans: Iterable[Span]) -> str:
    return "".join(map(_span, spans))


def _block(block: Block) -> str:
    match block:
        case Paragraph(spans, kind):
            tag = {"plain": "p", "heading": "h3", "bullet": "li"}[kind]
            return f"<{tag}>{line_html(spans)}</{tag}>"
        case Formula(latex):
            return f'<div class="math block">{to_mathml(latex, True)}</div>'
        case MarkdownTable(rows):
            tags = ["th", *["td"] * (len(rows) - 1)]
            cells = [[f"<{tag}>{line_html(cell)}</{tag}>" for cell in row] for row, tag in zip(rows, tags, strict=True)]
            return "<table>" + "".join(f"<tr>{''.join(row)}</tr>" for row in cells) + "</table>"


def _span(span: Span) -> str:
    html = to_mathml(span.text) if span.is_maths else escape(span.text)
    for tag, is_wanted in (("code", span.is_code), ("b", span.is_bold), ("i", span.is_italic)):
        html = f"<{tag}>{html}</{tag}>" if is_wanted else html
    return f'<a href="{escape(span.link)}">{html}</a>' if span.link else html
