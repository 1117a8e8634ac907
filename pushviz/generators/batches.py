"""Batches of noise, and the atoms that it is paired with. Each has its own seed, so pausing changes nothing."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from pushviz.arrays import Floats, Ints
from pushviz.generators.state import Training
from pushviz.measures.sources import sample_source
from pushviz.measures.stream import Stream, uniforms
from pushviz.transport.pieces import largest_piece

MATCHED = 64  # pairs in one assignment, whose time grows with the cube of their number


def examples(training: Training, batch: int, size: int) -> tuple[Floats, Floats, Floats]:
    """`size` points of noise, an atom for each, and a column of times."""
    seed, generator = batch_seed(training.seed, batch), training.generator
    noise = sample_source(generator.source, size, generator.dim, seed)
    uniform = uniforms(size, 2, seed, Stream.ATOMS)
    if generator.method == "paired":
        chosen = largest_piece(noise, training.atoms, training.offsets)
    else:
        # One atom from each equal slice of the mass: still independent of the noise, but a steadier batch.
        levels = (np.arange(size) + uniform[:, 0]) / size
        chosen = np.searchsorted(training.cumulative_masses[:-1], levels)
    if generator.method == "minibatch":
        chosen = chosen[_matching(noise, training.atoms[chosen])]
    return noise, training.atoms[chosen], uniform[:, 1:]


def batch_seed(seed: int, batch: int) -> int:
    """Far above the seeds that people choose, so that no generator is scored on the noise that it was trained on."""
    return seed + (batch + 1) * 2**64


def _matching(noise: Floats, atoms: Floats) -> Ints:
    """The order of the atoms with the least Σ|z − y|², that is the largest Σ z·y, within each minibatch."""
    order, count = np.arange(len(noise)), -(-len(noise) // MATCHED)
    for first in range(count):
        rows = slice(first, None, count)  # interleaved, so that each minibatch spans all the mass
        order[rows] = order[rows][linear_sum_assignment(noise[rows] @ atoms[rows].T, maximize=True)[1]]
    return order
