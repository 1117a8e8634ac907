"""A file's bytes to named columns of cells."""

import io
import re
from dataclasses import dataclass, replace
from itertools import zip_longest

import pandas as pd

from pushviz.arrays import Ints
from pushviz.errors import InputError
from pushviz.tables import arff, workbook
from pushviz.tables.body import read_body
from pushviz.tables.header import Header, check_short, rival_of
from pushviz.tables.layout import Layout, find_layout
from pushviz.tables.limits import MAX_FILE_BYTES
from pushviz.tables.notes import note_on
from pushviz.tables.numbers import as_shown, is_missing, is_number
from pushviz.tables.options import LineRange, Options, Remedy, TableError
from pushviz.tables.separators import COMMA, MAYBE_COMMENT, SEPARATORS, Row, Separator
from pushviz.tables.text import check_format, decode, lines_of

MAX_LISTED = 20  # names, in a message
AUTOMATIC = Options()


@dataclass(frozen=True)
class Table:
    """The rows are held as text, and a column is parsed when it is asked for, so a wide table costs only its bytes."""

    names: list[str]
    ungrouped_names: list[str]  # where the header has two rows
    units: list[str]  # empty if the table has no row of them
    csv: bytes
    lines: Ints  # where each row is in the file
    first_rows: list[list[str]]
    rows_above: list[Row]
    likely: list[int]  # the columns of numbers, those most likely to be x and y first
    separator: Separator
    possible_headers: list[Row]  # two rows if either could hold the names, which are then the lower one's
    options: Options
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

    def axis_name(self, column: int) -> str:
        name, unit = self.names[column], "".join(self.units[column : column + 1])
        return f"{name} ({unit})" if unit and not name.endswith((f"({unit})", f"[{unit}]")) else name

    def check_header(self) -> None:
        """The points are the same either way, so this need only be asked where the names are shown."""
        if self.possible_headers:
            raise TableError(
                "Two lines could hold the columns’ names. Below the names, a line of words is taken as their units.",
                *(
                    Remedy(f"Names on line {row.line}: “{row.text[:40]}”", "header", row.line)
                    for row in self.possible_headers
                ),
            )

    def find(self, name: str) -> int:
        """By its exact name, else in any case and spacing, else without its group or comment sign, else by number."""
        for matches in (
            [k for k, candidate in enumerate(self.names) if candidate == name],
            [k for k, candidate in enumerate(self.names) if _folded(candidate) == _folded(name)],
            [
                k
                for k, short in enumerate(self.ungrouped_names)
                if short and _folded(short.lstrip("%")) == _folded(name)
            ],
            [k for k in range(len(self.names)) if name in (str(k + 1), self.axis_name(k))],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                numbers = " and ".join(str(k + 1) for k in matches)
                raise InputError(f"Columns {numbers} are both called “{name}”. Give the column's number instead.")
        listed = self.names if len(self.names) <= MAX_LISTED else [*self.names[:MAX_LISTED], "…"]
        problem = f"There is no column “{name}”. The columns are: {', '.join(listed)}."
        for row in reversed(self.rows_above):
            if _folded(name) in map(_folded, row.cells):
                raise TableError(problem, Remedy(f"Take the names from line {row.line}", "header", row.line))
        raise InputError(f"{problem} If those are not the names, set the header line (--header).")

    def notes_on(self, name: str) -> list[str]:
        """A note if `name` is one column's name and another's position."""
        column = self.find(name)
        if any(name == str(k + 1) and k != column for k in range(len(self.names))):
            return [f"Took “{name}” as the name of column {column + 1}, not as a position."]
        return []


def read_table(content: bytes, options: Options = AUTOMATIC) -> Table:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"The table is larger than the limit of {MAX_FILE_BYTES >> 20} MB. Remove rows or columns.")
    if options.header is not None and options.header < 0:
        raise InputError("The header line counts from 1. Give 0 if there is no header.")
    separator, sheet = options.separator, options.sheet
    separators = [SEPARATORS[separator]] if separator else list(SEPARATORS.values())
    if workbook.is_workbook(content):
        if separator:
            raise InputError("A workbook has no separator. Leave out --separator.")
        text, notes = workbook.read_sheet(content, sheet)
        separators = [COMMA]
    elif sheet is not None:
        raise InputError("The file is text, and has no sheets. Leave out --sheet.")
    else:
        text, notes = decode(content)
        check_format(text)
    lines = lines_of(text)
    del text
    if not any(map(str.strip, lines)):
        raise InputError("The table is empty.")
    if arff.is_arff(lines):
        lines, header_line, arff_separator = arff.as_csv(lines)
        separators, options = [arff_separator], replace(options, header=header_line)
    below = _cut_below(lines, options)

    layout = find_layout(lines, separators, options)
    block, header = layout
    if header:
        check_short(block, header)
    body = read_body(lines, layout, options)
    names, ungrouped_names = _names(header, body.width)
    first_rows = [row.cells for row in block.data if row.line >= body.lines[0]]
    return Table(
        names=names,
        ungrouped_names=ungrouped_names,
        units=header.units if header else [],
        csv=body.csv,
        lines=body.lines,
        first_rows=first_rows,
        rows_above=[row for row in block.rows if row.line < body.lines[0]],
        likely=_likely([k for k in block.numeric if k < body.width], ungrouped_names, first_rows),
        separator=block.separator,
        possible_headers=[rival, header.row]
        if header and options.header is None and (rival := rival_of(block, header))
        else [],
        options=options,
        notes=[
            *notes,
            *(_guesses(layout, body.lines[0]) if options.header is None else []),
            *([f"Took the units from line {header.units_line}."] if header and header.units_line else []),
            *body.notes,
            *note_on("Left out {} below those chosen", "line", below),
        ],
    )


def _cut_below(lines: list[str], options: Options) -> list[int]:
    """Remove the lines after the last one chosen, and return the numbers of those that were not blank."""
    first, last = options.lines or LineRange()
    if first > len(lines):
        raise InputError(f"The file ends before line {first}. Choose other lines (--lines).")
    if last is None:
        return []
    if (options.header or 0) >= last:
        raise InputError(f"The header, on line {options.header}, must be above the data, in lines {options.lines}.")
    below = [line for line, text in enumerate(lines[last:], start=last + 1) if text.strip(", \t;")]
    del lines[last:]
    return below


def _names(header: Header | None, width: int) -> tuple[list[str], list[str]]:
    """With and without their groups."""
    bare = [" ".join(as_shown(name).split()) for name in header.names[:width]] if header else []
    groups = header.groups[:width] if header else []
    joined = [" ".join(f"{group} {name}".split()) for group, name in zip_longest(groups, bare, fillvalue="")]
    joined += [""] * (width - len(joined))
    return [name or f"column {k + 1}" for k, name in enumerate(joined)], bare + [""] * (width - len(bare))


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

    def unlikeliness(column: int) -> int:
        cells = [row[column] for row in rows if not is_missing(row[column])]
        if len(set(cells)) < 2:
            return 3
        if any(names) and re.fullmatch(r"|#|id|index|row ?names?|unnamed: 0", _folded(names[column])) and column == 0:
            return 2
        counts_up = any(cells == [str(start + k) for k in range(len(cells))] for start in (0, 1))
        return 1 if counts_up and _folded(names[column]) not in ("x", "y") else 0

    ranked = sorted(numeric, key=unlikeliness)
    return sorted(ranked[:2]) + ranked[2:]


def _folded(name: str) -> str:
    return re.sub(r"[\s_\-]+", " ", name).strip().casefold()
