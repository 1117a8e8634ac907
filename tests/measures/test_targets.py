import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import pushviz as pv
from pushviz.measures.pixels import Pixels
from pushviz.measures.presets import PRESET_TITLES, preset_target
from tests.oracles import masses_on_grid
from tests.scenarios import SHAPES

THREE = pv.preset("three")
KINDS = {
    **{name: pv.preset(name) for name in ["three", *SHAPES]},
    "heavy": pv.preset("student", dof=1.5),
    "picture": Pixels(np.random.default_rng(0).integers(0, 4, (5, 8)) * 85),
    "rows": pv.Samples(THREE.sample(300), np.arange(300) % 3),
    "fitted rows": pv.Samples(THREE.sample(300), fit=THREE),
}


class Square:
    dim = 2

    def sample(self, n, seed=0):
        return np.random.default_rng(seed).random((n, 2))


def changed(**attributes):
    return type("Changed", (Square,), attributes)()


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_is_a_cache_key_that_survives_a_pickle(name):
    target, copy = KINDS[name], pickle.loads(pickle.dumps(KINDS[name]))
    assert isinstance(target, pv.Target)
    assert {target: 1}[copy] == 1
    assert sum(target == other for other in KINDS.values()) == 1
    assert np.array_equal(copy.sample(50, seed=3)[:20], target.sample(20, seed=3))
    assert not any(value.flags.writeable for value in vars(copy).values() if isinstance(value, np.ndarray))


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.slow
def test_what_a_picture_needs_agrees_with_the_samples(name):
    target = KINDS[name]
    x, components = target.draw(100_000, seed=1)
    xmin, ymin, xmax, ymax = target.window
    counts = np.histogram2d(x[:, 1], x[:, 0], 6, [(ymin, ymax), (xmin, xmax)])[0] / len(x)
    masses = masses_on_grid(target, target.window, 600)
    assert masses.reshape(6, 100, 6, 100).sum(axis=(1, 3)) == pytest.approx(counts, abs=0.006)
    assert counts.sum() > 0.9
    assert np.bincount(components) / len(x) == pytest.approx(target.component_weights, abs=0.01)
    assert np.mean(target.nearest_distance(x[:2000]) < 3) > 0.95
    assert target.nearest_distance(np.array([[-1e3, 1e3]])) > 3


@pytest.mark.parametrize("name", ["three", "banana", "funnel", "student", "heavy"])
def test_the_score_is_the_slope_of_the_log_density_and_levels_enclose_their_shares(name):
    target = KINDS[name]
    x = target.sample(20_000, seed=2)
    slopes = [(target.log_density(x + step) - target.log_density(x - step)) / 2e-6 for step in 1e-6 * np.eye(2)]
    assert np.allclose(target.score(x), np.transpose(slopes), rtol=1e-5, atol=1e-6)
    inside = np.exp(target.log_density(x))[:, None] > target.density_levels([0.5, 0.9])
    assert inside.mean(axis=0) == pytest.approx([0.5, 0.9], abs=0.015)


@pytest.mark.parametrize("name", [name for name in KINDS if name != "heavy"])
@pytest.mark.slow
def test_moments_agree_with_the_samples(name):
    target = KINDS[name]
    x = target.sample(200_000, seed=4)
    assert target.mean == pytest.approx(x.mean(axis=0), abs=0.02)
    assert target.variance == pytest.approx(x.var(axis=0).sum(), rel=0.04)


@pytest.mark.parametrize("dof", [1.5, 4, 30])
def test_student_is_scipys(dof):
    target = pv.preset("student", dof=dof)
    x = target.sample(4000)
    assert target.log_density(x) == pytest.approx(stats.multivariate_t([0, 0], df=dof).logpdf(x))
    assert stats.kstest(x[:, 0], stats.t(dof).cdf).pvalue > 0.01


def test_assumptions():
    assert pv.preset("one").assumptions == (True, True, True)
    assert THREE.assumptions == (True, True, False)
    assert pv.preset("banana").assumptions == (True, False, False)
    assert [pv.preset("student", dof=dof).assumptions.third_moment for dof in (3, 3.1)] == [False, True]


