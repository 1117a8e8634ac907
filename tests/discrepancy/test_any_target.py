import numpy as np
import ot
import pytest
from scipy import integrate, special, stats
from scipy.spatial.distance import cdist

import pushviz as pv
from pushviz.discrepancy.kernels import KERNELS
from tests.oracles import masses_on_grid
from tests.scenarios import SHAPES

THREE = pv.preset("three")


class Disguised:
    """A mixture that shows only its sampler and its score."""

    def __init__(self, mixture):
        self.dim, self.sample, self.score = mixture.dim, mixture.sample, mixture.score


@pytest.mark.parametrize(("dim", "m", "n"), [(1, 300, 40), (2, 50, 7), (2, 1500, 400), (6, 900, 500)])
@pytest.mark.slow
def test_against_samples_w1_and_mmd_are_exact(dim, m, n):
    rng, kernel = np.random.default_rng(m), pv.Kernel("matern32", 0.7)
    x, y = rng.standard_t(3, (m, dim)).round(1), rng.normal(size=(n, dim))
    a, b = rng.dirichlet(np.ones(m)), rng.dirichlet(np.ones(n))
    assert pv.wasserstein1(pv.Samples(x, a), y, b).value == pytest.approx(ot.emd2(a, b, cdist(x, y)), rel=1e-9)
    square = a @ kernel(x, x) @ a - 2 * a @ kernel(x, y) @ b + b @ kernel(y, y) @ b
    assert pv.mmd(pv.Samples(x, a), y, kernel, b) == pytest.approx(square**0.5, rel=1e-9)


def test_samples_are_at_no_distance_from_themselves():
    x = THREE.sample(700)
    assert pv.wasserstein1(x, x[::-1]).value == pytest.approx(0, abs=1e-12)
    assert pv.mmd(x, x[::-1], pv.Kernel()) == 0


@pytest.mark.slow
@pytest.mark.parametrize(("dim", "name"), [(1, "gaussian"), (2, "imq"), (5, "matern32")])
def test_a_sampler_agrees_with_the_closed_forms(dim, name):
    mixture, kernel = pv.in_dimension(THREE, dim), pv.Kernel(name, 0.8)
    sampler, points = Disguised(mixture), mixture.sample(48, seed=dim)
    assert pv.mmd(sampler, points, kernel) == pytest.approx(pv.mmd(mixture, points, kernel), rel=0.05)
    assert pv.ksd(sampler, points, kernel) == pv.ksd(mixture, points, kernel)
    estimate = pv.wasserstein1(sampler, points)
    assert estimate.lower <= pv.wasserstein1(mixture, points).value <= estimate.upper


@pytest.mark.slow
@pytest.mark.parametrize("name", SHAPES)
def test_shapes_agree_with_sums_over_a_fine_grid(name):
    target, kernel = pv.preset(name), pv.Kernel("gaussian", 0.5)
    points, edges = target.sample(40, seed=5), np.linspace(-12, 12, 481)
    middles = (edges[1:] + edges[:-1]) / 2
    masses = masses_on_grid(target, (-12, -12, 12, 12), 960).reshape(480, 2, 480, 2).sum(axis=(1, 3))
    blur, across, up = (np.exp(-2 * (z[:, None] - middles) ** 2) for z in (middles, *points.T))
    square = (masses * (blur @ masses @ blur)).sum() - 2 * ((up @ masses) * across).sum(axis=1).mean()
    assert pv.mmd(target, points, kernel) == pytest.approx(np.sqrt(square + kernel(points, points).mean()), rel=0.01)
    expected = ot.emd2([], [], cdist(target.sample(8000, seed=6), points), numItermax=10**8)
    assert pv.wasserstein1(target, points).value == pytest.approx(expected, rel=0.04)


@pytest.mark.parametrize("dof", [1.1, 1.5, 3])
def test_w1_reaches_into_heavy_tails(dof):
    mean_radius = dof**0.5 / 2 * special.beta(0.5, (dof - 1) / 2)
    assert pv.wasserstein1(pv.preset("student", dof=dof), [[0, 0]]).value == pytest.approx(mean_radius, rel=1e-3)


