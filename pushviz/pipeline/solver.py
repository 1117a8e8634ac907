"""The solver, opened up: its iterates, a race against gradient ascent, and weights set by hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pushviz.arrays import Floats, Window, as_complex
from pushviz.errors import InputError
from pushviz.measures.lifted import in_dimension
from pushviz.measures.sources import Source
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import Solution, atom_count, solution_job
from pushviz.pipeline.jobs import Job
from pushviz.pipeline.results import Results
from pushviz.scenario.model import MAX_BY_HAND, Scenario
from pushviz.scenario.target import target_of
from pushviz.transport.atoms import PreparedAtoms, prepare
from pushviz.transport.exact.cells import clipped_cells, reach_of
from pushviz.transport.exact.diagram import power_diagram
from pushviz.transport.exact.dual import dual, gradient_ascent
from pushviz.transport.exact.newton import newton
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.problem import Iterate
from pushviz.transport.exact.starts import cold_starts
from pushviz.transport.exact.triangulation import EmptyCell
from pushviz.transport.result import Transport
from pushviz.transport.solve import EXACT_TOLERANCE, plane_problem, solve

Algorithm = Literal["newton", "ascent"]


class SolverState(NamedTuple):
    """Offsets in the atoms' own units, and what they give."""

    offsets: Floats
    masses: Floats
    error: float
    dual: float


class ByHand(NamedTuple):
    weights: Floats  # the user's
    state: SolverState  # what they give
    best: SolverState


def iterates_job(scenario: Scenario, algorithm: Algorithm) -> Job[list[SolverState]]:
    n, solution = atom_count(scenario), solution_job(scenario)
    if algorithm == "newton":
        steps, cost = 400, 2 * solution.cost
    else:
        steps = 200 if n <= 256 else 40  # it may never finish, and a step is slow with many atoms
        cost = solution.cost + steps * (3e-3 + 3e-5 * n)
    return Job(_history, (solution, algorithm, steps), cost)


def by_hand(scenario: Scenario, results: Results) -> ByHand:
    """For at most eight atoms."""
    solution = results.need(solution_job(few_atoms(scenario)))
    transport, count = solution.transport, len(solution.rows)
    weights = np.array([*scenario.weights, *[0.0] * count][:count])
    offsets = offsets_of(target_of(scenario).distribution, transport.points, weights)
    atoms, source = prepare(transport.points, transport.masses), scenario.source
    state, best = (_state(atoms, source, _evaluated(atoms, source, m)) for m in (offsets, transport.offsets))
    return ByHand(weights, state, best)


def line_job(scenario: Scenario, n: int) -> Job[Transport]:
    """The transport to n i.i.d. atoms of the target's first coordinate, in the common frame and in rising order."""
    return Job(_on_line, (target_of(scenario).distribution, n, scenario.seed, scenario.source))


def few_atoms(scenario: Scenario) -> Scenario:
    return scenario.changed(n=min(scenario.n, MAX_BY_HAND))


def solved_weights_job(scenario: Scenario) -> Job[list[float]]:
    """The weights that Newton reaches, with mean zero."""
    solution = solution_job(few_atoms(scenario))
    return Job(_solved_weights, (solution, target_of(scenario).distribution), solution.cost)


def _solved_weights(solution: Solution, target: Distribution) -> list[float]:
    transport = solution.transport
    voronoi = offsets_of(target, transport.points, np.zeros(len(transport.points)))
    weights = (transport.offsets - voronoi) / common_frame(target)[1]
    return np.round(weights - weights.mean(), 9).tolist()


def common_frame(target: Distribution) -> tuple[Floats, float]:
    """A centre and scale that bring the target near the source, if it is not there already.

    Voronoi cells, weights and temperatures compare the two planes, and mean little otherwise.
    """
    if 0.2 <= target.spread <= 10 and np.abs(target.centre).max() <= 5:
        return np.zeros(2), 1.0
    return target.centre, target.spread / 2


def offsets_of(target: Distribution, points: Floats, weights: Floats) -> Floats:
    """m_j = ψ_j − ½|y_j|², in the common frame."""
    centre, scale = common_frame(target)
    return scale * (weights - 0.5 * (((points - centre) / scale) ** 2).sum(axis=1))


def cells_of(points: Floats, offsets: Floats, window: Window) -> NDArray[np.object_]:
    """The cells for any offsets at all. Some may be empty."""
    atoms = prepare(points, None)
    with _explained():
        diagram = power_diagram(as_complex(atoms.unit), _in_units(atoms, offsets), max(reach_of(window), 1))
    return clipped_cells(diagram, window)


def _evaluated(atoms: PreparedAtoms, source: Source, offsets: Floats) -> Iterate:
    with _explained():
        return plane_problem(atoms, source).evaluate(_in_units(atoms, offsets))


def _in_units(atoms: PreparedAtoms, offsets: Floats) -> Offsets:
    return Offsets.of((offsets - offsets.max()) / atoms.scale)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except EmptyCell:
        raise InputError("A cell is too thin to draw here. Nudge an atom or a weight.") from None


def _state(atoms: PreparedAtoms, source: Source, iterate: Iterate) -> SolverState:
    value = dual(plane_problem(atoms, source), iterate, atoms.points, atoms.scale)
    return SolverState(atoms.scale * iterate.offsets.rounded, np.maximum(iterate.masses, 0), iterate.error, value)


def _on_line(target: Distribution, n: int, seed: int, source: Source) -> Transport:
    centre, scale = common_frame(target)
    points = (in_dimension(target, 1).sample(n, seed) - centre[0]) / scale
    return solve(np.sort(points, axis=0), source=source)


def _history(solution: Solution, algorithm: Algorithm, steps: int) -> list[SolverState]:
    transport = solution.transport
    atoms = prepare(transport.points, transport.masses)
    problem = plane_problem(atoms, transport.source)
    first = next(cold_starts(problem))
    later = (newton if algorithm == "newton" else gradient_ascent)(problem, first, EXACT_TOLERANCE)
    return [_state(atoms, transport.source, iterate) for iterate in chain([first], islice(later, steps))]
