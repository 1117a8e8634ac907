"""A scene as a Plotly figure of a given size. `web/draw/paint.js` and `web/draw/scene.js` draw it for the screen."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.layout import LINE, MARGIN, SWATCH, TITLE_BAND, Box, Frame, frames, key_places
from pushviz.figures.model.pictures import ColourBar, Json, LegendEntry, Mark, Scene
from pushviz.figures.model.text import SMALL, fitted_title, shortened
from pushviz.figures.model.theme import Theme, faded
from pushviz.figures.parts import marks
from pushviz.figures.render.plotly.canvas import Canvas, Pen
from pushviz.figures.render.plotly.overlay import draw_flow, draw_map, draw_path_dots


def scene_figure(scene: Scene, theme: Theme, width: float, height: float, top: float = 0) -> Json:
    """The scene fills the figure from `top` down."""
    canvas, placed = Canvas(theme, width, height), frames(scene, width, height, top)
    t = scene.map.t if scene.map else None
    has_paths = any(mark.role == "paths" for mark in scene.planes[-1].marks)
    # Paths hold still while dots travel along them, and cells that share a plane with their atoms stay in it.
    is_crossing = bool(t) and not has_paths and not _has_atoms(placed[0])
    at_rest = placed[1:] if is_crossing else placed  # the source's content is what flows
    for frame in at_rest:
        _draw_plane(canvas.pen(frame), frame, theme, t or 0)
    over = canvas.pen(Box(0, 0, width, height))
    for frame in at_rest:
        _draw_title(over, frame, frame.plane.title, theme)
        _draw_axes(over, frame, theme)
        if frame.plane.bar:
            _draw_bar(over, frame, frame.plane.bar, theme)
    if t and is_crossing:
        _draw_title(over, placed[0], f"The flow at t = {t:.2f}", theme)
        draw_flow(canvas, placed[0], placed[-1], t)
    else:
        for entry, x, y in key_places(scene, placed, width):
            _draw_key_entry(over, entry, x, y, theme)
        if scene.map:
            draw_map(over, placed, scene.map, theme)
        if t and has_paths:
            draw_path_dots(canvas.pen(placed[-1]), placed[-1], t, theme)
    return {"data": canvas.data, "layout": canvas.layout}


def _draw_plane(pen: Pen, frame: Frame, theme: Theme, t: float) -> None:
    grid = faded(theme.muted, 0.14)
    for x, _ in frame.ticks(0):
        pen.line(np.array([[x, frame.top], [x, frame.bottom]]), grid, 1)
    for y, _ in frame.ticks(1):
        pen.line(np.array([[frame.left, y], [frame.right, y]]), grid, 1)
    for mark in frame.shown_marks():
        pen.mark(mark, frame.place(_flowed(frame, mark, t)), mark.at_rest)


def _has_atoms(frame: Frame) -> bool:
    return any(mark.role == "atoms" for mark in frame.plane.marks)


def _flowed(frame: Frame, mark: Mark, t: float) -> Floats:
    """A mark's points at time t. Cells that share a plane with their atoms move to (1 − t)·x + t·y."""
    if mark.atom_of is None or mark.starts is None or not _has_atoms(frame):
        return mark.xy
    return (1 - t) * mark.xy + t * frame.plane.mark("atoms").xy[np.repeat(mark.atom_of, np.diff(mark.starts))]


def _draw_title(pen: Pen, frame: Frame, title: str, theme: Theme) -> None:
    words, size = fitted_title(title, frame.width + MARGIN)
    pen.write(words, frame.centre[0], frame.top - TITLE_BAND / 2, theme.ink, size)


def _draw_axes(pen: Pen, frame: Frame, theme: Theme) -> None:
    for x, label in frame.ticks(0):
        pen.write(label, x, frame.bottom + LINE / 2, theme.muted, SMALL)
    for y, label in frame.ticks(1):
        pen.write(label, frame.right + 4, y, theme.muted, SMALL, "left")
    across, up = frame.plane.axis_names
    if across:
        pen.write(shortened(across, frame.width), frame.centre[0], frame.bottom + 1.5 * LINE, theme.muted, SMALL)
    if up:
        pen.write_upward(
            shortened(up, frame.height), frame.right + frame.gutter - LINE / 2, frame.centre[1], theme.muted, SMALL
        )


def _draw_bar(pen: Pen, frame: Frame, bar: ColourBar, theme: Theme) -> None:
    box = frame.bar_box()
    step, middle = box.width / len(bar.palette), box.centre[1]
    for k, colour in enumerate(bar.palette):
        # Each step reaches under the next, so that no seam shows.
        left = box.left + k * step
        half = np.array([box.right - left, box.height]) / 2
        pen.polygon((left + half[0], middle) + half * marks.SQUARE, colour)
    pen.write(bar.low, box.left - 5, middle, theme.muted, SMALL, "right")
    pen.write(bar.high, box.right + 5, middle, theme.muted, SMALL, "left")


def _draw_key_entry(pen: Pen, entry: LegendEntry, x: float, y: float, theme: Theme) -> None:
    centre = np.array([x + 6, y])
    match entry.shape:
        case "disc":
            pen.dot(centre, 5, entry.colour, entry.colour, 0)
        case "ring" | "dashed ring":
            pen.line(centre + 5.5 * marks.CIRCLE, entry.colour, 1.2, dashed=entry.shape == "dashed ring")
        case "line":
            pen.line(centre + np.array([[-6, 0], [6, 0]]), entry.colour, 2)
    pen.write(entry.words, x + SWATCH, y, theme.ink, SMALL, "left")
