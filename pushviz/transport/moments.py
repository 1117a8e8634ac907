"""The mass and the first moment of each cell, from which the cost of sending the cells to atoms follows."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, as_pairs
from pushviz.measures.sources import Source, line_cdf, mean_square_norm
from pushviz.transport.exact.masses import cell_moments
from pushviz.transport.exact.problem import Iterate
from pushviz.transport.nodes import source_nodes
from pushviz.transport.pieces import largest_piece

SAMPLES = 2**15


class Moments(NamedTuple):
    masses: Floats  # μ(cell j), of shape (n,)
    first: Floats  # ∫ x dμ over cell j, of shape (n, d)

    def cost(self, source: Source, points: Floats) -> float:
        """E|x − T(x)|² = E|x|² − 2 E x·T(x) + E|T(x)|², for the map T that sends cell j to points[j]."""
        correlation = (self.first * (points - self.masses @ points)).sum()  # E x = 0, so centring only keeps digits
        squares = mean_square_norm(source, points.shape[1]) + self.masses @ (points**2).sum(axis=1)
        return float(squares - 2 * correlation)


def in_plane(source: Source, iterate: Iterate) -> Moments:
    return Moments(iterate.masses, as_pairs(cell_moments(source, iterate.edges)))


def on_line(source: Source, slopes: Floats, offsets: Floats) -> Moments:
    """Cells are intervals, in the order of their slopes."""
    order = np.argsort(slopes)
    walls = np.concatenate([[-np.inf], -np.diff(offsets[order]) / np.diff(slopes[order]), [np.inf]])
    if source == "gaussian":
        antiderivative = -np.exp(-(walls**2) / 2) / np.sqrt(2 * np.pi)
    else:
        antiderivative = np.clip(walls, -1, 1) ** 2 / 4
    rank = np.argsort(order)
    return Moments(np.diff(line_cdf(source, walls))[rank], np.diff(antiderivative)[rank, None])


def sampled(source: Source, slopes: Floats, offsets: Floats) -> Moments:
    x = source_nodes(source, SAMPLES, slopes.shape[1])
    cell, first = largest_piece(x, slopes, offsets), np.zeros_like(slopes)
    np.add.at(first, cell, x / SAMPLES)
    return Moments(np.bincount(cell, minlength=len(slopes)) / SAMPLES, first)
