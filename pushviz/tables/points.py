"""Two or three columns of a table to points and masses."""

from dataclasses import dataclass

import numpy as np

from pushviz.arrays import LARGEST, Floats
from pushviz.errors import InputError
from pushviz.tables.numbers import is_ambiguous, is_missing, parse, shown_mark, unit_of
from pushviz.tables.table import SAMPLE, Table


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
    values = np.column_stack(
        [_numbers(table, k, decimal) for k in (x, y)]
        + [np.ones(len(table.rows)) if mass is None else _numbers(table, mass, decimal)]
    )
    lines = np.array([row.line for row in table.rows])
    if mass is not None and (values[:, 2] < 0).any():
        raise InputError(
            f"Line {lines[values[:, 2] < 0][0]} has a negative mass in “{table.names[mass]}”. "
            "Masses must be zero or more."
        )
    is_gap, is_weightless = np.isnan(values).any(axis=1), values[:, 2] == 0
    notes = (
        table.notes + _skipped(lines[is_gap], "a missing value") + _skipped(lines[is_weightless & ~is_gap], "zero mass")
    )
    values = values[~is_gap & ~is_weightless]
    if not len(values):
        raise InputError("No row is left once those with a missing value or zero mass are skipped.")
    for side, k in enumerate((x, y)):
        if len(values) > 1 and np.ptp(values[:, side]) == 0:
            raise InputError(
                f"The column “{table.names[k]}” is constant: every value is {values[0, side]:g}. "
                "Choose one that varies."
            )
    return Points((table.names[x], table.names[y]), values[:, :2], values[:, 2], notes)


def _numbers(table: Table, index: int, decimal: str | None) -> Floats:
    """NaN where a value is missing."""
    cells, name = table.column(index), table.names[index]
    mark = decimal or shown_mark(cells) or _mark_from_elsewhere(table, index)
    known = {cell: np.nan if is_missing(cell) else parse(cell, mark) for cell in set(cells)}
    for row, cell in zip(table.rows, cells, strict=True):
        if (value := known[cell]) is None or abs(value) > LARGEST:
            style = (
                f" with “{mark}” as the decimal mark"
                if parse(cell, ".,"[mark == "."]) is not None and value is None
                else ""
            )
            problem = f"is not a number{style}" if value is None else "is too large"
            raise InputError(
                f"Line {row.line}: “{str(cell)[:40]}” in the column “{name}” {problem}. Correct it, "
                "or choose another column."
            )
    if len({unit_of(cell) for cell in known if not is_missing(cell)}) > 1:
        raise InputError(
            f"The column “{name}” mixes numbers with different per cent or currency signs. Write them all alike."
        )
    return np.array([known[cell] for cell in cells], dtype=np.float64)


def _mark_from_elsewhere(table: Table, index: int) -> str:
    """For a column whose own numbers, such as 1,234, could be read either way."""
    doubtful = next(
        ((row, cell) for row, cell in zip(table.rows, table.column(index), strict=True) if is_ambiguous(cell)), None
    )
    if doubtful is None:
        return "."
    if mark := shown_mark(cell for row in table.rows[: 10 * SAMPLE] for cell in row.cells):
        return mark
    if "." in str(doubtful[1]) and table.delimiter != ";":
        return "."
    raise InputError(
        f"Line {doubtful[0].line}: “{doubtful[1]}” in the column “{table.names[index]}” could have a decimal mark or a "
        "thousands mark. Say which mark is the decimal one (--decimal on the command line)."
    )


def _skipped(lines: np.ndarray, reason: str) -> list[str]:
    plural, listed = "s" * (len(lines) > 1), ", ".join(map(str, lines[:5])) + ", …" * (len(lines) > 5)
    return [f"Skipped {len(lines):,} row{plural} with {reason} (line{plural} {listed})."] if len(lines) else []
