import numpy as np
import pytest
from scipy import stats

import pushviz as pv

THREE = pv.preset("three")
NORMAL = pv.GaussianMixture([1], [[0, 0]], [np.eye(2)])


def two_modes(weights, distance=1.0):
    return pv.GaussianMixture(weights, [[-distance / 2, 0], [distance / 2, 0]], [0.16 * np.eye(2)] * 2)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["iid", "lloyd", "herding"])
@pytest.mark.parametrize("discrepancy", ["mmd", "ksd"])
def test_a_sweep_is_the_loop_that_it_saves(discrepancy, method):
    wrong, kernel = pv.preset("two"), pv.Kernel("imq", 0.7)
    found = pv.sweep(
        THREE, discrepancy, over="n", values=[9, 4], seeds=2, kernel=kernel, atoms_from=wrong, method=method
    )
    measure = getattr(pv, discrepancy)
    placed = [[pv.place_atoms(wrong, n, method, kernel=kernel, seed=seed) for n in (9, 4)] for seed in range(2)]
    expected = [[measure(THREE, points, kernel, masses) for points, masses in row] for row in placed]
    assert found.measured == pytest.approx(np.array(expected))
    floor = [np.mean([measure(THREE, THREE.sample(n, seed), kernel) for seed in range(20)]) for n in (9, 4)]
    assert found.floor == pytest.approx(floor)


def test_a_tiny_mmd_of_chosen_atoms_keeps_its_digits():
    found = pv.sweep(THREE, "mmd", over="bandwidth", values=[1, 5, 10, 20], n=32, seeds=2, method="lloyd")
    points, masses = pv.place_atoms(THREE, 32, "lloyd")
    assert found.measured[0, -1] == pytest.approx(pv.mmd(THREE, points, pv.Kernel("gaussian", 20), masses))


def test_w1_and_the_linear_kernel_ignore_the_bandwidth():
    found = pv.sweep(THREE, "w1", over="bandwidth", values=[1, 2, 3, 4], n=8, seeds=2)
    assert found.measured[1].tolist() == [pv.wasserstein1(THREE, THREE.sample(8, 1)).value] * 4
    found = pv.sweep(THREE, "mmd", over="bandwidth", values=[1, 2, 3, 4], n=8, seeds=2, kernel=pv.Kernel("linear"))
    assert found.measured[1] == pytest.approx([np.linalg.norm(THREE.sample(8, 1).mean(axis=0) - THREE.mean)] * 4)


@pytest.mark.slow
def test_the_floor_has_the_root_mean_square_of_theory():
    """For a standard normal in the plane, E k(X, X′) = σ²/(σ² + 2) and E|s|² = 2."""
    sigma = np.array([0.1, 0.3, 1, 3])
    squares = {"mmd": 2 / (sigma**2 + 2), "ksd": 2 + 2 / sigma**2}
    for discrepancy, expected in squares.items():
        found = pv.sweep(NORMAL, discrepancy, over="bandwidth", values=sigma, n=16, seeds=400).true_samples ** 2
        assert (np.abs(found.mean(axis=0) - expected / 16) < 3.5 * found.std(axis=0) / 20).all()


@pytest.mark.slow
@pytest.mark.parametrize("discrepancy", ["mmd", "ksd"])
def test_the_power_is_five_percent_when_nothing_is_wrong(discrepancy):
    assert pv.sweep(THREE, discrepancy, over="n", values=[8, 32], seeds=40).power.tolist() == [0.05, 0.05]
    same = stats.multivariate_normal([0, 0])  # it shares no random numbers with the floor
    power = pv.sweep(NORMAL, discrepancy, over="n", values=[16], seeds=600, atoms_from=same).power
    assert power == pytest.approx([0.05], abs=0.03)


@pytest.mark.slow
def test_ksd_goes_blind_as_the_modes_part_and_mmd_does_not():
    options = {"over": "separation", "values": [0.5, 1, 1.5, 2, 4], "atoms_from": two_modes([9, 1])}
    ksd, mmd = (pv.sweep(two_modes([1, 1]), name, **options) for name in ("ksd", "mmd"))
    assert ksd.mean / ksd.floor == pytest.approx([2.2, 2.2, 1.25, 1, 1], rel=0.15)
    assert mmd.mean / mmd.floor == pytest.approx([3.0, 5.0, 6.1, 6.5, 6.6], rel=0.2)
    assert (mmd.power == 1).all() and ksd.power[0] == 1 and ksd.power[-1] <= 0.15
    by_hand = pv.sweep(
        lambda gap: two_modes([1, 1], gap),
        "ksd",
        **options | {"over": "gap", "atoms_from": pv.WrongModel("share", 0.9)},
    )
    assert by_hand.measured == pytest.approx(ksd.measured)


