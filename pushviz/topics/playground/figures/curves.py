"""The playground's three curves: a discrepancy against n, for the atoms on the stage."""

from functools import partial

import numpy as np

from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.wasserstein import Estimate
from pushviz.figures.model.pictures import Chart, View, with_error
from pushviz.figures.model.scales import count_scale, log_scale
from pushviz.figures.model.series import DASHED, Band, Dots, Line, Series, heights
from pushviz.figures.model.theme import KEPT_HUES
from pushviz.figures.parts.charts import FULL_NAMES, NAMES, axis_detail, is_defined, reading_of, without_ksd
from pushviz.pipeline.construction import atom_count, atom_spec_of, kernel_of, unedited_spec
from pushviz.pipeline.curves import FIRST_PASS, Measurement, floor_of, live_curve, rms_job, w1_job
from pushviz.pipeline.jobs import Job, Pending, Priority, Ready, Result
from pushviz.pipeline.results import Results, postpone, remembered
from pushviz.pipeline.seeds import seed_band
from pushviz.rates import POWERS_OF_TWO, Discrepancy
from pushviz.scenario import kept_curves
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

BAND_SEEDS = 10
CAPTIONS = {
    "w1": "How far, on average, the target’s mass must move to reach the atoms.",
    "mmd": "How much target and atoms differ once both are blurred at scale σ.",
    "ksd": "How hard the target’s score pushes the atoms. It can miss wrong shares.",
}
ONLY_MEANS = "The linear kernel compares only means, so it can give 0 for wrong atoms."
AGAINST_THE_FIT = "Rows have no score, so this is against their fit, and need not fall to 0."


def curve(view: View, discrepancy: Discrepancy) -> Chart:
    scenario, theme, results = view.scenario, view.theme, view.results
    if not is_defined(scenario, discrepancy):
        return without_ksd(scenario)
    measurement, counts = _measurement(scenario, discrepancy)
    n, most = atom_count(scenario), counts[-1]

    estimate: Result[Estimate] = Pending()
    if discrepancy == "w1":
        estimate = results.poll(w1_job(measurement.target, measurement.spec, n), Priority.NUMBER)
    values = live_curve(results, measurement, counts)
    series: list[Series] = [_seed_band(view, measurement)]
    if not values:
        postpone()
    if measurement.has_rms and scenario.placement == "iid":
        series.append(_theory(view, measurement, most))
    floor = floor_of(results, measurement)
    resolved = {count: value for count, value in values.items() if value > floor}  # a log axis has no zero
    kept = _kept_series(view, discrepancy)
    others = kept_curves.kept_scenarios(scenario)
    news = kept_curves.difference(scenario, *others, has_kernel=discrepancy != "w1")
    name, x = f"now: {news}" if news else "these atoms", list(resolved)
    series += [*kept, Line(name, x, list(resolved.values()), colour=theme.ink, in_legend=bool(news), role="own")]

    reading = reading_of(values[n], floor, measurement.target.spread) if n in values else "…"
    if n in resolved:
        series.append(Dots("this n", [n], [values[n]], colour=theme.accent))
        if isinstance(estimate, Ready):
            w1 = estimate.value
            reading = with_error(w1.value, w1.upper - w1.value)
    levels = [*_usual_heights(view, measurement, most), *heights(series)]
    detail = axis_detail(scenario, discrepancy)
    has_one_detail = all(axis_detail(other, discrepancy) == detail for other in others)
    return Chart(
        f"{'KSD against the fit' if _is_against_fit(measurement) else FULL_NAMES[discrepancy]} = {reading}",
        _caption(measurement),
        count_scale(max([most, *(int(count) for one in kept for count in one.x)])),
        log_scale(NAMES[discrepancy], levels, detail if has_one_detail else ""),
        series,
        previous_key="" if discrepancy == "w1" or kept else repr(measurement.kernel),
        can_sweep=True,
        is_pending=n not in values,
    )


