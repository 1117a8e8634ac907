"""Going through every line of a file, so that each is either a row of data or left out for a stated reason."""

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
from pushviz.tables.options import SKIP_BAD_ROWS, Options, Remedy, TableError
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
    block, header = layout
    separator = block.separator
    allowed = len(header.names) if header else block.width
    required = min(block.filled_width, allowed)
    width = max(required, len(filled(header.names))) if header else required
    start = max(header.lines[-1] + 1 if header else _first_row(block), options.lines.first if options.lines else 1)
    header_lines = header.lines if header else []
    first_certain = next((row.line for row in block.data if row.line >= start), start)
    heading = {tuple(filled(row.cells)) for row in block.rows if row.line < first_certain and block.is_text(row)}
    if header:
        heading.add(tuple(filled(header.row.cells)))
    footer, end = _footer(lines, block, options.keep)
    if sum(1 for line in lines[start - 1 :] if _HAS_DIGIT.match(line)) > MAX_ROWS + len(footer):
        raise too_many_rows()
    summaries = summary_rows(lines, block, range(start, end + 1), options.keep)

    left_out: dict[str, list[int]] = defaultdict(list)
    left_out[ABOVE] = [row.line for row in separator.rows(lines[: start - 1]) if row.line not in header_lines]
    higher = [row.line for row in block.certain if row.line < start and row.line not in header_lines]
    spans = array("q", np.repeat(higher, 2).tolist() if len(higher) > 1 else [])  # one such line is no table
    last_numeric = min(block.numeric[-1], required - 1)
    csv, kept, short, first_misfit = bytearray(), array("q"), [], None
    for row in separator.rows(lines, start):
        cells = filled(row.cells)
        if row.line in footer:
            left_out[footer[row.line]].append(row.line)
        elif MAYBE_COMMENT.match(row.text) and _is_comment(row, block):
            left_out[COMMENTS].append(row.line)
        elif RULE.match(row.text) or (row.line < first_certain and is_units(row.cells) and block.count_cells(row)[1]):
            left_out[UNITS].append(row.line)
        elif row.line > first_certain and tuple(cells) in heading:
            left_out[REPEATS].append(row.line)
        else:
            if len(cells) > MAX_COLUMNS:
                raise too_many_columns(row.line)
            is_short = len(row.cells) < required
            may_be_text = is_short or row.cells[last_numeric][:1].isalpha()  # a quick test
            if not (may_be_text and block.is_text(row)):
                spans.extend((row.line, row.line + row.text.count("\n")))
            # Between spaces a missing cell leaves no trace, so the cells after it would shift.
            is_misfit = len(cells) > allowed or (is_short and (separator.is_space or options.skip_bad_rows))
            if row.line in summaries:
                left_out[TOTALS].append(row.line)
            elif row.is_unclosed or (is_misfit and not options.ragged_rows):
                left_out[MISFITS].append(row.line)
                first_misfit = first_misfit or row
            else:
                if is_short:
                    short.append(row.line)
                width = max(width, min(len(cells), allowed))
                csv += separator.delimited(row.text).encode(errors="replace") + b"\n"
                kept.append(row.line)

    rows = Spans(*np.array(spans).reshape(-1, 2).T)
    if options.lines is None:
        check_one_table(lines, block, rows)
    if summaries and not options.skip_bad_rows:
        raise summary_question(summaries, rows)
    if first_misfit and not (options.skip_bad_rows and kept):
        raise _refusal(first_misfit, block, allowed, can_skip=bool(kept))
    if not kept:
        raise InputError("The table has no rows of numbers below its header. Set the header line (--header).")
    notes = [
        note
        for reason, found in left_out.items()
        for note in note_on(f"Left out {{}} {reason}", "line", found, in_full=reason in (MISFITS, TOTALS))
    ]
    notes += note_on("Took the last cells to be the missing ones in {} with too few", "row", short)
    return Body(bytes(csv), np.array(kept), width, notes)


def _first_row(block: Block) -> int:
    """The line on which a table with no header starts. Its first rows may have gaps or mistakes."""
    start = block.data[0].line
    for row in reversed([row for row in block.rows if row.line < start and not COMMENT.match(row.text)]):
        numbers, words = block.count_cells(row)
        if len(row.cells) < 2 or words > 0 or numbers == 0:
            break
        start = row.line
    return start


def _footer(lines: list[str], block: Block, keep: tuple[str, ...]) -> tuple[dict[int, str], int]:
    """The lines after the last row of data, each with the reason to leave it out, and the line of that row."""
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
