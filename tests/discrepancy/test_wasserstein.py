import numpy as np
import ot
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import chi, multivariate_normal, norm, qmc, wasserstein_distance

import pushviz as pv
from pushviz.discrepancy.coupling import c_transform_on_line, couple
from pushviz.discrepancy.wasserstein import sampled_w1
from pushviz.measures.foreign import as_distribution
from tests.scenarios import MIXTURES


def by_sobol_points(target, points, masses=None, size=2**13):
    """Dense transport to scrambled Sobol points, an equal number in each component."""
    each = max(16, 2 ** int(np.log2(size / len(target.weights))))
    parts = zip(target.means, target.covariances, strict=True)
    nodes = [
        qmc.MultivariateNormalQMC(mean, covariance, rng=k).random(each) for k, (mean, covariance) in enumerate(parts)
    ]
    weights = np.repeat(target.weights / each, each)
    return ot.emd2(weights, [] if masses is None else masses, cdist(np.vstack(nodes), points), numItermax=10**8)


@pytest.mark.slow
@pytest.mark.parametrize("name", MIXTURES)
def test_every_preset_is_within_its_range_of_another_quadrature(name):
    target = pv.preset(name)
    points = target.sample(150, seed=3)
    estimate, expected = pv.wasserstein1(target, points), by_sobol_points(target, points)
    assert estimate.value == pytest.approx(expected, rel=0.01)
    assert estimate.lower <= expected <= estimate.upper


@pytest.mark.slow
def test_lloyd_atoms_and_overlapping_components():
    target = pv.GaussianMixture(np.ones(256), np.zeros((256, 2)), [np.eye(2)] * 256)
    single = pv.GaussianMixture([1], [[0, 0]], [np.eye(2)])
    points, masses = pv.place_atoms(single, 100, "lloyd")
    expected = by_sobol_points(single, points, masses)
    assert pv.wasserstein1(single, points, masses).value == pytest.approx(expected, rel=0.01)
    assert pv.wasserstein1(target, points, masses).value == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("scale", [1e-8, 1, 1e6])
def test_one_atom_at_the_mean_in_any_units(scale):
    target = pv.GaussianMixture(
        [1 - 1e-4, 1e-4], np.zeros((2, 2)), [scale**2 * np.eye(2), (1e4 * scale) ** 2 * np.eye(2)]
    )
    estimate, expected = pv.wasserstein1(target, [[0, 0]]), scale * np.sqrt(np.pi / 2) * (2 - 1e-4)
    assert estimate.lower <= expected <= estimate.upper
    assert estimate.value == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_candidate_pairs_reach_the_dense_optimum(seed):
    rng = np.random.default_rng(seed)
    nodes, atoms = (
        pv.preset("three").sample(900, seed),
        pv.preset(["ring", "three", "grid"][seed]).sample(500, seed + 9),
    )
    weights, masses = rng.dirichlet(np.ones(900)), rng.dirichlet(np.ones(500))
    assert couple(nodes, weights, atoms, masses).cost == pytest.approx(
        ot.emd2(weights, masses, cdist(nodes, atoms)), rel=2e-3
    )


@pytest.mark.slow
def test_on_the_line_it_is_the_area_between_distribution_functions():
    target = pv.GaussianMixture([1, 2], [[-2], [1]], [[[0.25]], [[1]]])
    atoms, masses, x = np.array([0.5, -3, 0.7, 4]), np.array([0.1, 0.4, 0.3, 0.2]), np.linspace(-9, 12, 2_100_001)
    gap = (norm.cdf(x, -2, 0.5) + 2 * norm.cdf(x, 1)) / 3 - (x[:, None] >= atoms) @ masses
    assert pv.wasserstein1(target, atoms[:, None], masses).value == pytest.approx(
        np.trapezoid(np.abs(gap), x), rel=1e-5
    )


@pytest.mark.slow
@pytest.mark.parametrize("dim", [3, 16])
def test_the_sampled_range_holds_a_closed_form_at_its_confidence(dim):
    normal = as_distribution(multivariate_normal(np.zeros(dim)))
    ranges = [sampled_w1(normal, np.zeros((1, dim)), np.ones(1), seed) for seed in range(100)]
    assert np.mean([found.lower <= chi.mean(dim) <= found.upper for found in ranges]) >= 0.97
    assert max(found.upper / found.lower for found in ranges) < 1.15


@pytest.mark.parametrize("count", [1, 2, 40])
def test_the_c_transform_on_a_line_is_the_least_over_all_atoms(count):
    rng = np.random.default_rng(count)
    atoms, duals = 1000 + rng.normal(size=(count, 1)), rng.normal(size=count)
    x = np.vstack([1000 + 3 * rng.normal(size=(200, 1)), atoms])
    assert c_transform_on_line(x, atoms, duals) == pytest.approx((np.abs(x - atoms.T) - duals).min(axis=1), abs=1e-12)


def test_w1_on_the_line_is_exact_for_many_points():
    rng = np.random.default_rng(0)
    x, y, masses = rng.normal(size=150_000), rng.normal(size=20_000).round(3), rng.random(20_000)
    found = pv.wasserstein1(x[:, None], y[:, None], masses).value
    assert found == pytest.approx(wasserstein_distance(x, y, v_weights=masses), rel=1e-9)

    grid = np.linspace(-9, 9, 900_001)
    area = np.trapezoid(np.abs(norm.cdf(grid) - np.searchsorted(np.sort(x), grid) / len(x)), grid)
    for normal in (pv.GaussianMixture([1], [[0]], [[[1]]]), norm()):
        assert pv.wasserstein1(normal, x[:, None]).value == pytest.approx(area, rel=1e-4)
