"""The parts from which each topic writes the Python program that gives the numbers on its screens.

A program uses only the documented API, NumPy and SciPy. It prints lines of the form "label: numbers", and its label
says "about" where it estimates a number that the app computes in another way.
"""

from collections.abc import Callable

from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.parts.charts import is_defined
from pushviz.measures.sources import Source
from pushviz.measures.stream import Stream
from pushviz.measures.variants import WrongModel
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import atom_count, kernel_of
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import parameters_of, target_of
from pushviz.scenario.units import units_of
from pushviz.scenario.wrong_models import wrong_model_of
from pushviz.studies.placement import KERNEL_METHODS

Program = Callable[[Scenario], str]

IMPORTS = (  # in groups. Each line is listed under the text that calls for it
    {"json.": "import json", "pathlib.": "import pathlib"},
    {
        "np.": "import numpy as np",
        "optimize.": "from scipy import optimize",
        "spatial.": "from scipy import spatial",
        "special.": "from scipy import special",
        "stats.": "from scipy import stats",
    },
    {"": "import pushviz as pv"},
)
READ_ROWS = """\
saved = json.loads(pathlib.Path("scenario.json").read_text())["scenario"]  # the file from the Share panel
rows = np.array(saved["rows"])"""
FROM_UNIFORMS: dict[Source, str] = {
    "gaussian": "noise = stats.norm.ppf(uniform[:, 1:])",
    "cube": "noise = 2 * uniform[:, 1:] - 1",
    "ball": """\
normal = stats.norm.ppf(uniform[:, 1:])
noise = np.sqrt(uniform[:, :1]) * normal / np.linalg.norm(normal, axis=1, keepdims=True)""",
}


def program(*paragraphs: str) -> str:
    """Join the paragraphs that are not empty, and put the imports that they need above them."""
    body = "\n\n".join(paragraph.strip("\n") for paragraph in paragraphs if paragraph)
    imports = ["\n".join(line for text, line in group.items() if text in body) for group in IMPORTS]
    return "\n\n".join(filter(None, [*imports, body])) + "\n"


def opening(scenario: Scenario, *, has_target: bool = True) -> list[str]:
    """Return the first lines of a program: its imports, and the definition of `target`."""
    return program(target_code(scenario)).splitlines() if has_target else [*program().splitlines(), ""]


def target_code(scenario: Scenario) -> str:
    """Return the code that defines `target`."""
    if scenario.target == "picture":
        return 'target = pv.show("scenario.json").target  # the file from the Share panel'
    if scenario.target == "formula":
        return f"target = pv.{target_of(scenario).distribution!r}"
    if not scenario.components:
        parameters = "".join(f", {name}={value}" for name, value in parameters_of(scenario).items())
        return f'target = pv.preset("{scenario.target}"{parameters})'
    mixture = target_of(scenario.without("data_as")).mixture
    parts = "".join(f"    {part.tolist()},\n" for part in (mixture.weights, mixture.means, mixture.covariances))
    if mixture.modes.max() + 1 < len(mixture.modes):
        parts += f"    modes={mixture.modes.tolist()},\n"
    if scenario.is_mixture:
        return f"target = pv.GaussianMixture(\n{parts})"
    return f"{READ_ROWS}\nfit = pv.GaussianMixture(\n{parts})\ntarget = pv.Samples(rows[:, :2], rows[:, 2], fit)"


def kernel_code(scenario: Scenario) -> str:
    """Return the code that defines `kernel`."""
    kernel = kernel_of(scenario)
    return f'kernel = pv.Kernel("{kernel.name}", bandwidth={kernel.bandwidth})'


def atoms_code(scenario: Scenario, *, with_kernel: bool = False) -> str:
    """Return the code that defines `target`, and the atoms' `points` and `masses`."""
    n, method = atom_count(scenario), scenario.placement
    lines = [target_code(scenario)]
    if with_kernel or method in KERNEL_METHODS:
        lines.append(kernel_code(scenario))
    if method == "rows":
        lines += _rows_as_atoms(scenario, n)
    else:
        model = "target" if wrong_model_of(scenario) is None else model_code(scenario)
        drawn_from = model if scenario.atoms_from == "target" else f"{model}(target)"
        kernel = "kernel=kernel, " if method in KERNEL_METHODS else ""
        lines.append(f'points, masses = pv.place_atoms({drawn_from}, {n}, "{method}", {kernel}seed={scenario.seed})')
    lines += [f"points[{index}] = {x}, {y}" for index, x, y in scenario.moved if index < n]
    return "\n".join(lines)


