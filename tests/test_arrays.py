"""The public functions take vectors, stacks of images and the arrays of PyTorch and JAX."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import pushviz as pv

RNG = np.random.default_rng(0)
POINTS, NOISE = RNG.integers(-60, 60, (2, 12, 2)) / 16  # which every kind of float holds exactly
MASSES = np.arange(1.0, 13)


class Tracked:
    """This refuses to become an array until it is detached, as a PyTorch tensor that requires a gradient does."""

    def __init__(self, values):
        self.values = np.asarray(values)
        self.ndim, self.item = self.values.ndim, self.values.item

    def __array__(self, dtype=None, copy=None):
        raise RuntimeError("Can't call numpy() on Tensor that requires grad.")

    def detach(self):
        return self

    cpu = detach

    def is_floating_point(self):
        return False

    def numpy(self):
        return self.values


def results(wrap):
    points, noise, masses, target = wrap(POINTS), wrap(NOISE), wrap(MASSES), pv.preset("three")
    transport, kernel = pv.solve(points, masses), pv.Kernel("imq", wrap(1.5))
    return [
        transport.push(noise),
        pv.solve([wrap(row) for row in POINTS]).offsets,
        pv.build_network(transport).gradient(noise),
        pv.solve_entropic(points, masses, temperature=wrap(2.0)).push(noise),
        pv.exact_flow(points, masses).paths(noise, wrap([0.5, 1.0])),
        pv.pairs(points, wrap(MASSES % 2)).rows(noise, wrap(MASSES % 2)),
        pv.wasserstein1(points, noise, masses).value,
        pv.mmd(points, noise, kernel),
        pv.ksd(target, noise, kernel),
        pv.median_bandwidth(points),
        pv.GaussianMixture(masses, points, wrap([np.eye(2).tolist()] * 12)).score(noise),
        pv.plot(noise, points).data[-3].x,
    ]


def assert_same_results(wrap):
    for theirs, ours in zip(results(wrap), results(lambda values: values), strict=True):
        assert np.array_equal(theirs, ours)


def test_an_array_that_tracks_gradients_works_everywhere():
    assert_same_results(Tracked)


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", ["float32", "bfloat16"])
@pytest.mark.parametrize("requires_grad", [False, True])
def test_pytorch_tensors_work_everywhere(kind, requires_grad):
    torch = pytest.importorskip("torch")
    assert_same_results(lambda values: torch.tensor(values, dtype=getattr(torch, kind), requires_grad=requires_grad))


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", ["float32", "bfloat16"])
def test_jax_arrays_work_everywhere(kind):
    jnp = pytest.importorskip("jax.numpy")
    assert_same_results(lambda values: jnp.array(values, dtype=kind))


@pytest.mark.exhaustive
def test_the_docs_line_of_pytorch_gives_the_same_pairs():
    pytest.importorskip("torch")
    page, names = (Path(__file__).parents[1] / "docs/generators.md").read_text("utf-8"), {}
    for block in re.findall(r"```py(?:thon)?\n(.*?)```", page.partition("## Pairs")[2], re.DOTALL):
        exec(block, names)
    assert np.array_equal(names["rows"], names["pairs"].rows(names["z"], names["wanted"]))


@pytest.mark.parametrize("kind", [list, np.array, pd.Series])
def test_a_plain_vector_is_points_on_the_line(kind):
    a, b = POINTS[:, 0], NOISE[:, 0]
    assert pv.wasserstein1(kind(a), kind(b)).value == pytest.approx(stats.wasserstein_distance(a, b))
    assert pv.solve(kind([3, 1, 2])).push(kind([-1, 0, 1])).tolist() == [[1], [2], [3]]


def test_a_stack_of_images_is_flattened():
    images, others, kernel = RNG.random((6, 3, 4, 2)), RNG.random((5, 3, 4, 2)), pv.Kernel("gaussian", 2.0)
    assert pv.mmd(images, others, kernel) == pv.mmd(images.reshape(6, 24), others.reshape(5, 24), kernel)
    assert pv.solve(images).push(others).shape == (5, 24)


def test_one_point_of_the_plane_is_not_taken_for_two_on_the_line():
    with pytest.raises(pv.InputError, match="For a single point, put it in a list"):
        pv.solve(POINTS).push([0, 1])
