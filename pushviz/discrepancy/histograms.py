"""Pairs of atoms, binned by distance, so that a sum over pairs costs one dot product for any radial kernel.

A radial kernel sees a pair only through its squared distance r². The KSD needs two more numbers a pair, and neither
depends on the kernel. Each pair is spread over the three nearest nodes of a grid in log r², with the weights of
quadratic interpolation, so a sum over the nodes differs from that over the pairs in third order.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats, chunks

NODES_PER_UNIT = 64  # of log r²; one pair's k is then within 3·10⁻⁷, and the errors of many pairs cancel


class PairHistograms(NamedTuple):
    """`sums[h, c, i]` is the sum of ν ν′ times the quantity h over the pairs at `squares[i]`, of the first `counts[c]`.

    The quantities are 1, s(y)·s(y′) and (s(y′) − s(y))·(y − y′). Without scores there is only the first.
    """

    squares: Floats  # the first is 0, for the pairs that coincide
    sums: Floats
    points: Floats
    masses: Floats
    counts: tuple[int, ...]


def pair_histograms(points: Floats, masses: Floats, counts: Sequence[int], scores: Floats | None) -> PairHistograms:
    """Bin the pairs among the first n atoms, with their masses normalised, for each n in the increasing `counts`.

    >>> squares, sums, *_ = pair_histograms(np.array([[0.0], [3.0]]), np.ones(2), [2], None)
    >>> round(float(sums[0, 0] @ squares), 4)  # half the pairs are 3 apart
    4.5
    """
    first, last = _node_range(points)
    size, smallest = last - first + 1, np.exp(first / NODES_PER_UNIT)
    centred = points - points.mean(axis=0)
    moments = np.zeros((1 if scores is None else 3, 3, len(counts), size))
    for column, (start, stop) in enumerate(pairwise([0, *counts])):
        for part in chunks(stop - start, max(stop, 256), 2**14):
            rows, columns = slice(start + part.start, start + part.stop), slice(0, start + part.stop)
            places = np.log(np.maximum(cdist(points[rows], points[columns], "sqeuclidean"), smallest)).ravel()
            places = places * NODES_PER_UNIT - first
            nearest = np.rint(places)
            nodes, offsets = nearest.astype(np.intp), places - nearest
            # A pair with an earlier atom stands for its mirror image too.
            both_ways = np.concatenate([2 * masses[: rows.start], masses[rows]])
            for quantity, (left, right) in enumerate(_factors(centred, scores, rows, columns)):
                weights = ((left * masses[rows, None]) @ (right * both_ways[:, None]).T).ravel()
                for power in range(3):
                    moments[quantity, power, column] += np.bincount(nodes, weights, size)
                    weights *= offsets
    sums = np.cumsum(_interpolation_weights(moments), axis=1) / np.cumsum(masses)[np.array(counts) - 1, None] ** 2
    squares = np.append(0, np.exp(np.arange(first + 1, last + 1) / NODES_PER_UNIT))
    is_used = sums[0].any(axis=0)
    return PairHistograms(squares[is_used], sums[:, :, is_used], points, masses, tuple(counts))


def _node_range(points: Floats) -> tuple[int, int]:
    """Return the numbers of the first and the last node. The first stands for r = 0, and no other pair reaches it."""
    gaps = np.diff(np.sort(points, axis=0), axis=0)
    if not gaps.any():
        return 0, 1
    shortest, longest = max(gaps[gaps > 0].min(), 1e-150), np.linalg.norm(np.ptp(points, axis=0))
    low, high = 2 * NODES_PER_UNIT * np.log(np.array([shortest, np.maximum(shortest, longest)]))
    return int(np.floor(low)) - 3, int(np.ceil(high)) + 2


def _factors(x: Floats, scores: Floats | None, rows: slice, columns: slice) -> list[tuple[Floats, Floats]]:
    """Write each quantity as a matrix product, left @ right.T."""
    ones = np.ones((columns.stop, 1))
    if scores is None:
        return [(ones[rows], ones)]
    x, scores = x[columns], scores[columns]
    self_terms = -(x * scores).sum(axis=1, keepdims=True)
    left, right = (
        np.hstack([x[rows], scores[rows], self_terms[rows], ones[rows]]),
        np.hstack([scores, x, ones, self_terms]),
    )
    return [(ones[rows], ones), (scores[rows], scores), (left, right)]


def _interpolation_weights(moments: Floats) -> Floats:
    """A pair at δ from its nearest node gives that node 1 − δ², and the nodes on either side (δ² ± δ)/2."""
    total, linear, square = moments[:, 0], moments[:, 1], moments[:, 2]
    weights = total.copy()
    weights[..., 1:] -= square[..., 1:]
    weights[..., 2:] += (square + linear)[..., 1:-1] / 2
    weights[..., 1:-1] += (square - linear)[..., 2:] / 2
    return weights