def test_one_gaussian_hides_in_many_dimensions():
    named = pv.sweep(THREE, "mmd", over="dim", values=[2, 64], seeds=5, atoms_from=pv.WrongModel("gaussian"))
    assert named.mean == pytest.approx([0.304, 0.063], rel=0.05)
    assert named.floor == pytest.approx([0.061, 0.059], rel=0.08)
    fixed = pv.sweep(THREE, "mmd", over="dim", values=[2, 64], seeds=5, atoms_from=pv.WrongModel("gaussian")(THREE))
    assert fixed.measured == pytest.approx(named.measured)


@pytest.mark.parametrize(
    "target", [THREE, pv.preset("banana"), pv.in_dimension(pv.preset("checkerboard"), 3)], ids=repr
)
def test_wrong_models_have_the_moments_that_they_claim(target):
    samples, gaussian = target.sample(100_000), pv.WrongModel("gaussian")(target)
    assert gaussian.means[0] == pytest.approx(samples.mean(axis=0), abs=0.02)
    assert gaussian.covariances[0] == pytest.approx(np.cov(samples.T), rel=0.03, abs=0.03)
    shifted, step = pv.WrongModel("shift", 0.3)(target), 0.3 * np.eye(target.dim)[0]
    assert shifted.sample(5) == pytest.approx(samples[:5] + step)
    assert shifted.log_density(samples[:5] + step) == pytest.approx(target.log_density(samples[:5]))


def test_a_sampler_that_sorts_its_points_is_sampled_afresh_for_each_n():
    class Sorted:
        dim = 2

        def sample(self, n, seed=0):
            return np.sort(NORMAL.sample(n, seed), axis=0)

    found = pv.sweep(NORMAL, "mmd", over="n", values=[8, 64], seeds=2, atoms_from=Sorted())
    assert found.measured[0, 0] == pytest.approx(pv.mmd(NORMAL, Sorted().sample(8), pv.Kernel()))


