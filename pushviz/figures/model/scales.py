"""Axes with round ticks."""

import math
from collections.abc import Iterable

import numpy as np

from pushviz.figures.model.pictures import number
from pushviz.figures.model.series import Scale, Ticks

MAX_TICKS = 6
LOG_MARGIN = 1.2  # a factor, which keeps the first and last points off the frame


def linear_scale(title: str, low: float, high: float) -> Scale:
    step = round_step((high - low) / MAX_TICKS)
    return Scale(title, float(low), float(high), ticks_between(low, high, step))


def fitted_scale(title: str, values: Iterable[float]) -> Scale:
    """A linear scale that holds the values, with a margin."""
    known = list(values)
    low, high = min(known), max(known)
    margin = max(0.08 * (high - low), 1e-9 * abs(high)) if high > low else 0.1 * abs(high) or 1
    return linear_scale(title, low - margin, high + margin)


def whole_scale(title: str, first: int, last: int, margin: float) -> Scale:
    """For things that are counted, such as steps and cells."""
    step = 1 if last - first <= 16 else round_step((last - first) / MAX_TICKS)
    return Scale(title, first - margin, last + margin, ticks_between(first, last, step))


def power_scale(title: str, first: int, last: int, base: int) -> Scale:
    """A logarithmic scale for counts, with ticks at `first`, `first`·`base`, and so on."""
    counts = [first * base**power for power in range(last.bit_length())]
    ticks = [(count, f"{count:,}") for count in counts if count <= last]
    return Scale(title, first / LOG_MARGIN, max(last, 2) * LOG_MARGIN, ticks, is_log=True)


def count_scale(most: int) -> Scale:
    return power_scale("atoms n", 1, most, 4)


def log_scale(title: str, values: Iterable[float], detail: str = "") -> Scale:
    """Its ends move in half decades, so it holds still under small changes."""
    logs = np.log10([value for value in values if value > 0] or [1.0])
    first, last = math.floor(2 * logs.min() - 0.05) / 2, math.ceil(2 * logs.max() + 0.05) / 2
    decades = last - first
    low, high = 10 ** (first - 0.02 * decades), 10 ** min(last + 0.05 * decades, 308)
    step = math.ceil(round_step(decades / MAX_TICKS))
    powers = range(math.floor(first / step) * step, math.floor(last) + 1, step)
    factors = (1, 2, 5) if decades <= 1 else (1, 3) if decades < 2 else (1,)
    marked = [factor * 10.0**power for power in powers for factor in factors]
    ticks = [(value, number(value, 1)) for value in marked if low <= value <= high]
    return Scale(title, low, high, ticks, is_log=True, detail=detail)


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))


def ticks_between(low: float, high: float, step: float) -> Ticks:
    """The multiples of `step`, with as many decimals as tell them apart."""
    values = [k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    style = f",.{decimals}f" if 1e-7 < step < 1e8 else ".6g"
    return [(value, format(value, style).replace("-", "−")) for value in values]
