import math

import numpy as np
import pytest

import pushviz as pv
from pushviz.pipeline.recent import difference, solve_from_recent


def equal(points):
    return np.full(len(points), 1 / len(points))


@pytest.mark.parametrize("source", ["gaussian", "cube", "ball"])
@pytest.mark.slow
def test_the_way_to_a_solution_changes_its_steps_but_not_its_cells(source):
    random, sample = np.random.default_rng(0), pv.preset("three").sample(400, seed=11)
    x = random.uniform(-0.7, 0.7, (2000, 2))
    solve_from_recent(sample[:300], equal(sample[:300]), source)
    for n, shift in [(301, 0), (340, 0), (320, 0), (320, 0.03), (320, 0.06)]:
        points = sample[:n] + shift * (sample[:n, :1] > 0)
        warm, cold = solve_from_recent(points, equal(points), source), pv.solve(points, source=source)
        assert warm.iterations < cold.iterations
        assert np.ptp(warm.offsets - cold.offsets) < 1e-5
        assert (warm.assign(x) == cold.assign(x)).all()


def test_difference():
    points = np.array([[-1.0, 0], [1, 0], [0, 1], [0, -1]])
    assert difference(points + (0.1, 0), points) == pytest.approx(0.1)
    assert difference(points[:3], points) == difference(points, points[:3]) == 0.25
    assert difference(points[1:], points) == math.inf
    assert difference(points[:1], points[1:2]) == math.inf
