import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

import pushviz as pv
from pushviz.generators.principal_axes import principal_axes


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape)


def rms_error(rows, count):
    """The root-mean-square error of the rows' probabilities, without the noise of counting."""
    hits = np.bincount(rows, minlength=count)
    return max(np.mean((hits / hits.mean() - 1) ** 2) - 1 / hits.mean(), 0) ** 0.5


def test_rows_keep_the_callers_numbers_when_one_is_repeated():
    data = normal(12, 2)
    data[3] = data[0]
    noise = normal(60_000, 2, seed=1)
    rows = pv.pairs(data).rows(noise)
    assert np.array_equal(data[rows], pv.solve(data).push(noise))
    assert np.bincount(rows) == pytest.approx(np.full(12, 5000), abs=300)


def test_on_the_line_the_pairs_are_in_sorted_order():
    assert pv.pairs([30, 10, 20]).rows([-1, 0, 1]).tolist() == [1, 2, 0]


@pytest.mark.parametrize("dim", [1, 2, 3, 20])
@pytest.mark.parametrize("names", [[7, -1, 3], ["cat", "dog", "emu"]])
@pytest.mark.slow
def test_each_label_shares_all_the_noise_equally_among_its_rows(dim, names):
    labels = np.array(names)[np.random.default_rng(0).permutation([0] * 40 + [1] * 9 + [2])]
    data = normal(50, dim) + 5 * (labels == names[0])[:, None]
    found = pv.pairs(data, labels)
    for name in names:
        rows, own = found.rows(normal(20_000, dim, seed=1), name), np.flatnonzero(labels == name)
        assert set(rows) == set(own)
        assert rms_error(np.searchsorted(own, rows), len(own)) < 0.12


@pytest.mark.slow
def test_the_pairs_are_as_cheap_as_an_assignment():
    data, noise = normal(200, 2, 3) * [1, 2, 3], normal(1000, 2, 3, seed=1)
    rows = pv.pairs(data).rows(noise)
    squares = cdist(noise.reshape(-1, 6), data[rows].reshape(-1, 6), "sqeuclidean")
    assert squares.trace() == pytest.approx(squares[linear_sum_assignment(squares)].sum())


def test_components_keep_every_rows_probability_even_where_rows_project_to_one_point():
    data = np.array([[x, y, z] for x in (-9, 0, 9) for y in (-4, 4) for z in (-1, 1)], dtype=np.int8)
    noise = normal(60_000, 3).astype(np.float16)
    rows = pv.pairs(data, components=2).rows(noise)
    assert np.bincount(rows) == pytest.approx(np.full(12, 5000), abs=300)
    assert np.array_equal(np.sign(data[rows, 1]), np.sign(noise[:, 1]))


def test_principal_axes_hold_the_variance_within_groups_that_the_svd_finds():
    within = normal(400, 100) / np.arange(1, 101) @ np.linalg.qr(normal(100, 100, seed=1))[0]
    groups = [np.arange(200), np.arange(200, 400)]
    axes = principal_axes(within + np.repeat(100 * normal(2, 100, seed=2), 200, axis=0), groups, 8)
    best = (np.linalg.svd(within, compute_uv=False)[:8] ** 2).sum()
    assert axes.T @ axes == pytest.approx(np.eye(8))
    assert ((within @ axes) ** 2).sum() == pytest.approx(best, rel=0.002)


@pytest.mark.parametrize(("labels", "components"), [(None, None), (list("ab" * 15), 3), ([True, False] * 15, 99)])
def test_saved_pairs_give_the_same_rows(tmp_path, labels, components):
    found, noise = pv.pairs(normal(30, 2, 4), labels, 0.3, components), normal(30, 8, seed=1)
    found.save(tmp_path / "pairs")
    for again in (pv.load_pairs(tmp_path / "pairs"), pickle.loads(pickle.dumps(found))):
        assert repr(again) == repr(found)
        assert np.array_equal(again.rows(noise, labels), found.rows(noise, labels))


def test_other_files_are_refused(tmp_path):
    pv.pairs([1, 2]).save(tmp_path / "good.npz")
    np.savez(tmp_path / "other.npz", x=[1])
    np.savez(tmp_path / "pickled.npz", format=np.array([{}]))
    (tmp_path / "short.npz").write_bytes((tmp_path / "good.npz").read_bytes()[:-40])
    for name in ("other", "pickled", "short", "absent"):
        with pytest.raises(pv.InputError, match=f"{name}.npz"):
            pv.load_pairs(tmp_path / f"{name}.npz")


def test_a_data_frames_columns_and_index_are_matched_by_label():
    frame = pd.DataFrame(normal(10, 2), columns=["a", "b"], index=list("qwertyuiop"))
    kinds = pd.Series(["x"] * 3 + ["y"] * 7, frame.index, dtype="category")
    found, noise = pv.pairs(frame, kinds[::-1]), pd.DataFrame(normal(200, 2, seed=1), columns=["a", "b"])
    assert set(found.rows(noise, "x")) == {0, 1, 2}
    assert np.array_equal(found.rows(noise[["b", "a"]], "y"), found.rows(noise.to_numpy(), "y"))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pv.pairs([]), "empty"),
        (lambda: pv.pairs([[1, np.nan]]), "data contains NaN"),
        (lambda: pv.pairs(["a", "b"]), "real numbers"),
        (lambda: pv.pairs([1, 2], np.eye(2)), "one-hot"),
        (lambda: pv.pairs([1, 2], [0, np.nan]), "missing"),
        (lambda: pv.pairs([1, 2], [0.5, 1]), "whole numbers"),
        (lambda: pv.pairs([1, 2], components=0), "components"),
        (lambda: pv.pairs([1, 2], tolerance=-1), "tolerance"),
        (lambda: pv.pairs(np.zeros((20_001, 3))), "limit is 20,000"),
        (lambda: pv.pairs([0, 1, 2, 3, 1e12], [4] * 5), "label 4: Point 4"),
        (lambda: pv.pairs([1, 2], [0, 1]).rows([0]), "give the labels"),
        (lambda: pv.pairs([1, 2]).rows([0], [0]), "without labels"),
        (lambda: pv.pairs([1, 2], [0, 1]).rows([0], [2]), "has the label 2"),
        (lambda: pv.pairs([1, 2]).rows([[0, 0]]), r"noise must have shape \(n, 1\)"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pv.InputError, match=cause):
        call()
