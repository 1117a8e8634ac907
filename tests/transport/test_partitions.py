import numpy as np
import pytest
import shapely

import pushviz as pv
from pushviz.measures.sources import SOURCES
from pushviz.transport.partitions import sectors, strips, swapped
from tests.oracles import even_source_samples

ATOMS, EQUAL = pv.preset("three").sample(16, 0), np.full(16, 1 / 16)


def reversed_cells(source, points, masses):
    return swapped(source, points, masses, np.arange(len(points))[::-1])


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("cut", [sectors, strips, reversed_cells])
@pytest.mark.parametrize("masses", [[1], [0.9, 0.1], [0.1, 0.1, 0.3, 0.1, 0.15, 0.25]])
def test_the_drawn_cells_have_the_masses_and_the_cost(source, cut, masses):
    points, x = ATOMS[: len(masses)], even_source_samples(source, 2**14)
    partition = cut(source, points, np.array(masses, dtype=float))
    is_inside = np.array([shapely.contains_xy(cell, x) for cell in partition.cells((-6, -6, 6, 6))])
    assert (is_inside.sum(axis=0) == 1).all()
    assert is_inside.mean(axis=1) == pytest.approx(masses, abs=3e-3)
    cost = partition.moments.cost(source, points)
    assert cost == pytest.approx(((x - points[is_inside.argmax(axis=0)]) ** 2).sum(axis=1).mean(), rel=5e-3)
    assert cost >= pv.solve(points, masses, source).cost - 1e-5


def test_known_costs():
    costs = [cut("gaussian", ATOMS, EQUAL).moments.cost("gaussian", ATOMS) for cut in (sectors, strips)]
    assert costs == pytest.approx([1.29, 2.88], abs=5e-3)


def test_a_swap_costs_the_product_of_the_gaps_between_centroids_and_atoms():
    exact, x, order = (
        pv.solve(ATOMS),
        even_source_samples("gaussian", 2**16),
        np.array([5, 1, 2, 3, 4, 0, *range(6, 16)]),
    )
    gap = x[exact.assign(x) == 0].mean(axis=0) - x[exact.assign(x) == 5].mean(axis=0)
    rise = swapped("gaussian", ATOMS, EQUAL, order).moments.cost("gaussian", ATOMS) - exact.cost
    assert rise == pytest.approx(2 / 16 * gap @ (ATOMS[0] - ATOMS[5]), rel=0.01)