def _measurement(scenario: Scenario, discrepancy: Discrepancy) -> tuple[Measurement, list[int]]:
    """What a curve measures, and at which counts."""
    spec, n = atom_spec_of(scenario), atom_count(scenario)
    most = min(1024 if n <= 1024 else 4096, spec.most)
    counts = sorted({2**k for k in range(most.bit_length())} | {n, most})
    return Measurement(discrepancy, target_of(scenario).distribution, spec, kernel_of(scenario)), counts


def _kept_series(view: View, discrepancy: Discrepancy) -> list[Series]:
    """Each is wider than the live curve, so that it shows behind an equal one. A ring marks its n."""
    series: list[Series] = []
    labels = kept_curves.labels(view.scenario, has_kernel=discrepancy != "w1")
    for kept, label, colour in zip(kept_curves.kept_scenarios(view.scenario), labels, KEPT_HUES, strict=False):
        match view.results.poll(partial(_resolved_values, kept, discrepancy)):
            case Ready(values) | Pending(dict() as values) if values:
                name, x, n = label or "kept", list(values), atom_count(kept)
                series.append(Line(name, x, list(values.values()), 3.6, colour=colour, in_legend=bool(label)))
                series += [Dots(name, [n], [values[n]], 3.5, "ring", colour=colour)] if n in values else []
    return series


def _resolved_values(scenario: Scenario, discrepancy: Discrepancy, results: Results) -> dict[int, float]:
    if not is_defined(scenario, discrepancy):
        return {}
    measurement, counts = _measurement(scenario, discrepancy)
    floor = floor_of(results, measurement)
    return {n: value for n, value in live_curve(results, measurement, counts).items() if value > floor}


def _is_against_fit(measurement: Measurement) -> bool:
    return measurement.discrepancy == "ksd" and measurement.target.score_is_fitted


def _caption(measurement: Measurement) -> str:
    if measurement.discrepancy == "mmd" and not measurement.kernel.is_radial:
        return ONLY_MEANS
    if _is_against_fit(measurement):
        return AGAINST_THE_FIT
    return CAPTIONS[measurement.discrepancy]


def _seed_band(view: View, measurement: Measurement) -> Band:
    """Where i.i.d. atoms usually fall. It is empty until it is whole, but keeps its place in the legend."""
    iid = measurement._replace(spec=unedited_spec(view.scenario, "iid", 0))
    counts = tuple(n for n in POWERS_OF_TWO if n <= measurement.spec.most)
    if measurement.discrepancy == "w1":
        iid = iid._replace(kernel=Kernel())  # W1 has no use for it, so one band serves every bandwidth
        counts = (*(n for n in counts[:-1] if n <= FIRST_PASS), counts[-1])  # large counts take most of the time
    arguments = iid, counts, BAND_SEEDS
    band = view.results.poll(remembered(Job(seed_band, arguments), partial(seed_band, *arguments)))
    low, high = band.value_or(np.empty((2, 0)))
    return Band(f"{BAND_SEEDS} i.i.d. seeds", counts[: len(low)], low, high, colour=view.theme.muted, in_legend=True)


def _usual_heights(view: View, measurement: Measurement, most: int) -> list[float]:
    """Room for the band before it has been measured, so that the axis holds still when it arrives."""
    if measurement.discrepancy == "w1":
        return [0.04 * measurement.target.spread, 1.2 * measurement.target.spread]
    if not measurement.has_rms or isinstance(result := view.results.poll(rms_job(measurement)), Pending):
        return []
    rms = result.require()
    return [0.45 * rms / most**0.5, rms * (1.1 if measurement.discrepancy == "mmd" else 1.45)]


def _theory(view: View, measurement: Measurement, most: int) -> Line:
    """The root mean square for i.i.d. atoms of the target itself."""
    rms = view.results.poll(rms_job(measurement))
    x = [] if isinstance(rms, Pending) else [1, most]
    y = [rms.require() / n**0.5 for n in x]
    return Line("RMS (theory)", x, y, 1.6, DASHED, colour=view.theme.muted, in_legend=True)
