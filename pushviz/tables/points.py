"""Two or three columns of a table to points and masses."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pushviz.arrays import MAX_MAGNITUDE, Floats
from pushviz.errors import InputError
from pushviz.tables.doubts import check_no_codes
from pushviz.tables.notes import note_on
from pushviz.tables.numbers import PLAIN, is_ambiguous, is_missing, is_number, parse, shown_mark, unit_of, unmarked
from pushviz.tables.options import SKIP_BAD_ROWS, Remedy, TableError
from pushviz.tables.table import Table

BAD = np.inf  # stands for text in a column's values, as NaN does for a missing value


@dataclass(frozen=True)
class Points:
    names: tuple[str, str]  # with their units
    xy: Floats
    masses: Floats  # positive, and not normalised
    notes: list[str]  # what was left out


def points_from(table: Table, x: int, y: int, mass: int | None = None) -> Points:
    if x == y:
        raise InputError(f"x and y are both the column “{table.names[x]}”. Choose two different columns.")
    columns = [x, y] if mass is None else [x, y, mass]
    cells, lines = table.cells(columns), table.lines
    values = np.column_stack([_numbers(table, k, cells[k]) for k in columns])
    xy, masses = values[:, :2], np.ones(len(values)) if mass is None else values[:, 2]
    if mass is not None and (masses < 0).any():
        negative = f"{masses[masses < 0][0]:.15g}"
        raise TableError(
            f"Line {lines[masses < 0][0]} has a negative mass in “{table.names[mass]}”. Masses must be zero or more.",
            Remedy(f"Treat {negative} as missing", "missing", (negative,)),
        )
    is_bad = (values == BAD).any(axis=1)
    is_gap = np.isnan(values).any(axis=1) & ~is_bad
    is_kept = ~is_bad & ~is_gap & (masses > 0)
    if not is_kept.any():
        raise InputError("No row is left once those with text, a missing value or zero mass are skipped.")
    xy = xy[is_kept]
    for column, k in zip(xy.T, (x, y), strict=True):
        if len(column) > 1 and np.ptp(column) == 0:
            raise InputError(
                f"The column “{table.names[k]}” is constant: every value is {column[0]:g}. Choose one that varies."
            )
    check_no_codes(xy, lines[is_kept], (table.names[x], table.names[y]), _as_numbers(table.options.keep))
    notes = [
        *table.notes,
        *note_on("Skipped {} with text where a number belongs", "row", lines[is_bad], in_full=True),
        *note_on("Skipped {} with a missing value", "row", lines[is_gap]),
        *note_on("Skipped {} with zero mass", "row", lines[~is_bad & ~is_gap & ~is_kept]),
    ]
    return Points((table.axis_name(x), table.axis_name(y)), xy, masses[is_kept], notes)


def _numbers(table: Table, column: int, cells: pd.Series) -> Floats:
    name, options = table.names[column], table.options
    cells = cells.mask(cells.isin(options.missing), "")
    if options.ignore_marks:
        cells = cells.map(unmarked)
    mark = options.decimal or shown_mark(cells) or _mark_from_elsewhere(table, name, cells)
    # Most cells are plain numbers, which are converted all at once. Each of the others is parsed by itself.
    plain = cells.str.removeprefix("=") if mark == "." else cells.str.replace(",", ".")
    is_plain = plain.str.fullmatch(PLAIN).to_numpy(bool)
    if mark == ",":
        is_plain = is_plain & ~cells.str.contains(".", regex=False).to_numpy(bool)
    values = np.full(len(cells), np.nan)
    values[is_plain] = plain[is_plain].to_numpy(object).astype(float)
    units, bad_rows = {""} if is_plain.any() else set(), []
    for row, cell in zip(np.flatnonzero(~is_plain), cells[~is_plain], strict=True):
        if is_missing(cell):
            continue
        if (value := parse(cell, mark)) is not None:
            values[row] = value
            units.add(unit_of(cell))
        elif options.skip_bad_rows and not is_number(cell) and not cell.startswith("=?"):
            bad_rows.append(row)
        else:
            raise _not_a_number(table, column, table.lines[row], cell, mark)
        if len(units) > 1:
            where = _where(table.lines[row], cell, name)
            raise InputError(f"{where} mixes per cent or currency signs with the other rows. Correct it.")
    values[np.isin(values, _as_numbers(options.missing))] = np.nan
    for row in np.flatnonzero(np.abs(values) > MAX_MAGNITUDE):
        raise TableError(
            f"{_where(table.lines[row], cells.iloc[row], name)} is too large.", _as_missing(cells.iloc[row])
        )
    values[bad_rows] = BAD
    return values


def _as_numbers(texts: tuple[str, ...]) -> list[float]:
    """Those of the user's values that are numbers, so that −200 also stands for −200.0."""
    values = (parse(text, shown_mark([text]) or ".") for text in texts)
    return [value for value in values if value is not None]


def _not_a_number(table: Table, column: int, line: int, cell: str, mark: str) -> InputError:
    name = table.names[column]
    if cell.startswith("=?"):
        return InputError(
            f"Line {line}: the formula in the column “{name}” has no saved result. "
            "Open the workbook in a spreadsheet program and save it again."
        )
    problem = f"{_where(line, cell, name)} is not a number"
    if is_number(cell):
        return InputError(f"{problem} with “{mark}” as the decimal mark. Correct it, or set the mark (--decimal).")
    if unmarked(cell) != cell:
        return TableError(f"{problem}.", Remedy("Ignore marks after numbers", "ignore_marks"))
    if column not in table.likely:
        return InputError(f"{problem}, and most of that column is text. Choose another column.")
    return TableError(f"{problem}.", _as_missing(cell), SKIP_BAD_ROWS)


def _where(line: int, cell: str, name: str) -> str:
    return f"Line {line}: “{cell[:40]}” in the column “{name}”"


def _as_missing(cell: str) -> Remedy:
    return Remedy(f"Treat “{cell[:40]}” as missing", "missing", (cell,))


def _mark_from_elsewhere(table: Table, name: str, cells: pd.Series) -> str:
    """For a column whose own numbers, such as 1,234, could be read either way."""
    doubtful = next(((line, cell) for line, cell in zip(table.lines, cells, strict=True) if is_ambiguous(cell)), None)
    if doubtful is None:
        return "."
    if mark := shown_mark(cell for row in table.first_rows for cell in row):
        return mark
    line, cell = doubtful
    if "." in cell and table.separator.name != "semicolon":
        return "."
    raise TableError(
        f"{_where(line, cell, name)} could have a decimal mark or a thousands mark.",
        *(Remedy(f"Read it as {parse(cell, mark):g}", "decimal", mark) for mark in ".,"),
    )
