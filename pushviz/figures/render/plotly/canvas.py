"""Drawing in pixels with Plotly traces, as `web/draw/paint.js` does with a canvas."""

from typing import Literal

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.figures.model.layout import Box, legible
from pushviz.figures.model.pictures import Json, Mark
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.plotly.common import blank_layout, dash_style, markup

DASHES = (4, 3)
MAX_PIXEL = 1e5  # pixels; browsers misdraw lines that end much further out
POSITIONS = {"centre": "middle center", "left": "middle right", "right": "middle left"}
Alignment = Literal["centre", "left", "right"]


class Canvas:
    def __init__(self, theme: Theme, width: float, height: float) -> None:
        self.width, self.height, self.pens = width, height, 0
        self.data: list[Json] = []
        self.layout: Json = blank_layout(theme) | {
            "margin": dict.fromkeys("lrtb", 0),
            "showlegend": False,
            "annotations": [],
        }

    def pen(self, box: Box) -> "Pen":
        """A pen that draws only inside the box, and over all earlier pens. It is a pair of hidden axes."""
        self.pens += 1
        suffix = str(self.pens) if self.pens > 1 else ""
        left, top, right, bottom = box.left, box.top, box.right, box.bottom
        across = np.clip([left / self.width, right / self.width], 0, 1).tolist()
        up = np.clip([1 - bottom / self.height, 1 - top / self.height], 0, 1).tolist()
        hidden: Json = {"visible": False}
        self.layout[f"xaxis{suffix}"] = hidden | {"domain": across, "range": [left, right], "anchor": f"y{suffix}"}
        self.layout[f"yaxis{suffix}"] = hidden | {"domain": up, "range": [bottom, top], "anchor": f"x{suffix}"}
        return Pen(self, box, {"type": "scatter", "xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "hoverinfo": "skip"})


class Pen:
    def __init__(self, canvas: Canvas, box: Box, axes: Json) -> None:
        self.canvas, self.data, self.box, self.axes = canvas, canvas.data, box, axes

    def mark(self, mark: Mark, xy: Floats, most: int | None = None) -> None:
        """The first `most` items of a mark, whose points are at the pixels `xy`."""
        if not mark.opacity:
            return
        if mark.rasters is not None:
            for corners, raster in zip(xy.reshape(-1, 2, 2), mark.rasters, strict=True):
                self._image(corners, raster, mark)
            return
        count = len(xy) if mark.starts is None else len(mark.starts) - 1
        items = np.arange(count)[:most]
        if mark.kind == "text":
            items = np.array(legible(mark.texts, xy, float(mark.size), self.box), dtype=np.intp)
        self._by_colour(mark, xy, items)

    def _by_colour(self, mark: Mark, xy: Floats, items: Ints) -> None:
        colour_of = np.zeros(len(items), dtype=np.intp) if mark.colour_of is None else mark.colour_of[items]
        for index in np.unique(colour_of).tolist():
            self._items(mark, xy, items[colour_of == index], mark.palette[index])

    def line(self, xy: Floats, colour: str, width: float, *, dashed: bool = False) -> None:
        dash = dash_style(DASHES if dashed else ())
        self._add(xy, {"mode": "lines", "line": {"color": colour, "width": width, "dash": dash, "simplify": False}})

    def polygon(self, xy: Floats, colour: str) -> None:
        self._add(xy, {"mode": "none", "fill": "toself", "fillcolor": colour})

    def dot(self, centre: Floats, radius: float, fill: str, edge: str, edge_width: float) -> None:
        marker = {"size": 2 * radius, "color": fill, "line": {"color": edge, "width": edge_width}}
        self._add(np.array([centre]), {"mode": "markers", "marker": marker})

    def write(self, words: str, x: float, y: float, colour: str, size: float, align: Alignment = "centre") -> None:
        style = {"mode": "text", "textfont": {"color": colour, "size": size}, "textposition": POSITIONS[align]}
        self._add(np.array([[x, y]]), style | {"text": [markup(words)]})

    def write_upward(self, words: str, x: float, y: float, colour: str, size: float) -> None:
        place = {"x": x, "y": y, "xref": self.axes["xaxis"], "yref": self.axes["yaxis"], "showarrow": False}
        style = {"text": markup(words), "textangle": -90, "font": {"color": colour, "size": size}}
        self.canvas.layout["annotations"].append(place | style)

    def _items(self, mark: Mark, xy: Floats, items: Ints, colour: str) -> None:
        edge = {"color": mark.edge or colour, "width": mark.edge_width if mark.edge else 0}
        if mark.kind == "text":
            words = [markup(mark.texts[item]) for item in items.tolist()]
            self._add(xy[items], {"mode": "text", "text": words, "textfont": {"color": colour, "size": mark.size}})
        elif mark.kind == "dots":
            diameters = (2 * np.broadcast_to(mark.size, len(xy))[items]).round(2).tolist()
            marker = {"color": colour, "size": diameters, "line": edge, "opacity": 1}
            self._add(xy[items], {"mode": "markers", "marker": marker, "opacity": mark.opacity})
        else:
            assert mark.starts is not None
            gap = [np.nan, np.nan]
            path = np.concatenate([np.vstack([xy[mark.starts[k] : mark.starts[k + 1]], gap]) for k in items])
            style: Json = {"fill": "toself", "fillcolor": colour, "line": edge}
            if mark.kind == "lines":
                dash = dash_style(DASHES if mark.dashed else ())
                style = {"line": {"color": colour, "width": mark.size, "dash": dash}}
            style["line"]["simplify"] = False
            self._add(path, style | {"mode": "lines", "opacity": mark.opacity})

    def _image(self, corners: Floats, raster: np.ndarray, mark: Mark) -> None:
        """A heatmap, whose x and y are the edges of its pixels."""
        ((left, top), (right, bottom)), (rows, columns) = corners, raster.shape
        x, y = np.linspace(left, right, columns + 1).tolist(), np.linspace(top, bottom, rows + 1).tolist()
        palette = [*mark.palette, mark.palette[-1]]  # a colour scale needs two stops
        scale = [[k / (len(palette) - 1), colour] for k, colour in enumerate(palette)]
        style = {"colorscale": scale, "zmin": 0, "zmax": len(palette) - 1, "showscale": False, "opacity": mark.opacity}
        self._append(style | {"type": "heatmap", "x": x, "y": y, "z": raster.tolist(), "hoverinfo": "skip"})

    def _append(self, trace: Json) -> None:
        """Plotly puts heatmaps under other traces of the same `zorder`, so an image that follows one starts a layer."""
        last = self.data[-1] if self.data else {}
        layer = last.get("zorder", 0) + (trace.get("type") == "heatmap" and last.get("type") == "scatter")
        self.data.append(self.axes | trace | ({"zorder": layer} if layer else {}))

    def _add(self, xy: Floats, style: Json) -> None:
        pixels = np.clip(xy, -MAX_PIXEL, MAX_PIXEL).round(2)
        x, y = np.where(np.isnan(pixels), np.array(None), pixels).T.tolist()
        self._append({"x": x, "y": y} | style)
