"""Where a scene's planes and labels go in an export: the same rules as `web/draw/layout.js` has for the screen.

Titles stand above a plane, ticks to its right and below it, and the key below them all, so no label covers data.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import LegendEntry, Plane, Scene

SMALL, TITLE = 12, 16  # heights of text
LETTER = 0.53  # the width allowed for a letter, as a share of its height
LEADING = 1.3  # from one line of a text to the next, likewise
LINE, TITLE_BAND = 17, 28
MARGIN, GAP, NOTE_GAP = 8, 20, 170
SWATCH, KEY_GAP = 16, 12
MAX_BAR_WIDTH = 130
ARROW_HEIGHT = 0.42  # how far down the planes the arrow crosses the gap between them
STRETCH = 1.3  # how much wider than its aspect a wide plane may grow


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
    """Side by side, at one height, in the middle of the room below `top`."""
    roomiest = _side_by_side(scene, _key_at(scene, np.inf), width, height, top)
    return _side_by_side(scene, _key_at(scene, roomiest[-1].scale), width, height, top)


def _side_by_side(scene: Scene, key: list[LegendEntry], width: float, height: float, top: float) -> list[Frame]:
    planes = scene.planes
    gap = NOTE_GAP if scene.map and any(scene.map.notes) else GAP
    room = width - 2 * MARGIN - gap * (len(planes) - 1) - sum(map(_gutter, planes))
    tallest = height - top - TITLE_BAND - max(map(_foot, planes)) - LINE * len(_key_rows(key, width)) - 4
    aspects = [plane.aspect for plane in planes]
    side = min(tallest, room / sum(aspects))
    wide = side * sum(aspect for aspect in aspects if aspect > 1)
    stretch = min(STRETCH, 1 + (room - side * sum(aspects)) / (wide or 1))
    widths = [side * aspect * (stretch if aspect > 1 else 1) for aspect in aspects]
    left, placed = MARGIN + (room - sum(widths)) / 2, []
    for plane, plane_width in zip(planes, widths, strict=True):
        placed.append(Frame(left, top + TITLE_BAND + (tallest - side) / 2, plane_width, side, plane))
        left += plane_width + _gutter(plane) + gap
    return placed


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


def fitted_title(title: str, width: float) -> tuple[str, float]:
    """The words and their size: smaller on a narrow plane, and then in two lines."""
    size = min(TITLE, (width + MARGIN) / (LETTER * max(len(title), 1)))
    if size >= SMALL:
        return title, size
    return textwrap.fill(title, max(int((width + MARGIN) / (LETTER * SMALL)), 8), max_lines=2, placeholder="…"), SMALL


def legible(texts: Sequence[str], xy: Floats, size: float, box: Box) -> list[int]:
    """Which of the texts, centred at `xy`, are wholly in the box and clear of the earlier ones."""
    halves = [np.array(text_size(text, size)) / 2 for text in texts]
    kept: list[int] = []
    for k, half in enumerate(halves):
        is_inside = box.holds(xy[k] - half) and box.holds(xy[k] + half)
        if is_inside and all((np.abs(xy[k] - xy[j]) > half + halves[j] + 1).any() for j in kept):
            kept.append(k)
    return kept


def text_size(text: str, size: float) -> tuple[float, float]:
    """The width and height allowed for a text of several lines."""
    lines = text.split("\n")
    return max(text_width(line, size) for line in lines), size * (1 + LEADING * (len(lines) - 1))


def shortened(text: str, width: float) -> str:
    most = max(int(width / (LETTER * SMALL)), 2)
    return text if len(text) <= most else text[: most - 1] + "…"


def text_width(text: str, size: float = SMALL) -> float:
    return LETTER * size * len(text)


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


def _key_rows(key: list[LegendEntry], width: float) -> list[list[LegendEntry]]:
    rows: list[list[LegendEntry]] = []
    for entry in key:
        if not rows or sum(map(_entry_width, [*rows[-1], entry])) - KEY_GAP > width:
            rows.append([])
        rows[-1].append(entry)
    return rows
