"""A data frame's columns and a Series' index are matched by label."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import pushviz as pv
from pushviz.generators.training import start_training

RNG, KERNEL = np.random.default_rng(0), pv.Kernel("imq", 2.0)
FRAME = pd.DataFrame(RNG.normal(size=(12, 2)) * [1, 3] + [0, 10], columns=["a", "b"], index=list("mnopqrstuvwx"))
MASSES = pd.Series(np.arange(1.0, 13), index=FRAME.index)
SWAPPED, NOISE = FRAME[["b", "a"]], pd.DataFrame(RNG.normal(size=(30, 2)), columns=["a", "b"])
MIXTURE = pv.GaussianMixture([1], FRAME.mean().to_frame().T, [FRAME.cov()])


class Framed:
    dim = 2

    def sample(self, n, seed=0):
        return pd.DataFrame(MIXTURE.sample(n, seed), columns=["a", "b"])


def test_a_frame_is_at_no_distance_from_itself_in_any_order():
    assert pv.wasserstein1(FRAME, SWAPPED).value == pytest.approx(0, abs=1e-12)
    assert pv.mmd(pv.Samples(FRAME, MASSES[::-1]), SWAPPED[::-1], KERNEL, MASSES) == 0
    assert np.diagonal(KERNEL(FRAME, SWAPPED)) == pytest.approx(1)


@pytest.mark.parametrize(
    "target",
    [MIXTURE, Framed(), pv.in_dimension(FRAME.assign(c=1), 2), pv.WrongModel("shift", 1)(FRAME)],
    ids=lambda target: type(target).__name__,
)
def test_targets_keep_their_names(target):
    plain = pv.wasserstein1(target, FRAME.to_numpy(), MASSES.to_numpy())
    assert pv.wasserstein1(target, SWAPPED, MASSES[::-1]) == plain


def test_a_mixture_matches_its_parts_and_the_points_that_it_is_given():
    mixture = pv.GaussianMixture(MASSES[::-1], FRAME, [SWAPPED.cov()] * 12)
    assert mixture.weights == pytest.approx(MASSES.to_numpy() / 78)
    assert mixture.covariances[0] == pytest.approx(np.cov(FRAME.T))
    assert MIXTURE.log_density(SWAPPED) == pytest.approx(
        stats.multivariate_normal(FRAME.mean(), FRAME.cov()).logpdf(FRAME)
    )
    plain = pv.ksd(MIXTURE, FRAME.to_numpy(), KERNEL)
    assert pv.ksd(MIXTURE, SWAPPED, KERNEL) == pv.ksd(pv.Samples(FRAME, fit=MIXTURE), SWAPPED, KERNEL) == plain
    assert pv.ksd(pv.Samples(SWAPPED, fit=MIXTURE), FRAME, KERNEL) == pytest.approx(plain)


def test_results_match_the_points_that_they_are_given_later():
    transport, flow = pv.solve(FRAME, MASSES[::-1]), pv.exact_flow(FRAME, MASSES[::-1])
    assert transport.masses == pytest.approx(MASSES.to_numpy() / 78)
    assert flow.masses == pytest.approx(transport.masses)
    generator = start_training(transport, "paired", 0).generator
    for push in [transport.push, pv.build_network(transport).gradient, flow.push, generator.push]:
        assert np.array_equal(push(NOISE[["b", "a"]]), push(NOISE.to_numpy()))


def test_a_sweep_matches_its_model_with_its_target():
    plain, swapped = (pv.sweep(FRAME, "mmd", over="n", values=[4], seeds=2, atoms_from=f) for f in (FRAME, SWAPPED))
    assert swapped.mean == pytest.approx(plain.mean)
    assert pv.sweep(stats.gaussian_kde(FRAME.T), "mmd", over="n", values=[4], seeds=2).mean > 0


@pytest.mark.parametrize("names", [["x", "y"], ["a", "predicted"], [0, 1]])
def test_other_names_go_by_position(names):
    assert pv.wasserstein1(FRAME, FRAME.set_axis(names, axis=1)).value == pytest.approx(0, abs=1e-12)


def test_equal_indices_may_repeat_a_label():
    assert pv.solve(FRAME.set_axis([0] * 12), MASSES.set_axis([0] * 12)).masses == pytest.approx(MASSES.to_numpy() / 78)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pv.wasserstein1(FRAME, FRAME.set_axis(["b", "c"], axis=1)), "cannot be matched"),
        (lambda: pv.solve(FRAME, MASSES.reset_index(drop=True)), "index of masses"),
        (lambda: pv.solve(FRAME, MASSES.set_axis(["m"] * 12)), "index of masses"),
    ],
)
def test_labels_that_conflict_are_refused(call, cause):
    with pytest.raises(pv.InputError, match=cause):
        call()


def test_a_plot_matches_its_target_with_its_transport():
    transport = pv.solve(FRAME)
    assert pv.plot(transport, SWAPPED).to_json() == pv.plot(transport, FRAME).to_json()
