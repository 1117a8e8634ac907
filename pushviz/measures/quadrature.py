"""Deterministic, evenly spread nodes that approximate a target in the plane."""

import numpy as np
from scipy.special import ndtri

from pushviz.arrays import Floats, Ints

GOLDEN = (np.sqrt(5) - 1) / 2


def allocate_nodes(weights: Floats, size: int, min_count: int = 1) -> tuple[Ints, Ints, Ints]:
    """Nodes for every component, however light: each node's component, its rank there, and that component's count."""
    min_counts = np.where(weights > 0, max(size / (8 * len(weights)), min_count), 0)
    counts = np.ceil(np.maximum(size * weights, min_counts)).astype(np.intp)
    components = np.repeat(np.arange(len(counts)), counts)
    rank = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    return components, rank, counts[components]


def spiral(rank: Floats | Ints, count: Ints | int, turns: Floats | float, stretch: float) -> Floats:
    """A golden-angle spiral in the standard normal: node k of `count` has a rank between k and k + 1.

    With `stretch` 1 the nodes weigh the same. Above 1 they are spread as if the variance were that
    many times larger, and `ring_masses` weights them back: more nodes reach the tails.
    """
    radius = np.sqrt(-2 * stretch * np.log1p(-rank / count))
    angle = 2 * np.pi * (np.floor(rank) * GOLDEN + turns)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])


def ring_masses(rank: Ints, count: Ints | int, stretch: float) -> Floats:
    """The probability of the ring that each node of a spiral stands for."""
    return (1 - rank / count) ** stretch - (1 - (rank + 1) / count) ** stretch


def lattice(rank: Floats | Ints, count: Ints | int, shift: Floats | float) -> Floats:
    """A golden lattice in the unit square, which stays even however either axis is squeezed."""
    return np.column_stack([rank / count, (np.floor(rank) * GOLDEN + shift) % 1])


def strips(rank: Ints, count: Ints | int, shift: Floats | float) -> Floats:
    """Nodes of the standard normal, each at the mean of one of `count` equally likely strips across the first axis."""
    heights = np.exp(-(ndtri(np.array([rank, rank + 1]) / count) ** 2) / 2) / np.sqrt(2 * np.pi)
    return np.column_stack([count * (heights[0] - heights[1]), ndtri(lattice(rank, count, shift)[:, 1])])
