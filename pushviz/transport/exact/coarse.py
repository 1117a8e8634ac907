"""A large problem starts from the solution of a coarse one, which saves about half of its Newton steps."""

import numpy as np
from scipy.special import ndtr

from pushviz.arrays import Floats, chunks
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.sources import Source

NODES, ATOMS, ROUNDS = 400, 2500, 200
BLUR = 0.06  # of the atoms' standard deviation


def coarse_offsets(points: Floats, goal: Floats, source: Source) -> Floats:
    """Solve a blurred transport from a few nodes to a few atoms by Sinkhorn's method, and extend it to all atoms.

    The offsets are −τ log Σ_k v_k exp(x_k·y/τ). That is concave in y, so every atom keeps a cell.
    """
    nodes, weights = _nodes(source)
    temperature = BLUR * points.std(axis=0).mean()
    nodes = nodes / temperature
    logits = points[np.searchsorted(np.cumsum(goal)[:-1], (np.arange(ATOMS) + 0.5) / ATOMS)] @ nodes.T
    peaks = logits.max(axis=0)
    kernel, scalings = _exponentials(logits - peaks)[0], np.ones(len(nodes))
    for _ in range(ROUNDS):
        scalings = weights / ((1 / (kernel @ scalings)) @ kernel)
        scalings /= scalings.max()
    offsets = np.empty(len(points))
    for rows in chunks(len(points), len(nodes)):
        terms, tops = _exponentials(points[rows] @ nodes.T + (np.log(scalings) - peaks))
        offsets[rows] = -temperature * (tops + np.log(terms.sum(axis=1)))
    return offsets - offsets @ goal


def _exponentials(logits: Floats) -> tuple[Floats, Floats]:
    """Return the exponentials of each row after subtracting its largest entry, and those largest entries."""
    tops = logits.max(axis=1)
    return np.exp(np.maximum(logits - tops[:, None], -200)), tops


def _nodes(source: Source) -> tuple[Floats, Floats]:
    """Return nodes and their weights. They reach far into the Gaussian's tails, or crowd near the edge of another
    source.
    """
    nodes, weights, _ = GaussianMixture([1], [[0, 0]], [np.eye(2)]).nodes(NODES, stretch=2.5)
    if source == "gaussian":
        return nodes, weights
    if source == "cube":
        return 2 * ndtr(nodes) - 1, weights
    squares = (nodes**2).sum(axis=1, keepdims=True)
    return nodes * np.sqrt(-np.expm1(-squares / 2) / squares), weights
