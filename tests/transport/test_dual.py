from itertools import islice

import numpy as np
import pytest

from pushviz.measures.sources import SOURCES
from pushviz.transport.atoms import prepare
from pushviz.transport.exact.dual import dual, gain, gradient_ascent
from pushviz.transport.exact.laplacian import Laplacian
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.starts import cold_starts
from pushviz.transport.solve import plane_problem
from tests.oracles import masses_by_slices, source_samples
from tests.transport.hard_cases import cloud

ATOMS = prepare(cloud[:12] + np.array([1, 0]), None)
pytestmark = pytest.mark.parametrize("source", SOURCES)


def started(source):
    problem = plane_problem(ATOMS, source)
    return problem, next(cold_starts(problem))


@pytest.mark.slow
def test_dual_matches_its_definition(source):
    problem, start = started(source)
    weights = ATOMS.scale * start.offsets.rounded + (ATOMS.points**2).sum(axis=1) / 2
    costs = ((source_samples(source, 400_000)[:, None] - ATOMS.points) ** 2).sum(axis=2) / 2 - weights
    assert dual(problem, start, ATOMS.points, ATOMS.scale) == pytest.approx(
        costs.min(axis=1).mean() + weights.mean(), abs=6e-3
    )


def test_first_and_second_derivatives_match_finite_differences(source):
    problem, start = started(source)
    step = 1e-6 * np.random.default_rng(0).normal(size=12)
    above, below = problem.evaluate(start.offsets + step), problem.evaluate(start.offsets - step)
    assert (gain(problem, above) - gain(problem, below)) / 2 == pytest.approx(
        step @ (problem.goal - start.masses), rel=1e-5
    )
    recovered = Laplacian(12).factorise(start.edges, start.flux)((above.masses - below.masses) / 2)
    assert recovered - recovered.mean() == pytest.approx(step - step.mean(), abs=1e-10)


def test_any_offsets_give_the_right_masses_though_cells_are_empty(source):
    problem = plane_problem(ATOMS, source)
    offsets = np.array([0, 0.1, -0.3, -1e3, -40, 0.2, -5, 0, -1e6, 0.1, -20, -0.1])
    assert problem.evaluate(Offsets.of(offsets)).masses == pytest.approx(
        masses_by_slices(ATOMS.unit, offsets, source), abs=1e-4
    )


def test_gradient_ascent_climbs(source):
    problem, start = started(source)
    iterates = [start, *islice(gradient_ascent(problem, start, 1e-6), 40)]
    assert (np.diff([gain(problem, iterate) for iterate in iterates]) > 0).all()
    assert iterates[-1].error < start.error / 5
