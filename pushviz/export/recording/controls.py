"""A screen's controls as a recording offers them: none, unless it can do there what it says."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pushviz.board.widgets import Control, button, choice, setting, slider
from pushviz.export.recording.stops import Fork, best_weights
from pushviz.figures.model.pictures import View
from pushviz.scenario.describe import Range


class Stop(NamedTuple):
    fork: Fork
    value: Any


Route = Mapping[str, Stop]  # the stop taken at each fork on the way to a frame, by the fork's field


def recorded(control: Control, route: Route, view: View) -> list[Control]:
    if control.kind in ("flow", "note", "filter"):
        return [control]
    if control.kind == "example":
        return [replace(control, options=())]
    if control.kind == "weights":
        return _weights(control, route, view) if "weight2" in route else []
    if control.kind == "chip":
        return [replace(control, value=None)]
    if control.field not in route:
        return []
    fork, value = route[control.field]
    if control.kind == "button":
        return [replace(control, value=setting(**{control.field: not value}))]
    if control.range:
        return [
            replace(
                control,
                range=replace(control.range, low=fork.stops[0], high=fork.stops[-1], exact="", stops=fork.stops),
            )
        ]
    if fork.titles:
        return [choice(control.field, control.label, dict(zip(fork.stops, fork.titles, strict=True)), value)]
    return [control]


def _weights(control: Control, route: Route, view: View) -> list[Control]:
    """A slider for each weight but the first."""
    best = {f"weight{j}": weight for j, weight in enumerate(best_weights(view)[1:], start=2)}
    sliders = []
    for field, option in zip(best, control.options[1:], strict=False):
        fork, value = route[field]
        sliders.append(slider(field, option.label, value, Range(fork.stops[0], fork.stops[-1], stops=fork.stops)))
    finish, zero = button("Let Newton finish", setting(**best)), button("Back to zero", setting(**dict.fromkeys(best)))
    return [*sliders, finish, zero]
