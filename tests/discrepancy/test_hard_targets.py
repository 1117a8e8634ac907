"""Heavy tails, SciPy's distributions, sparse pictures and small MMDs: right, in a range that holds, or refused."""

import re

import numpy as np
import pytest
from scipy import integrate, special, stats

import pushviz as pv
from pushviz.measures.pixels import Pixels

pytestmark = pytest.mark.slow

NORMAL = pv.GaussianMixture([1], [[0]], [[[1]]])


class Drawn:
    def __init__(self, dim, draw, stream=0):
        self.dim, self.sample = dim, lambda n, seed=0: draw(np.random.default_rng([seed, stream]), n)


def student(dof, dim, stream=0):
    return Drawn(dim, lambda rng, n: rng.normal(size=(n, dim)) / np.sqrt(rng.chisquare(dof, (n, 1)) / dof), stream)


def mean_radius(dof, dim):
    return stats.chi.mean(dim) * np.sqrt(dof / 2) * special.gamma((dof - 1) / 2) / special.gamma(dof / 2)


def check(estimate, truth, rel):
    assert estimate.lower <= truth <= estimate.upper
    assert estimate.value == pytest.approx(truth, rel=rel)


@pytest.mark.parametrize(
    ("target", "truth"),
    [
        (stats.t(1.1), mean_radius(1.1, 1)),
        (stats.t(1.01), mean_radius(1.01, 1)),
        (pv.in_dimension(pv.preset("student", dof=1.1), 1), mean_radius(1.1, 1)),
        (stats.pareto(1.1), 11),
        (stats.lognorm(4), np.exp(8)),
        (stats.zipf(2.5), special.zeta(1.5) / special.zeta(2.5)),
        (stats.logser(0.6), -1.5 / np.log(0.4)),
        (stats.rv_discrete(values=([-0.5, 2.25], [0.2, 0.8])), 1.9),
        (stats.rv_histogram(([1, 0, 2], [0.0, 1, 2, 3])), 11 / 6),
        (stats.Normal(), np.sqrt(2 / np.pi)),
        (stats.exp(stats.Normal()), np.exp(0.5)),
        (stats.Mixture([stats.Normal(), stats.Uniform(a=9e3, b=11e3)], weights=[0.999, 0.001]), 10.7970867),
    ],
)
def test_w1_to_one_atom_is_the_mean_distance(target, truth):
    check(pv.wasserstein1(target, [[0]]), truth, rel=1e-4)


@pytest.mark.parametrize(("n", "method"), [(3, "iid"), (500, "iid"), (300, "lloyd")])
def test_a_table_of_the_distribution_function_agrees_with_the_closed_form(n, method):
    target = stats.Mixture([stats.Normal(mu=-2.0, sigma=0.01), stats.Normal(mu=30.0, sigma=2.0)], weights=[0.3, 0.7])
    mixture = pv.GaussianMixture([3, 7], [[-2], [30]], [[[1e-4]], [[4]]])
    points, masses = pv.place_atoms(mixture, n, method)
    check(pv.wasserstein1(target, points, masses), pv.wasserstein1(mixture, points, masses).value, rel=1e-3)
    exact = pv.mmd(mixture, points, pv.Kernel(), masses)
    assert pv.mmd(target, points, pv.Kernel(), masses) == pytest.approx(exact, rel=0.03)


def test_counts_against_atoms_on_and_between_them():
    atoms, masses, k = [-1, 2, 2.5, 3, 90], [1, 20, 30, 40, 0.1], np.arange(60)
    truth = stats.wasserstein_distance(k, atoms, stats.poisson.pmf(k, 3), masses)
    check(pv.wasserstein1(stats.poisson(3), np.c_[atoms], masses), truth, rel=1e-9)


def test_a_distribution_function_that_fails_in_the_tail_is_not_trusted():
    class Cut(type(stats.t)):
        def _sf(self, x, df):
            return np.where(x < 30, super()._sf(x, df), 0)

    check(pv.wasserstein1(Cut()(1.5), [[0]]), mean_radius(1.5, 1), rel=0.1)


@pytest.mark.parametrize(("dim", "count"), [(1, 40), (1, 600), (2, 40), (2, 600)])
def test_a_kernel_density_estimate_is_its_mixture(dim, count):
    rng = np.random.default_rng(0)
    kde = stats.gaussian_kde(rng.normal(size=(dim, count)), weights=rng.random(count))
    mixture, points = pv.GaussianMixture(kde.weights, kde.dataset.T, [kde.covariance] * count), rng.random((5, dim))
    assert np.exp(pv.in_dimension(kde, dim).log_density(points)) == pytest.approx(kde(points.T))
    check(pv.wasserstein1(kde, points), pv.wasserstein1(mixture, points).value, rel=0.03)
    assert pv.ksd(kde, points, pv.Kernel()) == pytest.approx(pv.ksd(mixture, points, pv.Kernel()))


