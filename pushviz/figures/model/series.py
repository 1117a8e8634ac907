"""What a chart is made of: two scales and some series. `web/draw/series.js` and `as_plotly/chart.py` draw them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np

from pushviz.arrays import Floats

Values = Sequence[float] | Floats
Ticks = Sequence[tuple[float, str]]

DASHED, DOTTED = (6, 4), (2, 3)  # pixels drawn, and pixels left out
BAND_OPACITY = 0.22


@dataclass(frozen=True)
class Scale:
    """An axis from `low` to `high`. Where there is no room for all its ticks, every second or third is shown."""

    title: str = ""
    low: float = 0.0
    high: float = 1.0
    ticks: Ticks = ()
    is_log: bool = False
    detail: str = ""  # shown in brackets after the title


@dataclass(frozen=True)
class _Series:
    name: str
    x: Values
    _: KW_ONLY
    colour: str
    in_legend: bool = False
    note: str = ""  # for the CSV file
    role: Literal["own", ""] = ""  # the screen keeps the "own" curve, dotted, when the kernel changes

    picks: Sequence[dict[str, Any]] = ()  # the scenario fields that pointing at each point sets; a click opens it

    def __post_init__(self) -> None:
        for name in vars(self).keys() & {"x", "y", "low", "high"}:
            object.__setattr__(self, name, np.asarray(getattr(self, name), dtype=float).tolist())


@dataclass(frozen=True)
class Line(_Series):
    y: Values
    width: float = 2.2
    dash: Sequence[float] = ()
    kind: str = field(default="line", init=False)


@dataclass(frozen=True)
class Dots(_Series):
    y: Values
    radius: float = 4.5
    shape: Literal["disc", "ring", "dash"] = "disc"
    kind: str = field(default="dots", init=False)


@dataclass(frozen=True)
class Bars(_Series):
    y: Values
    width: float = 0.8  # in the units of x
    colours: Sequence[str] = ()  # one for each bar, in place of `colour`
    kind: str = field(default="bars", init=False)


@dataclass(frozen=True)
class Band(_Series):
    low: Values
    high: Values
    kind: str = field(default="band", init=False)


@dataclass(frozen=True)
class ErrorBars(_Series):
    low: Values
    high: Values
    kind: str = field(default="errors", init=False)


Series = Line | Dots | Bars | Band | ErrorBars


def heights(all_series: Sequence[Series]) -> list[float]:
    """Every value that the y axis must hold."""
    values: list[float] = []
    for series in all_series:
        values += [*series.low, *series.high] if isinstance(series, Band | ErrorBars) else list(series.y)
    return values
