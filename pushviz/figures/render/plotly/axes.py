"""A scene as a Plotly figure in the coordinates of its data, which can be zoomed, pointed at and added to."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import Json, LegendEntry, Mark, Plane, Scene
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.plotly.canvas import DASHES, Pen
from pushviz.figures.render.plotly.common import blank_layout, dash_style, markup

GAP = 0.03  # between planes, as a share of the width
MAX_ASPECT = 20  # at equal scales, a window longer than this for its breadth would show a line


class _DataPen(Pen):
    """Its points are the plane's own, and not pixels."""

    def __init__(self, data: list[Json], suffix: str) -> None:
        self.data, self.axes = data, {"type": "scatter", "xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}
        self.about: Json = {}

    def draw(self, mark: Mark) -> None:
        hover = "x+y" if mark.role in ("atoms", "samples") else "skip"
        self.about = {"name": mark.role, "hoverinfo": hover, "showlegend": False}
        if mark.kind == "text":
            self._by_colour(mark, mark.xy, np.arange(len(mark.xy)))
        else:
            self.mark(mark, mark.xy)

    def _add(self, xy: Floats, style: Json) -> None:
        self._append(self.about | {"x": xy[:, 0], "y": xy[:, 1]} | style)


def axes_figure(scene: Scene, theme: Theme) -> Json:
    """The last plane has Plotly's first pair of axes, so that a trace which names none lands on it."""
    data: list[Json] = []
    legend = {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yref": "container", "yanchor": "bottom"}
    layout: Json = blank_layout(theme) | {"legend": legend, "showlegend": True, "hovermode": "closest"}
    layout["annotations"] = []
    edges = np.cumsum([0, *(plane.aspect for plane in scene.planes)])
    edges = (1 + GAP) * edges / edges[-1]
    for k, plane in enumerate(scene.planes):
        suffix = "" if plane is scene.planes[-1] else str(k + 2)
        pen = _DataPen(data, suffix)
        for mark in plane.marks:
            pen.draw(mark)
        x, y = _axis(plane, 0, theme), _axis(plane, 1, theme)
        layout[f"xaxis{suffix}"] = x | {"anchor": f"y{suffix}", "domain": [edges[k], min(edges[k + 1] - GAP, 1)]}
        layout[f"yaxis{suffix}"] = y | {"anchor": f"x{suffix}", "side": "right"}
        if not _is_flat(plane):
            layout[f"yaxis{suffix}"]["scaleanchor"] = f"x{suffix}"
        layout["annotations"].append(_plane_title(plane, suffix))
    return {"data": [*data, *map(_key_trace, scene.key)], "layout": layout}


def _is_flat(plane: Plane) -> bool:
    sides = np.subtract(plane.window[2:], plane.window[:2])
    return bool(sides.max() > MAX_ASPECT * sides.min())


def _axis(plane: Plane, side: int, theme: Theme) -> Json:
    """Plotly chooses the ticks, so that they follow a zoom. A plane without any keeps to its window."""
    has_ticks = bool(plane.ticks[side])
    return {
        "range": [plane.window[side], plane.window[side + 2]],
        "visible": has_ticks,
        "constrain": "range" if has_ticks else "domain",
        "title": {"text": markup(plane.axis_names[side])},
        "color": theme.muted,
        "gridcolor": theme.grid,
        "exponentformat": "power",
        "zeroline": False,
        "automargin": True,
    }


def _plane_title(plane: Plane, suffix: str) -> Json:
    words = plane.title + (" (unequal scales)" if _is_flat(plane) else "")
    place = {"x": 0.5, "y": 1, "xref": f"x{suffix} domain", "yref": f"y{suffix} domain", "yanchor": "bottom"}
    return place | {"text": markup(words), "font": {"size": 15}, "showarrow": False, "yshift": 4}


def _key_trace(entry: LegendEntry) -> Json:
    trace = {"type": "scatter", "x": [None], "y": [None], "name": markup(entry.words)}
    if symbol := {"disc": "circle", "ring": "circle-open"}.get(entry.shape):
        return trace | {"mode": "markers", "marker": {"color": entry.colour, "size": 10, "symbol": symbol}}
    dash = dash_style(DASHES if entry.shape == "dashed ring" else ())
    return trace | {"mode": "lines", "line": {"color": entry.colour, "width": 1.5, "dash": dash}}
