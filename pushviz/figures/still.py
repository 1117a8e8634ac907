"""Any picture as a Plotly figure of a given size, for export. Scenes are drawn in pixel coordinates."""

from dataclasses import replace
from html import escape

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.charts import LEGENDS, blank_layout
from pushviz.figures.layout import GAP, Frame, frames
from pushviz.figures.pictures import Chart, Json, Map, Mark, Picture, Plane, Scene, Table
from pushviz.figures.theme import Theme, faded

HEADING = 36
SHORTEST_AROUND_A_LEGEND = 200


def still(
    picture: Picture, theme: Theme, width: float, height: float, *, titled: bool = True, opaque: bool = True
) -> Json:
    heading = HEADING if titled else 0
    if isinstance(picture, Chart):
        margin = {"l": 52, "r": 20, "t": heading + 8, "b": 46}
        figure: Json = {"data": picture.data, "layout": picture.layout | {"margin": margin}}
        if height < SHORTEST_AROUND_A_LEGEND:
            figure["layout"]["legend"] = picture.layout["legend"] | LEGENDS["right"]
    elif isinstance(picture, Table):
        figure = _table(picture, theme, width, height - heading, heading)
    else:
        figure = _Drawing(picture, theme, width, height, heading).figure
    layout = figure["layout"] | {"width": width, "height": height} | ({"paper_bgcolor": theme.paper} if opaque else {})
    if titled:
        place = {"x": 0.5, "xanchor": "center", "y": 1 - 12 / height, "yanchor": "top"}
        layout["title"] = {
            "text": f"<b>{_markup(picture.title)}</b>",
            "font": {"size": 19 if width > 700 else 15},
        } | place
    return {"data": figure["data"], "layout": layout}


