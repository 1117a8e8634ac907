"""Three ways to find the values that a distance would take if the samples were right. These are the null values.

Each function returns an array that holds the distance of the given points first, and then NULLS null values.
"""

from itertools import chain

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.distance import Distance, KernelDistance
from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.pairs import pair_sums
from pushviz.measures.stream import Stream, permutation, uniforms
from pushviz.measures.target import Distribution

NULLS = 199  # With this many null values, the smallest possible p-value is 0.005.


def true_samples(target: Distribution, n: int, seed: int, number: int) -> Floats:
    """Return one of the sets of true samples that belong to `seed`. `number` runs from 0 to NULLS."""
    return target.draw(n, seed * (NULLS + 1) + number, Stream.COMPARISON)[0]


def from_true_samples(
    distance: Distance, target: Distribution, reference: Distribution, points: Floats, kernel: Kernel, seed: int
) -> Floats:
    """Measure fresh sets of as many true samples. Every set is measured against `reference`, as the points are."""
    sets = (true_samples(target, len(points), seed, number) for number in range(NULLS))
    return np.array([distance.rough.between(reference, each, kernel) for each in chain([points], sets)])


def from_permutations(distance: Distance, rows: Floats, points: Floats, kernel: Kernel, seed: int) -> Floats:
    """Pool the target's rows with the points, and split the pool at random into two sets of the same sizes."""
    pool = np.vstack([points, rows])
    split = np.arange(len(pool)) < len(points)
    shuffles = (permutation(len(pool), seed * NULLS + number, Stream.COMPARISON, branch=3) for number in range(NULLS))
    return distance.between_parts(pool, np.array([split, *(split[order] for order in shuffles)]), kernel)


def from_wild_bootstrap(
    distance: KernelDistance, target: Distribution, points: Floats, kernel: Kernel, seed: int, flip: float = 0.5
) -> Floats:
    """Give each point a random sign in the sum over pairs, which needs no samples of the target.

    The sign changes from one point to the next with the probability `flip`. For a Markov chain that probability must
    be small, so that correlated points keep the same sign (Chwialkowski, Strathmann and Gretton, 2016).
    """
    flips = uniforms(NULLS, len(points), seed, Stream.COMPARISON, branch=4) < flip
    signs = np.vstack([np.ones(len(points)), np.cumprod(np.where(flips, -1.0, 1.0), axis=1)])
    return np.sqrt(pair_sums(distance.pair_terms(target, points, kernel), signs / len(points)).clip(0))