def transport_code(scenario: Scenario, *, in_common_frame: bool = False, with_kernel: bool = False) -> str:
    """Return the code that defines `target`, the atoms and their `transport`."""
    lines = [atoms_code(scenario, with_kernel=with_kernel), frame_code(scenario) if in_common_frame else ""]
    return "\n".join([*filter(None, lines), f'transport = pv.solve(points, masses, source="{scenario.source}")'])


def frame_code(scenario: Scenario) -> str:
    """Return the code that moves `points` into the common frame, which is empty if they are in it already."""
    centre, scale = common_frame(target_of(scenario).distribution)
    if scale == 1 and not centre.any():
        return ""
    return f"points = (points - {centre.tolist()}) / {scale}  # centred, and scaled to the size of the noise"


def model_code(scenario: Scenario, amount: str = "") -> str:
    """Return what the atoms are drawn from, as `pv.sweep` takes it. `amount` replaces a wrong model's own amount."""
    match wrong := wrong_model_of(scenario):
        case None:
            return "None"
        case WrongModel(kind="gaussian"):
            return 'pv.WrongModel("gaussian")'
        case WrongModel():
            mode = f", mode={list(wrong.mode)}" if wrong.mode else ""
            return f'pv.WrongModel("{wrong.kind}", {amount or wrong.amount}{mode})'
    return f"pv.GaussianMixture({list(scenario.atom_weights)}, target.means, target.covariances)"


def noise_code(scenario: Scenario, count: int) -> str:
    """Return the code that defines `noise` as the very points that the app draws from the source."""
    uniform = f"uniform = np.random.default_rng([{Stream.SOURCE:d}, {scenario.seed}]).random(({count}, 3))"
    return f"# This is the same noise as in the app.\n{uniform}\n{FROM_UNIFORMS[scenario.source]}"


def even_noise_code(scenario: Scenario, power: int = 18) -> str:
    """Return the code that defines `noise` as 2 ** `power` points, over which a mean is close to an integral."""
    uniform = f"uniform = stats.qmc.Sobol(3, rng=0).random(2**{power})"
    comment = "# This noise covers the source evenly, so a mean over it is close to an integral."
    return f"{comment}\n{uniform}\n{FROM_UNIFORMS[scenario.source]}"


def in_data_units(scenario: Scenario, points: str) -> str:
    """Return an expression for these points of the target's plane, in the units on its axes."""
    units = units_of(scenario)
    return f"({list(units.centre)} + {list(units.scale)} * {points})" if units.is_standardised else points


def distance_names(scenario: Scenario) -> list[str]:
    """Return the names of the distances that the scenario's target and kernel have."""
    return [distance.name for distance in DISTANCES if is_defined(scenario, distance)]


def distances_code(scenario: Scenario) -> str:
    """Return the code that prints each distance from the atoms to the target. It needs `kernel`."""
    lines = []
    for distance in DISTANCES:
        if is_defined(scenario, distance):
            by_kernel = f"pv.{distance.name}(target, points, kernel, masses)"
            call = by_kernel if distance.uses_kernel else "pv.wasserstein1(target, points, masses).value"
            lines.append(f'print(f"{distance.symbol}: {{{call}:.4g}}")')
    return "\n".join(lines)


def _rows_as_atoms(scenario: Scenario, n: int) -> list[str]:
    lines = [READ_ROWS] if scenario.is_mixture else []  # Otherwise the target has read them.
    if not scenario.rows_by_mass:
        return [*lines, f"points, masses = rows[:{n}, :2].copy(), rows[:{n}, 2]"]
    return [
        *lines,
        "priorities = rows[:, 2] * len(rows) / np.arange(1, len(rows) + 1)  # heavier rows are taken sooner",
        'order = np.argsort(-priorities, kind="stable")',
        f"points, masses = rows[order[:{n}], :2], rows[order[:{n}], 2]",
        f"masses = np.maximum(masses, priorities[order[{n}:]].max(initial=0))  # to stand for the rows left out",
    ]
