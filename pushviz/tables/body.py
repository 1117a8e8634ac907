"""This module goes through every line of a file, and either keeps it as a row of data or says why it is left out."""

import re
from array import array
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Ints
from pushviz.errors import InputError
from pushviz.tables.block import Block, filled
from pushviz.tables.doubts import Spans, check_one_table, summary_question, summary_rows
from pushviz.tables.header import RULE, is_units
from pushviz.tables.layout import Layout
from pushviz.tables.limits import MAX_COLUMNS, MAX_ROWS, too_many_columns, too_many_rows
from pushviz.tables.notes import note_on
from pushviz.tables.numbers import is_number
from pushviz.tables.options import SKIP_BAD_ROWS, LineRange, Options, Remedy, TableError
from pushviz.tables.separators import COMMENT, MAYBE_COMMENT, Row

MAX_FOOTER_LINES = 1000
ABOVE, BELOW, TOTALS = "above the table", "of text below the table", "of totals or means"
COMMENTS, UNITS, REPEATS = "of comments", "of units or rules", "repeating the header"
MISFITS = "with the wrong number of cells"
RAGGED_ROWS = Remedy("Count each row’s cells from the left", "ragged_rows")
_HAS_DIGIT = re.compile(r"(?!\s*# )\D*\d")  # and is no comment


class Body(NamedTuple):
    csv: bytes  # the rows of data alone, ready for pandas
    lines: Ints  # where each is in the file
    width: int
    notes: list[str]


def read_body(lines: list[str], layout: Layout, options: Options) -> Body:
    """Return the rows of data, with notes on the lines that were left out. Refuse a table that is in doubt."""
    reader = _BodyReader(lines, layout, options)
    for row in layout.block.separator.rows(lines, reader.start):
        reader.read(row)
    reader.check()
    return Body(bytes(reader.csv), np.array(reader.kept), reader.width, reader.notes())


class _BodyReader:
    """The reader takes the rows below the header one at a time, and records what becomes of each."""

    def __init__(self, lines: list[str], layout: Layout, options: Options) -> None:
        block, header = layout
        self.lines, self.block, self.options = lines, block, options
        names, header_lines = (header.names, header.lines) if header else ([], [])
        self.most_cells = len(names) if header else block.width
        self.fewest_cells = min(block.filled_width, self.most_cells)
        self.width = max(self.fewest_cells, len(filled(names)))
        self.last_numeric = min(block.numeric[-1], self.fewest_cells - 1)

        self.start = max(header_lines[-1] + 1 if header else _first_row(block), (options.lines or LineRange()).first)
        self.first_certain = next((row.line for row in block.data if row.line >= self.start), self.start)
        self.headings = _headings(layout, self.first_certain)
        self.footer, end = _footer(lines, block, options.keep)
        if sum(1 for line in lines[self.start - 1 :] if _HAS_DIGIT.match(line)) > MAX_ROWS + len(self.footer):
            raise too_many_rows()
        self.summaries = summary_rows(lines, block, range(self.start, end + 1), options.keep)

        above = [row.line for row in block.separator.rows(lines[: self.start - 1]) if row.line not in header_lines]
        self.left_out: dict[str, list[int]] = defaultdict(list, {ABOVE: above})
        # `spans` holds the first and last line of each row of numbers. One such row above the header is not a table.
        higher = [row.line for row in block.certain if row.line < self.start and row.line not in header_lines]
        self.spans = array("q", np.repeat(higher, 2).tolist() if len(higher) > 1 else [])
        self.csv, self.kept, self.short = bytearray(), array("q"), list[int]()
        self.first_misfit: Row | None = None

    def read(self, row: Row) -> None:
        """Keep the row as data, or record the reason for leaving it out."""
        cells = filled(row.cells)
        if reason := self._reason_it_is_no_row(row, cells):
            self.left_out[reason].append(row.line)
            return
        if len(cells) > MAX_COLUMNS:
            raise too_many_columns(row.line)
        is_short = len(row.cells) < self.fewest_cells
        may_be_text = is_short or row.cells[self.last_numeric][:1].isalpha()  # this test is faster than `is_text`
        if not (may_be_text and self.block.is_text(row)):
            self.spans.extend((row.line, row.line + row.text.count("\n")))
        if row.line in self.summaries:
            self.left_out[TOTALS].append(row.line)
        elif row.is_unclosed or self._has_wrong_width(len(cells), is_short):
            self.left_out[MISFITS].append(row.line)
            self.first_misfit = self.first_misfit or row
        else:
            if is_short:
                self.short.append(row.line)
            self.width = max(self.width, min(len(cells), self.most_cells))
            self.csv += self.block.separator.delimited(row.text).encode(errors="replace") + b"\n"
            self.kept.append(row.line)

    def check(self) -> None:
        """Raise an error if the user must decide how the rows are to be read, or if no row was kept."""
        rows, may_skip = Spans(*np.array(self.spans).reshape(-1, 2).T), self.options.skip_bad_rows
        if self.options.lines is None:
            check_one_table(self.lines, self.block, rows)
        if self.summaries and not may_skip:
            raise summary_question(self.summaries, rows)
        if self.first_misfit and not (may_skip and self.kept):
            raise _refusal(self.first_misfit, self.block, self.most_cells, can_skip=bool(self.kept))
        if not self.kept:
            raise InputError("The table has no rows of numbers below its header. Set the header line (--header).")

    def notes(self) -> list[str]:
        notes = []
        for reason, found in self.left_out.items():
            notes += note_on(f"Left out {{}} {reason}", "line", found, in_full=reason in (MISFITS, TOTALS))
        return notes + note_on("Took the last cells to be the missing ones in {} with too few", "row", self.short)

    def _reason_it_is_no_row(self, row: Row, cells: list[str]) -> str | None:
        """Return the kind of line, if it is a footer, a comment, a line of units or a repeated header."""
        if row.line in self.footer:
            return self.footer[row.line]
        if MAYBE_COMMENT.match(row.text) and _is_comment(row, self.block):
            return COMMENTS
        is_above_data = row.line < self.first_certain
        if RULE.match(row.text) or (is_above_data and is_units(row.cells) and self.block.count_cells(row)[1]):
            return UNITS
        return REPEATS if row.line > self.first_certain and tuple(cells) in self.headings else None

    def _has_wrong_width(self, cells: int, is_short: bool) -> bool:
        # Between spaces a missing cell leaves no trace, so the cells after it would move to the wrong columns.
        is_too_short = is_short and (self.block.separator.is_space or self.options.skip_bad_rows)
        return (cells > self.most_cells or is_too_short) and not self.options.ragged_rows


