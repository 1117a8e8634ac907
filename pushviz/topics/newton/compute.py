"""The solver, opened up: its iterates, a race against gradient ascent, and weights set by hand."""

from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.measures.sources import Source
from pushviz.measures.target import Distribution
from pushviz.pipeline.cells import common_frame, evaluated, offsets_of
from pushviz.pipeline.construction import Solution, atom_count, solution_job
from pushviz.pipeline.jobs import Job
from pushviz.pipeline.results import Results
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.transport.atoms import PreparedAtoms, prepare
from pushviz.transport.exact.dual import dual, gradient_ascent
from pushviz.transport.exact.newton import newton
from pushviz.transport.exact.problem import Iterate
from pushviz.transport.exact.starts import cold_starts
from pushviz.transport.solve import EXACT_TOLERANCE, plane_problem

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
        steps, seconds = 400, 2 * solution.seconds
    else:
        steps = 200 if n <= 256 else 40  # it may never finish, and a step is slow with many atoms
        seconds = solution.seconds + steps * (3e-3 + 3e-5 * n)
    return Job(_history, (solution, algorithm, steps), seconds)


def by_hand(scenario: Scenario, results: Results) -> ByHand:
    """Return the user's weights, the cells that they give, and the balanced cells."""
    solution = results.need(solution_job(scenario))
    transport, count = solution.transport, len(solution.rows)
    weights = np.array([*scenario.weights, *[0.0] * count][:count])
    offsets = offsets_of(target_of(scenario).distribution, transport.points, weights)
    atoms, source = prepare(transport.points, transport.masses), scenario.source
    state, best = (_state(atoms, source, evaluated(atoms, source, m)) for m in (offsets, transport.offsets))
    return ByHand(weights, state, best)


def solved_weights_job(scenario: Scenario) -> Job[list[float]]:
    """The weights that Newton reaches, with mean zero."""
    solution = solution_job(scenario)
    return Job(_solved_weights, (solution, target_of(scenario).distribution), solution.seconds)


def _solved_weights(solution: Solution, target: Distribution) -> list[float]:
    transport = solution.transport
    voronoi = offsets_of(target, transport.points, np.zeros(len(transport.points)))
    weights = (transport.offsets - voronoi) / common_frame(target)[1]
    return np.round(weights - weights.mean(), 9).tolist()


def _state(atoms: PreparedAtoms, source: Source, iterate: Iterate) -> SolverState:
    value = dual(plane_problem(atoms, source), iterate, atoms.points, atoms.scale)
    return SolverState(atoms.scale * iterate.offsets.rounded, np.maximum(iterate.masses, 0), iterate.error, value)


def _history(solution: Solution, algorithm: Algorithm, steps: int) -> list[SolverState]:
    transport = solution.transport
    atoms = prepare(transport.points, transport.masses)
    problem = plane_problem(atoms, transport.source)
    first = next(cold_starts(problem))
    later = (newton if algorithm == "newton" else gradient_ascent)(problem, first, EXACT_TOLERANCE)
    return [_state(atoms, transport.source, iterate) for iterate in chain([first], islice(later, steps))]
