"""A chart's or a table's numbers as CSV."""

import csv
import io
from collections.abc import Sequence

from pushviz.figures.pictures import Chart, Table


def to_csv(picture: Chart | Table) -> bytes:
    """A chart gives a row for each point of each series. The byte-order mark is for Excel."""
    rows: list[Sequence[object]]
    if isinstance(picture, Table):
        rows = [picture.header, *picture.rows]
    else:
        x, y = (picture.layout[side].get("title", {}).get("text") or side[0] for side in ("xaxis", "yaxis"))
        rows = [["series", x, y, "note"]]
        for trace in picture.data:
            notes = trace.get("text") or [""] * len(trace["x"])
            rows += [
                [trace.get("meta", trace["name"]), *point] for point in zip(trace["x"], trace["y"], notes, strict=True)
            ]
    buffer = io.StringIO()
    csv.writer(buffer).writerows([[_inert(cell) for cell in row] for row in rows])
    return buffer.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell
