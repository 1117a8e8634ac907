"""Rows of cells to named columns: finding the header, and leaving out titles and footers."""

import re
from collections import Counter
from dataclasses import dataclass

from pushviz.errors import InputError
from pushviz.tables.grid import MOST_ROWS, Cell, Row, read_grid, too_many_rows
from pushviz.tables.numbers import is_missing, is_number

SAMPLE = 300
SUMMARY = re.compile(r"(grand |sub)?totals?\b|sum\b|mean\b|average\b", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    names: list[str]
    rows: list[Row]
    numeric: list[int]  # the columns that mostly hold numbers
    delimiter: str
    notes: list[str]

    def column(self, index: int) -> list[Cell]:
        return [cell_of(row, index) for row in self.rows]

    def find(self, name: str) -> int:
        """By its exact name, else whatever its case and spacing, else by its number."""
        for matches in (
            [k for k, own in enumerate(self.names) if own == name],
            [k for k, own in enumerate(self.names) if _folded(own) == _folded(name)],
            [k for k in range(len(self.names)) if name == str(k + 1)],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                numbers = " and ".join(str(k + 1) for k in matches)
                raise InputError(f"Columns {numbers} are both called “{name}”. Give the column's number instead.")
        listed = ", ".join(self.names[:20]) + ", …" * (len(self.names) > 20)
        raise InputError(f"There is no column “{name}”. The columns are: {listed}.")


def read_table(content: bytes) -> Table:
    rows, delimiter, notes = read_grid(content)
    if not rows:
        raise InputError("The table is empty.")
    width = Counter(row.width for row in rows[:SAMPLE] if row.width > 1).most_common(1)
    if not width:
        raise InputError("The table has only one column. Separate columns with commas, semicolons or tabs.")
    numeric = [k for k in range(max(len(row.cells) for row in rows[:SAMPLE])) if _is_numeric(rows, k, width[0][0])]
    if not numeric:
        raise InputError("The table has no rows of numbers.")
    first = next((k for k, row in enumerate(rows) if _is_data(row, numeric)), None)
    if first is None:
        raise InputError("No row of the table has a number in every column of numbers.")
    header = _header(rows[:first])
    start = rows.index(header) + 1 if header else first
    start += bool(header) and start < first and _is_units(rows[start])
    body = [row for row in rows[start:] if not _is_comment(row) and (header is None or row.cells != header.cells)]
    while len(body) > 1 and _is_footer(body[-1], numeric):
        body.pop()
    if len(body) > MOST_ROWS:
        raise too_many_rows()
    if left_out := len(rows) - len(body) - bool(header):
        notes.append(f"Left out {left_out:,} line{'s' * (left_out > 1)} of titles, units, comments or totals.")
    if header is None:
        notes.append("Found no header row, so the columns are called by their numbers.")
    return Table(_names(header, body, width[0][0]), body, numeric, delimiter, notes)


def cell_of(row: Row, index: int) -> Cell:
    return row.cells[index] if index < len(row.cells) else ""


def _is_numeric(rows: list[Row], index: int, width: int) -> bool:
    present = [cell for row in rows[:SAMPLE] if row.width >= width and not is_missing(cell := cell_of(row, index))]
    numbers = sum(map(is_number, present))
    return numbers > 0 and 2 * numbers >= len(present) - 1


def _is_data(row: Row, numeric: list[int]) -> bool:
    cells = [cell_of(row, k) for k in numeric]
    return 2 * sum(map(is_number, cells)) > sum(not is_missing(cell) for cell in cells) and len(row.cells) > 1


def _header(above: list[Row]) -> Row | None:
    """The last row above the data that names as many columns as any, and is not a row of units."""
    named = [
        len({cell for cell in row.cells if not is_missing(cell)}) * (not _is_units(row) or k == 0)
        for k, row in enumerate(above)
    ]
    if max(named, default=0) < 2:
        return None
    fullest = [row for row, count in zip(above[::-1], named[::-1], strict=True) if count == max(named)]
    return min(fullest, key=lambda row: any(map(is_number, row.cells)))  # one with numbers may be a mistyped first row


def _is_units(row: Row) -> bool:
    return all(re.fullmatch(r"|-|[(\[].*[)\]]|[cmkµ]?[mgsl]|°[CF]|%", str(cell)) for cell in row.cells)


def _is_comment(row: Row) -> bool:
    return str(row.cells[0]).startswith("# ") or (len(row.cells) == 1 and str(row.cells[0]).startswith("#"))


def _is_footer(row: Row, numeric: list[int]) -> bool:
    words = [cell for cell in row.cells if isinstance(cell, str) and not is_missing(cell) and not is_number(cell)]
    return bool(words) and (
        bool(SUMMARY.match(words[0])) or (len(row.cells) == 1) or (len(words) == row.width < max(numeric))
    )


def _names(header: Row | None, body: list[Row], width: int) -> list[str]:
    names = (
        [f"{cell:g}" if isinstance(cell, float) else " ".join(cell.split()) for cell in header.cells] if header else []
    )
    if header and header.width == width - 1 and all(len(row.cells) == width for row in body):
        if len({row.cells[0] for row in body}) < len(body):
            raise InputError(f"The header on line {header.line} has one cell fewer than the rows. Name every column.")
        names.insert(0, "")  # R writes row names with no heading
    names[:1] = [name.removeprefix("#").strip() or name for name in names[:1]]
    count = (
        max(len(names), min(width, max(len(row.cells) for row in body)))
        if header and header.width >= width - 1
        else width
    )
    if header and header.width < width - 1:
        count = header.width
    for row in body:
        if len(row.cells) > max(count, header.width if header else 0):
            raise InputError(
                f"Line {row.line} has {len(row.cells)} cells, but the table has {count} columns. "
                "If numbers contain commas, quote them or separate the columns with semicolons."
            )
    return [(names[k] if k < len(names) else "") or f"column {k + 1}" for k in range(count)]


def _folded(name: str) -> str:
    return re.sub(r"[\s_\-]+", " ", name).strip().casefold()
