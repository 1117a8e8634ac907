"""Where a scene's planes and labels go in an export: the same rules as `web/draw/layout.js` has for the screen.

Titles stand above a plane, ticks to its right and below it, and the key below them all, so no label covers data.
An export may be of any shape, so it also puts the planes in several rows where that makes them larger.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import LegendEntry, Mark, Plane, Scene
from pushviz.figures.model.text import text_size, text_width

LINE, TITLE_BAND = 17, 28
MARGIN, GAP, NOTE_GAP = 8, 20, 170
SWATCH, KEY_GAP = 16, 12
MAX_BAR_WIDTH = 130
ARROW_HEIGHT = 0.42  # how far down the planes the arrow crosses the gap between them
STRETCH = 1.3  # how much wider than its aspect a wide plane may grow
MIN_SIDE = 150  # the height of a plane below which its dots and words crowd it
ROW_GAIN = 1.15  # how much more area the planes must get for it to be worth another row

Arrangement = list[list[int]]  # the planes' positions in their scene, row by row


@dataclass(frozen=True)
class Box:
    """In pixels from the top left."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Floats:
        return np.array([self.left + self.width / 2, self.top + self.height / 2])

    def holds(self, pixels: Floats) -> np.ndarray:
        return np.asarray((np.abs(pixels - self.centre) <= (self.width / 2, self.height / 2)).all(axis=-1))


@dataclass(frozen=True)
class Frame(Box):
    """A plane's rectangle, and its camera."""

    plane: Plane

    @property
    def scale(self) -> float:
        xmin, ymin, xmax, ymax = self.plane.window
        return min(self.width / (xmax - xmin), self.height / (ymax - ymin))

    @property
    def gutter(self) -> float:
        return _gutter(self.plane)

    def place(self, xy: Floats) -> Floats:
        middle = np.reshape(self.plane.window, (2, 2)).mean(axis=0)
        return (xy - middle) * (self.scale, -self.scale) + self.centre

    def shown_marks(self) -> list[Mark]:
        """Return the marks that are meant for this scale."""
        return [mark for mark in self.plane.marks if mark.scales[0] <= self.scale < (mark.scales[1] or inf)]

    def ticks(self, side: int) -> list[tuple[float, str]]:
        """The pixels and labels of the ticks that fit along the x (0) or the y (1) axis."""
        start, end = (self.top, self.bottom) if side else (self.left, self.right)
        room = LINE if side else _longest(self.plane.ticks[0]) + 8
        placed = [(float(self.place(np.full(2, value))[side]), label) for value, label in self.plane.ticks[side]]
        inside = [(at, label) for at, label in placed if start + room / 2 <= at <= end - room / 2]
        stride = 1
        while any(abs(a - b) < room for (a, _), (b, _) in pairwise(inside[::stride])):
            stride += 1
        return inside[::stride]

    def bar_box(self) -> Box:
        """The colours of the plane's colour bar, without its two labels."""
        assert self.plane.bar is not None
        low, high = (text_width(label) + 5 for label in (self.plane.bar.low, self.plane.bar.high))
        width = max(min(MAX_BAR_WIDTH, self.width - low - high), 12)
        return Box(self.centre[0] + (low - high - width) / 2, self.bottom + _foot(self.plane) - LINE + 4, width, 10)


def frames(scene: Scene, width: float, height: float, top: float = 0) -> list[Frame]:
    """In the scene's order, all of one height, in the middle of the room below `top`."""
    roomiest = _frames(scene, _key_at(scene, np.inf), Box(0, top, width, height - top))
    return _frames(scene, _key_at(scene, roomiest[-1].scale), Box(0, top, width, height - top))


def min_scene_height(scene: Scene, width: float, side: float) -> float:
    """The least height at which its planes are `side` high; infinite if it is too narrow for that."""
    fitting = [rows for rows in _arrangements(scene) if _max_side(scene, rows, width) >= side]
    return min((_labels_height(scene, rows, scene.key, width) + len(rows) * side for rows in fitting), default=inf)


def natural_scene_height(scene: Scene, width: float) -> float:
    """The height at which its planes fill the width, in the fewest rows that leave them large enough."""
    rows = max(_arrangements(scene), key=lambda rows: min(_max_side(scene, rows, width), MIN_SIDE))
    return _labels_height(scene, rows, scene.key, width) + len(rows) * min(_max_side(scene, rows, width), width / 2)


