"""Charts of the library's rates and sweeps: one alone, or several side by side."""

from collections.abc import Mapping, Sequence

from pushviz.discrepancy.distances import as_distance
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Chart
from pushviz.figures.model.scales import log_scale, power_scale
from pushviz.figures.model.series import Band, Line, Series, heights
from pushviz.figures.model.theme import Theme
from pushviz.figures.parts.sweeps import POWER_SCALE, distance_series, hue_of, power_series, value_scale
from pushviz.measures.presets import PRESET_TITLES, preset_target
from pushviz.measures.target import Distribution
from pushviz.scenario.wording import KERNEL_TITLES, PLACEMENT_TITLES
from pushviz.studies.cases import Case
from pushviz.studies.rates import Rate
from pushviz.studies.sweeps import Sweep
from pushviz.topics.rates.figures.rates import measured_series, slope_words

AXIS_TITLES = {"n": "atoms n", "bandwidth": "bandwidth σ", "dim": "dimension d"}


def rates_chart(rates: Mapping[str, Rate]) -> Chart:
    name, series = _distance_name(list(rates.values())), list[Series]()
    for place, (label, rate) in enumerate(rates.items()):
        colour, (low, high) = hue_of(place), rate.band
        if label:
            series.append(Band(f"{label}, 10–90% of runs", rate.n, low, high, colour=colour))
            series.append(Line(f"{label}: {slope_words(rate)}", rate.n, rate.mean, 2.6, colour=colour, in_legend=True))
        else:
            series += measured_series(rate, rate.n, colour)
    first, last = min(int(rate.n[0]) for rate in rates.values()), max(int(rate.n[-1]) for rate in rates.values())
    x = power_scale(AXIS_TITLES["n"], first, last, 2 if last <= 128 * first else 4)
    title = f"{name}: {slope_words(rates[''])}" if list(rates) == [""] else f"{name} against n"
    return Chart(title, "", x, log_scale(name, heights(series)), series)


def sweeps_chart(sweeps: Mapping[str, Sweep], theme: Theme, *, power: bool) -> Chart:
    settings = list(dict.fromkeys(sweep.over for sweep in sweeps.values()))
    if len(settings) > 1:
        raise InputError(f"These sweeps vary different settings ({', '.join(settings)}), so they cannot share an axis.")
    name, setting = _distance_name(list(sweeps.values())), AXIS_TITLES.get(settings[0], settings[0])
    x = value_scale(setting, [value for sweep in sweeps.values() for value in sweep.values])
    named = {label or f"{name}, {len(sweep.measured)} random runs": sweep for label, sweep in sweeps.items()}
    if power:
        return Chart(f"How often {name} detects the error", "", x, POWER_SCALE, power_series(named, x, theme))
    series = distance_series(named, theme)
    return Chart(f"{name} against {setting}", "", x, log_scale(name, heights(series)), series)


def labels(curves: Sequence[Rate | Sweep]) -> list[str]:
    """Return a label that tells each curve from the others. Curves with no known difference are numbered."""
    if len(curves) == 1:
        return [""]
    described = [_description(curve) for curve in curves]
    differing = [key for key in max(described, key=len) if len({words.get(key) for words in described}) > 1]
    found = [", ".join(words[key] for key in differing if words.get(key)) for words in described]
    if len(set(found)) == len(found) and all(found):
        return found
    return [f"{label} ({place})" if label else f"curve {place}" for place, label in enumerate(found, 1)]


def _description(curve: Rate | Sweep) -> dict[str, str]:
    """Return the words for each setting that holds still along the curve."""
    cases = [_case_words(case) for case in (*curve.cases[:1], *curve.cases[-1:])]
    steady = {key: words if words == cases[1][key] else "" for key, words in cases[0].items()} if cases else {}
    return {"discrepancy": _symbol(curve)} | steady


def _case_words(case: Case) -> dict[str, str]:
    return {
        "target": _preset_title(case.target),
        "dim": f"d = {case.target.dim}",
        "model": "right model"
        if case.model == case.target
        else f"atoms from {_preset_title(case.model) or 'a wrong model'}",
        "method": PLACEMENT_TITLES[case.method],
        "n": f"n = {case.n:,}",
        "kernel": KERNEL_TITLES[case.kernel.name],
        "bandwidth": f"σ = {case.kernel.bandwidth:.3g}",
    }


def _preset_title(target: Distribution) -> str:
    return next((title for name, title in PRESET_TITLES.items() if preset_target(name).distribution == target), "")


def _symbol(curve: Rate | Sweep) -> str:
    return as_distance(curve.discrepancy).symbol if curve.discrepancy else ""


def _distance_name(curves: Sequence[Rate | Sweep]) -> str:
    names = {_symbol(curve) for curve in curves}
    return (names.pop() if len(names) == 1 else None) or "Discrepancy"