@pytest.mark.parametrize(("dof", "dim"), [(1.3, 1), (1.5, 3), (2, 2), (3, 2)])
def test_a_heavy_tailed_samplers_range_holds(dof, dim):
    for stream in range(3):
        estimate = pv.wasserstein1(student(dof, dim, stream), np.zeros((1, dim)))
        check(estimate, mean_radius(dof, dim), rel=0.15 / (dof - 0.5))
        assert dof < 3 or estimate.upper < 1.1 * estimate.value


def test_a_heavy_tailed_sampler_against_many_atoms():
    target = pv.preset("student", dof=1.5)
    points = target.sample(64)
    check(
        pv.wasserstein1(stats.multivariate_t([0, 0], df=1.5), points), pv.wasserstein1(target, points).value, rel=0.25
    )


@pytest.mark.parametrize("share", [2e-3, 1e-4])
def test_a_rare_far_mode_is_no_heavy_tail(share):
    target = Drawn(3, lambda rng, n: rng.normal(size=(n, 3)) + (rng.random((n, 1)) < share) * [1e3, 0, 0])
    estimate = pv.wasserstein1(target, [[0, 0, 0]])
    assert estimate.lower <= 1.596 + 1e3 * share <= estimate.upper < np.inf


@pytest.mark.parametrize("target", [student(1, 1), student(0.5, 2), pv.in_dimension(student(1, 1), 3)])
def test_a_sampler_that_may_have_no_mean_is_refused(target):
    origin = np.zeros((1, target.dim))
    with pytest.raises(pv.InputError, match="W1 may be infinite"):
        pv.wasserstein1(target, origin)
    with pytest.raises(pv.InputError, match="and inf"):
        pv.mmd(target, origin, pv.Kernel("linear"))


@pytest.mark.parametrize(("count", "side"), [(3, 1), (100, 1), (500, 1), (150, 3), (100, 7)])
def test_a_picture_of_spots_with_an_atom_on_each(count, side):
    rng, darkness = np.random.default_rng(count), np.zeros((128, 128))
    across = 128 // (side + 1)
    corners = (side + 1) * np.column_stack(np.divmod(rng.choice(across**2, count, replace=False), across))
    levels = rng.integers(30, 256, count)
    for (row, column), level in zip(corners, levels, strict=True):
        darkness[row : row + side, column : column + side] = level
    atoms = ((corners[:, ::-1] + side / 2) * 6 / 128 - 3) * [1, -1]
    from_a_squares_centre = (np.sqrt(2) + np.arcsinh(1)) / 6
    check(pv.wasserstein1(Pixels(darkness), atoms, levels), side * 6 / 128 * from_a_squares_centre, rel=0.01)


@pytest.mark.parametrize("atom", [(0, 0), (3, 1)])
def test_w1_reaches_into_the_funnels_mouth(atom):
    z = np.linspace(-9, 9, 1201)
    distances = np.hypot(1.5 * z[:, None] - atom[0], z * np.exp(0.75 * z[:, None]) - atom[1])
    truth = integrate.trapezoid(stats.norm.pdf(z) * integrate.trapezoid(stats.norm.pdf(z) * distances, z), z)
    check(pv.wasserstein1(pv.preset("funnel"), [atom]), truth, rel=3e-4)


@pytest.mark.parametrize("stream", range(3))
def test_an_mmd_that_samples_cannot_resolve_is_refused_with_a_range_that_holds(stream):
    points, masses = pv.place_atoms(NORMAL, 32, "lloyd")
    with pytest.raises(pv.InputError, match="cannot resolve") as refusal:
        pv.mmd(Drawn(1, lambda rng, n: rng.normal(size=(n, 1)), stream), points, pv.Kernel(), masses)
    lower, upper = map(float, re.search(r"between (\S+) and (\S+)\. ", str(refusal.value)).groups())
    assert lower < pv.mmd(NORMAL, points, pv.Kernel(), masses) < upper


def test_a_small_mmd_takes_more_samples():
    points, masses = pv.place_atoms(NORMAL, 8, "lloyd")
    estimate = pv.mmd(Drawn(1, lambda rng, n: rng.normal(size=(n, 1))), points, pv.Kernel(), masses)
    assert estimate == pytest.approx(pv.mmd(NORMAL, points, pv.Kernel(), masses), rel=0.06)


def test_the_linear_mmd_of_scipys_distribution_uses_its_mean():
    assert pv.mmd(stats.pareto(1.1), [[1]], pv.Kernel("linear")) == pytest.approx(10, rel=1e-4)
    assert pv.mmd(stats.Normal(), [[-1], [1]], pv.Kernel("linear")) == pytest.approx(0, abs=1e-6)
