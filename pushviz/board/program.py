"""A short Python program that gives the numbers on screen."""

from pushviz.measures.variants import WrongModel
from pushviz.pipeline.construction import atom_count, kernel_of, no_ksd
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import parameters_of, target_of
from pushviz.scenario.units import units_of
from pushviz.scenario.wrong_models import wrong_model_of

READ_FILE = 'saved = json.loads(pathlib.Path("scenario.json").read_text())["scenario"]  # from the Share panel'


def construction_program(scenario: Scenario) -> str:
    kernel, n = kernel_of(scenario), atom_count(scenario)
    lines = [*opening(scenario), f'kernel = pv.Kernel("{kernel.name}", bandwidth={kernel.bandwidth})']
    method = scenario.placement
    if method == "rows" and scenario.rows_by_mass:
        lines += [
            "priorities = rows[:, 2] * len(rows) / np.arange(1, len(rows) + 1)  # heavier rows are taken sooner",
            'order = np.argsort(-priorities, kind="stable")',
            f"points, masses = rows[order[:{n}], :2], rows[order[:{n}], 2]",
            f"masses = np.maximum(masses, priorities[order[{n}:]].max(initial=0))  # to stand for the rows left out",
        ]
    elif method == "rows":
        lines.append(f"points, masses = rows[:{n}, :2].copy(), rows[:{n}, 2]")
    else:
        model = "target" if wrong_model_of(scenario) is None else model_code(scenario)
        drawn_from = model if scenario.atoms_from == "target" else f"{model}(target)"
        lines.append(
            f'points, masses = pv.place_atoms({drawn_from}, {n}, "{method}", kernel=kernel, seed={scenario.seed})'
        )
    lines += [f"points[{index}] = {x}, {y}" for index, x, y in scenario.moved if index < n]
    lines += [
        f'network = pv.build_network(pv.solve(points, masses, source="{scenario.source}"))',
        *_in_data_units(scenario),
        "",
        'print("depth", network.depth)',
        'print("W1", pv.wasserstein1(target, points, masses).value)',
        *(
            f'print("{name.upper()}", pv.{name}(target, points, kernel, masses))'
            for name in ("mmd", "ksd")[: 1 if no_ksd(scenario) else 2]
        ),
    ]
    if scenario.section == "error":
        lines.append(
            f'print(pv.measure_rate(target, "w1", seeds={scenario.seeds}).size_for({scenario.epsilon}))  # i.i.d. atoms'
        )
    return "\n".join(lines) + "\n"


def opening(scenario: Scenario, *, has_target: bool = True) -> list[str]:
    lines = ["import pushviz as pv", ""]
    if "rows" in (scenario.placement, scenario.data_as):
        lines = ["import json", "import pathlib", "", "import numpy as np", *lines, READ_FILE]
        lines.append('rows = np.array(saved["rows"])')
    return [*lines, *_target(scenario)] if has_target else lines


def model_code(scenario: Scenario, amount: str = "") -> str:
    """What the atoms are drawn from, as `pv.sweep` takes it. `amount` is a variable to stand for a wrong model's."""
    match wrong := wrong_model_of(scenario):
        case None:
            return "None"
        case WrongModel(kind="gaussian"):
            return 'pv.WrongModel("gaussian")'
        case WrongModel():
            mode = f", mode={list(wrong.mode)}" if wrong.kind == "share" else ""
            return f'pv.WrongModel("{wrong.kind}", {amount or wrong.amount}{mode})'
    return f"pv.GaussianMixture({list(scenario.atom_weights)}, target.means, target.covariances)"


def _in_data_units(scenario: Scenario) -> list[str]:
    units = units_of(scenario)
    if not units.is_standardised:
        return []
    return [
        "",
        "# The target, the network and the distances are standardised. These are in the data's units.",
        f"centre, scale = {list(units.centre)}, {list(units.scale)}",
        "atoms, samples = centre + scale * points, centre + scale * network.sample(1000)",
    ]


def _target(scenario: Scenario) -> list[str]:
    if scenario.target == "picture":
        return ['target = pv.show("scenario.json").target  # the file from the Share panel']
    if not scenario.components:
        parameters = "".join(f", {name}={value}" for name, value in parameters_of(scenario).items())
        return [f'target = pv.preset("{scenario.target}"{parameters})']
    mixture = target_of(scenario.without("data_as")).mixture
    parts = [f"    {part.tolist()}," for part in (mixture.weights, mixture.means, mixture.covariances)]
    if scenario.is_mixture:
        return ["target = pv.GaussianMixture(", *parts, ")"]
    return ["fit = pv.GaussianMixture(", *parts, ")", "target = pv.Samples(rows[:, :2], rows[:, 2], fit)"]
