"""What joins a scene's two planes, as `web/draw/overlay.js` draws it: the flow, the arrow and the cell in focus."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.layout import ARROW_HEIGHT, Box, Frame
from pushviz.figures.model.pictures import Json, SceneMap
from pushviz.figures.model.theme import Theme, faded
from pushviz.figures.render.plotly.canvas import Canvas, Pen
from pushviz.figures.render.plotly.common import CLEAR

PATH_DOT_RADIUS = 6.5  # the radius of a dot on a path
CLOUD_DOT_RADIUS, CLOUD_OPACITY = 1.7, 0.75
ARROW_WIDTH = 1.8
TRUNK_WIDTH = 7  # of an arrow that splits; its branches share this
SOURCE_EMPTY_AT = 0.85  # the time at which the flow has left the source's plane


def flow_pixels(source: Frame, target: Frame, starts: Floats, ends: Floats, t: float) -> Floats:
    """(1 − t)·x + t·∇u(x), from the pixels of x and of ∇u(x).

    The camera zooms from one plane's scale to the other's. It crosses late, to be clear of the target at t = ½.
    """
    share = t * source.scale / (t * source.scale + (1 - t) * target.scale)
    return (1 - share) * starts + share * ends + (t**3 - share) * (target.centre - source.centre)


def draw_flow(canvas: Canvas, source: Frame, target: Frame, t: float) -> None:
    pen = canvas.pen(Box(source.left, source.top, target.right - source.left, source.height))
    atoms = target.place(target.plane.mark("atoms").xy)
    for mark in source.plane.marks:
        if mark.atom_of is None:
            continue
        starts, is_cells = source.place(mark.xy), mark.starts is not None
        owners = mark.atom_of if mark.starts is None else np.repeat(mark.atom_of, np.diff(mark.starts))
        if is_cells and t > SOURCE_EMPTY_AT:
            pen.mark(replace(mark, opacity=mark.opacity * 0.25 * (t - SOURCE_EMPTY_AT) / (1 - SOURCE_EMPTY_AT)), starts)
        moving = replace(mark, edge=None, opacity=mark.opacity * (0.8 if is_cells else 1))
        pixels = flow_pixels(source, target, starts, atoms[owners], t)
        if not is_cells:
            pixels[~source.holds(starts)] = np.nan
        pen.mark(moving, pixels)


def draw_path_dots(pen: Pen, frame: Frame, t: float, theme: Theme) -> None:
    """A dot on each of a plane's paths, above those of its cloud, where it is at time t."""
    styles: dict[str, Json] = {
        "cloud": {"size": CLOUD_DOT_RADIUS, "opacity": CLOUD_OPACITY},
        "paths": {"size": PATH_DOT_RADIUS, "opacity": 1, "edge": theme.paper, "edge_width": 1.5},
    }
    for role, style in styles.items():
        for lines in (mark for mark in frame.plane.marks if mark.role == role):
            assert lines.starts is not None
            places = lines.starts[:-1] + t * (np.diff(lines.starts) - 1)
            xy = np.column_stack([np.interp(places, np.arange(len(side)), side) for side in lines.xy.T])
            pen.mark(replace(lines, kind="dots", xy=xy, starts=None, **style), frame.place(xy))


def draw_map(pen: Pen, frames: list[Frame], link: SceneMap, theme: Theme) -> None:
    source, target = frames[0], frames[-1]
    atoms, lane = target.plane.mark("atoms"), source.top + ARROW_HEIGHT * source.height
    for j in link.arrows:
        start, end = source.place(link.anchors[j]), target.place(atoms.xy[j])
        if source.holds(start) and target.holds(end):  # Any other would run out of the planes, and over their titles.
            pen.line(np.array([start, end]), faded(theme.ink, 0.35), 0.8)
    if not link.arrows:  # they would run through the notes
        for note, side in zip(link.notes, (-1, 1), strict=True):
            pen.write(note, (source.right + target.left) / 2, lane + side * 28, theme.ink, 14)
    if link.probe is None:
        return
    tail, heads = source.place(np.array(link.probe)), target.place(atoms.xy)
    radii = np.broadcast_to(atoms.size, len(heads)) + 3.5
    if not link.branches:
        cells, j = source.plane.mark("cells"), link.selected
        assert cells.starts is not None
        pen.line(source.place(cells.xy[cells.starts[j] : cells.starts[j + 1]]), theme.ink, 2.2)
        if target.holds(heads[j]):
            pen.dot(heads[j], float(radii[j]), CLEAR, theme.ink, 2)
    if not source.holds(tail):
        return
    shown = [(j, share) for j, share in link.branches or [(link.selected, 1)] if target.holds(heads[j])]
    if len(frames) == 2 and shown:
        leaves, enters = np.array([source.right, lane]), np.array([target.left, lane])
        width = TRUNK_WIDTH if link.branches else ARROW_WIDTH
        pen.line(np.vstack([_bezier(tail, _bend(tail, leaves), leaves), enters]), theme.ink, width)
        for j, share in shown:
            _draw_branch(pen, enters, heads[j], radii[j] + 1, share * width, theme.ink)
    pen.dot(tail, 5, theme.paper, theme.ink, 2)


def _draw_branch(pen: Pen, enters: Floats, head: Floats, clearance: float, width: float, colour: str) -> None:
    """The arrow from the lane's end to one atom."""
    bend = _bend(head, enters)
    along = (head - bend) / (np.linalg.norm(head - bend) or 1)
    tip, back = head - clearance * along, -along * np.sqrt(width / ARROW_WIDTH)
    aside = np.array([-back[1], back[0]])
    pen.line(_bezier(enters, bend, tip + 8 * back), colour, width)
    pen.polygon(np.array([tip, tip + 12 * back + 5 * aside, tip + 12 * back - 5 * aside]), colour)


def _bend(end: Floats, on_lane: Floats) -> Floats:
    """The control point of a curve from `end` that joins the lane smoothly."""
    return np.array([(end[0] + on_lane[0]) / 2, on_lane[1]])


def _bezier(start: Floats, bend: Floats, end: Floats) -> Floats:
    s = np.linspace(0, 1, 32)[:, None]
    return (1 - s) ** 2 * start + 2 * s * (1 - s) * bend + s**2 * end
