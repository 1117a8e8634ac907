"""Two or three columns of a table to points and masses."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pushviz.arrays import MAX_MAGNITUDE, Floats
from pushviz.errors import InputError
from pushviz.tables.notes import account
from pushviz.tables.numbers import PLAIN, is_ambiguous, is_missing, parse, shown_mark, unit_of
from pushviz.tables.table import Table

_MISSING_CODE = re.compile(r"-99+(\.9+)?|999+\.9+|9999+")


@dataclass(frozen=True)
class Points:
    names: tuple[str, str]
    xy: Floats
    masses: Floats  # positive, and not normalised
    notes: list[str]  # what was left out


def points_from(table: Table, x: int, y: int, mass: int | None = None, decimal: str | None = None) -> Points:
    """`decimal` is "." or ",". Without it the table must show which it uses."""
    if x == y:
        raise InputError(f"x and y are both the column “{table.names[x]}”. Choose two different columns.")
    cells, lines = table.cells([x, y] if mass is None else [x, y, mass]), table.lines
    xy = np.column_stack([_numbers(table, k, cells[k], decimal) for k in (x, y)])
    masses = np.ones(len(xy)) if mass is None else _numbers(table, mass, cells[mass], decimal)
    if mass is not None and (masses < 0).any():
        raise InputError(
            f"Line {lines[masses < 0][0]} has a negative mass in “{table.names[mass]}”. Masses must be zero or more."
        )
    is_gap = np.isnan(xy).any(axis=1) | np.isnan(masses)
    is_kept = ~is_gap & (masses > 0)
    if not is_kept.any():
        raise InputError("No row is left once those with a missing value or zero mass are skipped.")
    notes = [
        *table.notes,
        *account("Skipped {} with a missing value", "row", lines[is_gap]),
        *account("Skipped {} with zero mass", "row", lines[~is_gap & ~is_kept]),
    ]
    for values, k in zip(xy[is_kept].T, (x, y), strict=True):
        if len(values) > 1 and np.ptp(values) == 0:
            raise InputError(
                f"The column “{table.names[k]}” is constant: every value is {values[0]:g}. Choose one that varies."
            )
        notes += _missing_codes(values, lines[is_kept], table.names[k])
    return Points((table.names[x], table.names[y]), xy[is_kept], masses[is_kept], notes)


def _numbers(table: Table, column: int, cells: pd.Series, decimal: str | None) -> Floats:
    """NaN where a value is missing."""
    name = table.names[column]
    mark = decimal or shown_mark(cells) or _mark_from_elsewhere(table, name, cells)
    # Most cells are plain numbers, which are converted all at once. Each of the others is parsed by itself.
    plain = cells.str.removeprefix("=") if mark == "." else cells.str.replace(",", ".")
    is_plain = plain.str.fullmatch(PLAIN).to_numpy(bool)
    if mark == ",":
        is_plain = is_plain & ~cells.str.contains(".", regex=False).to_numpy(bool)
    values = np.empty(len(cells))
    values[is_plain] = plain[is_plain].to_numpy(object).astype(float)
    units = {""} if is_plain.any() else set()
    for row, cell in zip(np.flatnonzero(~is_plain), cells[~is_plain], strict=True):
        if is_missing(cell):
            values[row] = np.nan
        elif (value := parse(cell, mark)) is not None:
            values[row] = value
            units.add(unit_of(cell))
        elif parse(cell, "," if mark == "." else ".") is not None:
            raise _bad_cell(table.lines[row], cell, name, f"is not a number with “{mark}” as the decimal mark")
        else:
            raise _bad_cell(table.lines[row], cell, name, "is not a number")
        if len(units) > 1:
            problem = "mixes per cent or currency signs with the other rows"
            raise _bad_cell(table.lines[row], cell, name, problem)
    for row in np.flatnonzero(np.abs(values) > MAX_MAGNITUDE):
        raise _bad_cell(table.lines[row], cells.iloc[row], name, "is too large")
    return values


def _bad_cell(line: int, cell: str, name: str, problem: str) -> InputError:
    if cell.startswith("=?"):
        return InputError(
            f"Line {line}: the formula in the column “{name}” has no saved result. "
            "Open the workbook in a spreadsheet program and save it again."
        )
    return InputError(
        f"Line {line}: “{cell[:40]}” in the column “{name}” {problem}. Correct it, or choose another column."
    )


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
    raise InputError(
        f"Line {line}: “{cell}” in the column “{name}” could have a decimal mark or a "
        "thousands mark. Say which mark is the decimal one (--decimal on the command line)."
    )


def _missing_codes(values: Floats, lines: np.ndarray, name: str) -> list[str]:
    """A note on a value such as −999 that lies far from all the others."""
    for extreme in (values.min(), values.max()):
        others = values[values != extreme]
        code = f"{extreme:.15g}"
        if len(others) and _MISSING_CODE.fullmatch(code) and np.abs(others - extreme).min() > np.ptp(others):
            [note] = account(f"{{}} with {code}", "row", lines[values == extreme])
            return [f"Kept, in “{name}”, {note} If that is a code for a missing value, replace it with NA."]
    return []
