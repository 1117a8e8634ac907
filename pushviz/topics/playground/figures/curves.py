"""The playground's three curves: a discrepancy against n, for the atoms on the stage."""

from functools import partial

import numpy as np

from pushviz.discrepancy.distance import Distance, KernelDistance
from pushviz.figures.model.pictures import Chart, View, with_error
from pushviz.figures.model.scales import count_scale, log_scale
from pushviz.figures.model.series import DASHED, Band, Dots, Line, Series, heights
from pushviz.figures.model.theme import KEPT_HUES
from pushviz.figures.parts.charts import axis_detail, is_defined, reading_of, without_ksd
from pushviz.pipeline.construction import atom_count, atom_spec_of, unedited_spec
from pushviz.pipeline.curves import Measurement, live_curve, measurement_of, resolution_of, rms_of
from pushviz.pipeline.jobs import Job, Pending, Priority, Ready
from pushviz.pipeline.results import Results, postpone, remembered
from pushviz.pipeline.seeds import seed_band
from pushviz.scenario import kept_curves
from pushviz.scenario.model import Scenario
from pushviz.studies.rates import POWERS_OF_TWO

BAND_SEEDS = 10


def curve(view: View, distance: Distance) -> Chart:
    scenario, theme, results = view.scenario, view.theme, view.results
    if not is_defined(scenario, distance):
        return without_ksd(scenario)
    measurement, counts = _measurement(scenario, distance)
    n, most = atom_count(scenario), counts[-1]

    # W1 is measured for each n apart, so the n on the screen goes first. It comes with a range.
    estimate = None if distance.shares_pass(n) else results.poll(measurement.job((n,)), Priority.NUMBER).value_or(None)
    values = live_curve(results, measurement, counts)
    series: list[Series] = [_seed_band(view, measurement, most)]
    if not values:
        postpone()
    rms = rms_of(results, measurement)
    if distance.uses_kernel and measurement.has_rate and scenario.placement == "iid":
        series.append(_theory(view, rms, most))
    resolution = resolution_of(results, measurement)
    resolved = {count: value for count, value in values.items() if value > resolution}  # a log axis has no zero
    kept = _kept_series(view, distance)
    others = kept_curves.kept_scenarios(scenario)
    news = kept_curves.difference(scenario, *others, has_kernel=distance.uses_kernel)
    name, x = f"now: {news}" if news else "these atoms", list(resolved)
    series += [*kept, Line(name, x, list(resolved.values()), colour=theme.ink, in_legend=bool(news), role="own")]

    reading = reading_of(values[n], resolution, measurement.target.spread) if n in values else "…"
    if n in resolved:
        series.append(Dots("this n", [n], [values[n]], colour=theme.accent))
        if estimate is not None:
            value, _, upper = estimate.ravel().tolist()
            reading = with_error(value, upper - value)
    levels = [*_usual_heights(measurement, rms, most), *heights(series)]
    detail = axis_detail(scenario, distance)
    has_one_detail = all(axis_detail(other, distance) == detail for other in others)
    return Chart(
        f"{distance.title_for(measurement.target)} = {reading}",
        distance.meaning(measurement.target, measurement.kernel),
        count_scale(max([most, *(int(count) for one in kept for count in one.x)])),
        log_scale(distance.symbol, levels, detail if has_one_detail else ""),
        series,
        previous_key=repr(measurement.kernel) if distance.uses_kernel and not kept else "",
        can_sweep=True,
        is_pending=n not in values,
    )


def _measurement(scenario: Scenario, distance: Distance) -> tuple[Measurement, list[int]]:
    """What a curve measures, and at which counts."""
    spec, n = atom_spec_of(scenario), atom_count(scenario)
    most = min(1024 if n <= 1024 else 4096, spec.most)
    counts = sorted({2**k for k in range(most.bit_length())} | {n, most})
    return measurement_of(scenario, distance), counts


def _kept_series(view: View, distance: Distance) -> list[Series]:
    """Each is wider than the live curve, so that it shows behind an equal one. A ring marks its n."""
    series: list[Series] = []
    labels = kept_curves.labels(view.scenario, has_kernel=distance.uses_kernel)
    colours = [KEPT_HUES[kept.colour] for kept in view.scenario.curves]
    for kept, label, colour in zip(kept_curves.kept_scenarios(view.scenario), labels, colours, strict=True):
        match view.results.poll(partial(_resolved_values, kept, distance)):
            case Ready(values) | Pending(dict() as values) if values:
                name, x, n = label or "kept", list(values), atom_count(kept)
                series.append(Line(name, x, list(values.values()), 3.6, colour=colour, in_legend=bool(label)))
                series += [Dots(name, [n], [values[n]], 3.5, "ring", colour=colour)] if n in values else []
    return series


def _resolved_values(scenario: Scenario, distance: Distance, results: Results) -> dict[int, float]:
    if not is_defined(scenario, distance):
        return {}
    measurement, counts = _measurement(scenario, distance)
    resolution = resolution_of(results, measurement)
    return {n: value for n, value in live_curve(results, measurement, counts).items() if value > resolution}


def _seed_band(view: View, measurement: Measurement, most: int) -> Band:
    """Return the band in which i.i.d. atoms usually fall. Until it is whole it is empty, but stays in the legend."""
    distance, target, _, kernel = measurement
    iid = Measurement(distance, target, unedited_spec(view.scenario, "iid", 0), distance.effective_kernel(kernel))
    *earlier, last = (n for n in POWERS_OF_TWO if n <= most)
    counts = (*(n for n in earlier if distance.rough.shares_pass(n)), last)  # A count on its own takes much longer.
    arguments = iid, counts, BAND_SEEDS
    band = view.results.poll(remembered(Job(seed_band, arguments), partial(seed_band, *arguments)))
    low, high = band.value_or(np.empty((2, 0)))
    return Band("80% of random runs", counts[: len(low)], low, high, colour=view.theme.muted, in_legend=True)


def _usual_heights(measurement: Measurement, rms: float | None, most: int) -> list[float]:
    """Leave room for the band before it has been measured, so that the axis holds still when it arrives."""
    distance, spread = measurement.distance, measurement.target.spread
    if not isinstance(distance, KernelDistance):
        return [0.04 * spread, 1.2 * spread]
    return [] if rms is None else [0.45 * rms / most**0.5, distance.headroom * rms]


def _theory(view: View, rms: float | None, most: int) -> Line:
    """Return the line of the root mean square for i.i.d. atoms. It is empty while `rms` is being computed."""
    x, y = ([], []) if rms is None else ([1, most], [rms, rms / most**0.5])
    return Line("typical (theory)", x, y, 1.6, DASHED, colour=view.theme.muted, in_legend=True)