def test_a_sweep_as_a_table_and_in_words():
    found = pv.sweep(THREE, "mmd", over="spread", values=[0.5, 2], n=8, seeds=3)
    assert list(found.to_frame()) == ["spread", "mean", "low", "high", "floor", "power"]
    assert found.to_frame()["mean"].tolist() == found.mean.tolist()
    assert found.cases[1].target.covariances == pytest.approx(4 * THREE.covariances)
    assert repr(found) == "Sweep(mmd against spread from 0.5 to 2, 2 values, 3 seeds)"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"over": "sigma"}, "over must be one of"),
        ({"values": []}, "one number or more"),
        ({"values": [2.5]}, "each n must be a whole number"),
        ({"over": "bandwidth", "values": [0]}, "bandwidth must be a positive"),
        ({"over": "dim", "kernel": "imq"}, "kernel must be a Kernel"),
        ({"over": "separation", "atoms_from": pv.preset("banana")}, "needs a Gaussian mixture"),
        ({"atoms_from": pv.in_dimension(THREE, 3)}, "atoms_from has dimension 3"),
        ({"atoms_from": pv.WrongModel("share", 0.5, mode=3)}, "component 3"),
        ({"method": "best"}, "method must be one of"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(pv.InputError, match=message):
        pv.sweep(THREE, "mmd", **{"over": "n", "values": [4], "seeds": 2} | options)


class Scored:
    """The standard normal's sampler, with a score that is right only if `factor` is 1."""

    dim = 2

    def __init__(self, factor=1.0, shift=0.0):
        self.factor, self.shift = factor, shift

    def sample(self, n, seed=0):
        return np.random.default_rng(seed).normal(self.shift, size=(n, 2))

    def score(self, x):
        return -self.factor * (x - self.shift)


def test_targets_that_differ_only_in_their_scores_share_no_results():
    found = pv.sweep(lambda factor: Scored(factor), "ksd", over="factor", values=[1, 2, 4], n=16, seeds=2)
    expected = [pv.ksd(Scored(factor), Scored().sample(16), pv.Kernel()) for factor in (1, 2, 4)]
    assert found.measured[0] == pytest.approx(expected)
    for factor in (1, 5):
        rate = pv.measure_rate(Scored(factor), "ksd", n=[2, 4], seeds=2, method="stein")
        points = pv.place_atoms(Scored(factor), 4, "stein").points
        assert rate.values[0, 1] == pytest.approx(pv.ksd(Scored(factor), points, pv.Kernel()))


@pytest.mark.parametrize("argument", ["target", "atoms_from"])
def test_a_function_may_change_one_object_and_return_it(argument):
    shared = Scored()

    def changed(shift):
        shared.shift = shift
        return shared

    options = {"target": NORMAL, "atoms_from": NORMAL, "over": "shift", "values": [0, 1, 3], "n": 16, "seeds": 2}
    found = pv.sweep(discrepancy="ksd", **options | {argument: changed})
    fresh = pv.sweep(discrepancy="ksd", **options | {argument: lambda shift: Scored(shift=shift)})
    assert found.measured == pytest.approx(fresh.measured) and found.floor == pytest.approx(fresh.floor)
    assert found.mean[2] > 1.5 * found.mean[0]


def test_a_models_samples_are_not_resampled():
    samples, kernel = THREE.sample(64, seed=100), pv.Kernel()
    found = pv.sweep(THREE, "mmd", over="n", values=[64], seeds=2, atoms_from=samples)
    assert found.measured[:, 0] == pytest.approx([pv.mmd(THREE, samples, kernel)] * 2)
    with pytest.raises(pv.InputError, match="only 64 samples"):
        pv.sweep(THREE, "mmd", over="n", values=[65], atoms_from=samples)


@pytest.mark.slow
@pytest.mark.parametrize("is_array", [False, True])
def test_perfect_samples_have_little_power_against_a_mixture_or_other_samples(is_array):
    def power(seed, shift):
        target = THREE.sample(48, 200 + seed) if is_array else THREE
        samples = THREE.sample(48, 100 + seed) + shift
        return pv.sweep(target, "mmd", over="n", values=[48], seeds=2, atoms_from=samples).power[0]

    assert np.mean([power(seed, 0) for seed in range(20)]) <= 0.2
    assert power(0, 0.7) == 1


@pytest.mark.parametrize(
    ("law", "variance"),
    [(stats.lognorm(2), np.exp(8) - np.exp(4)), (stats.t(2.5), 5), (stats.Uniform(a=0, b=3), 0.75)],
    ids=["lognormal", "t", "uniform"],
)
def test_the_gaussian_of_a_scipy_distribution_has_its_exact_variance(law, variance):
    assert pv.WrongModel("gaussian")(law).covariances.item() == pytest.approx(variance)


def test_a_gaussian_is_refused_where_the_variance_is_infinite_or_unknown():
    class HeavySampler:
        dim = 1

        def sample(self, n, seed=0):
            return np.random.default_rng(seed).lognormal(0, 2, n)

    student = pv.preset("student", dof=1.5)
    relatives = [pv.in_dimension(student, 1), pv.WrongModel("shift", 1)(student), stats.multivariate_t([0, 0], df=2)]
    for target in (stats.t(1.5), stats.t(2), HeavySampler(), *relatives):
        with pytest.raises(pv.InputError, match="tails are too heavy"):
            pv.WrongModel("gaussian")(target)


def test_columns_of_very_different_scales_are_not_flat():
    rows = np.random.default_rng(0).normal(size=(200, 2)) * [1e9, 1e-3]
    assert pv.WrongModel("gaussian")(rows).covariances[0] == pytest.approx(np.cov(rows.T, bias=True))
    for second in (3e-7 * rows[:, 0], np.full(200, 0.1)):
        with pytest.raises(pv.InputError, match="flat"):
            pv.WrongModel("gaussian")(np.column_stack([rows[:, 0], second]))


@pytest.mark.parametrize("factor", [0.25, 4])
def test_a_mode_of_many_components_moves_and_grows_as_one(factor):
    moons = pv.preset("moons")
    points, components = moons.draw(500, 0)
    centres = np.array([moons.means[:12].mean(axis=0), moons.means[12:].mean(axis=0)])[components // 12]
    expected = {"separation": points + (factor - 1) * centres, "spread": centres + factor * (points - centres)}
    uneven = pv.GaussianMixture([*range(12), *[0] * 12], moons.means, moons.covariances)
    for over in expected:
        (case,) = pv.sweep(moons, "mmd", over=over, values=[factor], n=4, seeds=2, atoms_from=uneven).cases
        assert case.target.sample(500) == pytest.approx(expected[over])
        assert case.model.means == pytest.approx(case.target.means)


def test_cutting_each_mode_into_equal_components_changes_no_sweep():
    whole = two_modes([1, 1])
    parts = [0, 0, 0, 1]
    cut = pv.GaussianMixture([1, 1, 1, 3], whole.means[parts], whole.covariances[parts], modes=list("aaab"))
    for over in ("separation", "spread"):
        options = {"over": over, "values": [0.5, 3], "n": 16, "seeds": 2, "atoms_from": pv.WrongModel("share", 0.9)}
        assert pv.sweep(cut, "mmd", **options).measured == pytest.approx(pv.sweep(whole, "mmd", **options).measured)


def test_modes_are_checked_and_carried_along():
    moons = pv.preset("moons")
    for variant in (pv.in_dimension(moons, 3), pv.WrongModel("shift", 1)(moons), pv.WrongModel("share", 0.2)(moons)):
        assert variant.modes.tolist() == [0] * 12 + [1] * 12
    assert moons != pv.GaussianMixture(moons.weights, moons.means, moons.covariances)
    with pytest.raises(pv.InputError, match="one label for each of the 24"):
        pv.GaussianMixture(moons.weights, moons.means, moons.covariances, modes=[0, 1])
    with pytest.raises(pv.InputError, match="at least two modes"):
        pv.sweep(pv.preset("spiral"), "mmd", over="separation", values=[2])
