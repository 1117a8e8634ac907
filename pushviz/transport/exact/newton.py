"""The offsets are found by the damped Newton method of Kitagawa, Mérigot and Thibert (2019), applied to √mass.

textbook.py takes the same steps in a few plain lines.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pushviz.arrays import Floats
from pushviz.transport.balance import residual, wanted_change
from pushviz.transport.exact.laplacian import Laplacian
from pushviz.transport.exact.problem import Iterate, Problem
from pushviz.transport.exact.revive import revived
from pushviz.transport.exact.triangulation import EmptyCell

MAX_STEPS = 400
MIN_STEP = 1e-6
SHORT_STEP = 1 / 4  # if a step this short starves a cell, reviving the cell costs less than halving again
LAST_ERROR = 1e-6  # a looser tolerance than this only ends the same steps sooner
KEPT = 0.1  # the share of its mass, or of its goal if that is less, which a cell must keep in one step


def newton(
    problem: Problem, current: Iterate, tolerance: float, laplacian: Laplacian | None = None
) -> Iterator[Iterate]:
    """Yield the iterates that follow `current`, which must have no empty cell. Stop early if no step helps."""
    laplacian, length, factorised_at = laplacian or Laplacian(len(problem.goal)), 1.0, np.inf
    for _ in range(MAX_STEPS):
        if current.error <= tolerance:
            return
        # A step with the last derivative multiplies the two errors, where a new one would square this one.
        if factorised_at * current.error > 2 * min(tolerance, LAST_ERROR):
            offsets_for, factorised_at = laplacian.factorise(current.edges, current.flux), current.error
        else:
            factorised_at = np.inf
        try:
            direction = offsets_for(wanted_change(current.masses, problem.goal))
        except np.linalg.LinAlgError:
            return
        step = _damped(problem, current, direction - direction @ problem.goal, min(1, 2 * length))
        if step is None:
            return
        current, length = step
        yield current


def _damped(problem: Problem, current: Iterate, direction: Floats, length: float) -> tuple[Iterate, float] | None:
    """Halve the step until every cell keeps enough mass and the residual falls. Return the iterate and the step
    length.
    """
    before, floor = residual(current.masses, problem.goal), KEPT * np.minimum(current.masses, problem.goal)
    while length >= MIN_STEP:
        trial = None
        with suppress(EmptyCell):
            trial = problem.evaluate(current.offsets + length * direction, near=current)
        if trial and (trial.masses > floor).all():
            if residual(trial.masses, problem.goal) < before * (1 - length / 20):
                return trial, length
        elif length <= SHORT_STEP:
            trial = revived(problem, current.offsets + 2 * length * direction, current)
            if trial and residual(trial.masses, problem.goal) < before * (1 - 2 * length / 20):
                return trial, 2 * length
        length /= 2
    return None
