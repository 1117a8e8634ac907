import numpy as np
import pytest
from scipy import stats

import pushviz as pv
from pushviz.measures.foreign import as_distribution

NORMAL = pv.GaussianMixture([1], [[0, 0]], [np.eye(2)])
COVARIANCE = [[2, 0.5], [0.5, 1]]


class OnlyAScore:
    dim = 2

    def score(self, x):
        return -x


def test_ksd_needs_only_a_score():
    points = NORMAL.sample(50)
    assert pv.ksd(OnlyAScore(), points, pv.Kernel()) == pytest.approx(pv.ksd(NORMAL, points, pv.Kernel()))
    median = pv.Kernel("gaussian", pv.median_bandwidth(points))
    assert pv.ksd(OnlyAScore(), points) == pytest.approx(pv.ksd(NORMAL, points, median))
    for measure in (pv.mmd, pv.wasserstein1):
        with pytest.raises(pv.InputError, match="cannot be sampled"):
            measure(OnlyAScore(), points)


@pytest.mark.parametrize(
    ("law", "score"),
    [
        (stats.norm(1e6, 0.01), lambda x: (1e6 - x) / 1e-4),
        (stats.Normal(mu=1, sigma=2), lambda x: (1 - x) / 4),
        (stats.cauchy(), lambda x: -2 * x / (1 + x * x)),
        (stats.laplace(), lambda x: -np.sign(x)),
        (stats.gamma(1.5), lambda x: 0.5 / x - 1),
        (stats.beta(2, 3), lambda x: 1 / x - 2 / (1 - x)),
        (stats.lognorm(2), lambda x: -(1 + np.log(x) / 4) / x),
    ],
)
def test_scipy_densities_on_the_line_have_their_scores(law, score):
    target = as_distribution(law)
    x = target.sample(200)
    assert target.score(x) == pytest.approx(score(x), rel=1e-5, abs=1e-6)


@pytest.mark.parametrize(
    "law", [stats.multivariate_normal([1, 2], COVARIANCE), stats.multivariate_t([1, 2], COVARIANCE, 3)]
)
def test_multivariate_scores_are_the_gradients_of_the_log_densities(law):
    x = NORMAL.sample(20)
    slopes = [(law.logpdf(x + step) - law.logpdf(x - step)) / 2e-6 for step in 1e-6 * np.eye(2)]
    assert as_distribution(law).score(x) == pytest.approx(np.transpose(slopes), abs=1e-6)


@pytest.mark.parametrize(
    ("law", "reason"),
    [
        (stats.expon(), "does not fall to zero"),
        (stats.uniform(), "does not fall to zero"),
        (stats.beta(2, 0.5), "does not fall to zero"),
        (stats.truncnorm(-3, 3), "does not fall to zero"),
        (stats.vonmises(1), "does not fall to zero"),
        (stats.Mixture([stats.Normal(), stats.Uniform(a=0, b=1)], weights=[0.9, 0.1]), "not continuous"),
        (stats.dgamma(0.5), "not continuous"),
        (stats.pearson3(-2), "not continuous"),
        (stats.poisson(3), "discrete"),
        (stats.dirichlet([2, 2, 2]), "only the normal"),
        (stats.multivariate_normal([0, 0], np.ones((2, 2)), allow_singular=True), "singular"),
    ],
)
def test_there_is_no_ksd_where_steins_identity_fails(law, reason):
    with pytest.raises(pv.InputError, match=reason):
        pv.ksd(law, as_distribution(law).sample(5))


def test_a_point_outside_the_support_is_named():
    with pytest.raises(pv.InputError, match="density is zero at -2"):
        pv.ksd(stats.gamma(3), [[1], [-2]])
