import numpy as np
import pytest
from scipy.spatial.distance import cdist

import pushviz as pv
from pushviz.measures.fit import MAX_AUTOMATIC, fit_mixture
from pushviz.scenario.model import MAX_COMPONENTS


def spiral(t):
    return t[:, None] * np.column_stack([np.cos(6 * np.pi * t), np.sin(6 * np.pi * t)])


def along(corners, count):
    """Evenly spaced points on the path through the corners."""
    lengths = np.append(0, np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1)))
    return np.column_stack([np.interp(np.linspace(0, lengths[-1], count), lengths, side) for side in corners.T])


def test_one_component_has_the_weighted_mean_and_covariance():
    rng = np.random.default_rng(0)
    points, masses = rng.normal(size=(300, 2)) @ [[3, 100], [0, 200]] + [5e5, -7], rng.uniform(1, 9, 300)
    fit = fit_mixture(points, masses, components=1)
    assert fit.means[0] == pytest.approx(np.average(points, axis=0, weights=masses))
    assert fit.covariances[0] == pytest.approx(np.cov(points.T, aweights=masses, bias=True), rel=1e-3)


@pytest.mark.slow
def test_a_mixture_is_recovered():
    target = pv.preset("three")
    fit = fit_mixture(target.sample(2000))
    assert fit.weights == pytest.approx(target.weights, abs=0.03)
    assert fit.means == pytest.approx(target.means, abs=0.07)
    assert fit.covariances == pytest.approx(target.covariances, abs=0.07)


@pytest.mark.slow
@pytest.mark.parametrize(("count", "seed"), [(2, 0), (15, 1), (15, 2), (31, 3), (31, 4)])
def test_clear_clusters_are_counted(count, seed):
    rng = np.random.default_rng(seed)
    centres = 8.0 * np.column_stack(np.divmod(rng.choice(49, count, replace=False), 7)) + rng.uniform(-1, 1, (count, 2))
    fit = fit_mixture(np.repeat(centres, 50, axis=0) + rng.normal(size=(50 * count, 2)))
    assert len(fit.weights) == count
    assert cdist(centres, fit.means).min(axis=1).max() < 0.6


@pytest.mark.slow
@pytest.mark.parametrize("components", [None, 4])
def test_small_clusters_are_kept_beside_a_large_one(components):
    centres = np.array([[0, 0], [12, 0], [12, 7], [12, -7]])
    points = np.repeat(centres, [2000, 60, 60, 60], axis=0) + np.random.default_rng(0).normal(size=(2180, 2))
    fit = fit_mixture(points, components=components)
    assert len(fit.weights) == 4
    assert cdist(centres, fit.means).min(axis=1).max() < 0.5


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_a_cloud_keeps_one_component(seed):
    assert len(fit_mixture(np.random.default_rng(seed).normal(size=(142, 2))).weights) == 1


def test_the_fit_follows_a_spiral():
    points = spiral(np.sqrt(np.linspace(0.03, 1, 200))) + np.random.default_rng(0).normal(0, 0.015, (200, 2))
    distances = cdist(fit_mixture(points).sample(1000), spiral(np.linspace(0, 1, 2000))).min(axis=1)
    assert np.quantile(distances, 0.9) < 0.06  # the turns are 0.33 apart


def test_the_fit_follows_a_drawing_of_few_points():
    angles = np.linspace(0, 2 * np.pi, 15)
    star = np.where(np.arange(15) % 2, 0.45, 1)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    points = along(star, 142) + np.random.default_rng(0).normal(0, 0.02, (142, 2))
    distances = cdist(fit_mixture(points).sample(1000), along(star, 2000)).min(axis=1)
    assert np.quantile(distances, 0.9) < 0.07


@pytest.mark.slow
def test_a_histogram_is_fitted_by_its_masses():
    target = pv.preset("three")
    grid = np.mgrid[-4:4:50j, -4:4:50j].reshape(2, -1).T
    fit = fit_mixture(grid, np.exp(target.log_density(grid)))
    assert fit.means == pytest.approx(target.means, abs=0.01)


def test_repeating_the_rows_changes_nothing():
    points = pv.preset("two").sample(100)
    assert fit_mixture(np.tile(points, (7, 1))).means == pytest.approx(fit_mixture(points).means)


@pytest.mark.slow
def test_the_fit_of_many_points_keeps_a_heavy_one():
    points = np.vstack([np.zeros((20_000, 2)), np.random.default_rng(0).normal(5, size=(20_000, 2))])
    fit = fit_mixture(points, components=2)
    assert fit.weights == pytest.approx([0.5, 0.5], abs=1e-3)
    assert np.sort(fit.means[:, 0]) == pytest.approx([0, 5], abs=0.02)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_awkward_points_give_a_mixture_with_their_mean(seed):
    rng = np.random.default_rng(seed)
    count = rng.choice([1, 2, 3, 7, 60])
    points = rng.standard_cauchy((count, 2))
    points = [points, points.round(), points[:, [0, 0]], points * [1, 0], points**5][seed % 5] * [1e-6, 1e6]
    masses, components = np.exp(rng.uniform(-30 * (seed % 2), 0, count)), rng.choice([None, 1, 5, 32])
    fit = fit_mixture(points, masses, components)
    assert len(fit.weights) <= min(count, components or count)
    error = np.abs(fit.centre - np.average(points, axis=0, weights=masses))
    assert (error <= 1e-6 * np.abs(points).max(axis=0)).all()


def test_a_scenario_holds_any_automatic_fit():
    assert MAX_AUTOMATIC <= MAX_COMPONENTS
