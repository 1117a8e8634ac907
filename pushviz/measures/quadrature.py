"""Deterministic, evenly spread nodes that stand in for a mixture in the plane."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.measures.mixture import GaussianMixture

GOLDEN = (np.sqrt(5) - 1) / 2


class Quadrature(NamedTuple):
    nodes: Floats
    weights: Floats
    components: Ints


def quadrature(target: GaussianMixture, size: int, stretch: float = 1.0) -> Quadrature:
    """About `size` nodes: a golden-angle spiral in each component, however light.

    With `stretch` 1 the nodes of a component weigh the same. Above 1 they are spread as if its
    variance were that many times larger, and weighted back: more nodes reach the tails.
    """
    least = np.where(target.weights > 0, size / (8 * len(target.weights)), 0)
    counts = np.ceil(np.maximum(size * target.weights, least)).astype(np.intp)
    components = np.repeat(np.arange(len(counts)), counts)
    rank = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    # Overlapping components would otherwise put their nodes on top of each other.
    radial_shift = 0.02 + 0.96 * ((0.5 + components * np.sqrt(2)) % 1)
    angle = 2 * np.pi * (rank * GOLDEN + components * np.sqrt(3))
    count = counts[components]
    radius = np.sqrt(-2 * stretch * np.log1p(-(rank + radial_shift) / count))
    shares = (1 - rank / count) ** stretch - (1 - (rank + 1) / count) ** stretch
    normals = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return Quadrature(target.place(normals, components), target.weights[components] * shares, components)
