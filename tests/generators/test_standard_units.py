"""Training on columns of very different scales."""

import numpy as np
import pytest
from scipy import stats

import pushviz as pv
from pushviz.generators.standard_units import standard_units
from pushviz.generators.training import next_snapshot, start_training

RNG = np.random.default_rng(0)
PEOPLE = RNG.normal([50_000, 40], [20_000, 10], (300, 2))  # income and age
NOISE = RNG.standard_normal((2000, 2))


def trained(points, method):
    training = start_training(pv.solve(points), method, batches=500)
    while not training.is_done:
        training = next_snapshot(training)
    return training.generator


@pytest.mark.slow
@pytest.mark.parametrize(("method", "steps"), [("paired", 1), ("independent", 32)])
def test_ages_beside_incomes_keep_their_distribution(method, steps):
    samples = trained(PEOPLE, method).push(NOISE, steps)
    for made, given in zip(samples.T, PEOPLE.T, strict=True):
        assert stats.wasserstein_distance(made, given) < 0.15 * given.std()


@pytest.mark.slow
def test_paths_run_from_the_noise_to_the_samples_and_are_straight_in_one_step():
    generator, times = trained(PEOPLE, "paired"), np.array([0, 1e-4, 0.3, 1])
    samples, t = generator.push(NOISE[:9], steps=1), times[:, None, None]
    assert generator.paths(NOISE[:9], times, steps=1) == pytest.approx((1 - t) * NOISE[:9] + t * samples)


def test_a_constant_column_stays_constant():
    points = np.column_stack([PEOPLE[:40], np.full(40, 0.1)])
    samples = next_snapshot(start_training(pv.solve(points))).generator.push(RNG.standard_normal((50, 3)))
    assert samples[:, 2] == pytest.approx(0.1, abs=1e-15)


def test_columns_of_like_scale_keep_the_transports_own_cells():
    transport = pv.solve(PEOPLE / [1000, 1])
    units = standard_units(transport)
    assert np.array_equal((NOISE @ units.atoms.T + units.offsets).argmax(axis=1), transport.assign(NOISE))
