"""The settings that a screen of the site is recorded over, and the values at which each one stops."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from pushviz.board.controls import CONTROLS, control_of
from pushviz.board.widgets import Control
from pushviz.export.site.places import SiteScreen
from pushviz.figures.catalog import draw
from pushviz.figures.model.pictures import Scene, SceneMap, View
from pushviz.measures.presets import PRESET_TITLES
from pushviz.pipeline.jobs import Ready
from pushviz.pipeline.results import Batch
from pushviz.pipeline.solver import solved_weights_job
from pushviz.scenario.changes import set_fields
from pushviz.scenario.describe import Range
from pushviz.scenario.model import MAX_BY_HAND, Scenario
from pushviz.scenario.target import source_window

# Screens of only these figures are cheap enough for every n.
QUICK = {"problem", "atoms", "transport", "w1", "mmd", "ksd"}
TRAINED = {"training", "copying"}  # these would need a training for each n
POWERS_OF_TWO = [2**k for k in range(11)]
NETWORK_SIZES = [2, 3, 5, 8, 11, 16]
LISTED: dict[str, list[float]] = {
    "sampling_steps": [1, 4, 32],
    "temperature": [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10],
}
BANDWIDTH_FACTORS = [0.25, 0.5, 1, 2, 4]
FIXED = {"seeds", "confidence", "own_samples"}
STOPS, STOPS_OF_A_TURN, STOPS_OF_A_STEPPER = 9, 25, 25
MAX_WEIGHT_COMBINATIONS = 128  # combinations of weights set by hand
PROBES_A_SIDE, MAX_CELLS_PROBED = 5, 16


@dataclass(frozen=True)
class RecordedSetting:
    """A setting's stops, and the user's choices at each. `start` is the stop that leaves those choices as they were."""

    field: str
    stops: Sequence[Any]
    scenarios: Sequence[Scenario]
    start: int
    titles: Sequence[str] = ()  # of the stops, if they are names


# A dial's stops may depend on those before it, as the number of Newton's steps does on n. None if it does not apply.
SettingRecorder = Callable[[Scenario, View], RecordedSetting | None]


def recorded_settings(place: SiteScreen, chosen: Scenario, view: View) -> list[SettingRecorder]:
    controls = {name: control for name in place.section.controls if (control := control_of(name, view))}
    makers: list[SettingRecorder] = []
    for name in sorted(controls, key=lambda name: (name != "target", controls[name].field != "n")):
        control = controls[name]
        if name in FIXED or (name in ("target", "bandwidth") and not place.is_central):
            continue
        if name == "target":
            makers.append(every_target)
        elif control.kind == "weights":
            makers += [partial(_weight, index) for index in range(1, MAX_BY_HAND)]
        elif control.kind in ("slider", "stepper"):
            makers.append(partial(_slider, name, set(place.figures)))
        elif control.kind == "button" and control.value["do"] == "set":
            makers.append(partial(_switch, control.value["fields"]))
    return makers + [partial(_probes, name) for name in place.figures if _probed_map(name, view)][:1]


def every_target(chosen: Scenario, view: View) -> RecordedSetting:
    control = CONTROLS["target"](view)
    assert control is not None
    titles = {
        option.value: option.label for option in control.options if option.value in (control.value, *PRESET_TITLES)
    }
    names = list(titles)
    usual = chosen.changed(n=POWERS_OF_TWO[-1]) if chosen.n > POWERS_OF_TWO[-1] else chosen
    scenarios = [chosen if name == control.value else set_fields(usual, {"target": name}) for name in names]
    return RecordedSetting("target", names, scenarios, names.index(control.value), list(titles.values()))


def _slider(name: str, figures: set[str], chosen: Scenario, view: View) -> RecordedSetting | None:
    control = control_of(name, view)
    if control is None or control.range is None:
        return None
    span = control.range
    within = [stop for stop in _stops(control, span, figures) if span.low <= stop <= span.high]
    return _dial(control.field, sorted({control.value, *within}), control.value, chosen)


def _stops(control: Control, span: Range, figures: set[str]) -> list[float]:
    if control.field in LISTED:
        return LISTED[control.field]
    if control.field == "n":
        if figures & TRAINED:
            return []
        if figures <= QUICK:
            return list(POWERS_OF_TWO)
        return list(NETWORK_SIZES) if "network" in figures else [control.value // 4, 4 * control.value]
    if control.field == "bandwidth":
        return [factor * control.value for factor in BANDWIDTH_FACTORS]
    count = STOPS_OF_A_TURN if control.field == "turn" else STOPS_OF_A_STEPPER if control.kind == "stepper" else STOPS
    spread = (np.geomspace if span.is_log else np.linspace)(span.low, span.high, count).tolist()
    stops = [round(stop) if span.is_whole else float(f"{stop:.2g}") for stop in spread]
    nearest = min(stops, key=lambda stop: abs(stop - control.value))
    return [stop for stop in stops if stop != nearest or stop in (span.low, span.high)]  # the value stands in for it


def _switch(fields: dict[str, Any], chosen: Scenario, view: View) -> RecordedSetting:
    """A button that sets one field, and then offers to take that back."""
    ((field, value),) = fields.items()
    return RecordedSetting(field, [None, value], [chosen, set_fields(chosen, fields)], 0)


def best_weights(scenario: Scenario) -> list[float]:
    """Only differences move the walls, so the site holds the first weight at zero."""
    weights = Batch().finish([solved_weights_job(scenario)])[0]
    return [weight - weights[0] for weight in weights]


def _weight(index: int, chosen: Scenario, view: View) -> RecordedSetting | None:
    """Evenly spaced stops, among which are zero and the weight that balances the cells."""
    best = best_weights(view.scenario)
    if index >= len(best):
        return None
    count = int(np.clip(MAX_WEIGHT_COMBINATIONS ** (1 / (len(best) - 1)), 3, STOPS))
    first, rung = -(index % 2), 1 + index % (count - 2)  # so that the answer is not at one place on every slider
    stops = sorted({best[index] * (k / rung) + 0.0 for k in range(first, first + count)})
    earlier = [*chosen.weights, *[0.0] * index][:index]
    scenarios = [chosen.changed(weights=[*earlier, stop]) for stop in stops]
    return RecordedSetting(f"weight{index + 1}", stops, scenarios, stops.index(0))


def _probes(figure: str, chosen: Scenario, view: View) -> RecordedSetting | None:
    """A lattice over the source, and a point in each cell while there are few."""
    link = _probed_map(figure, view)
    if link is None or link.probe is None:
        return None
    xmin, ymin, xmax, ymax = source_window(view.scenario)
    shares = np.linspace(0.15, 0.85, PROBES_A_SIDE)
    points = [(xmin + across * (xmax - xmin), ymin + up * (ymax - ymin)) for across in shares for up in shares]
    if len(link.anchors) <= MAX_CELLS_PROBED:
        points += [(x, y) for x, y in link.anchors if np.isfinite(x)]
    stops = dict.fromkeys([link.probe, *((round(float(x), 3), round(float(y), 3)) for x, y in points)])
    return _dial("probe", list(stops), link.probe, chosen)


def _probed_map(figure: str, view: View) -> SceneMap | None:
    """That of a scene which Python must draw again when the probe moves. The browser moves other probes by itself."""
    result = view.results.poll(partial(draw, figure, view.scenario, view.theme))
    picture = result.value if isinstance(result, Ready) else None
    return picture.map if isinstance(picture, Scene) and picture.map and picture.map.follows_probe else None


def _dial(field: str, stops: list[Any], value: Any, chosen: Scenario) -> RecordedSetting | None:
    scenarios = [chosen if stop == value else chosen.changed(**{field: stop}) for stop in stops]
    return RecordedSetting(field, stops, scenarios, stops.index(value)) if len(stops) > 1 else None
