"""Every figure by name. Pins and links hold these names, so they are kept for good.

A figure listed here can be put on any page, downloaded, pinned and exported, with no more code.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pushviz.errors import InputError
from pushviz.figures.compare import copying, diffusion, training
from pushviz.figures.convergence import critics, dimension, rates, tables
from pushviz.figures.model.pictures import Picture, View
from pushviz.figures.model.theme import Theme
from pushviz.figures.network import diagram, line, potential, rounds
from pushviz.figures.parts.settings import Setting, unusual
from pushviz.figures.playground import curves, transport
from pushviz.figures.solver import newton, point_source
from pushviz.pipeline.results import Results
from pushviz.scenario.model import Scenario

Rows = tuple[tuple[str, ...], ...]


class Figure(NamedTuple):
    build: Callable[[View], Picture]
    settings: tuple[Setting, ...] = ()  # those that change it, and that it does not name by itself


ATOMS: tuple[Setting, ...] = ("placement", "atom_weights", "moved", "seed")
CELLS: tuple[Setting, ...] = (*ATOMS, "source")
KERNEL: tuple[Setting, ...] = ("kernel", "bandwidth")
STUDY: tuple[Setting, ...] = (*KERNEL, "seeds")

FIGURES: dict[str, Figure] = {
    "problem": Figure(transport.source_and_target, ("seed",)),
    "atoms": Figure(transport.atoms, ATOMS),
    "transport": Figure(transport.transport, CELLS),
    "growth": Figure(transport.growth, CELLS),
    "w1": Figure(partial(curves.curve, discrepancy="w1"), ATOMS),
    "mmd": Figure(partial(curves.curve, discrepancy="mmd"), (*ATOMS, "kernel")),
    "ksd": Figure(partial(curves.curve, discrepancy="ksd"), (*ATOMS, "kernel")),
    "iterate": Figure(newton.iterate_scene, CELLS),
    "iterate_masses": Figure(partial(newton.mass_bars, hand=False), CELLS),
    "iterate_dual": Figure(newton.dual_chart, CELLS),
    "iterate_error": Figure(partial(newton.error_chart, race=False), CELLS),
    "race": Figure(newton.race_scene, CELLS),
    "race_error": Figure(partial(newton.error_chart, race=True), CELLS),
    "hand": Figure(newton.hand_scene, CELLS),
    "hand_masses": Figure(partial(newton.mass_bars, hand=True), CELLS),
    "hand_dual": Figure(newton.hand_dual, CELLS),
    "point_source": Figure(point_source.point_scene, CELLS),
    "point_source_w1": Figure(point_source.point_chart, CELLS),
    "network": Figure(diagram.network_scene, CELLS),
    "rounds": Figure(rounds.rounds_scene, CELLS),
    "envelope": Figure(line.envelope_chart, ("seed", "source")),
    "staircase": Figure(line.staircase_chart, ("seed", "source")),
    "surface": Figure(potential.surface_scene, CELLS),
    "smoothing": Figure(potential.smoothing_scene, CELLS),
    "rate_w1": Figure(partial(rates.rate_chart, discrepancy="w1")),
    "rate_mmd": Figure(partial(rates.rate_chart, discrepancy="mmd"), ("kernel",)),
    "rate_ksd": Figure(partial(rates.rate_chart, discrepancy="ksd"), ("kernel",)),
    "bandwidth_mmd": Figure(partial(rates.bandwidth_chart, discrepancy="mmd")),
    "bandwidth_ksd": Figure(partial(rates.bandwidth_chart, discrepancy="ksd")),
    "kernels": Figure(tables.kernel_table),
    "critics": Figure(critics.critics, (*ATOMS, *KERNEL)),
    "placements": Figure(critics.placements, ("seed", *KERNEL)),
    "placement_w1": Figure(partial(rates.placement_chart, discrepancy="w1"), STUDY),
    "placement_mmd": Figure(partial(rates.placement_chart, discrepancy="mmd"), ("kernel", "seeds")),
    "placement_ksd": Figure(partial(rates.placement_chart, discrepancy="ksd"), ("kernel", "seeds")),
    "sizes": Figure(tables.size_table, STUDY),
    "dimension_w1": Figure(partial(dimension.dimension_chart, discrepancy="w1"), ("seeds",)),
    "dimension_mmd": Figure(partial(dimension.dimension_chart, discrepancy="mmd"), STUDY),
    "dimension_ksd": Figure(partial(dimension.dimension_chart, discrepancy="ksd"), STUDY),
    "dimension_slopes": Figure(dimension.slope_chart, STUDY),
    "dimension_sizes": Figure(dimension.size_chart, STUDY),
    "basins": Figure(diffusion.basins_scene, ATOMS),
    "training": Figure(training.training_scene, CELLS),
    "training_w1": Figure(training.learning_chart, CELLS),
    "training_steps": Figure(training.steps_chart, CELLS),
    "copying": Figure(copying.samples_scene, CELLS),
    "copying_scores": Figure(copying.score_table, CELLS),
    "copying_shares": Figure(copying.share_chart, CELLS),
    "copying_w1": Figure(copying.distance_chart, CELLS),
}


def draw(name: str, scenario: Scenario, theme: Theme, results: Results) -> Picture:
    """Call it through `Results.poll` or `Batch.finish`, which say whether the picture is complete."""
    if name not in FIGURES:
        raise InputError(f"There is no figure called {name!r}. It may come from a newer pushviz.")
    picture = FIGURES[name].build(View(scenario, theme, results))
    settings = picture.settings or unusual(scenario, FIGURES[name].settings)
    return replace(picture, caption=f"{picture.caption} {settings}".strip(), settings=settings)
