"""The controls that a section can name."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from pushviz.board.content.steps import has_shares
from pushviz.board.sweep_controls import SWEEP_CONTROLS
from pushviz.board.widgets import Control, Option, button, choice, setting, slider, toggles
from pushviz.figures.model.pictures import View
from pushviz.measures import digits
from pushviz.network.build import values_per_layer
from pushviz.network.files import loading_code
from pushviz.pipeline.construction import atom_count, atom_spec_of, distinct_atom_count, kernel_of, no_ksd
from pushviz.pipeline.jobs import Pending, Priority, Ready
from pushviz.scenario.describe import Range, range_of
from pushviz.scenario.model import MAX_ATOMS, MAX_COMPARED, PRESET_PARAMETERS, SETTINGS
from pushviz.scenario.target import is_users_own, own_title, parameters_of, title_of
from pushviz.topics.diffusion.compute import MAX_BASINS
from pushviz.topics.entropic.figures import last_step
from pushviz.topics.newton.compute import few_atoms, solved_weights_job
from pushviz.topics.newton.figures import last_iterate


def control_for(name: str, view: View, kind: str = "") -> Control:
    """A setting's slider or choice, as its description has it."""
    description, value = SETTINGS[name], getattr(view.scenario, name)
    if description.slider:
        value = round(value) if description.slider.is_whole else value
        return slider(name, description.title, value, range_of(name, view.scenario), kind or "slider")
    if description.in_link == "list":
        return toggles(name, description.title, description.options, value, kind or "menu")
    return choice(name, description.title, description.options, value)


def _up_to(high: int, name: str, view: View, kind: str = "") -> Control:
    """A slider whose upper end depends on the scenario."""
    control = control_for(name, view, kind)
    return replace(control, value=min(control.value, high), range=replace(range_of(name, view.scenario), high=high))


def _target(view: View) -> Control:
    scenario, presets = view.scenario, control_for("target", view)
    unused = [
        Option(f"unused-{entry.target}", own_title(entry.target), {"do": "reuse", "target": entry.target})
        for entry in scenario.unused_targets
    ]
    options = [*unused, *presets.options, Option("own", "Your own…", {"do": "visit", "page": "data"})]
    if is_users_own(scenario):
        return replace(presets, value="edited", options=[Option("edited", title_of(scenario)), *options])
    return replace(presets, options=options)


def _parameter(name: str, view: View) -> Control | None:
    return control_for(name, view) if name in parameters_of(view.scenario) else None


def _data_as(view: View) -> Control | None:
    return control_for("data_as", view) if view.scenario.target == "data" and view.scenario.rows else None


def _atoms(view: View, limit: int = MAX_ATOMS) -> Control:
    return _up_to(min(atom_spec_of(view.scenario).most, limit), "n", view)


def _bandwidth(view: View) -> Control:
    return replace(control_for("bandwidth", view), value=kernel_of(view.scenario).bandwidth)


def _median(view: View) -> Control:
    if view.scenario.bandwidth == "median":
        return button("Keep this bandwidth fixed", setting(bandwidth=kernel_of(view.scenario).bandwidth))
    return button("Use the median distance as bandwidth", setting(bandwidth="median"))


def _placement(view: View) -> Control:
    control = control_for("placement", view)
    is_possible = {"stein": not no_ksd(view.scenario), "rows": bool(view.scenario.rows)}
    return replace(control, options=[option for option in control.options if is_possible.get(option.value, True)])


def _shares(view: View) -> Control | None:
    if not has_shares(view.scenario):
        return None
    if view.scenario.atom_weights:
        return replace(button("Match the target", setting(atom_weights=())), field="atom_weights")
    return replace(button("Give wrong shares", {"do": "show_example"}), field="atom_weights")


def _iterate(view: View, *, race: bool = False) -> Control:
    return _up_to(last_iterate(view, race=race), "iterate", view, "stepper")


