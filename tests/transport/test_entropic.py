import numpy as np
import ot
import pytest
from scipy.spatial.distance import cdist

import pushviz as pv
from pushviz.measures.sources import SOURCES
from pushviz.transport.entropic.sinkhorn import nodes_in_cells, sinkhorn
from tests.matrix import matrix
from tests.oracles import even_source_samples

ATOMS = pv.preset("three").sample(16, 0)


@pytest.mark.slow
@pytest.mark.parametrize("source", matrix(SOURCES, usual=["gaussian"]))
@pytest.mark.parametrize(("dim", "allowed"), [(1, 0.01), (2, 0.01), (3, 0.05)])
def test_the_plan_is_that_of_pot_on_a_fine_sample(source, dim, allowed):
    points, masses = np.random.default_rng(1).normal(size=(6, dim)) + 1, np.arange(4, 10) / 39
    soft, x = pv.solve_entropic(points, masses, source, temperature=0.3), even_source_samples(source, 2**14, dim)
    squares = cdist(x, points, "sqeuclidean")
    plan = ot.sinkhorn(ot.unif(len(x)), masses, squares / 2, 0.3, stopThr=1e-6)
    assert soft.probabilities(x) == pytest.approx(len(x) * plan, abs=allowed)
    assert soft.push(x) == pytest.approx(len(x) * plan @ points, abs=3 * allowed)
    assert soft.cost == pytest.approx((plan * squares).sum(), rel=allowed / 2)
    assert np.abs(soft.probabilities(x).mean(axis=0) / masses - 1).max() < soft.mass_error + 0.003


@pytest.mark.parametrize(("temperature", "cost"), [(1e9, 5.623), (2, 3.014), (0.5, 1.614), (0.1, 1.173), (1e-9, 1.096)])
def test_the_cost_runs_from_independent_pairs_to_the_exact_cells(temperature, cost):
    assert pv.solve_entropic(ATOMS, temperature=temperature).cost == pytest.approx(cost, abs=2e-3)


def test_the_exact_offsets_do_not_balance_overlapping_cells():
    exact = pv.solve(pv.preset("three").sample(128, 0))
    first, *_, last = steps = list(sinkhorn(exact, 0.5, nodes_in_cells(exact, 2**13)))
    assert (128 * first.masses.min(), 128 * first.masses.max()) == pytest.approx((0.51, 1.26), abs=0.01)
    assert len(steps) <= 12 and last.error < 1e-3


def test_far_and_large_atoms_give_the_same_plan():
    x = even_source_samples("gaussian", 64)
    moved = pv.solve_entropic(1e4 * ATOMS + 1e9, temperature=5e3)
    assert moved.probabilities(x) == pytest.approx(pv.solve_entropic(ATOMS).probabilities(x), abs=1e-4)


@pytest.mark.parametrize("temperature", [1e-50, 0.5, 1e50])
def test_one_atom_duplicates_and_a_very_light_atom(temperature):
    assert pv.solve_entropic([[3, 4]], temperature=temperature).cost == pytest.approx(27)
    soft = pv.solve_entropic([[0, 0], [1, 0], [0, 0], [0.3, 0.01], [0, 1]], [1, 1, 1, 1e-6, 1], temperature=temperature)
    assert soft.atom_of_row.tolist() == [0, 1, 0, 2, 3] and soft.mass_error < 0.01
    assert soft.push(np.empty((0, 2))).shape == (0, 2)


def test_bad_arguments_are_named():
    with pytest.raises(pv.InputError, match="temperature"):
        pv.solve_entropic(ATOMS, temperature=0)
    with pytest.raises(pv.InputError, match="1,024"):
        pv.solve_entropic(np.zeros((1025, 2)))
    with pytest.raises(pv.InputError, match="x must have shape"):
        pv.solve_entropic(ATOMS).push([1, 2])
