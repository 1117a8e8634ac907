"""`pv.compare` against direct computation, and its false alarms and power for each kind of target."""

import numpy as np
import pytest
from scipy import stats
from scipy.signal import lfilter

import pushviz as pv
from pushviz.studies.chains import autocorrelation_time
from tests.matrix import matrix

THREE = pv.preset("three")
NORMAL = pv.GaussianMixture([1], [[0, 0]], [np.eye(2)])
LINE = pv.GaussianMixture([1], [[0]], [[[1]]])


class OnlyAScore:
    dim = 2

    def score(self, x):
        return -x


class OnlyASampler:
    dim = 2

    def sample(self, n, seed=0):
        return np.random.default_rng(seed).normal(size=(n, 2))


def metropolis(steps, seed, shift=0.0, stride=1.0):
    """A random-walk chain for the standard normal in the plane, whose autocorrelation time is about 10."""
    rng, chain = np.random.default_rng(seed), np.empty((steps, 2))
    x = rng.normal(size=2)
    for step, (move, level) in enumerate(zip(rng.normal(0, stride, (steps, 2)), rng.random(steps), strict=True)):
        if np.log(level) < (x @ x - (x + move) @ (x + move)) / 2:
            x = x + move
        chain[step] = x
    return chain + np.array([shift, 0])


@pytest.mark.slow
def test_the_values_are_the_distances_and_the_bands_are_those_of_true_samples():
    samples = THREE.sample(24) + 1
    result = pv.compare(THREE, samples, ["ksd", "mmd"])
    assert list(result) == ["mmd", "ksd"] and result.kernel == pv.Kernel("gaussian", pv.median_bandwidth(THREE))
    for name, measure in (("mmd", pv.mmd), ("ksd", pv.ksd)):
        true_values = [measure(THREE, THREE.sample(24, seed)) for seed in range(300)]
        assert result[name].value == pytest.approx(measure(THREE, samples))
        assert result[name].band == pytest.approx(np.quantile(true_values, [0.1, 0.9]), rel=0.2)
        assert result[name].p_value == (1 + (result[name].null_values >= result[name].value).sum()) / 200


@pytest.mark.slow
@pytest.mark.parametrize("kernel", [pv.Kernel("imq", 1), pv.Kernel("linear")], ids=repr)
def test_many_wrong_samples_keep_their_value_and_the_band_of_true_samples(kernel):
    samples = 3 * NORMAL.sample(600) + 2
    for name, outcome in pv.compare(NORMAL, samples, ["mmd", "ksd"] if kernel.has_ksd else "mmd", kernel).items():
        measure = getattr(pv, name)
        true_values = [measure(NORMAL, NORMAL.sample(150, seed), kernel) / 2 for seed in range(200)]
        assert (outcome.method, outcome.value) == ("wild bootstrap", pytest.approx(measure(NORMAL, samples, kernel)))
        assert outcome.band == pytest.approx(np.quantile(true_values, [0.1, 0.9]), rel=0.25)


@pytest.mark.slow
def test_two_sets_of_samples_agree_with_scipys_exact_permutation_test():
    x, y = np.random.default_rng(1).normal([[0], [1]], size=(2, 6))
    result = pv.compare(x, y)
    measures = {"w1": stats.wasserstein_distance, "mmd": lambda a, b: pv.mmd(a, b, result.kernel)}
    for name, measure in measures.items():
        exact = stats.permutation_test((x, y), measure, alternative="greater", vectorized=False)
        assert result[name].value == pytest.approx(exact.statistic)
        assert result[name].p_value == pytest.approx(exact.pvalue, abs=0.08)


@pytest.mark.slow
def test_a_comparison_prints_as_a_table_and_names_what_it_left_out():
    result = pv.compare(stats.gamma(3), [1, 2, -1, 30, 40, 50])
    header, w1, mmd, verdict, note = repr(result).split("\n")
    assert header.split()[:2] == ["Distance", "Value"] and mmd.startswith("MMD")
    assert w1.split()[1::4] == [f"{result['w1'].value:.3g}", "0.005"]
    assert verdict == "The samples differ from the target (p = 0.01 for the 2 tests together)."
    assert note.startswith("There is no test with KSD.") and "zero at -1" in note
    assert result.to_frame().loc["w1", ["low", "high"]].tolist() == list(result["w1"].band)
    with pytest.raises(KeyError, match="no test with KSD"):
        result["ksd"]


