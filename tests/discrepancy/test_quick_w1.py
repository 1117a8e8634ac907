import numpy as np
import pytest

import pushviz as pv
from pushviz.discrepancy.distances import W1
from pushviz.measures.presets import PRESETS


def quick_w1(target, points, masses):
    return W1.rough.measure(target, points, masses, [len(points)], (pv.Kernel(),), are_random=True)[0, 0, 0]


def test_one_atom_at_the_centre_of_a_gaussian():
    normal = pv.GaussianMixture([1], [[0, 0]], [np.eye(2)])
    assert quick_w1(normal, np.zeros((1, 2)), np.ones(1)) == pytest.approx(np.sqrt(np.pi / 2), rel=0.01)


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.slow
def test_it_is_within_two_percent_of_the_full_computation(name):
    target = pv.preset(name)
    for n in (4, 256):
        points, masses = pv.place_atoms(target, n, seed=1)
        assert quick_w1(target, points, masses) == pytest.approx(
            pv.wasserstein1(target, points, masses).value, rel=0.02
        )
