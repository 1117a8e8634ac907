"""A table as a Plotly figure of a given size. Plotly's own tables wrap and scroll, and so lose rows in an image."""

import numpy as np

from pushviz.figures.model.layout import Box, text_width
from pushviz.figures.model.pictures import Json, TextTable
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.plotly.canvas import Canvas

MARGIN = 16
MAX_ROW_HEIGHT = 56


def table_figure(table: TextTable, theme: Theme, width: float, height: float, top: float = 0) -> Json:
    """All its rows, in the largest type at which they fit from `top` down."""
    canvas, rows = Canvas(theme, width, height), [table.header, *table.rows]
    pen, room = canvas.pen(Box(0, 0, width, height)), width - 2 * MARGIN
    columns = np.array([[text_width(f"{cell}  ", 1) for cell in row] for row in rows]).max(axis=0)
    row_height = min(MAX_ROW_HEIGHT, (height - top - MARGIN) / len(rows))
    size = min(row_height / 2, room / columns.sum())
    lefts = MARGIN + room * (np.cumsum(columns) - columns) / columns.sum()
    for k, row in enumerate(rows):
        bottom = top + (k + 1) * row_height
        ends_a_part = k in (0, table.leading)
        pen.line(np.array([[MARGIN, bottom], [width - MARGIN, bottom]]), theme.muted if ends_a_part else theme.grid, 1)
        for left, cell in zip(lefts.tolist(), row, strict=True):
            pen.write(cell, left, bottom - row_height / 2, theme.ink if k else theme.muted, size, "left")
    return {"data": canvas.data, "layout": canvas.layout}
