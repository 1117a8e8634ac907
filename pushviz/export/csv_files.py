"""A chart's or a table's numbers, or the atoms, as CSV."""

import csv
import io
from collections.abc import Sequence

import numpy as np

from pushviz.figures.model.pictures import Chart, TextTable
from pushviz.figures.model.series import Band, ErrorBars
from pushviz.measures.units import Units
from pushviz.transport.result import Transport


def to_csv(picture: Chart | TextTable) -> bytes:
    return _csv([picture.header, *picture.rows] if isinstance(picture, TextTable) else _chart_rows(picture))


def atoms_csv(transport: Transport, units: Units) -> bytes:
    """In the units on the axes. Offsets belong to the standardised points, which then stand beside them."""
    header, columns = [*units.labels, "mass"], [units.rows_to_data(transport.points), transport.masses]
    if units.is_standardised:
        header, columns = [*header, "standardised x", "standardised y"], [*columns, transport.points]
    return _csv([[*header, "offset"], *np.column_stack([*columns, transport.offsets]).tolist()])


def _csv(rows: Sequence[Sequence[object]]) -> bytes:
    """The byte-order mark is for Excel."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([[_escape_formula(cell) for cell in row] for row in rows])
    return buffer.getvalue().encode("utf-8-sig")


def _chart_rows(chart: Chart) -> Sequence[Sequence[object]]:
    """A row for each point of each series. A line and the dots on it are one series."""
    notes: dict[tuple[str, float, float], str] = {}
    for series in chart.series:
        if isinstance(series, Band | ErrorBars):
            curves = {f"{series.name}: lower end": series.low, f"{series.name}: upper end": series.high}
        else:
            curves = {series.name: series.y}
        for name, values in curves.items():
            notes |= {(name, x, y): series.note for x, y in zip(series.x, values, strict=True)}
    return [["series", chart.x.title, chart.y.title, "note"], *([*point, note] for point, note in notes.items())]


def _escape_formula(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
