"""The settings that a screen is recorded over, and the values at which each one stops."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from pushviz.board import edits
from pushviz.board.controls import NamedControl
from pushviz.board.effects import next_state
from pushviz.board.state import State
from pushviz.board.widgets import Control
from pushviz.errors import InputError
from pushviz.figures.figure import Figure, Tier, tier_of
from pushviz.figures.model.pictures import Scene, SceneMap, View
from pushviz.measures.presets import PRESETS
from pushviz.pipeline.jobs import Ready
from pushviz.scenario.model import MAX_BY_HAND, SETTINGS
from pushviz.scenario.setting import Slider
from pushviz.scenario.target import is_users_own, source_window, title_of
from pushviz.studies.rates import POWERS_OF_TWO
from pushviz.topics.catalog import CATALOG
from pushviz.topics.newton.compute import solved_weights_job

MAX_WEIGHT_COMBINATIONS, MAX_STOPS_OF_A_WEIGHT = 128, 9
PROBES_A_SIDE, MAX_CELLS_PROBED = 5, 16


@dataclass(frozen=True)
class Fork:
    """A setting's stops, and the state at each. `start` is the stop that leaves the state as it was."""

    field: str
    stops: Sequence[Any]
    states: Sequence[State]
    start: int
    titles: Sequence[str] = ()  # of the stops, if they are names


# A fork's stops may depend on the forks before it, as Newton's steps do on n. None if it does not apply.
ForkMaker = Callable[[State, View], Fork | None]


def forks_of(
    state: State,
    view: View,
    more_counts: Sequence[int] = (),
    *,
    with_costly: bool = False,
    controls: Sequence[NamedControl] | None = None,
) -> list[ForkMaker]:
    """One for each of the section's controls that can be recorded, n first, and one for a probe that others follow."""
    section, makers = state.section, list[ForkMaker]()
    wanted = section.controls if controls is None else controls
    built = {named: control for named in wanted if (control := named.describe(view)) and control.field}
    for named, control in sorted(built.items(), key=lambda pair: pair[1].field != "n"):
        if SETTINGS[control.field].is_costly and not with_costly:
            continue
        if control.field == "n":
            makers.append(
                partial(slider_fork, named, [*_counts(tier_of(section.figures), control.value), *more_counts])
            )
        elif control.kind in ("slider", "stepper"):
            makers.append(partial(slider_fork, named, None))
        elif control.kind == "tabs":
            makers.append(partial(choice_fork, named))
        elif control.kind == "weights":
            makers += [partial(_weight_fork, index) for index in range(1, MAX_BY_HAND)]
        elif control.kind == "button":
            makers.append(partial(_toggle_fork, named))
    probed = [figure for figure in section.figures if "probe" in figure.settings and _probed_map(figure, view)]
    return makers + [partial(_probe_fork, figure) for figure in probed[:1]]


def target_stop(state: State) -> str:
    return "edited" if is_users_own(state.shown) else state.shown.target


def target_fork(state: State) -> Fork:
    """The user's own target, and every preset."""
    current, states = target_stop(state), {}
    usual = _set(state, n=POWERS_OF_TWO[-1]) if state.shown.n > POWERS_OF_TWO[-1] else state
    for name in dict.fromkeys([*([] if current in PRESETS else [current]), *PRESETS]):
        states[name] = state if name == current else _set(usual, target=name)
    titles = [title_of(branch.shown) for branch in states.values()]
    return Fork("target", list(states), list(states.values()), list(states).index(current), titles)


def slider_fork(named: NamedControl, stops: Sequence[float] | None, state: State, view: View) -> Fork | None:
    """At the current value, and at `stops` or else those of the setting's description."""
    control = named.describe(view)
    if control is None or control.range is None or (slider := SETTINGS[control.field].slider) is None:
        return None
    wanted = _described_stops(slider, control) if stops is None else stops
    high = state.section.atom_limit(view.scenario) if control.field == "n" else control.range.high
    within = [stop for stop in wanted if control.range.low <= stop <= high]
    return _fork(control.field, sorted({control.value, *within}), control.value, state)


def best_weights(view: View) -> list[float]:
    """Only differences move the walls, so a recording holds the first weight at zero."""
    weights = view.results.need(solved_weights_job(view.scenario))
    return [weight - weights[0] for weight in weights]


