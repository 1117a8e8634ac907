"""The dual objective that the solver climbs, and plain gradient ascent on it for comparison."""

from collections.abc import Iterator

import numpy as np

from pushviz.measures.sources import mean_square_norm
from pushviz.transport.exact.masses import cell_moments
from pushviz.transport.exact.plane import dot
from pushviz.transport.exact.problem import Iterate, Problem
from pushviz.transport.exact.triangulation import EmptyCell


def gain(problem: Problem, iterate: Iterate) -> float:
    """Σ ν_j m_j − E u(x): the part of the dual that depends on the offsets."""
    moments = cell_moments(problem.source, iterate.edges)
    return float(iterate.offsets.rounded @ (problem.goal - iterate.masses) - dot(moments, problem.atoms).sum())


def dual(problem: Problem, iterate: Iterate, points: np.ndarray, scale: float) -> float:
    """F(ψ) for atoms at `points`, which are `problem.atoms` times `scale`, shifted. Its maximum is ½W₂²."""
    squares = mean_square_norm(problem.source) + problem.goal @ (points**2).sum(axis=1)
    return float(squares / 2 + scale * gain(problem, iterate))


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