def _headings(layout: Layout, first_certain: int) -> set[tuple[str, ...]]:
    """Return the cells of the header and of the other text above the data, which a long file may repeat."""
    block, header = layout
    rows = [row for row in block.rows if row.line < first_certain and block.is_text(row)]
    return {tuple(filled(row.cells)) for row in rows + ([header.row] if header else [])}


def _first_row(block: Block) -> int:
    """Return the line on which a table with no header starts. Its first rows may have gaps or mistakes."""
    start = block.data[0].line
    for row in reversed([row for row in block.rows if row.line < start and not COMMENT.match(row.text)]):
        numbers, words = block.count_cells(row)
        if len(row.cells) < 2 or words > 0 or numbers == 0:
            break
        start = row.line
    return start


def _footer(lines: list[str], block: Block, keep: tuple[str, ...]) -> tuple[dict[int, str], int]:
    """Return the lines after the last row of data, each with the reason to leave it out, and the line of that row."""
    reasons, line = {}, len(lines)
    while line > max(block.data[0].line, len(lines) - MAX_FOOTER_LINES):
        row = block.separator.row(line, lines[line - 1])
        if any(row.cells) and not COMMENT.match(row.text) and not RULE.match(row.text):
            if block.is_total(row) and set(keep).isdisjoint(row.cells):
                reasons[line] = TOTALS
            elif block.is_text(row):
                reasons[line] = BELOW
            else:
                break
        line -= 1
    return reasons, line


def _is_comment(row: Row, block: Block) -> bool:
    if COMMENT.match(row.text):
        return True
    is_row = len(row.cells) == block.width and any(map(is_number, row.cells))
    is_commented_out = 0 in block.numeric and is_number(row.cells[0].lstrip("#%/! "))
    return not is_row or is_commented_out


def _refusal(row: Row, block: Block, allowed: int, *, can_skip: bool) -> TableError:
    """Return the error for a row that does not fit the table, together with the options that would resolve it."""
    skip = [SKIP_BAD_ROWS] if can_skip else []
    if row.is_unclosed:
        return TableError(
            f"Line {row.line} has an unclosed quotation mark. Close it on that line, or remove it.", *skip
        )
    if block.is_text(row):
        return TableError(f"Line {row.line} holds text among the rows: “{row.text.strip()[:40]}”.", *skip)
    count = len(filled(row.cells))
    problem = f"Line {row.line} has {count} {'cell' if count == 1 else 'cells'}, but the table has {allowed} columns."
    if count > allowed:
        problem += " If cells contain the separator, quote them."
    return TableError(problem, RAGGED_ROWS, *skip)
