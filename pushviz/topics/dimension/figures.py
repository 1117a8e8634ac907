"""The Dimension page: W1 suffers from dimension, and MMD and KSD do not."""

import math

import numpy as np

from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import KSD, MMD, W1
from pushviz.figures.model.pictures import Chart, View, number
from pushviz.figures.model.scales import linear_scale, log_scale, power_scale
from pushviz.figures.model.series import DASHED, DOTTED, Band, Dots, ErrorBars, Line, Series, heights
from pushviz.figures.model.theme import HUES, mix, ramp
from pushviz.figures.parts.charts import is_defined, without_ksd
from pushviz.figures.parts.sweeps import distance_series
from pushviz.measures.lifted import in_dimension
from pushviz.pipeline.results import postpone
from pushviz.scenario.target import target_of
from pushviz.studies.rates import FIT_FROM
from pushviz.topics.dimension.compute import COUNTS, DIMENSIONS, DimensionCurve, dimension_curve, gaussian_sweep
from pushviz.topics.rates.compute.rates import study_of

CAPTIONS = {
    W1: "In many dimensions, adding atoms hardly lowers W1.",
    MMD: "In theory, MMD falls like 1/√n in every dimension.",
    KSD: "In theory, KSD also falls like 1/√n in every dimension.",
}
BARELY_ABOVE, WELL_ABOVE = 1.25, 2  # times the sampling noise
DIMENSION_SCALE = power_scale("dimension d", DIMENSIONS[0], DIMENSIONS[-1], 2)


def dimension_chart(view: View, distance: Distance) -> Chart:
    if not is_defined(view.scenario, distance):
        return without_ksd(view.scenario)
    series: list[Series] = []
    for dim, (rate, lower, upper) in _curves(view, distance).items():
        colour = ramp(DIMENSIONS.index(dim) / (len(DIMENSIONS) - 1))
        if view.theme.name == "dark":
            colour = mix(colour, "#ffffff", 0.2)
        if distance.is_sampled_in(dim):
            series.append(Band(f"d = {dim}, range", rate.n, lower, upper, colour=colour))
        series.append(Line(f"d = {dim}", rate.n, rate.mean, colour=colour, in_legend=True))
    x = power_scale("atoms n", COUNTS[0], COUNTS[-1], 4)
    y = log_scale(distance.symbol, heights(series) or postpone())
    return Chart(f"Mean {distance.symbol} in d dimensions", _caption(view, distance), x, y, series)


def slope_chart(view: View) -> Chart:
    muted, dimensions = view.theme.muted, np.array(DIMENSIONS)
    series: list[Series] = [
        Line("−1/2 (theory)", dimensions, np.full(len(dimensions), -0.5), 1.4, DASHED, colour=muted, in_legend=True),
        Line("−1/d (theory)", dimensions[1:], -1 / dimensions[1:], 1.4, DOTTED, colour=muted, in_legend=True),
    ]
    for distance, hue in _hues(view).items():
        rates = [curve.rate for curve in _curves(view, distance).values()]
        fitted = [rate for rate in rates if math.isfinite(rate.slope) and (rate.values > 0).all()]
        name, x = distance.symbol, [rate.dim for rate in fitted]
        slopes, errors = np.array([rate.slope for rate in fitted]), np.array([rate.slope_error for rate in fitted])
        series += [
            ErrorBars(f"{name} ± standard error", x, slopes - errors, slopes + errors, colour=hue),
            Line(name, x, slopes, colour=hue, in_legend=True),
            Dots(name, x, slopes, 2.5, colour=hue),
        ]
    levels = heights(series)
    y = linear_scale("slope", min(-0.7, min(levels) - 0.05), max(0.05, max(levels) + 0.05))
    caption = (
        f"These are the slopes from n = {FIT_FROM} to {COUNTS[-1]}. A slope near 0 means that more atoms hardly help."
    )
    return Chart("How steeply each error falls", caption, DIMENSION_SCALE, y, series)


def size_chart(view: View) -> Chart:
    epsilon = view.scenario.epsilon
    series: list[Series] = []
    for distance, hue in _hues(view).items():
        name = distance.symbol
        sizes = [size for curve in _curves(view, distance).values() if (size := curve.rate.size_for(epsilon))]
        x, y = np.array([size.dim for size in sizes]), np.array([float(size.parameters) for size in sizes])
        is_measured = np.array([size.basis == "measured" for size in sizes], dtype=bool)
        series += [
            Line(name, x, y, colour=hue, in_legend=True),
            Dots(name, x[is_measured], y[is_measured], 3.5, colour=hue, note="measured"),
            Dots(name, x[~is_measured], y[~is_measured], 3.5, "ring", colour=hue, note="extrapolated"),
        ]
    series.append(Dots("extrapolated", [], [], 3.5, "ring", colour=view.theme.muted, in_legend=True))
    caption = "Each point is the size of this construction when its error reaches ε. Other networks may be smaller."
    title = f"The network’s size for the error ε = {number(epsilon)}"
    return Chart(title, caption, DIMENSION_SCALE, log_scale("parameters", [1, *heights(series)]), series)


def gaussian_chart(view: View) -> Chart:
    """Show the drawback of MMD's steady rate: in many dimensions it misses a plainly wrong model."""
    title = "Does MMD still notice wrong atoms?"
    if not math.isfinite(target_of(view.scenario).distribution.variance):
        return Chart(title, "", message="This target has no finite variance for a Gaussian to match.")
    sweep = gaussian_sweep(view.scenario, view.results) or postpone()
    series = distance_series({"wrong atoms": sweep}, view.theme, [_hues(view)[MMD]])
    ratios = dict(zip(sweep.values.tolist(), sweep.mean / sweep.floor, strict=True))
    if ratios.get(2, 0) > WELL_ABOVE and ratios.get(DIMENSIONS[-1], math.inf) < BARELY_ABOVE:
        title = "In many dimensions, MMD can miss wrong atoms"
    caption = "On purpose, these atoms form a single blob."
    if shown := [
        f"{number(ratios[dim])} × the dashed line at d = {dim}" for dim in (2, DIMENSIONS[-1]) if dim in ratios
    ]:
        caption += f" Their MMD is {', and '.join(shown)}."
    return Chart(title, caption, DIMENSION_SCALE, log_scale("MMD", heights(series)), series)


def _caption(view: View, distance: Distance) -> str:
    measurement = study_of(view.scenario, distance, "iid").measurement
    if not measurement.has_rate:
        return distance.no_rate
    if distance.why_undefined(in_dimension(measurement.target, 1), measurement.kernel):
        return f"{CAPTIONS[distance]} One coordinate alone has no known score."
    return CAPTIONS[distance]


def _curves(view: View, distance: Distance) -> dict[int, DimensionCurve]:
    curves = {dim: dimension_curve(view.scenario, view.results, distance, dim) for dim in DIMENSIONS}
    return {dim: curve for dim, curve in curves.items() if curve}


def _hues(view: View) -> dict[Distance, str]:
    """Return a colour for each distance. None of these colours is on the ramp that stands for the dimension."""
    hues = {W1: view.theme.accent, MMD: view.theme.ink, KSD: HUES[3]}
    return {distance: hue for distance, hue in hues.items() if is_defined(view.scenario, distance)}
