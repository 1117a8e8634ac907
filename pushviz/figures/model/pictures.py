"""The three kinds of picture, and the view that a figure is built from."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from pushviz.arrays import Floats, Ints, Window
from pushviz.figures.model.series import Scale, Series, Ticks
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.jobs import Result
from pushviz.pipeline.results import Results
from pushviz.scenario.model import Scenario

Json = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class View:
    scenario: Scenario
    theme: Theme
    results: Results

    def poll(self, build: Callable[["View"], T]) -> Result[T]:
        """`Results.poll`, for a build that takes a view."""
        return self.results.poll(lambda results: build(replace(self, results=results)))


@dataclass(frozen=True)
class Mark:
    """Many items of one kind. Positions are in the plane's coordinates and sizes in pixels.

    A dot or a text is one row of `xy`. Polygon or line k is rows `starts[k]` to `starts[k + 1]`.
    An image is two rows, its top left and bottom right corners, and `rasters` has its pixels.
    While a scene flows, a large dot travels along each line of "paths" and a small one along each of a "cloud".
    The corners of those lines are evenly spaced in time.
    A text is left out if it would cross the plane's edge, or an earlier text of the same mark.
    """

    kind: Literal["polygons", "lines", "dots", "text", "images"]
    xy: Floats
    palette: Sequence[str]
    colour_of: Ints | None = None  # item -> place in the palette; the first colour if None
    starts: Ints | None = None
    size: float | Floats = 1.0  # a dot's radius, a line's width or a text's height
    scales: tuple[float, float | None] = (0, None)  # it shows from and below these pixels per unit of the plane
    edge: str | None = None
    edge_width: float = 1.0
    opacity: float = 1.0
    dashed: bool = False
    texts: Sequence[str] = ()  # a text's words, or what other items say when pointed at
    picks: Sequence[Json] = ()  # the scenario fields that tapping an item sets
    role: Literal["cells", "atoms", "samples", "paths", "cloud", ""] = ""
    atom_of: Ints | None = None  # for cells and samples, the atom that each flows to
    at_rest: int | None = None  # how many items show while nothing flows
    rasters: NDArray[np.uint8] | None = None  # image, row from the top, column -> place in the palette


@dataclass(frozen=True)
class ColourBar:
    palette: Sequence[str]
    low: str  # the words at its two ends
    high: str


@dataclass(frozen=True)
class LegendEntry:
    words: str
    colour: str
    shape: Literal["disc", "ring", "dashed ring", "line"] = "disc"
    below: float | None = None  # if given, it shows only while the last plane has fewer pixels per unit


@dataclass(frozen=True)
class Plane:
    """Marks at equal scales on both axes. It shows at least `window`."""

    title: str
    window: Window
    marks: list[Mark]
    aspect: float = 1.0  # width over height; planes wider than tall may stretch further
    view_field: Literal["source_view", "target_view", "turn", ""] = ""  # what dragging the plane changes
    ticks: tuple[Ticks, Ticks] = ((), ())
    axis_names: tuple[str, str] = ("", "")
    bar: ColourBar | None = None

    def mark(self, role: str) -> Mark:
        return next(mark for mark in self.marks if mark.role == role)


@dataclass(frozen=True)
class SceneMap:
    """What joins a scene's first plane, the source, to its last, the target."""

    anchors: Floats  # a point of each atom's cell, or NaN where the cell is out of view
    facts: list[tuple[str, Floats, str]]  # label, a value for each atom, and "percent" or "number"
    probe: tuple[float, float] | None = None
    selected: int = -1  # the atom that the probe goes to
    follows_probe: bool = False  # whether other marks depend on the probe
    arrows: Sequence[int] = ()
    branches: Sequence[tuple[int, float]] = ()  # if the probe's arrow splits, each atom with its probability
    t: float | None = None  # how far the flow has gone; None if the scene does not flow
    notes: tuple[str, str] = ("", "")  # above and below the arrow


@dataclass(frozen=True)
class _Titled:
    title: str
    caption: str
    settings: str = field(default="", kw_only=True)  # those that are not at their defaults; see `Figure.draw`


@dataclass(frozen=True)
class Scene(_Titled):
    planes: list[Plane]
    map: SceneMap | None = None
    handles: Json = field(default_factory=dict)  # what may be dragged; never drawn in an export
    key: Sequence[LegendEntry] = ()


@dataclass(frozen=True)
class Chart(_Titled):
    x: Scale = field(default_factory=Scale)
    y: Scale = field(default_factory=Scale)
    series: Sequence[Series] = ()
    message: str = ""  # shown in place of the axes
    previous_key: str = ""  # when this changes, the screen keeps the last curve, dotted
    is_pending: bool = False  # the number in the title is still being computed
    can_sweep: bool = False  # whether the screen offers the way to a sweep of it


@dataclass(frozen=True)
class TextTable(_Titled):
    header: list[str]
    rows: list[list[str]]
    opens: Sequence[Json | None] = ()  # for each row, scenario fields to open the playground with
    unfinished: Sequence[int] = ()  # the rows whose numbers may still change
    leading: int | None = None  # how many rows show before the rest are asked for
    rest: str = ""  # what those others are


Picture = Scene | Chart | TextTable


def number(value: float, digits: int = 2) -> str:
    """To `digits` significant digits, with a true minus sign, and an exponent only when it must."""
    if value != 0 and not 1e-4 <= abs(value) < 1e7:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        power = "10" + str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
        return (power if mantissa == "1" else f"{mantissa} × {power}").replace("-", "−")
    decimals = max(0, digits - 1 - _exponent(value))
    return f"{value:,.{decimals}f}".replace("-", "−")


def with_error(value: float, error: float) -> str:
    """Three digits of the value, and the error rounded up to the same place, unless it is only the arithmetic's."""
    if error < 1e-6 * value:
        return number(value, 3)
    place = 10.0 ** (_exponent(value) - 2)
    steps = max(math.ceil(error / place), 1)
    return f"{number(value, 3)} ± {number(steps * place, len(str(steps)))}"


def percent(share: float) -> str:
    return f"{number(100 * share)}%"


def counted(value: int, noun: str) -> str:
    """Such as "1 atom" or "1,024 atoms"."""
    return f"{value:,} {noun}" if value == 1 else f"{value:,} {noun}s"


def count(value: int) -> str:
    return f"{value:,}" if value < 10**7 else number(float(value))


def _exponent(value: float) -> int:
    """The power of ten of the first digit."""
    return math.floor(math.log10(abs(value) or 1) + 1e-9)
