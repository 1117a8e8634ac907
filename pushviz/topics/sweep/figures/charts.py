"""The Sweep page's three charts: a distance, or its power, against the setting that is varied."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from pushviz.discrepancy.distance import Distance
from pushviz.figures.model.pictures import Chart, View, counted, number
from pushviz.figures.model.scales import log_scale
from pushviz.figures.model.series import Line, Series, heights
from pushviz.figures.model.theme import HUES
from pushviz.figures.parts.charts import is_defined, without_ksd
from pushviz.figures.parts.sweeps import POWER_SCALE, distance_series, is_own_floor, power_series, value_scale
from pushviz.pipeline.results import postpone
from pushviz.scenario.model import SETTINGS, Scenario
from pushviz.scenario.wording import SWEPT, unbroken
from pushviz.studies.placement import KERNEL_METHODS
from pushviz.studies.sweeps import LEVEL, Sweep
from pushviz.topics.sweep.compute.cases import (
    VARIABLES,
    comparison_of,
    curves_of,
    has_wrong_model,
    shows_power,
    values_of,
    variable_of,
)
from pushviz.topics.sweep.compute.curves import sweep_of

MISSED_BELOW, NOTICED_ABOVE = 1.1, 1.5  # times the sampling noise


def sweep_chart(view: View, distance: Distance) -> Chart:
    scenario, name = view.scenario, distance.symbol
    over, values, curves = variable_of(scenario), values_of(scenario), _curves(scenario, distance)
    if not curves:
        return without_ksd(scenario)
    sweeps = {
        label: sweep_of(curve, distance, over, values, view.results, place)
        for place, (label, (_, curve)) in enumerate(curves.items())
    }
    known = {label: sweep for label, sweep in sweeps.items() if sweep}
    is_finished = not view.results.waiting
    if not known:
        return Chart(name, "", message=f"Every {name} here is too small to resolve.") if is_finished else postpone()

    x, is_power = value_scale(SWEPT[over].axis, values), shows_power(scenario)
    colours = [HUES[place] for place, _ in curves.values()]
    if is_power:
        series, y = power_series(sweeps, x, view.theme, colours), POWER_SCALE
    else:
        series = distance_series(sweeps, view.theme, colours)
        y = log_scale(name, heights(series))
    series = [_with_picks(one, curves[one.name][0], values) if one.name in curves else one for one in series]

    title = f"How often {name} detects the error" if is_power else f"{name} against {SWEPT[over].noun}"
    missing = len(curves) * len(values) - sum(len(sweep.values) for sweep in known.values())
    wrong = [sweep for sweep in known.values() if not is_own_floor(sweep)]
    if is_finished and wrong and has_wrong_model(scenario) and not is_power:
        title = _verdict(name, wrong)
    if is_finished:
        sentences = [_finding(name, known, scenario), *_unresolved(missing)]
    else:
        sentences = [_progress(known, missing, scenario.seeds)]
    caption = " ".join([*sentences, *_undefined(scenario, distance)])
    if "n" not in (over, comparison_of(scenario)):
        y = replace(y, detail=SETTINGS["n"].describe(scenario.n))
    return Chart(title, caption, x, y, series, is_pending=is_power and not is_finished)


def _curves(scenario: Scenario, distance: Distance) -> dict[str, tuple[int, Scenario]]:
    """Return the curves that this distance has, each with its place among all of them, which gives its colour."""
    curves, by = curves_of(scenario), comparison_of(scenario)
    first = next(iter(curves.values()))
    if by == "none":
        curves = {"wrong atoms" if first.atoms_from != "target" or first.atom_weights else "these atoms": first}
    elif not distance.uses_kernel and by in ("kernel", "bandwidth") and first.placement not in KERNEL_METHODS:
        curves = {f"any {SETTINGS[by].title.lower()}": first}
    numbered = enumerate(curves.items())
    return {label: (place, curve) for place, (label, curve) in numbered if is_defined(curve, distance)}


def _with_picks(series: Series, curve: int, values: tuple[float, ...]) -> Series:
    if not (isinstance(series, Line) and series.in_legend):
        return series
    return replace(series, picks=[{"point": [curve, values.index(x)]} for x in series.x])


def _progress(sweeps: Mapping[str, Sweep], missing: int, seeds: int) -> str:
    """Say what an unfinished chart still lacks: first points, then seeds, and last the seeds of true samples."""
    drawn = sum(len(sweep.values) for sweep in sweeps.values())
    known_seeds = min(len(sweep.measured) for sweep in sweeps.values())
    if missing:
        return f"Still measuring: {drawn} of {drawn + missing} points so far."
    if known_seeds < seeds:
        return f"Still measuring: {known_seeds} of {seeds} random runs so far."
    return "Still measuring the true samples."


def _unresolved(missing: int) -> list[str]:
    if not missing:
        return []
    return [f"{counted(missing, 'point')} {'is' if missing == 1 else 'are'} too small to resolve, and not drawn."]


def _undefined(scenario: Scenario, distance: Distance) -> list[str]:
    """Name the curves that the other charts have and this one lacks."""
    labels = [label for label, curve in curves_of(scenario).items() if not is_defined(curve, distance)]
    return [f"The {label} kernel has no {distance.symbol}, so it has no curve here." for label in labels]


def _verdict(name: str, sweeps: list[Sweep]) -> str:
    """Say in a few words how the curves of wrong atoms lie against the sampling noise."""
    is_level = np.concatenate([sweep.mean < MISSED_BELOW * sweep.floor for sweep in sweeps])
    if is_level.all():
        return f"{name} stays at the sampling noise"
    return f"{name} can fall to the sampling noise" if is_level.any() else f"{name} stays above the sampling noise"


def _finding(name: str, sweeps: Mapping[str, Sweep], scenario: Scenario) -> str:
    """Say where the atoms differ most and least from true samples. Of equal places, the sentence names the first."""
    if all(map(is_own_floor, sweeps.values())):
        return "These atoms are true samples, so the curve shows only the sampling noise."
    is_power = shows_power(scenario)
    levels = {
        (label, value): level
        for label, sweep in sweeps.items()
        for value, level in zip(
            sweep.values.tolist(), sweep.power if is_power else sweep.mean / sweep.floor, strict=True
        )
    }
    written: Callable[[float], str] = "{:.0%}".format if is_power else number
    least, most = written(min(levels.values())), written(max(levels.values()))
    amount = most if least == most else f"{least} to {most}"
    finding = (
        f"{name} detects the error in {amount} of runs" if is_power else f"{name} is {amount} times the sampling noise"
    )
    if least == most:
        return f"{finding} throughout."
    if is_power and max(levels.values()) <= LEVEL:
        return f"{finding}, which is no more often than its false alarms."
    if not has_wrong_model(scenario):
        return f"{finding}."

    def where(amount: str) -> str:
        label, value = next(place for place, level in levels.items() if written(level) == amount)
        words = unbroken(VARIABLES[variable_of(scenario)].words(int(value) if value.is_integer() else value))
        return f"{words} ({label})" if len(sweeps) > 1 else words

    if not is_power and min(levels.values()) < MISSED_BELOW and max(levels.values()) > NOTICED_ABOVE:
        return f"{finding}. It sees no error with {where(least)}."
    return f"{finding}. The error is clearest with {where(most)}."
