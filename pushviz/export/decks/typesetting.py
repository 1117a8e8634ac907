"""How much room words take on a slide, in points, and mathematics within a line of text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from pushviz.board.formulas import to_mathml
from pushviz.export.decks.markdown import Block, Formula, MarkdownTable, Paragraph, Span
from pushviz.figures.model.text import wrapped
from pushviz.scenario.wording import unbroken

LEADING = 1.2  # from line to line, as a share of the type's size; so are the next four
BLOCK_GAP, INDENT, FORMULA_HEIGHT, CELL_PADDING = 0.45, 1.1, 2.2, 0.6
ROW_HEIGHT = 1.6  # of each further row of a formula
TALL_HEIGHT = 1.5  # what one of the following adds to a row
TALL = re.compile(r"\\(i+nt|oint|sum|prod|d?frac|binom|(under|over)brace|big[a-z]{3,})")
MATHS_SCALE = 1.1  # Times looks smaller than the Arial around it
WRAP_MARGIN = 0.97  # the share of a line that is counted on, as each program breaks lines in its own way
SPACED = "=<>≤≥≈≲∈+−"  # signs with a space on each side, outside subscripts and superscripts
# The combining character that stands for each accent in a word processor.
ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0305", "˙": "\u0307", "¨": "\u0308", "→": "\u20d7"}


class Run(NamedTuple):
    text: str
    is_italic: bool = False
    level: int = 0  # 1 in a superscript, and −1 in a subscript


def runs_of(latex: str) -> list[Run]:
    r"""A formula as a word processor would hold it, on one line.

    >>> [(run.text, run.level) for run in runs_of(r"n = d^{-2}")]
    [('n', 0), ('\xa0=\xa0', 0), ('d', 0), ('−', 1), ('2', 1)]
    """
    return list(_runs(ElementTree.fromstring(to_mathml(latex)), 0))


def _runs(element: ElementTree.Element, level: int) -> Iterator[Run]:
    tag, text = element.tag.partition("}")[2], element.text or ""
    shifts = {"msub": (-1,), "munder": (-1,), "msup": (1,), "mover": (1,), "msubsup": (-1, 1), "munderover": (-1, 1)}
    is_operator_name = len(text) > 1 and text.isalpha() and tag != "mtext"  # such as log
    if tag == "mover" and element[1].text in ACCENTS:
        yield from (run._replace(text=run.text + ACCENTS[element[1].text]) for run in _runs(element[0], level))
    elif tag in shifts:
        base, *scripts = element
        runs = list(_runs(base, level))
        is_spaced = runs and runs[-1].text == "\u2009"
        yield from runs[:-1] if is_spaced else runs
        for script, shift in zip(scripts, shifts[tag], strict=False):
            yield from _runs(script, shift)
        if is_spaced:
            yield runs[-1]
    elif tag == "mfrac":
        yield from (*_grouped(element[0], level), Run("/", level=level), *_grouped(element[1], level))
    elif tag == "msqrt":
        yield from (Run("√", level=level), *_grouped(element[0], level))
    elif tag == "mroot":
        yield from (*_runs(element[1], 1), Run("√", level=level), *_grouped(element[0], level))
    elif tag in ("mtable", "mtr"):
        for place, child in enumerate(element):
            yield from (*([Run("; " if tag == "mtable" else " ", level=level)] if place else []), *_runs(child, level))
    elif tag == "mspace":
        yield Run("\u2009", level=level)
    elif is_operator_name:
        yield from (Run("\u2009", level=level), Run(text, level=level), Run("\u2009", level=level))
    elif text:
        is_variable = tag == "mi" and unicodedata.name(text[0], "").startswith(("LATIN", "GREEK SMALL"))
        yield Run(unbroken(f" {text} ") if text in SPACED and not level else text, is_variable, level)
    else:
        for child in element:
            yield from _runs(child, level)


def _grouped(element: ElementTree.Element, level: int) -> list[Run]:
    """Put more than one sign in brackets, since a fraction's or a root's bar is lost on one line."""
    runs = list(_runs(element, level))
    is_single = sum(run.level == level for run in runs) <= 1
    return runs if is_single else [Run("(", level=level), *runs, Run(")", level=level)]


def plain_lines(blocks: Iterable[Block]) -> list[str]:
    """Return the words as plain text, as speaker notes hold them."""
    lines = []
    for block in blocks:
        match block:
            case Paragraph(spans, kind):
                lines.append(("• " if kind == "bullet" else "") + plain(spans))
            case Formula(latex):
                lines.append(plain([Span(latex, is_maths=True)]))
            case MarkdownTable(rows):
                lines += [" | ".join(map(plain, row)) for row in rows]
    return lines


def plain(spans: Iterable[Span]) -> str:
    return "".join("".join(run.text for run in runs_of(span.text)) if span.is_maths else span.text for span in spans)


def line_count(text: str, size: float, width: float, *, is_bold: bool = False) -> int:
    return max(len(wrapped(text, WRAP_MARGIN * width, size, is_bold=is_bold)), 1)


def fitting_size(text: str, width: float, height: float, largest: int) -> int:
    """For bold type."""
    sizes = range(largest, 6, -1)
    fitting = (size for size in sizes if line_count(text, size, width, is_bold=True) * size * LEADING <= height)
    return next(fitting, sizes[-1])


def block_height(block: Block, size: float, width: float) -> float:
    """With the gap below it."""
    match block:
        case Paragraph(spans, kind):
            return _height(spans, size, width - (INDENT * size if kind == "bullet" else 0)) + size * BLOCK_GAP
        case Formula(latex):
            more_rows = latex.count("\\\\")
            more_height = TALL_HEIGHT * (1 + more_rows) if TALL.search(latex) else 0
            return size * (FORMULA_HEIGHT + ROW_HEIGHT * more_rows + more_height + BLOCK_GAP)
        case MarkdownTable():
            return sum(row_heights(block, size, width)) + 3 * size * BLOCK_GAP


def row_heights(grid: MarkdownTable, size: float, width: float) -> list[float]:
    """Its columns are of one width."""
    room = width / len(grid.rows[0]) - size
    return [max(_height(cell, size, room) for cell in row) + 2 * size * CELL_PADDING for row in grid.rows]


def size_of(span: Span, size: float) -> float:
    return size * MATHS_SCALE if span.is_maths else size


def _height(spans: list[Span], size: float, width: float) -> float:
    """At most: a line is as tall as its largest type."""
    largest = max((size_of(span, size) for span in spans), default=size)
    return line_count(plain(spans), size, width, is_bold=any(span.is_bold for span in spans)) * largest * LEADING