def _counts(tier: Tier, n: int) -> Sequence[int]:
    return {Tier.QUICK: POWERS_OF_TWO, Tier.MODERATE: (n // 4, 4 * n)}.get(tier, ())


def _described_stops(slider: Slider, control: Control) -> list[float]:
    if not isinstance(slider.stops, int):
        return [stop * control.value if slider.has_relative_stops else stop for stop in slider.stops]
    assert control.range is not None
    low, high = control.range.low, control.range.high
    spread = (np.geomspace if slider.is_log else np.linspace)(low, high, slider.stops).tolist()
    stops = [round(stop) if slider.is_whole else float(f"{stop:.2g}") for stop in spread]
    nearest = min(stops, key=lambda stop: abs(stop - control.value))
    return [stop for stop in stops if stop != nearest or stop in (low, high)]  # the value stands in for it


def choice_fork(named: NamedControl, state: State, view: View) -> Fork | None:
    """Stop at each of the options that go with the other settings."""
    control, states = named.describe(view), {}
    if control is None:
        return None
    for option in control.options:
        with suppress(InputError):
            states[option.value] = (
                state if option.value == control.value else _set(state, **{control.field: option.value})
            )
    if len(states) < 2 or control.value not in states:
        return None
    titles = [option.label for option in control.options if option.value in states] if control.kind == "select" else []
    return Fork(control.field, list(states), list(states.values()), list(states).index(control.value), titles)


def _toggle_fork(named: NamedControl, state: State, view: View) -> Fork | None:
    """For a button that then offers to take back what it did. The stops say whether it has been pressed."""
    control = named.describe(view)
    if control is None:
        return None
    edit = edits.parse_edit(control.value)
    assert isinstance(edit, edits.Transition)
    pressed = next_state(CATALOG, state, edit)
    is_toggle = named.describe(View(pressed.shown, view.theme, view.results)) is not None
    return Fork(control.field, [False, True], [state, pressed], 0) if is_toggle else None


def _weight_fork(index: int, state: State, view: View) -> Fork | None:
    """Zero, the weight that balances the cells, and others as far from those as the largest weights call for."""
    best = best_weights(view)
    if index >= len(best):
        return None
    count = int(np.clip(MAX_WEIGHT_COMBINATIONS ** (1 / (len(best) - 1)), 3, MAX_STOPS_OF_A_WEIGHT))
    stops, margin = {0.0, best[index]}, max(map(abs, best)) / 2 or 1
    lattice = [float(f"{stop:.2g}") for stop in np.linspace(min(stops) - margin, max(stops) + margin, 25)]
    lattice = lattice[4:] if index % 2 else lattice[:-4]  # so that the answer is not at one place on every slider
    for _ in range(count - len(stops)):
        stops.add(max(lattice, key=lambda candidate: min(abs(candidate - stop) for stop in stops)))
    earlier = [*state.shown.weights, *[0.0] * index][:index]
    states = [_set(state, weights=[*earlier, stop]) for stop in sorted(stops)]
    return Fork(f"weight{index + 1}", sorted(stops), states, sorted(stops).index(0))


def _probe_fork(figure: Figure, state: State, view: View) -> Fork | None:
    """A lattice over the source, and a point in each cell while there are few. A slice has only its cells' points."""
    scene_map = _probed_map(figure, view)
    if scene_map is None or scene_map.probe is None:
        return None
    xmin, ymin, xmax, ymax = source_window(view.scenario)
    shares = np.linspace(0.15, 0.85, PROBES_A_SIDE)
    points = [(xmin + across * (xmax - xmin), ymin + up * (ymax - ymin)) for across in shares for up in shares]
    in_view = [(x, y) for x, y in scene_map.anchors if np.isfinite(x)]
    if len(scene_map.anchors) <= MAX_CELLS_PROBED:
        points += in_view
    elif len(in_view) <= MAX_CELLS_PROBED:
        points = in_view
    stops = dict.fromkeys([scene_map.probe, *((round(float(x), 3), round(float(y), 3)) for x, y in points)])
    return _fork("probe", list(stops), scene_map.probe, state)


def _probed_map(figure: Figure, view: View) -> SceneMap | None:
    """That of a scene which Python must draw again when the probe moves. The browser moves other probes by itself."""
    match view.results.poll(partial(figure.draw, view.scenario, view.theme)):
        case Ready(Scene(map=SceneMap(follows_probe=True) as scene_map)):
            return scene_map
    return None


def _fork(field: str, stops: list[Any], value: Any, state: State) -> Fork | None:
    states = [state if stop == value else _set(state, **{field: stop}) for stop in stops]
    return Fork(field, stops, states, stops.index(value)) if len(stops) > 1 else None


def _set(state: State, **fields: Any) -> State:
    return next_state(CATALOG, state, edits.Set(fields=fields))
