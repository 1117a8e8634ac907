import numpy as np
import pytest
from scipy.stats import kstest, multivariate_normal

import pushviz as pv
from pushviz.measures.presets import covariance, ellipse, preset_target
from pushviz.measures.sources import SOURCES, quantiles, sample_source
from tests.oracles import source_samples
from tests.scenarios import MIXTURES


def random_mixture(seed, dim):
    rng = np.random.default_rng(seed)
    factors = rng.normal(size=(3, dim, dim))
    return pv.GaussianMixture(rng.uniform(1, 3, 3), rng.normal(size=(3, dim)), factors @ factors.mT + 0.2 * np.eye(dim))


@pytest.mark.parametrize("dim", [1, 2, 5])
def test_density_and_score_match_scipy_and_finite_differences(dim):
    target = random_mixture(dim, dim)
    x = target.sample(20, seed=1)
    parts = zip(target.weights, target.means, target.covariances, strict=True)
    assert target.log_density(x) == pytest.approx(
        np.log(sum(w * multivariate_normal(m, c).pdf(x) for w, m, c in parts))
    )
    slopes = [(target.log_density(x + step) - target.log_density(x - step)) / 2e-6 for step in 1e-6 * np.eye(dim)]
    assert target.score(x) == pytest.approx(np.transpose(slopes), abs=1e-6)


def test_far_from_every_mode_the_score_is_the_nearest_ones():
    target = pv.GaussianMixture([1, 1, 0], [[0], [10], [99]], [[[1]]] * 3)
    assert target.score([[1e4]]).item() == pytest.approx(10 - 1e4)


def test_samples_have_the_mixtures_moments():
    target = random_mixture(0, 3)
    x = target.sample(200_000)
    second = np.einsum(
        "k,kij->ij", target.weights, target.covariances + target.means[:, :, None] * target.means[:, None]
    )
    assert x.mean(axis=0) == pytest.approx(target.weights @ target.means, abs=0.02)
    assert x.T @ x / len(x) == pytest.approx(second, abs=0.08)


def test_more_atoms_keep_the_old_ones_and_a_moved_component_carries_its_own():
    target = pv.preset("three")
    points, components = target.draw(500, seed=4)
    assert np.array_equal(target.sample(50, seed=4), points[:50])
    moved = pv.GaussianMixture(target.weights, target.means + np.array([[1, 0], [0, 0], [0, 0]]), target.covariances)
    assert (moved.sample(500, seed=4) - points)[:, 0] == pytest.approx(1.0 * (components == 0))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1], [[0, 0]], [[[1, 2], [2, 1]]]), "positive definite"),
        (([1], [[0, 0]], [[[1, 0.5], [0, 1]]]), "symmetric"),
        (([1], [[0, 0]], np.eye(2)), "covariances must have shape"),
        (([1, 1], [[0, 0]], [np.eye(2)]), "weights must have shape"),
        (([-1], [[0, 0]], [np.eye(2)]), "negative"),
        (([0], [[0, 0]], [np.eye(2)]), "all zero"),
        (([1], [[np.nan, 0]], [np.eye(2)]), "means contains NaN"),
        (([], [], []), "empty"),
    ],
)
def test_bad_mixtures_are_refused(arguments, cause):
    with pytest.raises(pv.InputError, match=cause):
        pv.GaussianMixture(*arguments)


@pytest.mark.parametrize("arguments", [(-1, 0), (2.5, 0), (3, -1), (3, None)])
def test_bad_sample_arguments_are_refused(arguments):
    with pytest.raises(pv.InputError, match="whole number"):
        pv.preset("one").sample(*arguments)


@pytest.mark.parametrize("name", MIXTURES)
def test_quadrature_has_the_presets_mean_and_spread(name):
    target = pv.preset(name)
    nodes, weights, _ = target.nodes(4096, stretch=1.5)
    assert weights.sum() == pytest.approx(1)
    assert weights @ nodes == pytest.approx(target.centre, abs=5e-3)
    assert weights @ ((nodes - target.centre) ** 2).sum(axis=1) == pytest.approx(target.spread**2, rel=5e-3)


def test_penguins_are_the_real_birds():
    penguins = preset_target("penguins")
    assert penguins.mixture.weights * 342 == pytest.approx([151, 68, 123])
    flipper = penguins.axes[1]
    assert flipper.centre + flipper.scale * penguins.mixture.means[2, 1] == pytest.approx(217.19, abs=0.01)


def test_ellipse_inverts_covariance():
    assert ellipse(covariance(2, 0.5, 130)) == pytest.approx((2, 0.5, 130))


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("direction", [(1, 0), (0.6, -0.8)])
def test_sources_and_their_quantiles_match_plain_samples(source, direction):
    direction, levels = np.array(direction, float), np.array([0.02, 0.3, 0.5, 0.9])
    plain = source_samples(source, 200_000) @ direction
    assert quantiles(source, levels, direction) == pytest.approx(np.quantile(plain, levels), abs=0.02)
    assert kstest(sample_source(source, 5000) @ direction, plain).pvalue > 0.001