def test_the_chart_puts_each_value_beside_its_band():
    result = pv.compare(LINE, LINE.sample(20) + 0.8, ["mmd", "ksd"])
    figure = pv.plot(result)
    dots = next(trace for trace in figure.data if trace.mode == "markers" and len(trace.y) == len(result))
    assert list(dots.y) == pytest.approx([each.value / each.null_values.mean() for each in result.values()])
    assert f"KSD, p = {result['ksd'].p_value:.3f}" in figure.layout.xaxis.ticktext


@pytest.mark.slow
def test_of_fifty_thousand_sorted_samples_a_random_subset_is_used_and_that_is_said():
    samples = NORMAL.sample(50_000)
    result = pv.compare(OnlyAScore(), samples[samples[:, 0].argsort()])
    assert (list(result), result["ksd"].n, result.n) == (["ksd"], 4096, 50_000) and result.p_value > 0.05
    assert "fewer than all 50,000 samples, the test used a random subset" in repr(result)


@pytest.mark.slow
def test_the_seed_fixes_a_result_whatever_else_is_tested():
    samples = LINE.sample(10)
    alone, together = pv.compare(LINE, samples, "mmd", seed=3), pv.compare(LINE, samples, ["ksd", "mmd"], seed=3)
    assert alone["mmd"].band == together["mmd"].band != pv.compare(LINE, samples, "mmd")["mmd"].band


@pytest.mark.parametrize("rho", [0, 0.5, 0.9])
def test_the_autocorrelation_time_of_an_autoregression(rho):
    chain = lfilter([1], [1, -rho], np.random.default_rng(0).normal(size=(40_000, 1)), axis=0)
    assert autocorrelation_time(chain) == pytest.approx((1 + rho) / (1 - rho), rel=0.15)


def test_a_correct_chain_fails_as_independent_samples_and_passes_as_a_chain():
    chain = metropolis(800, seed=0)
    naive, aware = pv.compare(OnlyAScore(), chain), pv.compare(OnlyAScore(), chain, chain=True)
    assert naive.p_value <= 0.05 < aware.p_value and "chain=True" in repr(naive)
    assert pv.compare(OnlyAScore(), metropolis(800, seed=0, shift=1), chain=True).p_value <= 0.05


@pytest.mark.parametrize("chain", [metropolis(200, seed=0, stride=0.05), np.ones((200, 2))], ids=["slow", "stuck"])
def test_a_chain_that_is_too_short_is_reported(chain):
    with pytest.warns(UserWarning, match="too short"):
        assert "too short" in repr(pv.compare(NORMAL, chain, ["mmd", "ksd"], chain=True))


