"""Random numbers that a seed fixes for good.

NumPy promises a stable stream for a bit generator's raw output but not for `Generator` methods, and
links must outlive NumPy releases. Rows are drawn one after another, so more rows extend fewer.
"""

from enum import IntEnum

import numpy as np

from pushviz.arrays import Floats, Ints, whole_number


class Stream(IntEnum):
    """Independent streams of one seed. The numbers are part of the link format."""

    ATOMS = 0
    SOURCE = 1
    REFERENCE = 2
    FRESH = 3
    ROWS = 4
    COMPARISON = 8


def uniforms(rows: int, columns: int, seed: int, stream: Stream, branch: int = 0) -> Floats:
    """Uniform numbers strictly between 0 and 1, of shape (rows, columns). Branches of a stream are independent."""
    generator = np.random.PCG64([int(stream), whole_number(seed, "seed")])
    bits = (generator.jumped(branch) if branch else generator).random_raw(rows * columns)
    return ((bits >> np.uint64(12)) + 0.5).reshape(rows, columns) / 2**52


def permutation(count: int, seed: int, stream: Stream, branch: int = 0) -> Ints:
    """Return the numbers from 0 to `count` − 1 in a random order."""
    return np.argsort(uniforms(count, 1, seed, stream, branch)[:, 0])
