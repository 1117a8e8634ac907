import numpy as np
import pytest

from pushviz.measures.thinning import priority_sample, thinned


def weighted_cloud(seed, count):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(count, 2)) * [1e-3, 1e4]
    return points, [np.ones(count), np.where(points[:, 0] > 0, 9.0, 1), rng.pareto(0.8, count)][seed % 3]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_thinning_keeps_the_mass_of_every_quadrant_better_than_chance(seed):
    points, masses = weighted_cloud(seed, 20_000)
    kept, shares = thinned(points, masses, 1000)
    assert len(kept) == 1000
    assert set(map(tuple, kept)) <= set(map(tuple, points))
    for corner in points[:30]:
        exact = masses[(points < corner).all(axis=1)].sum() / masses.sum()
        assert shares[(kept < corner).all(axis=1)].sum() == pytest.approx(exact, abs=0.012)


@pytest.mark.parametrize("place", [0, 1000, 3999])
@pytest.mark.parametrize("n", [16, 128, 4000])
def test_a_heavy_row_keeps_its_share_among_any_number_of_rows(place, n):
    masses = np.ones(4000)
    masses[place] = 3999
    rows, shares = priority_sample(masses, n)
    assert shares[rows == place] == pytest.approx([0.5], abs=1 / n)


def test_more_rows_keep_the_earlier_ones_and_all_have_their_own_masses():
    masses = weighted_cloud(2, 300)[1]
    rows, shares = priority_sample(masses, 300)
    assert shares == pytest.approx(masses[rows] / masses.sum())
    assert priority_sample(masses, 40)[0].tolist() == rows[:40].tolist()
