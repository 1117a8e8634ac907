"""Discrepancies over repeated seeds: against n, and by placement."""

import math

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.bounds import w1_rate
from pushviz.figures.model.pictures import Chart, View, number
from pushviz.figures.model.scales import count_scale, log_scale, whole_scale
from pushviz.figures.model.series import DASHED, DOTTED, Band, Line, Scale, Series, Values, heights
from pushviz.figures.model.theme import HUES
from pushviz.figures.parts.charts import NAMES, NO_RATE, axis_detail, is_defined, without_ksd
from pushviz.network.build import parameter_count, values_per_layer
from pushviz.pipeline.curves import rms_job
from pushviz.pipeline.jobs import Pending
from pushviz.pipeline.results import postpone
from pushviz.placement import METHODS
from pushviz.rates import POWERS_OF_TWO, Discrepancy, Rate
from pushviz.scenario.model import MAX_DOF
from pushviz.scenario.wording import PLACEMENT_TITLES, placement_words
from pushviz.topics.rates.compute.rates import bound_of, has_bound, methods_of, study_of

SEEDS_FOR_LIGHT_TAILS = 4
METHOD_HUES = dict(zip(METHODS, HUES, strict=False))
PLACEMENT_CAPTIONS = {
    "w1": "Lloyd’s atoms are moved to be near the target’s mass.",
    "mmd": "Herding chooses each new atom to make this very number least.",
    "ksd": "Each new Stein point is chosen to make this very number least.",
}


def rate_chart(view: View, discrepancy: Discrepancy) -> Chart:
    scenario = view.scenario
    if not is_defined(scenario, discrepancy):
        return without_ksd(scenario)
    method = "iid" if scenario.placement == "rows" else scenario.placement
    study = study_of(scenario, discrepancy, method)
    rate = study.rate(view.results) or postpone()
    series = measured_series(rate, _positions(view, rate.n), METHOD_HUES[method])
    caption = f"Measured on {placement_words(method)}. The slope is against n, ± its standard error."
    if method == "iid" and not study.measurement.has_rate:
        caption += f" {NO_RATE[discrepancy]}"
        if discrepancy == "w1":
            series.append(_light_tails(view))
    elif method == "iid" and discrepancy == "w1":
        series.append(_w1_guide(view, rate))
        caption += " Theory gives only an upper bound’s shape."
    elif method == "iid":
        series += _kernel_theory(view, discrepancy, rate)
        caption += " Theory says −0.50."
    title = f"{NAMES[discrepancy]}{'' if method == 'iid' else ' of ' + placement_words(method)}: {slope_words(rate)}"
    y = log_scale(NAMES[discrepancy], heights(series), axis_detail(scenario, discrepancy))
    return Chart(title, caption, _x_scale(view), y, series, is_pending=not study.is_whole(rate))


def placement_chart(view: View, discrepancy: Discrepancy) -> Chart:
    scenario = view.scenario
    if not is_defined(scenario, discrepancy):
        return without_ksd(scenario)
    series = []
    for method in methods_of(scenario):
        rate = study_of(scenario, discrepancy, method).rate(view.results)
        x, y = (_positions(view, rate.n), rate.mean) if rate else ([], np.empty(0))
        series.append(Line(PLACEMENT_TITLES[method], x, y, colour=METHOD_HUES[method], in_legend=True))
    levels = heights(series) or postpone()
    y_scale = log_scale(NAMES[discrepancy], levels, axis_detail(scenario, discrepancy))
    title = f"Mean {NAMES[discrepancy]} by placement"
    return Chart(title, PLACEMENT_CAPTIONS[discrepancy], _x_scale(view), y_scale, series)


def measured_series(rate: Rate, x: Values, hue: str) -> list[Series]:
    low, high = rate.band
    return [
        Band("10–90% of seeds", x, low, high, colour=hue, in_legend=True),
        Line(f"mean of {len(rate.values)} seeds", x, rate.mean, 2.6, colour=hue, in_legend=True),
    ]


def slope_words(rate: Rate) -> str:
    if not math.isfinite(rate.slope) or not (rate.values > 0).all():
        return "too small to fit a slope"
    return f"slope {rate.slope:.2f} ± {number(rate.slope_error, 1)}".replace("-", "−")


def _w1_guide(view: View, rate: Rate) -> Line:
    """The bound's shape, from n = 4 on. Its constant is unknown, so it is drawn just above the measured curve."""
    counts = rate.n[2:]
    shape = w1_rate(counts, 2)
    y = 1.5 * rate.mean[-1] * shape / shape[-1:]
    name = "log n / √n (theory, no known constant)"
    return Line(name, _positions(view, counts), y, 1.6, DOTTED, colour=view.theme.muted, in_legend=True)


def _light_tails(view: View) -> Line:
    """The same measurement on a Student's t that meets the assumption."""
    light = view.scenario.changed(dof=MAX_DOF, seeds=SEEDS_FOR_LIGHT_TAILS)
    rate = study_of(light, "w1", "iid").rate(view.results)
    name = f"light tails (ν = {MAX_DOF})" + (f": {slope_words(rate)}" if rate else "")
    x, y = (_positions(view, rate.n), rate.mean) if rate else ([], np.empty(0))
    return Line(name, x, y, 1.6, DASHED, colour=view.theme.muted, in_legend=True)


def _kernel_theory(view: View, discrepancy: Discrepancy, rate: Rate) -> list[Line]:
    scenario, theme, x = view.scenario, view.theme, _positions(view, rate.n)
    result = view.results.poll(rms_job(study_of(scenario, discrepancy, "iid").measurement))
    if isinstance(result, Pending):
        return []
    rms = result.require()
    lines = [Line("RMS (theory)", x, rms / np.sqrt(rate.n), 1.6, DASHED, colour=theme.ink, in_legend=True)]
    if has_bound(scenario, discrepancy):
        bound, name = bound_of(scenario, discrepancy), f"{100 * scenario.confidence:g}% bound (theory)"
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
