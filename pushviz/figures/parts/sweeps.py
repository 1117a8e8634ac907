"""Sweeps as the series of a chart, for the app and for `pv.plot` alike."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import number
from pushviz.figures.model.scales import fitted_scale, power_scale
from pushviz.figures.model.series import DASHED, DOTTED, Band, Dots, Line, Scale, Series
from pushviz.figures.model.theme import HUES, Theme
from pushviz.studies.sweeps import LEVEL, Sweep

FLOOR = "true samples"
POWER_SCALE = Scale("power", -0.04, 1.04, [(share, f"{share:.0%}") for share in (0, 0.25, 0.5, 0.75, 1)])
MAX_TICKED_VALUES = 12
MAX_DOTS = 20  # a curve with more points is a plain line


def hue_of(place: int) -> str:
    return HUES[place % len(HUES)]


def is_own_floor(sweep: Sweep) -> bool:
    return np.array_equal(sweep.measured, sweep.true_samples)


def distance_series(sweeps: Mapping[str, Sweep | None], theme: Theme, colours: Sequence[str] = HUES) -> list[Series]:
    """Each mean in its band of seeds, over its floor. A sweep that is None only keeps its colour and its name."""
    known = [sweep for sweep in sweeps.values() if sweep]
    floors = [(sweep.values.tolist(), sweep.floor.round(12).tolist()) for sweep in known]
    has_one_floor = all(floor == floors[0] for floor in floors)
    has_floors = not all(map(is_own_floor, known))
    bands: list[Series] = []
    lines: list[Series] = []
    for (name, sweep), colour in zip(sweeps.items(), cycle(colours)):
        if not sweep:
            lines.append(Line(name, [], [], colour=colour, in_legend=True))
            continue
        order = np.argsort(sweep.values)
        x, (low, high) = sweep.values[order], sweep.band[:, order]
        band = "10–90% of seeds" if len(sweeps) == 1 else f"{name}, 10–90% of seeds"
        bands.append(Band(band, x, low, high, colour=colour, in_legend=len(sweeps) == 1))
        lines += _curve(name, sweep, sweep.mean, colour, sweep is known[0] and len(known) > 1)
        if has_floors and (sweep is known[0] or not has_one_floor):
            label, ink = (FLOOR, theme.ink) if has_one_floor else (f"{name}, {FLOOR}", colour)
            lines.append(Line(label, x, sweep.floor[order], 1.4, DASHED, colour=ink))
    key = [Line(FLOOR, [], [], 1.4, DASHED, colour=theme.ink, in_legend=True)] if has_floors else []
    return [*bands, *lines, *key]


def power_series(
    sweeps: Mapping[str, Sweep | None], scale: Scale, theme: Theme, colours: Sequence[str] = HUES
) -> list[Series]:
    series: list[Series] = []
    for (name, sweep), colour in zip(sweeps.items(), cycle(colours)):
        series += (
            _curve(name, sweep, sweep.power, colour) if sweep else [Line(name, [], [], colour=colour, in_legend=True)]
        )
    name, ends = f"false alarms ({LEVEL:.0%})", [scale.low, scale.high]
    return [*series, Line(name, ends, [LEVEL, LEVEL], 1.4, DOTTED, colour=theme.ink, in_legend=True)]


def value_scale(title: str, values: Sequence[float]) -> Scale:
    """Logarithmic if the values are positive, and nearer to equal ratios than to equal steps."""
    x = np.unique(values)
    if x[0] <= 0 or x[-1] < 8 * x[0] or np.std(np.diff(x)) / np.ptp(x) < np.std(np.diff(np.log(x))) / np.ptp(np.log(x)):
        return fitted_scale(title, x.tolist())
    if (x == x.round()).all() and x[-1] < 10**6 and int(x[0]).bit_count() == 1:
        return power_scale(title, int(x[0]), int(x[-1]), 2 if x[-1] <= 128 * x[0] else 4)
    low, high = float(x[0] / 1.15), float(x[-1] * 1.15)
    if len(x) <= MAX_TICKED_VALUES:
        ticks = [(value, f"{value:.3g}") for value in x.tolist()]
    else:
        powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))))
        marked = [factor * 10.0**power for power in powers for factor in (1, 3)]
        ticks = [(value, number(value, 1)) for value in marked if low <= value <= high]
    return Scale(title, low, high, ticks, is_log=True)


def _curve(name: str, sweep: Sweep, y: Floats, colour: str, is_wide: bool = False) -> list[Series]:
    """A wide curve still shows where the next one lies on it."""
    order, extra = np.argsort(sweep.values), 2 if is_wide else 0
    line = Line(name, sweep.values[order], y[order], 2.4 + extra, colour=colour, in_legend=True)
    return [line, Dots(name, line.x, line.y, 2.8 + extra / 2, colour=colour)] if len(order) <= MAX_DOTS else [line]
