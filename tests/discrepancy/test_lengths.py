import tracemalloc

import numpy as np
import pytest

import pushviz as pv
from pushviz.discrepancy import wasserstein
from pushviz.discrepancy.lengths import squared_distances

CLOUD = np.random.default_rng(0).normal(size=(60, 32))


@pytest.mark.parametrize("x", [CLOUD, CLOUD + 1e9, np.vstack([CLOUD, CLOUD[:2] + 1e-9]), CLOUD[:, :3]])
def test_squared_distances_keep_their_digits_for_points_that_nearly_coincide(x):
    expected = ((x[:, None] - x) ** 2).sum(axis=2)
    assert squared_distances(x, x) == pytest.approx(expected, rel=1e-13, abs=0)


def test_w1_from_batches_of_samples_has_the_closed_form_in_its_range(monkeypatch):
    monkeypatch.setattr(wasserstein, "BATCH_ENTRIES", 1)
    monkeypatch.setattr(wasserstein, "MIN_BATCH", 100)
    found = pv.wasserstein1(pv.GaussianMixture([1], [[0, 0, 0]], [np.eye(3)]), [[0, 0, 0]])
    assert found.lower < np.sqrt(8 / np.pi) < found.upper < 1.1 * found.lower


@pytest.mark.slow
def test_w1_in_many_dimensions_holds_no_array_of_pairs_by_coordinates():
    target = pv.in_dimension(pv.preset("three"), 64)
    pv.wasserstein1(target, target.sample(2))
    tracemalloc.start()
    pv.wasserstein1(target, target.sample(512))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25 * 2**20  # The coordinates of one end of each candidate pair would take more than this.
