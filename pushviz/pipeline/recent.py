"""Solving from the nearest recent solution, which a drag or a step of n always leaves close by.

The start changes the time and the last digits, never the answer, so it is no part of a job's cache key.
"""

import math
from collections import deque

import numpy as np

from pushviz.arrays import Floats
from pushviz.measures.sources import Source
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

MIN_ATOMS = 100  # fewer are solved about as fast from nothing
MAX_DIFFERENCE = 0.25  # beyond this `difference`, a start no longer saves time

_RECENT: deque[Transport] = deque(maxlen=8)


def solve_from_recent(points: Floats, masses: Floats, source: Source) -> Transport:
    if len(points) < MIN_ATOMS:
        return solve(points, masses, source)
    transport = solve(points, masses, source, start=nearest(points, source))
    _RECENT.append(transport)
    return transport


def nearest(points: Floats, source: Source) -> Transport | None:
    # Of a copy, as other threads add to it.
    differences = {known: difference(points, known.points) for known in _RECENT.copy() if known.source == source}
    near = [known for known in differences if differences[known] <= MAX_DIFFERENCE]
    return min(near, key=differences.__getitem__, default=None)


def difference(points: Floats, before: Floats) -> float:
    """How far the atoms have moved, against their spread; or the share of them that were added or taken away."""
    if len(points) == len(before):
        moved, spread = np.linalg.norm(points - before), np.linalg.norm(before - before.mean(axis=0))
        return float(moved / spread) if spread else math.inf
    fewer, more = sorted((len(points), len(before)))
    return 1 - fewer / more if np.array_equal(points[:fewer], before[:fewer]) else math.inf
