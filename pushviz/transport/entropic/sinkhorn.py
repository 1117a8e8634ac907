"""Sinkhorn's iteration balances overlapping cells. It measures their masses on a fixed set of nodes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from pushviz.arrays import Floats, Ints, chunks
from pushviz.transport.balance import mass_error
from pushviz.transport.nodes import source_nodes
from pushviz.transport.result import Transport

TOLERANCE = 1e-3  # of the mass error on the nodes
MAX_STEPS = 500
MIN_PROBABILITY = 1e-20  # smaller ones would underflow in single precision


class Nodes(NamedTuple):
    """Nodes are weighted points that stand in for the source. `cell` says which exact cell each node lies in."""

    x: Floats
    masses: Floats
    cell: Ints


class SinkhornStep(NamedTuple):
    offsets: Floats
    masses: Floats  # E p_j
    error: float


def nodes_in_cells(exact: Transport, count: int, is_fresh: bool = False) -> Nodes:
    """Return nodes that are weighted so that the nodes in each exact cell add up to the mass of its atom.

    A cell that no node falls in gets a node at its centroid. Nodes of equal mass would measure the cells with some
    noise, but these weights stay right even as the temperature falls to zero.
    """
    x = source_nodes(exact.source, count, exact.points.shape[1], is_fresh)
    cell = exact.assign(x)
    missed = np.setdiff1d(np.arange(len(exact.points)), cell)
    x, cell = np.vstack([x, exact._moments.first[missed] / exact.masses[missed, None]]), np.append(cell, missed)
    return Nodes(x, (exact.masses / np.bincount(cell))[cell], cell)


def probabilities(x: Floats, points: Floats, offsets: Floats, temperature: float) -> Floats:
    """Return p_j(x) = softmax_j((x·y_j + m_j)/λ), as an array of shape (len(x), n)."""
    slopes = points - np.median(points, axis=0)  # a common slope changes no probability, and would cost digits
    return softmax((x @ slopes.T + offsets) / temperature, axis=1)


def sinkhorn(exact: Transport, temperature: float, nodes: Nodes) -> Iterator[SinkhornStep]:
    """Yield the exact offsets, and then each step m_j ← m_j − λ log(E p_j / ν_j), until the masses balance.

    Raising m_j by λ log s_j multiplies p_j by s_j before normalising, so the exponentials are taken only once.
    """
    goal, start = exact.masses, exact.offsets
    first = np.empty((len(nodes.x), len(goal)), dtype=np.float32)
    for rows in chunks(*first.shape):
        first[rows] = np.maximum(probabilities(nodes.x[rows], exact.points, start, temperature), MIN_PROBABILITY)
    scaling = np.ones(len(goal))
    for _ in range(MAX_STEPS + 1):
        normalisers = first @ scaling.astype(np.float32)
        masses = scaling * ((nodes.masses / normalisers).astype(np.float32) @ first)
        error = mass_error(masses, goal)
        offsets = start + temperature * np.log(scaling)
        yield SinkhornStep(offsets - offsets @ goal, masses, error)
        if error <= TOLERANCE:
            return
        scaling = scaling * goal / masses