def _arrangements(scene: Scene) -> list[Arrangement]:
    """Those with fewer rows first. Wide planes may move to the end, so that square ones share a row."""
    planes, link = scene.planes, scene.map
    in_order = list(range(len(planes)))
    if len(planes) == 2 and link and (link.probe is not None or link.t is not None):
        return [[in_order]]  # the arrow and the flow run from left to right
    wide_last = sorted(in_order, key=lambda k: planes[k].aspect)
    lengths = sorted({-(-len(planes) // rows) for rows in range(1, len(planes) + 1)}, reverse=True)
    return [
        [order[start : start + length] for start in range(0, len(planes), length)]
        for length in lengths
        for order in (in_order, wide_last)
    ]


def _frames(scene: Scene, key: Sequence[LegendEntry], room: Box) -> list[Frame]:
    def merit(rows: Arrangement) -> tuple[bool, float]:
        placed = _arranged(scene, rows, key, room)
        area = sum(frame.width * max(frame.height, 0) for frame in placed)
        return placed[0].height >= MIN_SIDE, area / ROW_GAIN ** len(rows)

    return _arranged(scene, max(_arrangements(scene), key=merit), key, room)


def _arranged(scene: Scene, rows: Arrangement, key: Sequence[LegendEntry], room: Box) -> list[Frame]:
    height = room.height - _labels_height(scene, rows, key, room.width)
    side = min(height / len(rows), _max_side(scene, rows, room.width))
    top, placed = room.top + (height - len(rows) * side) / 2, dict[int, Frame]()
    for row in rows:
        placed |= dict(zip(row, _row_of_frames(scene, row, room.width, top + TITLE_BAND, side), strict=True))
        top += _row_labels_height(scene, row) + side
    return [placed[k] for k in range(len(scene.planes))]


def _row_of_frames(scene: Scene, row: list[int], width: float, top: float, side: float) -> list[Frame]:
    planes, room = [scene.planes[k] for k in row], _width_for_planes(scene, row, width)
    aspects = [plane.aspect for plane in planes]
    wide = side * sum(aspect for aspect in aspects if aspect > 1)
    stretch = min(STRETCH, 1 + (room - side * sum(aspects)) / (wide or 1))
    widths = [side * aspect * (stretch if aspect > 1 else 1) for aspect in aspects]
    left, placed = MARGIN + (room - sum(widths)) / 2, []
    for plane, plane_width in zip(planes, widths, strict=True):
        placed.append(Frame(left, top, plane_width, side, plane))
        left += plane_width + _gutter(plane) + _gap(scene)
    return placed


def _gap(scene: Scene) -> float:
    return NOTE_GAP if scene.map and any(scene.map.notes) else GAP


def _width_for_planes(scene: Scene, row: list[int], width: float) -> float:
    return width - 2 * MARGIN - _gap(scene) * (len(row) - 1) - sum(_gutter(scene.planes[k]) for k in row)


def _max_side(scene: Scene, rows: Arrangement, width: float) -> float:
    return min(_width_for_planes(scene, row, width) / sum(scene.planes[k].aspect for k in row) for row in rows)


def _row_labels_height(scene: Scene, row: list[int]) -> float:
    return TITLE_BAND + max(_foot(scene.planes[k]) for k in row)


def _labels_height(scene: Scene, rows: Arrangement, key: Sequence[LegendEntry], width: float) -> float:
    """All of the height that is not a plane's."""
    return sum(_row_labels_height(scene, row) for row in rows) + LINE * len(_key_rows(key, width)) + 4


def key_places(scene: Scene, placed: list[Frame], width: float) -> list[tuple[LegendEntry, float, float]]:
    """Each entry of the key, with its left end and its middle."""
    y, places = max(frame.bottom + _foot(frame.plane) for frame in placed) + 2 + LINE / 2, []
    for row in _key_rows(_key_at(scene, placed[-1].scale), width):
        x = (width - sum(map(_entry_width, row)) + KEY_GAP) / 2
        for entry in row:
            places.append((entry, x, y))
            x += _entry_width(entry)
        y += LINE
    return places


def legible(texts: Sequence[str], xy: Floats, size: float, box: Box) -> list[int]:
    """Which of the texts, centred at `xy`, are wholly in the box and clear of the earlier ones."""
    halves = [np.array(text_size(text, size)) / 2 for text in texts]
    kept: list[int] = []
    for k, half in enumerate(halves):
        is_inside = box.holds(xy[k] - half) and box.holds(xy[k] + half)
        if is_inside and all((np.abs(xy[k] - xy[j]) > half + halves[j] + 1).any() for j in kept):
            kept.append(k)
    return kept


def _longest(ticks: Sequence[tuple[float, str]]) -> float:
    return max((text_width(label) for _, label in ticks), default=0)


def _gutter(plane: Plane) -> float:
    """The room to a plane's right, for its ticks and the name of its y axis."""
    if not plane.ticks[1]:
        return 0
    least = text_width("−0.5")  # so that the plane holds still while short labels change
    return 6 + max(_longest(plane.ticks[1]), least) + (LINE if plane.axis_names[1] else 0)


def _foot(plane: Plane) -> float:
    """The room below a plane, for its ticks, the name of its x axis and its colour bar."""
    return LINE * sum(map(bool, (plane.ticks[0], plane.axis_names[0], plane.bar)))


def _entry_width(entry: LegendEntry) -> float:
    return SWATCH + text_width(entry.words) + KEY_GAP


def _key_at(scene: Scene, scale: float) -> list[LegendEntry]:
    return [entry for entry in scene.key if entry.below is None or scale < entry.below]


def _key_rows(key: Sequence[LegendEntry], width: float) -> list[list[LegendEntry]]:
    rows: list[list[LegendEntry]] = []
    for entry in key:
        if not rows or sum(map(_entry_width, [*rows[-1], entry])) - KEY_GAP > width:
            rows.append([])
        rows[-1].append(entry)
    return rows