def _weights(view: View) -> Control:
    """The sliders reach only a little past the answer, so that a pixel is a small step."""
    scenario, count = view.scenario, atom_count(few_atoms(view.scenario))
    largest = np.abs(view.results.need(solved_weights_job(scenario))).max()
    reach = max(float(np.ceil(4 * 1.3 * largest)), 1) / 4
    options = [Option(str(j), f"Weight {j + 1}") for j in range(count)]
    values = [*scenario.weights, *[0] * count][:count]
    return Control("weights", SETTINGS["weights"].title, "weights", values, options, Range(-reach, reach))


def _swaps(view: View) -> Control | None:
    """It is there before the first tap, so that the planes do not move before the second."""
    return button("Reset the swaps", setting(swaps=None)) if view.scenario.partition == "swapped" else None


def _values_per_layer(view: View) -> list[int]:
    return values_per_layer(distinct_atom_count(view.scenario, view.results, Priority.PICTURE))


def _layer(view: View) -> Control:
    return _up_to(max(len(_values_per_layer(view)), 1), "layer", view)


def _unit(view: View) -> Control:
    return _up_to(2 * (_values_per_layer(view) or [1])[_layer(view).value - 1], "unit", view)


def _own_samples(view: View) -> Control | None:
    remove = replace(button("Remove your samples", setting(own_samples=None)), field="own_samples")
    return remove if view.scenario.own_samples else None


# Presenter links name these, so the names are kept for good. None is a control that does not apply.
CONTROLS: dict[str, Callable[[View], Control | None]] = {
    **{
        name: partial(control_for, name)
        for name, description in SETTINGS.items()
        if description.slider or description.options
    },
    **{name: partial(_parameter, name) for name in PRESET_PARAMETERS},
    **SWEEP_CONTROLS,
    "target": _target,
    "data_as": _data_as,
    "n": _atoms,
    "basins": lambda view: _atoms(view, MAX_BASINS),
    "digits": partial(_up_to, digits.COUNT, "n"),
    "bandwidth": _bandwidth,
    "median": _median,
    "placement": _placement,
    "shares": _shares,
    "flow": lambda view: Control("flow", SETTINGS["t"].title, "t"),
    "edit": lambda view: Control("edit", "Draw, undo and reset"),
    "iterate": _iterate,
    "race": lambda view: _iterate(view, race=True),
    "weights": _weights,
    "compared": lambda view: _atoms(view, MAX_COMPARED),
    "partition": lambda view: replace(control_for("partition", view), kind="tabs"),
    "swaps": _swaps,
    "sinkhorn_step": lambda view: _up_to(last_step(view), "sinkhorn_step", view, "stepper"),
    "offsets": lambda view: replace(control_for("offsets", view), kind="tabs"),
    "layer": _layer,
    "unit": _unit,
    "checkpoint": lambda view: control_for("checkpoint", view, "stepper"),
    "own_samples": _own_samples,
    "tour": lambda view: button("Why does it work?", {"do": "visit", "page": "tour"}),
    "playground": lambda view: button("Open in the playground", {"do": "open"}),
    "check": lambda view: button("Check the network", {"do": "check"}),
    "weights_file": lambda view: button("Download the weights", {"do": "export", "what": "weights"}),
    "loading_code": lambda view: Control("code", "Use the weights in NumPy", value=loading_code(view.scenario.source)),
}
COMPANIONS = {
    "target": (*PRESET_PARAMETERS, "data_as")
}  # each applies to one kind of target, and is shown beside the picker


def described(view: View, names: tuple[str, ...]) -> list[Control]:
    """Those of the named controls that apply. One whose figure cannot be drawn is left out; the figure says why."""
    wanted = dict.fromkeys(shown for name in names for shown in (name, *COMPANIONS.get(name, ())))
    return [control for name in wanted if (control := control_of(name, view))]


def control_of(name: str, view: View) -> Control | None:
    match view.poll(CONTROLS[name]):
        case Ready(control) | Pending(control):
            return control
    return None
