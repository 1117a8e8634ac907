"""The cost of sending cells to atoms depends only on each cell's mass and first moment, which this module finds."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, as_pairs
from pushviz.measures.sources import Source, mean_square_norm
from pushviz.threads import one_thread
from pushviz.transport.exact.line import interval_moments
from pushviz.transport.exact.masses import cell_moments
from pushviz.transport.exact.problem import Iterate
from pushviz.transport.nodes import source_nodes
from pushviz.transport.pieces import largest_piece

SAMPLES = 2**15


class Moments(NamedTuple):
    masses: Floats  # μ(cell j), of shape (n,)
    first: Floats  # ∫ x dμ over cell j, of shape (n, d)

    def cost(self, source: Source, points: Floats) -> float:
        """Return the cost E|x − T(x)|² = E|x|² − 2 E x·T(x) + E|T(x)|² of the map T that sends cell j to points[j]."""
        correlation = (self.first * (points - self.masses @ points)).sum()  # E x = 0, so centring only keeps digits
        return independent_cost(source, points, self.masses) - 2 * float(correlation)


def independent_cost(source: Source, points: Floats, masses: Floats) -> float:
    """Return E|x|² + E|y|², which is the cost of pairing points of the source with atoms at random."""
    return float(mean_square_norm(source, points.shape[1]) + masses @ (points**2).sum(axis=1))


def in_plane(source: Source, iterate: Iterate) -> Moments:
    return Moments(iterate.masses, as_pairs(cell_moments(source, iterate.edges)))


def on_line(source: Source, slopes: Floats, offsets: Floats) -> Moments:
    masses, first = interval_moments(source, slopes, offsets)
    return Moments(masses, first[:, None])


@one_thread()
def sampled(source: Source, slopes: Floats, offsets: Floats) -> Moments:
    x = source_nodes(source, SAMPLES, slopes.shape[1])
    cell, first = largest_piece(x, slopes, offsets), np.zeros_like(slopes)
    np.add.at(first, cell, x / SAMPLES)
    return Moments(np.bincount(cell, minlength=len(slopes)) / SAMPLES, first)
