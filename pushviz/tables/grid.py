"""A file's bytes to rows of cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from charset_normalizer import from_bytes

from pushviz.errors import InputError

LARGEST_FILE = 20 * 2**20
LARGEST_UNPACKED = 400 * 2**20
MOST_ROWS = 500_000
MOST_COLUMNS = 2000
ROOM_FOR_TITLES = 100
DELIMITERS = "\t;|, "  # in order of preference: a comma may be a decimal mark, and a space part of a name

Cell = str | float  # a workbook's numbers arrive as numbers


class Row(NamedTuple):
    line: int
    cells: list[Cell]  # stripped, with no empty cells at the end
    width: int  # before those were removed


class Grid(NamedTuple):
    rows: list[Row]  # no blank ones
    delimiter: str
    notes: list[str]


def read_grid(content: bytes) -> Grid:
    if len(content) > LARGEST_FILE:
        raise InputError(f"The table is larger than the limit of {LARGEST_FILE >> 20} MB. Remove rows or columns.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls or a password-protected workbook. Save it as .xlsx or .csv.")
    return _workbook(content) if content.startswith(b"PK\x03\x04") else _text(content)


def too_many_rows() -> InputError:
    return InputError(f"The table has more than the limit of {MOST_ROWS:,} rows. Use a part of it.")


def _text(content: bytes) -> Grid:
    decoded = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if decoded is None or "\0" in (text := str(decoded).lstrip("\ufeff")):
        raise InputError("The file is not a table of text. Save it as CSV (UTF-8), TSV or .xlsx.")
    if text.count("\n") > 2 * (MOST_ROWS + ROOM_FOR_TITLES):
        raise too_many_rows()
    try:
        delimiter = max(DELIMITERS, key=lambda candidate: _regularity(text[:200_000], candidate))
        return Grid(_tidy(_split(text, delimiter)), delimiter, [])
    except csv.Error as error:
        raise InputError(
            f"The table cannot be split into cells ({error}). Look for an unclosed quotation mark."
        ) from None


def _split(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        if reader.line_num - line > 20:
            raise csv.Error(f"a cell on line {line} runs over {reader.line_num - line} lines")
        yield line, cells
        line = reader.line_num + 1


def _regularity(text: str, delimiter: str) -> float:
    """The share of lines that `delimiter` splits into the commonest number of cells, to the nearest quarter."""
    lines = islice(filter(str.strip, text.splitlines()), 200)
    widths = [len(next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True))) for line in lines]
    share = max((count for width, count in Counter(widths).items() if width > 1), default=0) / max(len(widths), 1)
    return round(4 * share) - (1.5 if delimiter == " " else 0)


def _workbook(content: bytes) -> Grid:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > LARGEST_UNPACKED:
            raise InputError(f"The workbook unpacks to more than {LARGEST_UNPACKED >> 20} MB. Save the table alone.")
        sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()
            rows = _tidy(enumerate(islice(sheet.values, 2**20), start=1))
            if any(sum(map(_has_digit, row.cells)) >= 2 for row in rows[:ROOM_FOR_TITLES]):
                return Grid(rows, "", [f"Read the sheet “{sheet.title}”, the first with numbers."] * (len(sheets) > 1))
    except InputError:
        raise
    except Exception:  # a damaged archive can fail in any of openpyxl's parsers
        raise InputError("The file is not a readable .xlsx workbook. Save it again as .xlsx or .csv.") from None
    raise InputError("No sheet of the workbook has two columns of numbers.")


def _tidy(lines: Iterable[tuple[int, Iterable[object]]]) -> list[Row]:
    rows = []
    for line, values in lines:
        cells = [value.strip() if isinstance(value, str) else _typed(value) for value in values]
        width = len(cells)
        while cells and cells[-1] == "":
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise InputError(
                f"Line {line} has more than the limit of {MOST_COLUMNS:,} columns. Put one point on each row."
            )
        if cells:
            rows.append(Row(line, cells, width))
        if len(rows) > MOST_ROWS + ROOM_FOR_TITLES:
            raise too_many_rows()
    return rows


def _typed(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else str(value)


def _has_digit(cell: Cell) -> bool:
    return isinstance(cell, float) or bool(re.fullmatch(r"[-+\d.,eE ]*\d", cell))
