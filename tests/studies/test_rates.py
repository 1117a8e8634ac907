import numpy as np
import pytest

import pushviz as pv
from pushviz.studies.rates import Rate

THREE = pv.preset("three")


@pytest.mark.parametrize("dim", [2, 32])
@pytest.mark.parametrize("discrepancy", ["mmd", "ksd"])
def test_kernel_slopes_are_a_half_in_any_dimension(discrepancy, dim):
    kernel = pv.Kernel("gaussian", 0.5 * np.sqrt(dim / 2))
    rate = pv.measure_rate(pv.in_dimension(THREE, dim), discrepancy, n=[8, 32, 128, 256], seeds=20, kernel=kernel)
    assert rate.slope == pytest.approx(-0.5, abs=0.05)
    assert 0 < rate.slope_error < 0.03


@pytest.mark.slow
def test_w1_is_much_flatter_in_eight_dimensions():
    assert -0.27 < pv.measure_rate(pv.in_dimension(THREE, 8), "w1", n=[16, 64, 256], seeds=3).slope < -0.1


@pytest.mark.parametrize("measure", [pv.mmd, pv.ksd])
def test_a_wrong_target_is_told_apart_in_32_dimensions(measure):
    target, wrong, kernel = pv.in_dimension(THREE, 32), pv.in_dimension(pv.preset("two"), 32), pv.Kernel("gaussian", 2)
    assert measure(target, wrong.sample(512), kernel) > 1.5 * measure(target, target.sample(512), kernel)


def test_sizes_are_read_off_a_known_curve():
    n = 2.0 ** np.arange(8)
    rate = Rate(n, np.array([0.9, 1.1])[:, None] / np.sqrt(n), 2)
    found = {error: rate.size_for(error) for error in (5, 0.1, 0.01001)}
    assert [(size.n, size.basis) for size in found.values()] == [
        (1, "measured"),
        (128, "measured"),
        (9981, "extrapolated"),
    ]
    assert (found[0.1].depth, found[0.1].widths[:2]) == (7, (256, 128))
    assert Rate(n, np.ones((2, 8)), 2).size_for(0.5) is None


@pytest.mark.parametrize("error", [0.5, 0.3, 0.2, 0.1])
@pytest.mark.slow
def test_a_measured_size_meets_the_error_where_the_curve_drops_in_a_step(error):
    ring = pv.preset("ring")
    size = pv.measure_rate(ring, "mmd", n=[2, 4, 8, 16], seeds=2, method="lloyd").size_for(error)
    placements = [pv.place_atoms(ring, size.n, "lloyd", seed=seed) for seed in range(2)]
    assert size.basis == "measured"
    assert np.mean([pv.mmd(ring, points, pv.Kernel(), masses) for points, masses in placements]) <= error


@pytest.mark.parametrize(
    ("method", "measure"),
    [
        ("lloyd", lambda *atoms: pv.wasserstein1(THREE, *atoms).value),
        ("herding", lambda points, masses: pv.mmd(THREE, points, pv.Kernel(), masses)),
        ("stein", lambda points, masses: pv.ksd(THREE, points, pv.Kernel(), masses)),
    ],
)
def test_each_placement_beats_sampling_at_its_own_game(method, measure):
    usual = np.mean([measure(*pv.place_atoms(THREE, 64, seed=seed)) for seed in range(5)])
    assert measure(*pv.place_atoms(THREE, 64, method)) < 0.5 * usual


@pytest.mark.parametrize(("method", "measure"), [("herding", pv.mmd), ("stein", pv.ksd)])
def test_a_greedy_atom_is_the_best_candidate(method, measure):
    points = pv.place_atoms(THREE, 4, method).points
    rivals = [measure(THREE, np.vstack([points[:3], rival]), pv.Kernel()) for rival in THREE.sample(200)]
    assert measure(THREE, points, pv.Kernel()) <= min(rivals) + 1e-12


def test_lloyd_masses_are_the_probabilities_of_voronoi_cells():
    points, masses = pv.place_atoms(THREE, 12, "lloyd")
    nearest = ((THREE.sample(100_000)[:, None] - points) ** 2).sum(axis=2).argmin(axis=1)
    assert masses == pytest.approx(np.bincount(nearest) / 100_000, abs=0.005)


def test_a_rate_as_a_table_and_in_words():
    rate = pv.Rate(np.array([16.0, 64.0]), np.array([[0.4, 0.2], [0.8, 0.4]]), dim=2)
    assert rate.to_frame().to_dict("list") == {"n": [16, 64] * 2, "seed": [0, 0, 1, 1], "value": [0.4, 0.2, 0.8, 0.4]}
    assert repr(rate) == "Rate(slope -0.50 ± 0.00, n from 16 to 64, 2 seeds)"
