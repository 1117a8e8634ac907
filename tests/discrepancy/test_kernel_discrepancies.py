import json
from pathlib import Path

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import chi, norm

import pushviz as pv
from pushviz.discrepancy.distances import KSD, MMD
from pushviz.discrepancy.embedding import kernel_mean
from pushviz.discrepancy.kernels import KERNELS
from pushviz.discrepancy.ksd import mean_square_score

REFERENCE = json.loads((Path(__file__).parent / "cases.json").read_text())
TARGET = pv.GaussianMixture(**REFERENCE["mixture"])
POINTS, MASSES = TARGET.sample(300, seed=2), np.random.default_rng(0).uniform(0.1, 1, 300)


@pytest.mark.parametrize("case", REFERENCE["cases"], ids=lambda case: f"{len(case['points'])} atoms")
def test_independent_values(case):
    estimate = pv.wasserstein1(TARGET, case["points"])
    assert estimate.value == pytest.approx(case["w1"], rel=0.005)
    assert estimate.lower <= case["w1"] <= estimate.upper
    for row in case["kernels"]:
        kernel = pv.Kernel(row["kernel"], row["bandwidth"])
        assert pv.mmd(TARGET, case["points"], kernel) == pytest.approx(row["mmd"], rel=1e-6)
        if row["ksd"] is None:
            with pytest.raises(pv.InputError, match="corner at zero"):
                pv.ksd(TARGET, case["points"], kernel)
        else:
            assert pv.ksd(TARGET, case["points"], kernel) == pytest.approx(row["ksd"], rel=1e-8)


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize(("dim", "bandwidth"), [(1, 0.01), (2, 1), (3, 100), (32, 3)])
@pytest.mark.slow
def test_kernel_mean_matches_a_radial_integral(name, dim, bandwidth):
    kernel, normal = pv.Kernel(name, bandwidth), pv.GaussianMixture([1], [np.zeros(dim)], [np.eye(dim)])
    expected = quad(
        lambda r: kernel([[r]], [[0]]).item() * chi.pdf(r, dim), 0, 15, points=[0.01, 0.1, 5], epsabs=1e-12, limit=200
    )[0]
    assert kernel_mean(normal, np.zeros((1, dim)), kernel).item() == pytest.approx(expected, abs=2e-8)


@pytest.mark.parametrize(("measure", "curve"), [(pv.mmd, MMD.curve), (pv.ksd, KSD.curve)])
def test_masses_act_as_repeats_and_curves_as_prefixes(measure, curve):
    kernel = pv.Kernel("imq")
    assert measure(TARGET, POINTS[:3], kernel, [0, 2, 1]) == pytest.approx(measure(TARGET, POINTS[[1, 1, 2]], kernel))
    values = curve(TARGET, POINTS, kernel, MASSES)
    for n in (1, 7, 110, 300):
        assert values[n - 1] == pytest.approx(measure(TARGET, POINTS[:n][::-1], kernel, MASSES[:n][::-1]))


def test_nothing_changes_far_from_the_origin():
    shift, kernel = np.array([5e5, 5e6]), pv.Kernel("matern32")
    far = pv.GaussianMixture(TARGET.weights, TARGET.means + shift, TARGET.covariances)
    for measure in (pv.mmd, pv.ksd):
        assert measure(far, POINTS + shift, kernel) == pytest.approx(measure(TARGET, POINTS, kernel), rel=1e-7)


def test_witnesses_score_their_discrepancies():
    kernel, points, masses = pv.Kernel("gaussian", 0.7), POINTS[:20], np.full(20, 0.05)
    nodes, weights, _ = TARGET.nodes(40_000, stretch=2)
    gap = (
        weights @ MMD.witness(TARGET, points, kernel, masses, nodes)
        - MMD.witness(TARGET, points, kernel, masses, points).mean()
    )
    assert gap == pytest.approx(pv.mmd(TARGET, points, kernel), rel=1e-3)

    def field(x):
        return KSD.witness(TARGET, points, kernel, masses, x)

    divergence = sum((field(points + step) - field(points - step)) @ step for step in 1e-5 * np.eye(2)) / 2e-10
    assert ((TARGET.score(points) * field(points)).sum(axis=1) + divergence).mean() == pytest.approx(
        pv.ksd(TARGET, points, kernel)
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", KERNELS[:3])
@pytest.mark.parametrize("preset", ["three", "penguins"])
def test_means_and_bounds_hold_over_seeds(name, preset):
    target, kernel, n = pv.preset(preset), pv.Kernel(name), 24
    checks = (
        (pv.mmd, MMD.rms(target, kernel), MMD.bound(target, kernel, 0.8)),
        (pv.ksd, KSD.rms(target, kernel), KSD.bound(target, kernel, 0.8)),
    )
    for measure, rms, bound in checks:
        squares = n * np.array([measure(target, target.sample(n, seed), kernel) for seed in range(300)]) ** 2
        assert abs(squares.mean() - rms**2) < 4 * squares.std() / np.sqrt(300)
        assert (squares <= bound**2).mean() >= 0.8


@pytest.mark.parametrize("gap", [0, 1, 3, 20])
def test_mean_square_score_of_overlapping_components(gap):
    target = pv.GaussianMixture([1, 1], [[0, 0], [gap, 0]], [np.eye(2)] * 2)
    x = np.linspace(-9, gap + 9, 20_001)
    density = (norm.pdf(x) + norm.pdf(x - gap)) / 2
    expected = 1 + np.trapezoid(np.gradient(density, x) ** 2 / density, x)
    assert mean_square_score(target) == pytest.approx(expected, rel=3e-3)


def test_median_heuristic_ignores_zero_distances():
    assert pv.median_bandwidth([[0.0], [0], [0], [0], [2]]) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pv.Kernel("rbf"), "must be one of"),
        (lambda: pv.Kernel("imq", 0), "bandwidth"),
        (lambda: pv.Kernel("imq", np.nan), "bandwidth"),
        (lambda: pv.mmd(TARGET, [[0, 0, 0]], pv.Kernel()), "shape"),
        (lambda: pv.ksd(TARGET, POINTS, "imq"), "must be a Kernel"),
        (lambda: pv.mmd("three", POINTS, pv.Kernel()), "GaussianMixture"),
        (lambda: pv.wasserstein1(TARGET, TARGET.sample(8193)), "limit"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pv.InputError, match=cause):
        call()
