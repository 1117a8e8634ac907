import numpy as np
import pytest

import pushviz as pv
from pushviz.discrepancy.distances import KSD, MMD
from pushviz.discrepancy.histograms import pair_histograms
from pushviz.discrepancy.kernels import KERNELS

THREE = pv.preset("three")
BANDWIDTHS = np.geomspace(0.02, 20, 7)


def check_against_direct_sums(target, points, masses, counts, name, tolerance, bandwidths=BANDWIDTHS):
    kernels = tuple(pv.Kernel(name, bandwidth) for bandwidth in bandwidths)
    pairs = pair_histograms(points, masses, counts, target.score(points))
    tables = {pv.mmd: MMD.from_histograms(target, pairs, kernels)}
    if kernels[0].has_ksd:
        tables[pv.ksd] = KSD.from_histograms(target, pairs, kernels)
    for measure, table in tables.items():
        direct = [[measure(target, points[:n], kernel, masses[:n]) for n in counts] for kernel in kernels]
        assert table == pytest.approx(np.array(direct), rel=tolerance, abs=tolerance)


@pytest.mark.parametrize("name", KERNELS)
def test_binned_pairs_give_the_direct_sums(name):
    check_against_direct_sums(THREE, THREE.sample(400), np.ones(400), [256, 400], name, 2e-8)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("target", [THREE, pv.in_dimension(THREE, 1), pv.in_dimension(THREE, 9)], ids=repr)
@pytest.mark.slow
def test_few_atoms_with_duplicates_and_unequal_masses(target, name):
    points = target.sample(20, seed=3)[[0, 0, *range(20), 5]]
    check_against_direct_sums(target, points, np.linspace(1, 9, 23), [1, 2, 3, 23], name, 1e-6)


def test_one_atom_far_outliers_and_a_target_far_from_the_origin():
    check_against_direct_sums(THREE, THREE.sample(1), np.ones(1), [1], "imq", 1e-8)
    heavy = pv.preset("student", dof=1.1)
    check_against_direct_sums(heavy, heavy.sample(64), np.ones(64), [64], "gaussian", 1e-7, [0.05, 1])
    far = pv.GaussianMixture(THREE.weights, THREE.means + 1e7, THREE.covariances)
    check_against_direct_sums(far, far.sample(64), np.ones(64), [64], "matern32", 1e-7)
