"""Choosing settings. A setting that was chosen for one target or source goes with it."""

from collections.abc import Collection
from typing import Any

from pushviz.measures.presets import PRESETS
from pushviz.scenario.model import SETTINGS, TARGET, Scenario, in_scope
from pushviz.scenario.setting import Scope
from pushviz.scenario.target import usual_unit

WITH_THE_TARGET = [
    name for name, setting in SETTINGS.items() if setting.is_part_of_target or "target" in setting.depends_on
]
LENGTHS = [name for name, setting in SETTINGS.items() if setting.is_length]


def set_fields(scenario: Scenario, fields: dict[str, Any]) -> Scenario:
    """A field set to None is no longer chosen. Naming a target starts it afresh, even if it is the same one."""
    dropped: list[str] = []
    if "target" in fields:
        dropped += tied_to_target(scenario)
        if scenario.placement == "stein" and not _has_score(fields):
            dropped.append("placement")
    if fields.get("data_as") == "rows":
        dropped.append("atom_weights")
    if not fields.get("present", True):
        dropped.append("planes_only")
    return without_outdated(scenario, scenario.changed(**dict.fromkeys(dropped) | fields), keep=fields)


def _has_score(fields: dict[str, Any]) -> bool:
    """Say whether the target that `fields` names has a score."""
    return Scenario().changed(**{name: fields[name] for name in fields if name in TARGET}).has_score


def without_outdated(before: Scenario, after: Scenario, keep: Collection[str] = ()) -> Scenario:
    """`after`, less the settings that were chosen for something which has changed since `before`."""
    outdated = [
        name
        for name in after.model_fields_set
        if name not in keep and any(getattr(before, key) != getattr(after, key) for key in SETTINGS[name].depends_on)
    ]
    return after.without(*outdated) if outdated else after


def move_atom(scenario: Scenario, index: int, x: float, y: float) -> Scenario:
    return scenario.changed(moved=[*(entry for entry in scenario.moved if entry[0] != index), (index, x, y)])


def reset(scenario: Scenario) -> Scenario:
    """Back to the preset, or the user's own target, with no atom set by hand and the whole picture in view."""
    scenario = scenario.without("atom_weights", "moved", *in_scope(Scope.POSITION))
    if scenario.target in ("data", "picture", "formula"):
        return scenario
    return set_fields(scenario, {"target": scenario.target if scenario.target in PRESETS else None})


def tied_to_target(scenario: Scenario) -> list[str]:
    """The settings that mean nothing on another target."""
    lengths = LENGTHS if usual_unit(scenario) != 1 else []
    return [*WITH_THE_TARGET, *lengths, *(["placement"] if scenario.placement == "rows" else [])]
