import numpy as np
import ot
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

import pushviz as pv
from pushviz.measures.sources import SOURCES
from tests.oracles import even_source_samples, source_samples

ATOMS = pv.preset("three").sample(16, 0)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.slow
def test_cost_and_weights_are_those_of_the_linear_programme(source, dim):
    masses, x = np.arange(4, 20) / 184, even_source_samples(source, 2**12, dim)
    transport = pv.solve(ATOMS[:, :dim], masses, source)
    cost, log = ot.emd2(ot.unif(len(x)), masses, cdist(x, ATOMS[:, :dim], "sqeuclidean"), log=True, numItermax=10**7)
    assert transport.cost == pytest.approx(cost, rel=4e-3)
    assert np.ptp(transport.weights - log["v"] / 2) < 0.03


def test_known_costs():
    assert pv.solve(ATOMS).cost == pytest.approx(1.096, abs=1e-3)
    assert pv.solve([[3, 4]], source="ball").cost == pytest.approx(25.5)
    assert pv.solve([[-1, 0], [1, 0]]).cost == pytest.approx(3 - 2 * np.sqrt(2 / np.pi), rel=1e-9)
    assert pv.solve([[0.5], [-0.5]], source="cube").cost == pytest.approx(1 / 12)


def test_shifting_the_atoms_adds_the_square_of_the_shift():
    centred = ATOMS - ATOMS.mean(axis=0)
    assert pv.solve(centred + 30, tolerance=1e-11).cost == pytest.approx(pv.solve(centred).cost + 1800, abs=1e-4)


@pytest.mark.parametrize("source", SOURCES)
def test_cost_and_weights_meet_their_definitions_in_three_dimensions(source):
    transport = pv.solve(np.random.default_rng(0).normal(size=(6, 3)) + 1, source=source)
    x = source_samples(source, 100_000, 3)
    squares = cdist(x, transport.points, "sqeuclidean")
    assert np.array_equal((squares / 2 - transport.weights).argmin(axis=1), transport.assign(x))
    assert transport.cost == pytest.approx(((x - transport.push(x)) ** 2).sum(axis=1).mean(), rel=0.01)


@pytest.mark.slow
def test_heavy_tailed_atoms_cost_what_an_assignment_costs_and_less_than_random_pairs():
    rng = np.random.default_rng(0)
    atoms = rng.lognormal(0, 2, (1100, 64))
    random_pairs = 64 + (atoms**2).sum(axis=1).mean()
    squares = cdist(rng.normal(size=atoms.shape), atoms, "sqeuclidean")
    saving = squares.mean() - squares[linear_sum_assignment(squares)].mean()
    assert random_pairs - pv.solve(atoms, tolerance=0.2).cost == pytest.approx(saving, rel=0.1)


def test_a_loose_tolerance_hardly_changes_the_cost():
    atoms = np.random.default_rng(0).lognormal(0, 2, (50, 2))
    assert pv.solve(atoms, tolerance=0.5).cost == pytest.approx(pv.solve(atoms).cost, rel=2e-3)
