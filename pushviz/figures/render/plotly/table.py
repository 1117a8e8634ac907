"""A table as a Plotly figure of a given size. Plotly's own tables wrap and scroll, and so lose rows in an image."""

from math import inf

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.layout import MARGIN, Box
from pushviz.figures.model.pictures import Json, TextTable
from pushviz.figures.model.text import LEADING, SMALL, text_width, wrapped
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.plotly.canvas import Canvas

SIZES = range(24, 5, -1)  # of its type
COLUMN_GAP, MIN_PADDING, MAX_PADDING = 0.8, 0.5, 1.5  # as shares of the type's size


def table_figure(table: TextTable, theme: Theme, width: float, height: float, top: float = 0) -> Json:
    """All its rows, in the largest type at which they fit from `top` down."""
    size = next((size for size in SIZES if table_height(table, width, size) <= height - top), SIZES[-1])
    canvas, columns = Canvas(theme, width, height), _column_widths(table, width, size)
    pen, rows = canvas.pen(Box(0, 0, width, height)), _wrapped_rows(table, columns, size)
    heights = _text_heights(rows, size)
    heights += min(MAX_PADDING * size, (height - top - MARGIN - heights.sum()) / len(rows))
    lefts = MARGIN + np.cumsum(columns) - columns + COLUMN_GAP * size * np.arange(len(columns))
    for k, (row, bottom) in enumerate(zip(rows, (top + np.cumsum(heights)).tolist(), strict=True)):
        ends_a_part = k in (0, table.leading)
        pen.line(np.array([[MARGIN, bottom], [width - MARGIN, bottom]]), theme.muted if ends_a_part else theme.grid, 1)
        for left, lines in zip(lefts.tolist(), row, strict=True):
            pen.write("\n".join(lines), left, bottom - heights[k] / 2, theme.ink if k else theme.muted, size, "left")
    return {"data": canvas.data, "layout": canvas.layout}


def table_height(table: TextTable, width: float, size: float = SMALL) -> float:
    """With its cells wrapped to fit the width; infinite if they would have to break a word."""
    columns = _column_widths(table, width, size)
    if columns.sum() > _width_for_words(table, width, size) + 0.01:
        return inf
    return float((_text_heights(_wrapped_rows(table, columns, size), size) + MIN_PADDING * size).sum()) + MARGIN


def _width_for_words(table: TextTable, width: float, size: float) -> float:
    return width - 2 * MARGIN - COLUMN_GAP * size * (len(table.header) - 1)


def _column_widths(table: TextTable, width: float, size: float) -> Floats:
    """Each holds its longest word, and the rest of the width goes where there is most to wrap."""
    columns, room = list(zip(table.header, *table.rows, strict=True)), _width_for_words(table, width, size)
    least = np.array([max(text_width(word, size) for cell in cells for word in cell.split(" ")) for cells in columns])
    most = np.array([max(text_width(cell, size) for cell in cells) for cells in columns])
    if most.sum() <= room:
        return most + (room - most.sum()) / len(columns)
    return least + (most - least) * max(room - least.sum(), 0) / ((most - least).sum() or 1)


def _wrapped_rows(table: TextTable, columns: Floats, size: float) -> list[list[list[str]]]:
    widths = (columns + 0.01).tolist()  # so that rounding breaks no word
    return [
        [wrapped(cell, width, size) for cell, width in zip(row, widths, strict=True)]
        for row in (table.header, *table.rows)
    ]


def _text_heights(rows: list[list[list[str]]], size: float) -> Floats:
    return LEADING * size * np.array([max(map(len, row)) for row in rows], dtype=float)
