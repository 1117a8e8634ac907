import pickle

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import pushviz as pv

THREE = pv.preset("three")
POINTS = THREE.sample(30, seed=1)
USES = {
    "mmd": lambda target, kernel: pv.mmd(target, target.sample(8), kernel),
    "ksd": lambda target, kernel: pv.ksd(target, target.sample(8), kernel),
    "herding": lambda target, kernel: pv.place_atoms(target, 3, "herding", kernel=kernel).points,
    "rate": lambda target, kernel: pv.measure_rate(target, "mmd", n=[2, 4], seeds=2, kernel=kernel).values,
    "sweep": lambda target, kernel: pv.sweep(target, "ksd", over="dim", values=[2, 8], n=4, kernel=kernel).mean,
    "function": lambda target, kernel: pv.sweep(target, "mmd", over="k", values=[1], n=4, kernel=lambda _: kernel).mean,
}


def scaled(factor):
    return pv.GaussianMixture(THREE.weights, factor * THREE.means, factor**2 * THREE.covariances)


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_median_is_a_bandwidth_everywhere(use):
    median = np.median(pdist(THREE.sample(512)))
    assert use(THREE, pv.Kernel("imq", "median")) == pytest.approx(use(THREE, pv.Kernel("imq", median)))


def test_a_median_among_a_sweeps_values_and_in_a_kernels_matrix():
    found = pv.sweep(THREE, "mmd", over="bandwidth", values=[0.5, "median"], n=4, seeds=2)
    assert found.values.tolist() == [0.5, pv.median_bandwidth(THREE)]
    kernel = pickle.loads(pickle.dumps(pv.Kernel("laplace", "median")))
    assert kernel([[0]], [[7]]).item() == pytest.approx(np.exp(-1))
    with pytest.raises(pv.InputError, match="positive number or 'median'"):
        pv.Kernel("imq", "auto")


@pytest.mark.parametrize("use", USES.values(), ids=USES)
@pytest.mark.parametrize(("factor", "fault"), [(1000, "narrow"), (0.001, "wide")])
def test_only_the_default_bandwidth_is_refused_when_it_is_far_off(use, factor, fault):
    with pytest.raises(pv.InputError, match=f"default bandwidth of 0.5 is far too {fault}.*'median'"):
        use(scaled(factor), pv.Kernel("imq"))
    assert np.isfinite(use(scaled(factor), pv.Kernel("imq", 0.5))).all()


def test_the_default_suits_small_modes_far_apart_and_w1_ignores_it():
    apart = pv.GaussianMixture([1, 1], [[0, 0], [1000, 0]], [0.1 * np.eye(2)] * 2)
    assert pv.mmd(apart, POINTS, pv.Kernel()) == pv.mmd(apart, POINTS, pv.Kernel("gaussian", 0.5))
    assert pv.measure_rate(scaled(1000), "w1", n=[1, 2], seeds=2).mean[0] > 1000


def test_without_a_kernel_digits_are_told_from_noise():
    digits = pv.digits()
    noise = np.random.default_rng(0).normal(1000, size=(300, 64))
    assert pv.mmd(digits[:300], noise) > 5 * pv.mmd(digits[:300], digits[300:600])
    with pytest.raises(pv.InputError, match="far too narrow"):
        pv.mmd(digits[:300], noise, pv.Kernel("gaussian"))


def test_without_a_kernel_the_units_do_not_matter():
    assert pv.mmd(scaled(1000), 1000 * POINTS) == pytest.approx(pv.mmd(THREE, POINTS))
    assert pv.ksd(scaled(1000), 1000 * POINTS) == pytest.approx(pv.ksd(THREE, POINTS) / 1000)