def test_the_linear_kernel_gives_zero_to_wrong_atoms():
    linear = pv.Kernel("linear")
    assert pv.mmd(THREE, THREE.mean + np.array([[9, 9], [-9, -9]]), linear) == pytest.approx(0, abs=1e-14)
    assert pv.mmd(THREE, [THREE.mean + np.array([3, 4])], linear) == pytest.approx(5)
    with pytest.raises(pv.InputError, match="linear kernel has no KSD"):
        pv.ksd(THREE, [[0, 0]], linear)


def test_w1_sees_a_rare_far_component_and_keeps_far_modes_apart():
    rare = pv.GaussianMixture([0.9999, 0.0001], [[0, 0, 0], [1e4, 0, 0]], [np.eye(3)] * 2)
    apart = pv.GaussianMixture([1, 1], [[0, 0, 0], [1000, 0, 0]], [np.eye(3)] * 2)
    for target, points, truth in [(rare, [[0, 0, 0]], 2.596), (apart, apart.means, 1.596)]:
        estimate = pv.wasserstein1(target, points)
        assert estimate.lower <= truth <= estimate.upper
        assert estimate.value == pytest.approx(truth, rel=0.002)


@pytest.mark.slow
@pytest.mark.parametrize("n", [1, 16, 200, 1000])
@pytest.mark.parametrize("method", ["iid", "lloyd"])
def test_w1_for_a_thin_gaussian_is_that_of_its_line(n, method):
    line, direction = pv.GaussianMixture([1], [[0]], [[[1]]]), np.array([0.6, 0.8])
    thin = pv.GaussianMixture([1], [[0, 0]], [np.outer(direction, direction) + 1e-12 * np.eye(2)])
    points, masses = pv.place_atoms(line, n, method)
    estimate, truth = pv.wasserstein1(thin, points * direction, masses), pv.wasserstein1(line, points, masses).value
    assert estimate.value == pytest.approx(truth, rel=0.01)
    assert estimate.lower <= truth <= estimate.upper


@pytest.mark.parametrize("name", KERNELS)
def test_an_mmd_just_above_the_floor_is_right(name):
    normal, kernel = pv.GaussianMixture([1], [[0]], [[[1]]]), pv.Kernel(name, 1e3)
    deficit = {
        "gaussian": lambda r: -np.expm1(-r * r / 2),
        "imq": lambda r: -np.expm1(-np.log1p(r * r) / 2),
        "matern32": lambda r: special.gammainc(2, 3**0.5 * r),
        "laplace": lambda r: -np.expm1(-r),
    }[name]

    def integrand(z):
        return 2 * stats.norm.pdf(z) * (2 * deficit(z / 1e3) - deficit(2**0.5 * z / 1e3))

    truth = integrate.quad(integrand, 0, 12, epsabs=1e-20)[0] ** 0.5
    assert pv.mmd(normal, [[0]], kernel) == pytest.approx(truth, rel=0.01)


def test_an_mmd_below_the_floor_says_so_and_gives_no_slope():
    kernel = pv.Kernel("gaussian", 1e8)
    with pytest.warns(UserWarning, match="below 1e-07"):
        assert pv.mmd(THREE, THREE.sample(64), kernel) == pytest.approx(1e-7)
    with pytest.warns(UserWarning, match="least that can be resolved"):
        rate = pv.measure_rate(THREE, "mmd", n=[8, 64], seeds=2, kernel=kernel)
    assert np.isnan(rate.slope)
    assert rate.size_for(1e-9) is None


@pytest.mark.slow
def test_a_sampler_resolves_the_small_mmd_of_well_placed_atoms():
    points, masses = pv.place_atoms(THREE, 32, "lloyd")
    exact = pv.mmd(THREE, points, pv.Kernel(), masses)
    assert pv.mmd(Disguised(THREE), points, pv.Kernel(), masses) == pytest.approx(exact, rel=0.05)
