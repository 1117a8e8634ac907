"""A scenario's settings as people read them: their words, and the ranges of their sliders."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pushviz.scenario.model import DEFAULTS, SETTINGS, TARGET, Scenario
from pushviz.scenario.target import title_of, usual_unit
from pushviz.scenario.units import units_of
from pushviz.scenario.wording import listed, unbroken


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    is_log: bool = False
    is_whole: bool = False
    exact: str = ""  # the name of a box for typing a value
    suffix: str = ""
    stops: Sequence[float] = ()  # the only values on offer, where pictures were computed beforehand
    labels: Sequence[str] = ()  # what is shown in place of the values 0, 1, 2 and so on


def range_of(name: str, scenario: Scenario) -> Range:
    setting, slider = SETTINGS[name], SETTINGS[name].slider
    assert slider is not None
    low, high = slider.span or (_limit(name, "ge"), _limit(name, "le"))
    unit = usual_unit(scenario) if setting.is_length else 1
    # A slider cannot reach every fraction, so all sliders but those of whole numbers have a box.
    box = slider.exact or ("" if slider.is_whole else f"Exact {setting.title[0].lower()}{setting.title[1:]}")
    return Range(low * unit, high * unit, slider.is_log, slider.is_whole, box, slider.suffix)


def differences(scenario: Scenario, other: Scenario, names: Collection[str] = SETTINGS) -> dict[str, str]:
    """The words for each of those settings where `scenario` differs from `other`. The target's parts count as one."""
    words = {}
    for name, setting in SETTINGS.items():
        if name in names and name not in TARGET and getattr(scenario, name) != getattr(other, name):
            words[name] = setting.describe(getattr(scenario, name))
    if "target" in names and _target_key(scenario) != _target_key(other):
        words = {"target": _target_words(scenario, other)} | words
    return {name: phrase for name, phrase in words.items() if phrase}


def settings_sentence(scenario: Scenario, names: Collection[str]) -> str:
    """Such as "With Lloyd’s atoms and seed 3.": those that are not at their defaults, and that no figure shows."""
    phrases = differences(scenario, DEFAULTS, [name for name in names if not SETTINGS[name].is_evident])
    return f"With {listed(list(phrases.values()))}.".replace(" = ", unbroken(" = ")) if phrases else ""


def _limit(name: str, kind: str) -> float:
    return next(getattr(check, kind) for check in Scenario.model_fields[name].metadata if hasattr(check, kind))


def _target_words(scenario: Scenario, other: Scenario) -> str:
    """All tables have one title, so two are told apart by their columns, or as rows and fit."""
    if scenario.target == other.target == "data":
        (x, y), others = units_of(scenario).names, units_of(other).names
        if x and y and (x, y) != others:
            return f"{y} against {x}"
        if scenario.data_as != other.data_as:
            return "the table’s rows" if scenario.data_as == "rows" else "the fitted mixture"
    return title_of(scenario)


def _target_key(scenario: Scenario) -> list[object]:
    """The title holds a preset's parameters."""
    parts = [getattr(scenario, name) for name in TARGET if SETTINGS[name].is_part_of_target]
    return [title_of(scenario), *parts]
