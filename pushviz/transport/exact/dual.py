"""The solver maximises the dual objective defined here. Plain gradient ascent is included for comparison."""

from collections.abc import Iterator

import numpy as np

from pushviz.transport.exact.masses import cell_moments
from pushviz.transport.exact.plane import dot
from pushviz.transport.exact.problem import Iterate, Problem
from pushviz.transport.exact.triangulation import EmptyCell
from pushviz.transport.moments import independent_cost


def gain(problem: Problem, iterate: Iterate) -> float:
    """Return Σ ν_j m_j − E u(x), which is the part of the dual objective that depends on the offsets."""
    moments = cell_moments(problem.source, iterate.edges)
    return float(iterate.offsets.rounded @ (problem.goal - iterate.masses) - dot(moments, problem.atoms).sum())


def dual(problem: Problem, iterate: Iterate, points: np.ndarray, scale: float) -> float:
    """Return the dual objective F(ψ), whose maximum is ½W₂².

    `points` are the atoms in the caller's units. They equal `problem.atoms` times `scale`, plus a shift.
    """
    return independent_cost(problem.source, points, problem.goal) / 2 + scale * gain(problem, iterate)


def gradient_ascent(problem: Problem, current: Iterate, tolerance: float) -> Iterator[Iterate]:
    """Move each offset by its cell's missing mass, times the longest step that still raises the dual."""
    length, height = 1.0, gain(problem, current)
    while current.error > tolerance and length > 1e-12:
        slope = problem.goal - current.masses
        try:
            trial = problem.evaluate(current.offsets + length * slope)
        except EmptyCell:
            length /= 2
            continue
        reached = gain(problem, trial)
        if reached >= height + length / 4 * (slope @ slope):
            current, height, length = trial, reached, 1.5 * length
            yield current
        else:
            length /= 2
