"""Words, with mathematics in them, as text that a lecturer can edit."""

from dataclasses import replace
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Pt

from pushviz.export.decks.markdown import MarkdownTable, Paragraph, Span
from pushviz.export.decks.typesetting import (
    BLOCK_GAP,
    CELL_PADDING,
    INDENT,
    Run,
    row_heights,
    runs_of,
    size_of,
)
from pushviz.figures.model.layout import Box

BASELINES = {-1: "-25000", 1: "30000"}  # in thousandths of a percent of the type's size
ALIGNMENTS = {"left": PP_ALIGN.LEFT, "centre": PP_ALIGN.CENTER}
NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # Office's name for a table with no fill and no lines


def lengths(box: Box) -> list[int]:
    return [Pt(length) for length in (box.left, box.top, box.width, box.height)]


def write(
    shape: Any, paragraphs: list[Paragraph], box: Box, size: int, colour: str, align: str = "left", at_top: bool = False
) -> None:
    shape.left, shape.top, shape.width, shape.height = lengths(box)
    frame = shape.text_frame
    frame.auto_size, frame.word_wrap = MSO_AUTO_SIZE.NONE, True
    frame.vertical_anchor = MSO_ANCHOR.TOP if at_top else MSO_ANCHOR.MIDDLE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    for k, paragraph in enumerate(paragraphs):
        line = frame.add_paragraph() if k else frame.paragraphs[0]
        line.alignment, line.space_before = ALIGNMENTS[align], Pt(BLOCK_GAP * size if k else 0)
        _set_bullet(line, size if paragraph.kind == "bullet" else 0)
        _add_spans(line, paragraph.spans, size, colour)


def add_table(shapes: Any, grid: MarkdownTable, box: Box, size: int, colour: str, shade: str) -> None:
    heights = row_heights(grid, size, box.width)
    table = shapes.add_table(len(grid.rows), len(grid.rows[0]), *lengths(box)).table
    shapes[-1].element.find(f".//{qn('a:tableStyleId')}").text = NO_STYLE
    for k, (row, cells, height) in enumerate(zip(table.rows, grid.rows, heights, strict=True)):
        row.height = Pt(height)
        for cell, spans in zip(row.cells, cells, strict=True):
            cell.margin_top = cell.margin_bottom = Pt(CELL_PADDING * size)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            _add_spans(cell.text_frame.paragraphs[0], [replace(span, is_bold=k == 0) for span in spans], size, colour)
            if k % 2 == 0:
                cell.fill.solid()
                cell.fill.fore_color.rgb = RGBColor.from_string(shade[1:])


def _set_bullet(line: Any, size: int) -> None:
    """None, if `size` is 0. python-pptx has no word for bullets."""
    properties = line._p.get_or_add_pPr()
    properties.attrib.update({"marL": str(Pt(INDENT * size)), "indent": str(-Pt(INDENT * size))})
    bullet = (qn("a:buChar"), {"char": "•"}) if size else (qn("a:buNone"), {})
    properties.append(properties.makeelement(*bullet))


def _add_spans(line: Any, spans: list[Span], size: int, colour: str) -> None:
    for span in spans:
        for text, is_italic, level in runs_of(span.text) if span.is_maths else [Run(span.text, span.is_italic)]:
            run = line.add_run()
            run.text, font = text, run.font
            font.size, font.bold, font.italic = Pt(size_of(span, size)), span.is_bold, is_italic
            font.color.rgb, font.name = (
                RGBColor.from_string(colour[1:]),
                "Times New Roman" if span.is_maths else "Courier New" if span.is_code else "Arial",
            )
            if span.link:
                run.hyperlink.address = span.link
            if level:
                font._element.set("baseline", BASELINES[level])
