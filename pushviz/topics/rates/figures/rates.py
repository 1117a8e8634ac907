"""Discrepancies over repeated seeds: against n, and by placement."""

import math

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import KSD, MMD, W1
from pushviz.figures.model.pictures import Chart, View, number
from pushviz.figures.model.scales import count_scale, log_scale, whole_scale
from pushviz.figures.model.series import DASHED, DOTTED, Band, Line, Scale, Series, Values, heights
from pushviz.figures.model.theme import HUES
from pushviz.figures.parts.charts import axis_detail, is_defined, without_ksd
from pushviz.network.build import parameter_count, values_per_layer
from pushviz.pipeline.curves import Measurement, rms_of
from pushviz.pipeline.results import postpone
from pushviz.scenario.model import MAX_DOF
from pushviz.scenario.wording import PLACEMENT_TITLES, placement_words
from pushviz.studies.placement import METHODS
from pushviz.studies.rates import POWERS_OF_TWO, Rate
from pushviz.topics.rates.compute.rates import bound_of, methods_of, study_of

SEEDS_FOR_LIGHT_TAILS = 4
METHOD_HUES = dict(zip(METHODS, HUES, strict=False))
PLACEMENT_CAPTIONS = {
    W1: "Lloyd’s method keeps the target’s mass close to an atom.",
    MMD: "Kernel herding chooses each new atom to lower the MMD.",
    KSD: "Each new Stein point is chosen to lower the KSD.",
}


def rate_chart(view: View, distance: Distance) -> Chart:
    scenario = view.scenario
    if not is_defined(scenario, distance):
        return without_ksd(scenario)
    method = "iid" if scenario.placement == "rows" else scenario.placement
    study = study_of(scenario, distance, method)
    rate = study.rate(view.results) or postpone()
    series = measured_series(rate, _positions(view, rate.n), METHOD_HUES[method])
    caption = f"The curve is measured on {placement_words(method)}."
    if method == "iid" and not study.measurement.has_rate:
        caption += f" {distance.no_rate}"
        if not distance.uses_kernel:
            series.append(_light_tails(view))
    elif method == "iid" and not distance.uses_kernel:
        series.append(_w1_guide(view, rate))
        caption += " Theory limits only its shape, and allows a slope a little flatter than −0.5."
    elif method == "iid":
        series += _kernel_theory(view, study.measurement, rate)
        caption += " Theory predicts a slope of −0.5 against n."
    title = f"{distance.symbol}{'' if method == 'iid' else ' of ' + placement_words(method)}: {slope_words(rate)}"
    y = log_scale(distance.symbol, heights(series), axis_detail(scenario, distance))
    return Chart(title, caption, _x_scale(view), y, series, is_pending=not study.is_whole(rate))


def placement_chart(view: View, distance: Distance) -> Chart:
    scenario = view.scenario
    if not is_defined(scenario, distance):
        return without_ksd(scenario)
    series = []
    for method in methods_of(scenario):
        rate = study_of(scenario, distance, method).rate(view.results)
        x, y = (_positions(view, rate.n), rate.mean) if rate else ([], np.empty(0))
        series.append(Line(PLACEMENT_TITLES[method], x, y, colour=METHOD_HUES[method], in_legend=True))
    levels = heights(series) or postpone()
    y_scale = log_scale(distance.symbol, levels, axis_detail(scenario, distance))
    title = f"Mean {distance.symbol} for each way to place atoms"
    return Chart(title, PLACEMENT_CAPTIONS[distance], _x_scale(view), y_scale, series)


def measured_series(rate: Rate, x: Values, hue: str) -> list[Series]:
    low, high = rate.band
    return [
        Band("middle 80% of the runs", x, low, high, colour=hue, in_legend=True),
        Line(f"mean of {len(rate.values)} random runs", x, rate.mean, 2.6, colour=hue, in_legend=True),
    ]


def slope_words(rate: Rate) -> str:
    if not math.isfinite(rate.slope) or not (rate.values > 0).all():
        return "too small to fit a slope"
    return f"slope {rate.slope:.2f} ± {number(rate.slope_error, 1)}".replace("-", "−")


def _w1_guide(view: View, rate: Rate) -> Line:
    """Draw the shape of W1's bound from n = 4 on. Its constant is unknown, so it goes just above the band."""
    counts = rate.n[2:]
    shape = W1.bound_shape(counts, 2)
    y = 1.1 * shape * (rate.band[1][2:] / shape).max(initial=0)
    name = "shape of the bound, log n / √n (theory; height unknown)"
    return Line(name, _positions(view, counts), y, 1.2, (10, 3, 2, 3), colour=view.theme.muted, in_legend=True)


def _light_tails(view: View) -> Line:
    """Repeat the measurement on a Student's t that meets the assumption."""
    light = view.scenario.changed(dof=MAX_DOF, seeds=SEEDS_FOR_LIGHT_TAILS)
    rate = study_of(light, W1, "iid").rate(view.results)
    name = f"light tails (ν = {MAX_DOF})" + (f": {slope_words(rate)}" if rate else "")
    x, y = (_positions(view, rate.n), rate.mean) if rate else ([], np.empty(0))
    return Line(name, x, y, 1.6, DASHED, colour=view.theme.muted, in_legend=True)


def _kernel_theory(view: View, measurement: Measurement, rate: Rate) -> list[Line]:
    scenario, theme, x = view.scenario, view.theme, _positions(view, rate.n)
    if (rms := rms_of(view.results, measurement)) is None:
        return []
    lines = [Line("typical (theory)", x, rms / np.sqrt(rate.n), 1.6, DASHED, colour=theme.ink, in_legend=True)]
    if bound := bound_of(scenario, measurement.distance):
        name = f"bound for {100 * scenario.confidence:g}% of runs (theory)"
        lines.append(Line(name, x, bound / np.sqrt(rate.n), 1.6, DOTTED, colour=theme.muted, in_legend=True))
    return lines


def _positions(view: View, counts: Floats) -> list[int]:
    match view.scenario.x_axis:
        case "depth":
            return [len(values_per_layer(int(n))) for n in counts]
        case "parameters":
            return [parameter_count(int(n), 2) for n in counts]
    return [int(n) for n in counts]


def _x_scale(view: View) -> Scale:
    most = POWERS_OF_TWO[-1]
    match view.scenario.x_axis:
        case "depth":
            return whole_scale("network depth", 0, len(values_per_layer(most)), margin=0.3)
        case "parameters":
            return log_scale("network parameters", [parameter_count(1, 2), parameter_count(most, 2)])
    return count_scale(most)
