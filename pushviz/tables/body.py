"""Going through every line of a file, so that each is either a row of data or left out for a stated reason."""

import re
from array import array
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Ints
from pushviz.errors import InputError
from pushviz.tables.block import Block, filled
from pushviz.tables.header import RULE, is_units
from pushviz.tables.layout import Layout
from pushviz.tables.limits import MAX_COLUMNS, MAX_ROWS, too_many_columns, too_many_rows
from pushviz.tables.notes import account
from pushviz.tables.numbers import is_number
from pushviz.tables.separators import COMMENT, MAYBE_COMMENT, Row

MAX_FOOTER_LINES = 1000  # lines
ABOVE, BELOW, TOTALS = "above the table", "of text below the table", "of totals or means"
COMMENTS, UNITS, REPEATS = "of comments", "of units or rules", "repeating the header"
_HAS_DIGIT = re.compile(r"(?!\s*# )\D*\d")  # and is no comment


class Body(NamedTuple):
    csv: bytes  # the rows of data alone, ready for pandas
    lines: Ints  # where each is in the file
    width: int
    notes: list[str]


def read_body(lines: list[str], layout: Layout) -> Body:
    block, header = layout
    separator = block.separator
    width = max(block.filled_width, len(filled(header.names))) if header else block.filled_width
    allowed = len(header.names) if header else block.width
    start = header.row.line + header.row.text.count("\n") + 1 if header else _first_row(block)
    first_sound = next((row.line for row in block.data if row.line >= start), start)
    heading = {tuple(filled(row.cells)) for row in block.rows if row.line < first_sound and block.is_text(row)}
    header_lines = [header.group_line, *range(header.row.line, start)] if header else []
    if header:
        heading.add(tuple(filled(header.row.cells)))
    footer = _footer(lines, block)
    if sum(1 for line in lines[start - 1 :] if _HAS_DIGIT.match(line)) > MAX_ROWS + len(footer):
        raise too_many_rows()

    left_out: dict[str, list[int]] = defaultdict(list)
    left_out[ABOVE] = [row.line for row in separator.rows(lines[: start - 1]) if row.line not in header_lines]
    csv, kept, short = bytearray(), array("q"), []
    for row in separator.rows(lines, start):
        cells = filled(row.cells)
        if row.line in footer:
            left_out[footer[row.line]].append(row.line)
        elif MAYBE_COMMENT.match(row.text) and _is_comment(row, block):
            left_out[COMMENTS].append(row.line)
        elif RULE.match(row.text) or (row.line < first_sound and is_units(row.cells) and block.tally(row)[1]):
            left_out[UNITS].append(row.line)
        elif row.line > first_sound and tuple(cells) in heading:
            left_out[REPEATS].append(row.line)
        else:
            if row.is_unclosed or len(cells) > min(allowed, MAX_COLUMNS):
                raise _refusal(row, allowed)
            if len(row.cells) < block.filled_width:
                short.append(row.line)
            width = max(width, len(cells))
            csv += separator.delimited(row.text).encode(errors="replace") + b"\n"
            kept.append(row.line)
    if not kept:
        raise InputError("The table has no rows of numbers below its header. Set the header line (--header).")
    notes = [note for reason, found in left_out.items() for note in account(f"Left out {{}} {reason}", "line", found)]
    notes += account("Took the last cells to be the missing ones in {} with too few", "row", short)
    if others := [row.line for row in block.sound if row.line < start and row.line not in header_lines]:
        notes += account("Set the header line to read the {} of numbers higher up", "row", others)
    return Body(bytes(csv), np.array(kept), width, notes)


def _first_row(block: Block) -> int:
    """The line on which a table with no header starts. Its first rows may have gaps or mistakes."""
    start = block.data[0].line
    for row in reversed([row for row in block.rows if row.line < start and not COMMENT.match(row.text)]):
        numbers, words = block.tally(row)
        if len(row.cells) < 2 or words > 0 or numbers == 0:
            break
        start = row.line
    return start


def _footer(lines: list[str], block: Block) -> dict[int, str]:
    """The lines after the last row of data, each with the reason to leave it out."""
    reasons = {}
    for line in range(len(lines), max(block.data[0].line, len(lines) - MAX_FOOTER_LINES), -1):
        row = block.separator.row(line, lines[line - 1])
        if not any(row.cells) or COMMENT.match(row.text) or RULE.match(row.text):
            continue
        if block.is_summary(row):
            reasons[line] = TOTALS
        elif block.is_text(row):
            reasons[line] = BELOW
        else:
            break
    return reasons


def _is_comment(row: Row, block: Block) -> bool:
    if COMMENT.match(row.text):
        return True
    is_row = len(row.cells) == block.width and any(map(is_number, row.cells))
    is_commented_out = 0 in block.numeric and is_number(row.cells[0].lstrip("#%/! "))
    return not is_row or is_commented_out


def _refusal(row: Row, allowed: int) -> InputError:
    count = len(filled(row.cells))
    if row.is_unclosed:
        return InputError(f"Line {row.line} has an unclosed quotation mark. Close it on that line, or remove it.")
    if count > MAX_COLUMNS:
        return too_many_columns(row.line)
    return InputError(
        f"Line {row.line} has {count} cells, but the table has {allowed} columns. If cells contain the separator, "
        "quote them. Otherwise correct the line, or choose the separator (--separator) or header line (--header)."
    )
