"""Sweeps as the series of a chart, for the app and for `pv.plot` alike."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, groupby, pairwise

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import number
from pushviz.figures.model.scales import fitted_scale, power_scale
from pushviz.figures.model.series import DASHED, DOTTED, Band, Dots, Line, Scale, Series
from pushviz.figures.model.theme import HUES, Theme
from pushviz.studies.sweeps import LEVEL, Sweep

SAMPLING_NOISE = "true samples (sampling noise)"
POWER_SCALE = Scale("statistical power", -0.04, 1.04, [(level, f"{level:.0%}") for level in (0, 0.25, 0.5, 0.75, 1)])
MAX_TICKED_VALUES = 12
MAX_DOTS = 20  # a curve with more points is a plain line
WIDTH, WIDTH_STEP = 2.4, 3.6  # in pixels: a curve's width, and how much wider it is for each curve on top of it
SAME_HEIGHT = 0.015  # Powers, or logarithms of distances, that differ by less than this are drawn on top of each other.


def hue_of(place: int) -> str:
    return HUES[place % len(HUES)]


def is_own_floor(sweep: Sweep) -> bool:
    return np.array_equal(sweep.measured, sweep.true_samples)


def distance_series(sweeps: Mapping[str, Sweep | None], theme: Theme, colours: Sequence[str] = HUES) -> list[Series]:
    """Draw each mean in its band of seeds, over its floor. A sweep that is None only keeps its colour and its name."""
    layers = _layers(sweeps, lambda sweep: np.log(np.maximum(sweep.mean, np.finfo(float).tiny)))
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
        band = "10–90% of runs" if len(sweeps) == 1 else f"{name}, 10–90% of runs"
        bands.append(Band(band, x, low, high, colour=colour, in_legend=len(sweeps) == 1))
        lines += _curve(name, sweep, sweep.mean, colour, layers[name])
        if has_floors and (sweep is known[0] or not has_one_floor):
            label, ink = (SAMPLING_NOISE, theme.ink) if has_one_floor else (f"{name}, {SAMPLING_NOISE}", colour)
            lines.append(Line(label, x, sweep.floor[order], 1.4, DASHED, colour=ink))
    key = [Line(SAMPLING_NOISE, [], [], 1.4, DASHED, colour=theme.ink, in_legend=True)] if has_floors else []
    return [*bands, *lines, *key]


def power_series(
    sweeps: Mapping[str, Sweep | None], scale: Scale, theme: Theme, colours: Sequence[str] = HUES
) -> list[Series]:
    """Draw each sweep's power, and the rate of false alarms."""
    layers = _layers(sweeps, lambda sweep: sweep.power)
    series: list[Series] = []
    for (name, sweep), colour in zip(sweeps.items(), cycle(colours)):
        if sweep:
            series += _curve(name, sweep, sweep.power, colour, layers[name])
        else:
            series.append(Line(name, [], [], colour=colour, in_legend=True))
    name, ends = f"false alarms ({LEVEL:.0%})", [scale.low, scale.high]
    return [*series, Line(name, ends, [LEVEL, LEVEL], 1.4, DOTTED, colour=theme.ink, in_legend=True)]


def value_scale(title: str, values: Sequence[float]) -> Scale:
    """Return an axis. It is logarithmic if the values are positive, and nearer to equal ratios than equal steps."""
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


def _layers(sweeps: Mapping[str, Sweep | None], heights_of: Callable[[Sweep], Floats]) -> dict[str, list[int]]:
    """Count, for each stretch between two points of each curve, the later curves that are drawn on top of it."""
    curves = {name: dict(zip(s.values.tolist(), heights_of(s), strict=True)) for name, s in sweeps.items() if s}
    layers = {}
    for place, (name, curve) in enumerate(curves.items()):
        later = list(curves.values())[place + 1 :]
        layers[name] = [
            sum(all(x in other and abs(other[x] - curve[x]) < SAME_HEIGHT for x in ends) for other in later)
            for ends in pairwise(sorted(curve))
        ]
    return layers


def _curve(name: str, sweep: Sweep, y: Floats, colour: str, layers: list[int]) -> list[Series]:
    """Draw a curve. It is wider wherever later curves cover it, so that its colour shows on both sides of them."""
    x, order = np.unique(sweep.values, return_index=True)
    series: list[Series] = []
    start = 0
    for count, stretches in groupby(layers):
        end = start + len(list(stretches))
        if count:
            points = slice(start, end + 1)
            series.append(Line(name, x[points], y[order][points], WIDTH + WIDTH_STEP * count, colour=colour))
        start = end
    series.append(Line(name, x, y[order], WIDTH, colour=colour, in_legend=True))
    return [*series, Dots(name, x, y[order], 2.4, colour=colour)] if len(x) <= MAX_DOTS else series
