"""Choosing the separator under which a file's first lines look most like a table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pushviz.errors import InputError
from pushviz.tables.block import Block, block_of, filled
from pushviz.tables.header import Header, find_header, header_at
from pushviz.tables.limits import MAX_COLUMNS, too_many_columns
from pushviz.tables.numbers import is_number
from pushviz.tables.separators import ALIGNED, COMMENT, SPACES, Separator, aligned_to

MIN_SAMPLED, MAX_SAMPLED = 12, 1000  # lines, not counting comments
SAMPLED_CHARACTERS = 60_000
_PADDING = re.compile(r"^ |  |\t| $")


class Layout(NamedTuple):
    block: Block
    header: Header | None


def find_layout(lines: list[str], separators: list[Separator], header_line: int | None) -> Layout:
    """`header_line` is 0 for no header, and None to look for one. The earlier of two equal separators wins."""
    if header_line and (header_line > len(lines) or not lines[header_line - 1].strip()):
        raise InputError(f"Line {header_line} is empty, so it cannot be the header. Choose another, or 0 for none.")
    sample = _sample(lines, header_line or 1)
    layouts = list(_layouts(sample, separators, header_line))
    if not layouts:
        if sum(is_number(line.strip(' ",;')) for line in sample) > 1:
            raise InputError("The table has only one column. Separate columns with commas, semicolons or tabs.")
        where = f" below line {header_line}" if header_line else ""
        raise InputError(
            f"The table has no rows of numbers{where}. It needs two columns of them; "
            "if it has those, choose its separator (--separator) or header line (--header)."
        )
    most_rows = max(len(layout.block.sound) for layout in layouts)
    return max(layouts, key=lambda layout: _merit(layout, most_rows))


def _sample(lines: list[str], start: int) -> list[str]:
    """The first lines, with those before `start` and all but the last of a run of comments made blank."""
    sample, count, characters = [""] * (start - 1), 0, 0
    for k in range(start - 1, len(lines)):
        is_comment = COMMENT.match(lines[k])
        is_far_from_data = is_comment and k >= start and all(map(COMMENT.match, lines[k + 1 : k + 6]))
        sample.append("" if is_far_from_data else lines[k])
        if lines[k].strip(", \t;") and not is_comment:
            count, characters = count + 1, characters + len(lines[k])
        if count >= MAX_SAMPLED or (count >= MIN_SAMPLED and characters > SAMPLED_CHARACTERS):
            break
    return sample


def _layouts(sample: list[str], separators: list[Separator], header_line: int | None) -> Iterator[Layout]:
    for separator in _adapted(separators, sample):
        rows = list(separator.rows(sample))
        chosen = rows.pop(0) if header_line and rows and rows[0].line == header_line else None
        if block := block_of(rows, separator):
            if block.filled_width > MAX_COLUMNS:
                raise too_many_columns(block.data[0].line)
            if header_line is None:
                yield Layout(block, find_header(block))
            else:
                yield Layout(block, chosen and header_at(block, chosen))


def _adapted(separators: list[Separator], sample: list[str]) -> Iterator[Separator]:
    """Between spaces an empty cell shows only by the look of the other rows: single spaces, or aligned columns."""
    spaced = block_of(list(SPACES.rows(sample)), SPACES)
    for separator in separators:
        if separator == SPACES and spaced and not any(_PADDING.search(row.text) for row in spaced.data):
            yield replace(SPACES, width=spaced.width)
        elif separator != ALIGNED:
            yield separator
        elif spaced:
            span = [row for row in spaced.rows if spaced.data[0].line <= row.line <= spaced.data[-1].line]
            span = [row for row in span if not COMMENT.match(row.text) and any(map(is_number, row.cells))]
            if SPACES not in separators or len({len(row.cells) for row in span}) > 1:
                yield aligned_to([row.text for row in span])


def _merit(layout: Layout, most_rows: int) -> float:
    """Rows that agree count most, then a header that names their columns. Numbers left undivided count against."""
    block, header = layout
    if header is None or not block.filled_width <= len(header.names) or len(filled(header.names)) > block.width:
        support = 0.0
    else:
        support = 0.25 if header.is_short else 0.5
    # Any text is aligned in some columns, so that reading needs a header to vouch for it.
    doubt = 1.0 if block.separator.name == ALIGNED.name and not support else 0.0
    return len(block.sound) / most_rows + support - 0.4 * block.unsplit_share - doubt
