"""The controls that a section can name."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pushviz.board.content.steps import has_shares
from pushviz.board.widgets import Control, Option, Range, button, choice, setting, slider, toggles
from pushviz.figures.model.pictures import View
from pushviz.figures.parts.charts import KERNEL_TITLES
from pushviz.figures.parts.planes import SOURCE_TITLES
from pushviz.figures.solver.newton import last_iterate
from pushviz.measures.presets import PRESET_TITLES
from pushviz.network.build import values_per_layer
from pushviz.network.files import loading_code
from pushviz.pipeline.construction import atom_count, atom_spec_of, distinct_atom_count, kernel_of, no_ksd
from pushviz.pipeline.diffusion import MAX_BASINS
from pushviz.pipeline.jobs import Pending, Priority, Ready
from pushviz.pipeline.solver import common_frame, few_atoms, solved_weights_job
from pushviz.placement import METHOD_TITLES
from pushviz.scenario.model import (
    CHECKPOINTS,
    LAYERS,
    MAX_ATOMS,
    MAX_DOF,
    MAX_SAMPLES,
    MAX_SAMPLING_STEPS,
    MIN_DOF,
)
from pushviz.scenario.target import target_of, title_of, usual_unit

X_AXES = {"n": "Atoms", "depth": "Depth", "parameters": "Parameters"}


def _target(view: View) -> Control:
    scenario = view.scenario
    presets = choice("target", "Target", PRESET_TITLES, scenario.target)
    options = [*presets.options, Option("own", "Your own…", {"do": "visit", "page": "data"})]
    if scenario.components or scenario.target not in PRESET_TITLES:
        return replace(presets, value="edited", options=[Option("edited", title_of(scenario)), *options])
    return replace(presets, options=options)


def _tails(view: View) -> Control | None:
    if view.scenario.target != "student":
        return None
    return slider("dof", "Tails (ν)", view.scenario.dof, Range(MIN_DOF, MAX_DOF, is_log=True, exact="Exact ν"))


def _data_as(view: View) -> Control | None:
    if view.scenario.target != "data" or not view.scenario.rows:
        return None
    return choice("data_as", "Table as", {"rows": "Its rows", "fit": "A fitted mixture"}, view.scenario.data_as)


def _atoms(view: View, limit: int = MAX_ATOMS) -> Control:
    most = min(atom_spec_of(view.scenario).most, limit)
    count = min(atom_count(view.scenario), most)
    return slider("n", "Atoms (n)", count, Range(1, most, True, is_whole=True, exact="Exact n"))


def _bandwidth(view: View) -> Control:
    unit, value = usual_unit(view.scenario), kernel_of(view.scenario).bandwidth
    return slider("bandwidth", "Bandwidth", value, Range(0.02 * unit, 20 * unit, is_log=True, exact="Exact σ"))


def _median(view: View) -> Control:
    if view.scenario.bandwidth == "median":
        return button("Keep this bandwidth fixed", setting(bandwidth=kernel_of(view.scenario).bandwidth))
    return button("Use the median distance as bandwidth", setting(bandwidth="median"))


def _epsilon(view: View) -> Control:
    unit = usual_unit(view.scenario)
    errors = Range(0.01 * min(unit, 1), 2 * max(unit, 1), is_log=True, exact="Exact ε")
    return slider("epsilon", "Error ε", view.scenario.epsilon, errors)


def _placement(view: View) -> Control:
    scenario, titles = view.scenario, dict[str, str](METHOD_TITLES)
    if no_ksd(scenario):
        del titles["stein"]
    if scenario.rows:
        titles["rows"] = "The table’s rows"
    return choice("placement", "Placement", titles, scenario.placement)


def _seed(view: View) -> Control:
    return slider("seed", "Seed", view.scenario.seed, Range(0, 99, is_whole=True, exact="Exact seed"))


def _samples(view: View) -> Control:
    counts = Range(0, MAX_SAMPLES, is_whole=True, exact="Exact number of samples")
    return slider("samples", "Source samples", view.scenario.samples, counts)


def _layers(view: View) -> Control:
    return toggles("layers", "Layers", {name: name.title() for name in LAYERS}, view.scenario.layers, "menu")


def _shares(view: View) -> Control | None:
    if not has_shares(view.scenario):
        return None
    if view.scenario.atom_weights:
        return button("Match the target", setting(atom_weights=()))
    return button("Give wrong shares", setting(atom_weights=None))


def _iterate(view: View, *, race: bool = False) -> Control:
    last = last_iterate(view, race=race)
    return slider("iterate", "Step", min(view.scenario.iterate, last), Range(0, last, is_whole=True), "stepper")


def _weights(view: View) -> Control:
    scenario, target = view.scenario, target_of(view.scenario).distribution
    count, (centre, scale) = atom_count(few_atoms(scenario)), common_frame(target)
    reach = float(np.ceil(((target.spread + np.linalg.norm(target.centre - centre)) / scale) ** 2))
    solved = view.results.need(solved_weights_job(scenario))
    reach = max(reach, float(np.ceil(np.abs(solved).max())))  # an atom may lie far out in a tail
    options = [Option(str(j), f"Weight {j + 1}") for j in range(count)]
    values = [*scenario.weights, *[0] * count][:count]
    return Control("weights", "Weights", "weights", values, options, Range(-reach, reach))


def _values_per_layer(view: View) -> list[int]:
    return values_per_layer(distinct_atom_count(view.scenario, view.results, Priority.PICTURE))


def _layer(view: View) -> Control:
    depth = max(len(_values_per_layer(view)), 1)
    return slider("layer", "Layer", min(view.scenario.layer, depth), Range(1, depth, is_whole=True))


def _unit(view: View) -> Control:
    width = 2 * (_values_per_layer(view) or [1])[_layer(view).value - 1]
    return slider("unit", "Unit", min(view.scenario.unit, width), Range(1, width, is_whole=True))


def _checkpoint(view: View) -> Control:
    return slider("checkpoint", "Training", view.scenario.checkpoint, Range(0, CHECKPOINTS, is_whole=True), "stepper")


def _sampling_steps(view: View) -> Control:
    counts = Range(1, MAX_SAMPLING_STEPS, is_log=True, is_whole=True)
    return slider("sampling_steps", "Sampling steps", view.scenario.sampling_steps, counts)


def _own_samples(view: View) -> Control | None:
    return button("Remove your samples", setting(own_samples=None)) if view.scenario.own_samples else None


# Presenter links name these, so the names are kept for good. None is a control that does not apply.
CONTROLS: dict[str, Callable[[View], Control | None]] = {
    "target": _target,
    "dof": _tails,
    "data_as": _data_as,
    "n": _atoms,
    "bandwidth": _bandwidth,
    "median": _median,
    "kernel": lambda view: choice("kernel", "Kernel", KERNEL_TITLES, view.scenario.kernel),
    "source": lambda view: choice("source", "Source", SOURCE_TITLES, view.scenario.source),
    "placement": _placement,
    "seed": _seed,
    "samples": _samples,
    "flow": lambda view: Control("flow", "Flow"),
    "layers": _layers,
    "edit": lambda view: Control("edit", "Draw, undo and reset"),
    "shares": _shares,
    "seeds": lambda view: slider("seeds", "Seeds", view.scenario.seeds, Range(2, 40, is_whole=True)),
    "confidence": lambda view: slider("confidence", "Confidence", view.scenario.confidence, Range(0.5, 0.999)),
    "epsilon": _epsilon,
    "x_axis": lambda view: choice("x_axis", "Against", X_AXES, view.scenario.x_axis),
    "iterate": _iterate,
    "race": lambda view: _iterate(view, race=True),
    "weights": _weights,
    "layer": _layer,
    "unit": _unit,
    "turn": lambda view: slider("turn", "Turn", round(view.scenario.turn), Range(-180, 180, is_whole=True, suffix="°")),
    "temperature": lambda view: slider("temperature", "Temperature", view.scenario.temperature, Range(0.001, 10, True)),
    "basins": lambda view: _atoms(view, MAX_BASINS),
    "checkpoint": _checkpoint,
    "sampling_steps": _sampling_steps,
    "own_samples": _own_samples,
    "tour": lambda view: button("Why does it work?", {"do": "visit", "page": "tour"}),
    "playground": lambda view: button("Open in the playground", {"do": "open"}),
    "check": lambda view: button("Check the network", {"do": "check"}),
    "weights_file": lambda view: button("Download the weights", {"do": "export", "what": "weights"}),
    "loading_code": lambda view: Control("code", "Use the weights in NumPy", value=loading_code(view.scenario.source)),
}
COMPANIONS = {"target": ("dof", "data_as")}  # each applies to one kind of target, and is shown beside the picker


def described(view: View, names: tuple[str, ...]) -> list[Control]:
    """Those of the named controls that apply. One whose figure cannot be drawn is left out; the figure says why."""
    wanted = dict.fromkeys(shown for name in names for shown in (name, *COMPANIONS.get(name, ())))
    return [control for name in wanted if (control := control_of(name, view))]


def control_of(name: str, view: View) -> Control | None:
    match view.poll(CONTROLS[name]):
        case Ready(control) | Pending(control):
            return control
    return None
