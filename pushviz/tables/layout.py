"""Choosing the separator under which a file's first lines look most like a table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pushviz.errors import InputError
from pushviz.tables.block import Block, block_of, filled
from pushviz.tables.header import Header, find_header, header_at
from pushviz.tables.limits import MAX_COLUMNS, too_many_columns
from pushviz.tables.numbers import is_number, is_word
from pushviz.tables.options import Options
from pushviz.tables.separators import ALIGNED, COMMENT, SPACES, TOUCHING, Separator, aligned_to

MIN_SAMPLED, MAX_SAMPLED = 12, 1000  # lines, not counting comments
SAMPLED_CHARACTERS = 60_000
HEADER_SEARCH = 20  # lines above those that the user chose
_PADDING = re.compile(r"^ |  |\t| $")


class Layout(NamedTuple):
    block: Block
    header: Header | None


def find_layout(lines: list[str], separators: list[Separator], options: Options) -> Layout:
    """The earlier of two equal separators wins."""
    header_line, first_line = options.header, options.lines.first if options.lines else 1
    if header_line and (header_line > len(lines) or not lines[header_line - 1].strip()):
        raise InputError(f"Line {header_line} is empty, so it cannot be the header. Choose another, or 0 for none.")
    sample = _sample(lines, max(header_line or 1, first_line))
    layouts = list(_layouts(sample, _with_lines_above(sample, lines, options), separators, options))
    if not layouts:
        if sum(is_number(line.strip(' ",;')) for line in sample) > 1:
            raise InputError("The table has only one column. Separate columns with commas, semicolons or tabs.")
        where = f" in lines {options.lines}" if options.lines else f" below line {header_line}" if header_line else ""
        raise InputError(
            f"The table has no rows of numbers{where}. It needs two columns of them; "
            "if it has those, choose its separator (--separator) or header line (--header)."
        )
    max_rows = max(len(layout.block.certain) for layout in layouts)
    block, header = max(layouts, key=lambda layout: _plausibility(layout, max_rows))
    if header is None and header_line is None and first_line > 1:  # the names may be far above the chosen lines
        top = block_of(list(block.separator.rows(_sample(lines, 1))), block.separator)
        header = find_header(top) if top and top.width == block.width else None
        return Layout(block, header if header and header.row.line < first_line else None)
    return Layout(block, header)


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


def _with_lines_above(sample: list[str], lines: list[str], options: Options) -> list[str]:
    """The sample, and the lines that may name its columns although the user has put the data below them."""
    end = options.lines.first - 1 if options.lines else 0
    above = range(options.header - 1, options.header + 1) if options.header else range(end - HEADER_SEARCH, end)
    return [lines[k] if k in above and k < end else text for k, text in enumerate(sample)]


def _layouts(sample: list[str], lines: list[str], separators: list[Separator], options: Options) -> Iterator[Layout]:
    missing = dict.fromkeys(filter(is_word, options.missing), "NA")  # so that such rows are not taken for text
    for separator in _adapted(separators, sample):
        rows = [row._replace(cells=[missing.get(cell, cell) for cell in row.cells]) for row in separator.rows(lines)]
        chosen = rows.pop(0) if options.header and rows and rows[0].line == options.header else None
        if block := block_of(rows, separator, options.lines.first if options.lines else None):
            if block.filled_width > MAX_COLUMNS:
                raise too_many_columns(block.data[0].line)
            if options.header is None:
                yield Layout(block, find_header(block))
            else:
                yield Layout(block, chosen and header_at(block, chosen))


def _adapted(separators: list[Separator], sample: list[str]) -> Iterator[Separator]:
    """Between spaces an empty cell shows only by the look of the other rows: single spaces, or aligned columns."""
    spaced = block_of(list(SPACES.rows(sample)), SPACES)
    for separator in separators:
        if separator == SPACES:
            width = spaced.width if spaced and not any(_PADDING.search(row.text) for row in spaced.data) else 0
            if any(map(TOUCHING.search, sample)):  # such a cell may also be a range, as in 1.5-2.5
                yield replace(SPACES, width=width)
            yield replace(SPACES, width=width, splits_touching=True)
        elif separator != ALIGNED:
            yield separator
        elif spaced:
            span = [row for row in spaced.rows if spaced.data[0].line <= row.line <= spaced.data[-1].line]
            span = [row for row in span if not COMMENT.match(row.text) and any(map(is_number, row.cells))]
            has_blanks = len({len(row.cells) for row in span}) > 1 and any(_PADDING.search(row.text) for row in span)
            if SPACES not in separators or has_blanks:
                yield aligned_to([row.text for row in span])


def _plausibility(layout: Layout, max_rows: int) -> float:
    """Rows that agree count most, then a header that names their columns. Numbers left undivided count against."""
    block, header = layout
    if header is None or not block.filled_width <= len(header.names) or len(filled(header.names)) > block.width:
        support = 0.0
    else:
        support = 0.25 if header.is_short else 0.5
    # Any text is aligned in some columns, so that reading needs a header to confirm it.
    doubt = 1.0 if block.separator.name == ALIGNED.name and not support else 0.0
    return len(block.certain) / max_rows + support - 0.4 * block.unsplit_share - doubt