class IgnoresItsSeed(OnlyASampler):
    def sample(self, n, seed=0):
        return super().sample(n)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"samples": [[0, 0]]}, "at least two samples"),
        ({"samples": np.zeros((5, 3))}, "samples must have shape"),
        ({"distances": ["w2"]}, "Each of the distances must be 'w1', 'mmd' or 'ksd'"),
        ({"distances": []}, "Each of the distances must be"),
        ({"chain": "yes"}, "chain must be True or False"),
        ({"kernel": "imq"}, "kernel must be a Kernel"),
        ({"kernel": pv.Kernel("laplace"), "distances": "ksd"}, "laplace kernel has no KSD"),
        ({"target": OnlyAScore(), "distances": "w1"}, "cannot be sampled"),
        ({"target": pv.Samples(THREE.sample(9), fit=THREE), "distances": "ksd"}, "would test the mixture"),
        ({"target": IgnoresItsSeed()}, "make it use its seed"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(pv.InputError, match=message):
        pv.compare(**{"target": THREE, "samples": THREE.sample(5)} | options)


def own_samples(target):
    return lambda n, seed: (target, pv.place_atoms(target, n, seed=seed).points)


WEIGHTED = pv.Samples(NORMAL.sample(50), np.arange(1, 51))
KINDS = {  # Each gives a target and n of its samples.
    "mixture": own_samples(THREE),
    "mixture in 5 dimensions": own_samples(pv.in_dimension(THREE, 5)),
    "funnel": own_samples(pv.preset("funnel")),
    "checkerboard": own_samples(pv.preset("checkerboard")),
    "scipy": own_samples(stats.t(3)),
    "discrete": own_samples(stats.poisson(3)),
    "sampler": own_samples(OnlyASampler()),
    "weighted rows": own_samples(WEIGHTED),
    "array": lambda n, seed: (NORMAL.sample(2 * n, 10_000 + seed), NORMAL.sample(n, seed)),
    "score": lambda n, seed: (OnlyAScore(), NORMAL.sample(n, seed)),
}
QUICK_CASES = [("array", "mmd", 24, 20), ("score", "ksd", 24, 40)]
SIMULATIONS = [  # The last number says how often each is repeated.
    *QUICK_CASES,
    ("array", "mmd", 24, 200),
    ("score", "ksd", 24, 400),
    *((kind, "w1", 12, 20) for kind in ("mixture", "mixture in 5 dimensions", "scipy", "sampler", "array")),
    *((kind, "mmd", 24, 30) for kind in ("mixture", "checkerboard", "discrete", "sampler", "weighted rows")),
    *((kind, "ksd", 24, 40) for kind in ("mixture", "funnel", "scipy")),
    *((kind, "mmd", 600, 60) for kind in ("mixture", "checkerboard", "scipy")),
    ("sampler", "mmd", 600, 20),
    *((kind, "ksd", 600, 100) for kind in ("mixture", "funnel", "score")),
]


def check_rates(right, wrong):
    """False alarms must be plausible at the 5% level. The mean of valid p-values is a half, or more with ties."""
    alarms = int((np.array(right) <= 0.05).sum())
    assert stats.binomtest(alarms, len(right), 0.05, alternative="greater").pvalue > 0.005
    assert np.mean(right) == pytest.approx(0.5, abs=0.05 + 0.9 / np.sqrt(len(right)))
    assert np.mean(np.array(wrong) <= 0.05) >= 0.8
    print(f"false alarms {alarms}/{len(right)}, power {np.mean(np.array(wrong) <= 0.05):.2f}")


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "name", "n", "repeats"), matrix(SIMULATIONS, usual=QUICK_CASES))
def test_false_alarms_are_rare_and_a_shift_is_found(kind, name, n, repeats):
    def p_value(seed, shift):
        target, samples = KINDS[kind](n, seed)
        return pv.compare(target, samples + shift, name, seed=seed)[name].p_value

    shift = 8 / np.sqrt(n)
    check_rates([p_value(seed, 0) for seed in range(repeats)], [p_value(seed, shift) for seed in range(5)])


CHAINS = [("score", "ksd", 600, 30), ("score", "ksd", 600, 300), ("score", "ksd", 2000, 100)]
CHAINS += [("mixture", "mmd", 600, 200), ("array", "mmd", 600, 100), ("array", "w1", 600, 30)]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The chain is too short")
@pytest.mark.parametrize(("kind", "name", "steps", "repeats"), matrix(CHAINS, usual=CHAINS[:1]))
def test_false_alarms_are_rare_for_chains_and_a_shift_is_found(kind, name, steps, repeats):
    def p_value(seed, shift):
        target = {"score": OnlyAScore(), "mixture": NORMAL, "array": NORMAL.sample(100, seed)}[kind]
        return pv.compare(target, metropolis(steps, seed, shift), name, chain=True, seed=seed)[name].p_value

    check_rates([p_value(seed, 0) for seed in range(repeats)], [p_value(seed, 1) for seed in range(10)])
