"""The chart of a comparison, which shows each distance beside the range that it would have for true samples."""

import numpy as np

from pushviz.discrepancy.distances import as_distance
from pushviz.figures.model.pictures import Chart
from pushviz.figures.model.scales import linear_scale, log_scale
from pushviz.figures.model.series import DASHED, Band, Dots, Line, Scale, Series, heights
from pushviz.figures.model.theme import Theme
from pushviz.studies.comparison import Comparison

HALF_WIDTH = 0.22
MAX_LINEAR = 8  # A larger ratio gets a logarithmic axis.


def comparison_chart(comparison: Comparison, theme: Theme) -> Chart:
    """The distances have different units, so each one is divided by the mean of its own null values."""
    series: list[Series] = []
    ratios, ticks, ends = [], [], [-0.6, len(comparison) - 0.4]
    for place, (name, outcome) in enumerate(comparison.items()):
        usual = float(outcome.null_values.mean()) or 1.0
        low, high = np.divide(outcome.band, usual)
        x = [place - HALF_WIDTH, place + HALF_WIDTH]
        series.append(Band("true samples (10–90%)", x, [low] * 2, [high] * 2, colour=theme.muted, in_legend=place == 0))
        ratios.append(outcome.value / usual)
        ticks.append((float(place), f"{as_distance(name).symbol}, p = {outcome.p_value:.3f}"))
    series += [
        Line("mean for true samples", ends, [1, 1], 1.4, DASHED, colour=theme.muted, in_legend=True),
        Dots("your samples", range(len(ratios)), ratios, 6, colour=theme.accent, in_legend=True),
    ]
    title, levels = "distance ÷ the mean for true samples", heights(series)
    is_linear = max(levels) <= MAX_LINEAR or min(levels) <= 0
    y = linear_scale(title, 0, 1.15 * max(levels)) if is_linear else log_scale(title, levels)
    return Chart(comparison.finding, "", Scale("", ends[0], ends[1], ticks), y, series)