def test_every_preset_has_a_group_for_each_component_or_strip():
    for target in map(preset_target, PRESET_TITLES):
        assert len(target.groups) == (len(target.mixture.weights) if target.is_mixture else 12)


@pytest.mark.parametrize("name", ["banana", "rows", "checkerboard"])
def test_another_dimension_keeps_the_first_coordinates(name):
    target = KINDS[name]
    more, fewer = pv.in_dimension(target, 5).sample(4000), pv.in_dimension(target, 1).sample(4000)
    assert np.array_equal(more[:, :2], target.sample(4000))
    assert np.array_equal(fewer, more[:, :1])
    assert np.corrcoef(more.T)[2:] == pytest.approx(np.eye(5)[2:], abs=0.06)


@pytest.mark.slow
@pytest.mark.parametrize(
    "target",
    [
        Square(),
        stats.gamma(2),
        stats.poisson(3),
        stats.Normal(mu=2.0, sigma=3.0),
        stats.multivariate_normal([0, 0, 1]),
        pd.DataFrame(THREE.sample(40)),
        THREE.sample(40).tolist(),
        KINDS["picture"],
    ],
    ids=lambda target: type(target).__name__,
)
def test_every_function_takes_every_kind(target):
    iid, lloyd = pv.place_atoms(target, 6), pv.place_atoms(target, 6, "lloyd")
    assert pv.wasserstein1(target, *lloyd).value < pv.wasserstein1(target, *iid).value
    assert pv.measure_rate(target, "mmd", n=[2, 32], seeds=3).slope < 0
    assert pv.in_dimension(target, 4).sample(3).shape == (3, 4)
    if hasattr(target, "logpdf"):
        points = pv.place_atoms(target, 200).points
        assert pv.ksd(target, points) < pv.ksd(target, points + 2)
    else:
        with pytest.raises(pv.InputError, match="need the target's score"):
            pv.ksd(target, iid.points, pv.Kernel())


@pytest.mark.slow
def test_a_target_that_its_owner_changes_is_measured_afresh():
    target, kernel = changed(shift=0, sample=lambda self, n, seed=0: Square().sample(n, seed) + self.shift), pv.Kernel()
    near = pv.mmd(target, [[0.5, 0.5]], kernel)
    target.shift = 5
    assert pv.mmd(target, [[0.5, 0.5]], kernel) > 2 * near
    assert pv.mmd(target, [[5.5, 5.5]], kernel) == pytest.approx(near)


def test_float32_covariances_are_symmetric_enough():
    covariance = np.array([[2, 0.7], [np.nextafter(np.float32(0.7), 1), 1]], dtype=np.float32)
    assert pv.GaussianMixture([1], [[0, 0]], [covariance]).covariances[0] == pytest.approx(covariance)


MASKED = np.ma.masked_equal([[0, 1], [-999, 2], [3, 4]], -999)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pv.solve(MASKED), "masked"),
        (lambda: pv.solve(list(MASKED)), "masked"),
        (lambda: pv.wasserstein1(MASKED, [[0, 0]]), "masked"),
        (lambda: pv.preset("student", dof=1), "above 1"),
        (lambda: pv.preset("banana", dof=3), "belongs to"),
        (lambda: pv.place_atoms(Square, 3), "instance"),
        (lambda: pv.place_atoms(stats.gamma, 3), "Freeze"),
        (lambda: pv.place_atoms(stats.norm([0, 1]), 3), "batch"),
        (lambda: pv.place_atoms(stats.Normal(mu=[0.0, 1.0]), 3), "batch"),
        (lambda: pv.place_atoms(stats.Normal(sigma=-1.0), 3), "valid value"),
        (lambda: pv.place_atoms(changed(dim=3), 4), r"shape \(4, 3\)"),
        (lambda: pv.place_atoms(changed(sample=lambda _, n, seed: np.full((n, 2), np.nan)), 4), "NaN"),
        (lambda: pv.mmd(changed(sample=lambda _, n, seed: Square().sample(n)), [[0, 0]], pv.Kernel()), "its seed"),
        (lambda: pv.wasserstein1(stats.cauchy(), [[0]]), "infinite"),
        (lambda: pv.Samples([[0]], fit=THREE), "fit must be"),
        (lambda: preset_target("banana").mixture, "Gaussian mixture"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pv.InputError, match=cause):
        call()
