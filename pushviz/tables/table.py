"""A file's bytes to named columns of cells."""

import io
import re
from dataclasses import dataclass
from itertools import zip_longest

import pandas as pd

from pushviz.arrays import Ints
from pushviz.errors import InputError
from pushviz.tables import arff, workbook
from pushviz.tables.body import read_body
from pushviz.tables.header import Header, check_short
from pushviz.tables.layout import Layout, find_layout
from pushviz.tables.limits import MAX_FILE_BYTES
from pushviz.tables.numbers import as_shown, is_missing, is_number
from pushviz.tables.separators import COMMA, MAYBE_COMMENT, SEPARATORS, Separator
from pushviz.tables.text import decode, lines_of

MAX_LISTED = 20  # names, in a message


@dataclass(frozen=True)
class Table:
    """The rows are held as text, and a column is parsed when it is asked for, so a wide table costs only its bytes."""

    names: list[str]
    own_names: list[str]  # without their groups, where the header has two rows
    csv: bytes
    lines: Ints  # where each row is in the file
    first_rows: list[list[str]]
    likely: list[int]  # the columns of numbers, those most likely to be x and y first
    separator: Separator
    header_line: int  # 0 if there is none
    sheet: str | None
    notes: list[str]  # what was left out, and what was a guess

    def cells(self, columns: list[int], rows: int | None = None) -> pd.DataFrame:
        """Those columns as text, labelled by position."""
        # A first line as wide as the table tells pandas how many columns there are, even if the next row is short.
        ruler = self.separator.delimiter.join(map(str, range(len(self.names)))).encode() + b"\n"
        frame = pd.read_csv(
            io.BytesIO(ruler + self.csv),
            sep=self.separator.delimiter,
            quotechar=self.separator.quote,
            skipinitialspace=True,
            index_col=False,
            usecols=columns,
            nrows=rows,
            dtype=str,
            na_filter=False,
        )
        return pd.DataFrame({k: frame[str(k)].str.strip() for k in columns})

    def find(self, name: str) -> int:
        """By its exact name, else in any case and spacing, else without its group or comment sign, else by number."""
        for matches in (
            [k for k, own in enumerate(self.names) if own == name],
            [k for k, own in enumerate(self.names) if _folded(own) == _folded(name)],
            [k for k, own in enumerate(self.own_names) if own and _folded(own.lstrip("%")) == _folded(name)],
            [k for k in range(len(self.names)) if name == str(k + 1)],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                numbers = " and ".join(str(k + 1) for k in matches)
                raise InputError(f"Columns {numbers} are both called “{name}”. Give the column's number instead.")
        listed = self.names if len(self.names) <= MAX_LISTED else [*self.names[:MAX_LISTED], "…"]
        raise InputError(
            f"There is no column “{name}”. The columns are: {', '.join(listed)}. "
            "If those are not the names, set the header line (--header)."
        )

    def notes_on(self, name: str) -> list[str]:
        """A note if `name` is one column's name and another's position."""
        column = self.find(name)
        if any(name == str(k + 1) and k != column for k in range(len(self.names))):
            return [f"Took “{name}” as the name of column {column + 1}, not as a position."]
        return []


def read_table(
    content: bytes, header_line: int | None = None, separator: str | None = None, sheet: str | None = None
) -> Table:
    """Whatever is not given is worked out. `header_line` counts from 1, and 0 means that there is no header."""
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"The table is larger than the limit of {MAX_FILE_BYTES >> 20} MB. Remove rows or columns.")
    if header_line is not None and header_line < 0:
        raise InputError("The header line counts from 1. Give 0 if there is no header.")
    separators = [SEPARATORS[separator]] if separator else list(SEPARATORS.values())
    if workbook.is_workbook(content):
        if separator:
            raise InputError("A workbook has no separator. Leave out --separator.")
        sheet, text, notes = workbook.read_sheet(content, sheet)
        separators = [COMMA]
    elif sheet is not None:
        raise InputError("The file is text, and has no sheets. Leave out --sheet.")
    else:
        text, notes = decode(content)
    lines = lines_of(text)
    del text
    if not any(map(str.strip, lines)):
        raise InputError("The table is empty.")
    if arff.is_arff(lines):
        lines, header_line, own_separator = arff.as_csv(lines)
        separators = [own_separator]

    layout = find_layout(lines, separators, header_line)
    block, header = layout
    if header:
        check_short(block, header)
    body = read_body(lines, layout)
    names, own_names = _names(header, body.width)
    first_rows = [row.cells for row in block.data if row.line >= body.lines[0]]
    return Table(
        names=names,
        own_names=own_names,
        csv=body.csv,
        lines=body.lines,
        first_rows=first_rows,
        likely=_likely([k for k in block.numeric if k < body.width], own_names, first_rows),
        separator=block.separator,
        header_line=header.row.line if header else 0,
        sheet=sheet,
        notes=notes + (_guesses(layout, body.lines[0]) if header_line is None else []) + body.notes,
    )


def _names(header: Header | None, width: int) -> tuple[list[str], list[str]]:
    """With and without their groups."""
    own = [" ".join(as_shown(name).split()) for name in header.names[:width]] if header else []
    groups = header.groups[:width] if header else []
    joined = [" ".join(f"{group} {name}".split()) for group, name in zip_longest(groups, own, fillvalue="")]
    joined += [""] * (width - len(joined))
    return [name or f"column {k + 1}" for k, name in enumerate(joined)], own + [""] * (width - len(own))


def _guesses(layout: Layout, first_line: int) -> list[str]:
    """How the header was read, wherever it might have been read otherwise."""
    header = layout.header
    if header is None:
        return [f"Found no header row, so line {first_line} is data and the columns are called by their numbers."]
    line, notes = header.row.line, []
    if any(map(is_number, header.names)):
        notes.append(f"Read line {line} as the header, although it holds numbers. If it is data, set the header to 0.")
    if MAYBE_COMMENT.match(header.row.text) and header.names[0] != header.row.cells[0]:
        notes.append(f"Took the columns' names from the comment on line {line}.")
    if header.is_short:
        notes.append(f"The header on line {line} is one cell short, so the first column was taken as row names.")
    if header.groups:
        notes.append(f"Joined the names on lines {header.group_line} and {line}.")
    return notes


def _likely(numeric: list[int], names: list[str], rows: list[list[str]]) -> list[int]:
    """Columns that are constant or that number the rows go last, unless too few others are left."""

    def dullness(column: int) -> int:
        cells = [row[column] for row in rows if not is_missing(row[column])]
        if len(set(cells)) < 2:
            return 3
        if any(names) and re.fullmatch(r"|#|id|index|row ?names?|unnamed: 0", _folded(names[column])) and column == 0:
            return 2
        counts_up = any(cells == [str(start + k) for k in range(len(cells))] for start in (0, 1))
        return 1 if counts_up and _folded(names[column]) not in ("x", "y") else 0

    ranked = sorted(numeric, key=dullness)
    return sorted(ranked[:2]) + ranked[2:]


def _folded(name: str) -> str:
    return re.sub(r"[\s_\-]+", " ", name).strip().casefold()