class _Drawing:
    """Each plane has a pair of axes that clips it. One more pair, over everything, holds what crosses planes."""

    def __init__(self, scene: Scene, theme: Theme, width: float, height: float, top: float) -> None:
        self.theme, self.size, self.frames = theme, (width, height), frames(scene, width, height, top)
        self.data: list[Json] = []
        self.layout = blank_layout(theme) | {"margin": dict.fromkeys("lrtb", 0), "showlegend": False}
        self.figure = {"data": self.data, "layout": self.layout}
        self.over = self._axes(len(scene.planes) + 1, 0, 0, width, height)
        t = (scene.map and scene.map.t) or 0
        for k, (plane, frame) in enumerate(zip(scene.planes, self.frames, strict=True)):
            axes = self._axes(k + 1, frame.left, frame.top, frame.width, frame.height)
            self._grid(plane, frame, axes)
            for mark in plane.marks:
                if not (t and mark.role == "samples"):
                    fitted = replace(mark, size=min(mark.size, mark.tallest * frame.scale)) if mark.tallest else mark
                    fade = 0.16 if t and mark.role == "cells" else 1
                    self._mark(fitted, frame.place(mark.xy), axes, fade, mark.at_rest)
            self._labels(plane, frame)
        if scene.map:
            self._map(scene, scene.map, t)

    def _axes(self, number: int, left: float, top: float, width: float, height: float) -> Json:
        suffix, (full_width, full_height) = str(number) if number > 1 else "", self.size
        x_domain = np.clip([left / full_width, (left + width) / full_width], 0, 1).tolist()
        y_domain = np.clip([1 - (top + height) / full_height, 1 - top / full_height], 0, 1).tolist()
        self.layout[f"xaxis{suffix}"] = {
            "visible": False,
            "domain": x_domain,
            "range": [left, left + width],
            "anchor": f"y{suffix}",
        }
        self.layout[f"yaxis{suffix}"] = {
            "visible": False,
            "domain": y_domain,
            "range": [top + height, top],
            "anchor": f"x{suffix}",
        }
        return {"type": "scatter", "xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "hoverinfo": "skip"}

    def _mark(self, mark: Mark, xy: Floats, axes: Json, fade: float = 1, most: int | None = None) -> None:
        count = len(xy) if mark.starts is None else len(mark.starts) - 1
        colour_of = (np.zeros(count, dtype=np.intp) if mark.colour_of is None else mark.colour_of)[:most]
        opacity = mark.opacity * fade
        for index in np.unique(colour_of).tolist() if opacity else []:
            items, colour = np.flatnonzero(colour_of == index), mark.palette[index]
            edge = {"color": mark.edge or colour, "width": mark.edge_width if mark.edge else 0}
            if mark.kind == "text":
                self._text(xy[items], [mark.texts[item] for item in items.tolist()], colour, float(mark.size), axes)
            elif mark.kind == "dots":
                sizes = (2 * np.broadcast_to(mark.size, count)[items]).round(2).tolist()
                marker = {"color": colour, "size": sizes, "line": edge, "opacity": opacity}
                self.data.append(axes | _points(xy[items]) | {"mode": "markers", "marker": marker})
            else:
                assert mark.starts is not None
                path = np.concatenate(
                    [np.vstack([xy[mark.starts[k] : mark.starts[k + 1]], [np.nan] * 2]) for k in items]
                )
                stroke = {"color": colour, "width": mark.size, "dash": "4px,3px" if mark.dashed else "solid"}
                style: Json = {"line": stroke | {"simplify": False}}
                if mark.kind == "polygons":
                    style = {"fill": "toself", "fillcolor": colour, "line": edge | {"simplify": False}}
                self.data.append(axes | _points(path) | {"mode": "lines", "opacity": opacity} | style)

    def _text(
        self, xy: Floats, words: list[str], colour: str, size: float, axes: Json, position: str = "middle center"
    ) -> None:
        style = {"mode": "text", "textfont": {"color": colour, "size": size}, "textposition": position}
        self.data.append(axes | _points(xy) | style | {"text": [_markup(word) for word in words]})

    def _line(self, xy: Floats, colour: str, width: float, axes: Json, **more: object) -> None:
        self.data.append(axes | _points(xy) | {"mode": "lines", "line": {"color": colour, "width": width}} | more)

    def _grid(self, plane: Plane, frame: Frame, axes: Json) -> None:
        for side in (0, 1):
            for at, _ in _ticks(plane, frame, side):
                ends = np.array([[at, 0], [at, self.size[1]]] if side == 0 else [[0, at], [self.size[0], at]])
                self._line(ends, faded(self.theme.muted, 0.14), 1, axes)

    def _labels(self, plane: Plane, frame: Frame) -> None:
        theme, bottom = self.theme, frame.top + frame.height
        size = min(16, 1.95 * (frame.width + GAP) / max(len(plane.title), 1))
        self._text(
            np.array([[frame.left + frame.width / 2, frame.top - 13]]), [plane.title], theme.ink, size, self.over
        )
        for at, label in _ticks(plane, frame, 0):
            self._text(np.array([[at, bottom - 8]]), [label], theme.muted, 11, self.over)
        for at, label in _ticks(plane, frame, 1):
            self._text(np.array([[frame.left + 2, at]]), [label], theme.muted, 11, self.over, "middle right")
        self._text(
            np.array([[frame.left + frame.width - 2, bottom - 24]]),
            [plane.axis_names[0]],
            theme.muted,
            12,
            self.over,
            "middle left",
        )
        self._text(
            np.array([[frame.left + 2, frame.top + 9]]),
            [plane.axis_names[1]],
            theme.muted,
            12,
            self.over,
            "middle right",
        )

    def _map(self, scene: Scene, link: Map, t: float) -> None:
        theme, source, target = self.theme, self.frames[0], self.frames[-1]
        atoms = next(mark for mark in scene.planes[-1].marks if mark.role == "atoms")
        middle = (source.left + source.width + target.left) / 2
        if t:
            share = t * source.scale / (t * source.scale + (1 - t) * target.scale)
            for mark in scene.planes[0].marks:
                if mark.atom_of is not None:
                    owners = mark.atom_of if mark.starts is None else np.repeat(mark.atom_of, np.diff(mark.starts))
                    xy = (1 - share) * source.place(mark.xy) + share * target.place(atoms.xy)[owners]
                    self._mark(replace(mark, edge=None), xy, self.over, 0.8 if mark.role == "cells" else 1)
            return
        for j in link.arrows:
            self._line(
                np.array([source.place(link.anchors[j]), target.place(atoms.xy[j])]),
                faded(theme.ink, 0.35),
                0.8,
                self.over,
            )
        for share, note in zip((0.16, 0.8), link.notes, strict=True):
            self._text(np.array([[middle, source.top + share * source.height]]), [note], theme.ink, 14, self.over)
        if link.probe:
            cells = next(mark for mark in scene.planes[0].marks if mark.role == "cells")
            assert cells.starts is not None
            outline = source.place(cells.xy[cells.starts[link.selected] : cells.starts[link.selected + 1]])
            self._line(outline, theme.ink, 2.2, self.over)
            tail, head = source.place(np.array(link.probe)), target.place(atoms.xy[link.selected])
            radius = float(np.broadcast_to(atoms.size, len(atoms.xy))[link.selected]) + 3.5
            marker = {
                "size": [10, 2 * radius],
                "color": [theme.paper, "rgba(0,0,0,0)"],
                "opacity": 1,
                "line": {"color": theme.ink, "width": 2},
            }
            if len(self.frames) == 2:
                self._arrow(tail, head, source.top + 0.3 * source.height, radius)
            self.data.append(self.over | _points(np.array([tail, head])) | {"mode": "markers", "marker": marker})

    def _arrow(self, tail: Floats, head: Floats, apex: float, clearance: float) -> None:
        bend = np.array([(tail[0] + head[0]) / 2, 2 * apex - (tail[1] + head[1]) / 2])
        along = (head - bend) / (np.linalg.norm(head - bend) or 1)
        tip, across, s = head - (clearance + 1) * along, np.array([-along[1], along[0]]), np.linspace(0, 1, 48)[:, None]
        self._line(
            (1 - s) ** 2 * tail + 2 * s * (1 - s) * bend + s**2 * (tip - 8 * along), self.theme.ink, 1.8, self.over
        )
        barbs = np.array([tip, tip - 12 * along + 5 * across, tip - 12 * along - 5 * across])
        self._line(barbs, self.theme.ink, 0, self.over, fill="toself", fillcolor=self.theme.ink)


def _ticks(plane: Plane, frame: Frame, side: int) -> list[tuple[float, str]]:
    start, length = (frame.left, frame.width) if side == 0 else (frame.top, frame.height)
    placed = [(float(frame.place(np.array([value, value]))[side]), label) for value, label in plane.ticks[side]]
    return [(at, label) for at, label in placed if start + 24 < at < start + length - 22]


def _table(table: Table, theme: Theme, width: float, height: float, top: float) -> Json:
    columns = [[_markup(row[k]) for row in table.rows] for k in range(len(table.header))]
    lengths = [3 + max(map(len, [name, *column])) for name, column in zip(table.header, columns, strict=True)]
    row_height = min(56, (height - 20) / (len(table.rows) + 1.3))
    style = {
        "align": "left",
        "height": row_height,
        "fill": {"color": "rgba(0,0,0,0)"},
        "line": {"color": theme.grid},
        "font": {"size": max(13, min(row_height / 2.4, 1.8 * width / sum(lengths)))},
    }
    trace = {
        "type": "table",
        "columnwidth": lengths,
        "header": style | {"values": [f"<b>{_markup(name)}</b>" for name in table.header]},
        "cells": style | {"values": columns},
    }
    return {"data": [trace], "layout": blank_layout(theme) | {"margin": {"l": 16, "r": 16, "t": top + 8, "b": 4}}}


def _points(xy: Floats) -> Json:
    x, y = (
        [None if np.isnan(value) else value for value in column]
        for column in np.clip(xy, -1e5, 1e5).round(2).T.tolist()
    )
    return {"x": x, "y": y}


def _markup(words: str) -> str:
    """Plotly reads tags in text, and a user's column may be called anything."""
    return escape(words, quote=False).replace("\n", "<br>").replace("ⱼ", "<sub>j</sub>")
