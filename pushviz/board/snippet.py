"""A short Python program that gives the numbers on screen."""

from pushviz.board.sweep_program import model_code, sweep_lines
from pushviz.pipeline.construction import atom_count, kernel_of, no_ksd
from pushviz.scenario.model import TARGET, Scenario
from pushviz.scenario.target import parameters_of, target_of
from pushviz.scenario.units import units_of
from pushviz.scenario.wrong_models import wrong_model_of
from pushviz.topics.digits.figures import digit_count
from pushviz.topics.sweep.compute.cases import variable_of

READ_FILE = 'saved = json.loads(pathlib.Path("scenario.json").read_text())["scenario"]  # from the Share panel'


def python_for(scenario: Scenario) -> str:
    if scenario.section == "digits":
        return _python_for_digits(scenario)
    kernel, n = kernel_of(scenario), atom_count(scenario)
    lines = [*_opening(scenario), f'kernel = pv.Kernel("{kernel.name}", bandwidth={kernel.bandwidth})']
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


def python_for_sweep(scenario: Scenario) -> str:
    opening = _opening(scenario.only(TARGET), has_target=variable_of(scenario) != "dof")
    return "\n".join([*opening, *sweep_lines(scenario)]) + "\n"


def _python_for_digits(scenario: Scenario) -> str:
    lines = [
        "import pushviz as pv",
        "",
        f"atoms = pv.digits()[:{digit_count(scenario)}] / 8 - 1",
        "transport = pv.solve(atoms)  # up to 1,024 atoms this is slower and closer than the app's solve",
        "network = pv.build_network(transport)",
        "",
        'print("depth", network.depth, "hidden units", sum(network.widths))',
        "pv.plot(transport, image_shape=(8, 8))",
    ]
    return "\n".join(lines) + "\n"


def _opening(scenario: Scenario, *, has_target: bool = True) -> list[str]:
    lines = ["import pushviz as pv", ""]
    if "rows" in (scenario.placement, scenario.data_as):
        lines = ["import json", "import pathlib", "", "import numpy as np", *lines, READ_FILE]
        lines.append('rows = np.array(saved["rows"])')
    return [*lines, *_target(scenario)] if has_target else lines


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
