"""Newton's method needs first offsets for which no cell is empty. This module proposes them.

A cold start uses no earlier solution. It is m_j = −f(y_j), for a convex function f with a kink at every atom. Cell j
then contains the point ∇f(y_j), so no cell is empty as long as those points lie where the source has mass.
"""

from collections.abc import Iterator
from functools import partial, reduce
from operator import add

import numpy as np

from pushviz.arrays import Floats, as_pairs
from pushviz.measures.sources import Source, quantiles
from pushviz.transport.exact.coarse import coarse_offsets
from pushviz.transport.exact.diagram import GHOST_SITES
from pushviz.transport.exact.laplacian import Laplacian
from pushviz.transport.exact.line import offsets_on_line
from pushviz.transport.exact.masses import cell_moments
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.plane import dot
from pushviz.transport.exact.problem import Iterate, Problem
from pushviz.transport.exact.revive import touching_offsets
from pushviz.transport.exact.triangulation import GHOSTS, is_unfolded

THIN = 0.05  # atoms this much narrower than they are long have cells that are nearly strips
MANY = 5000  # from this many atoms on, a coarse solution repays its cost
MAX_PAIRS = 1e8  # of new and old atoms, beyond which comparing them costs more than it saves


def cold_starts(problem: Problem) -> Iterator[Iterate]:
    """Yield the starts that leave no cell empty, beginning with the most promising."""
    for offsets in _cold_offsets(problem):
        if start := problem.usable(offsets):
            yield start


def warm_starts(
    problem: Problem, before: Problem, solved: Iterate, rescale: float, laplacian: Laplacian
) -> Iterator[Iterate]:
    """Yield at most one start, which is made from the solution for the same number of atoms in other places.

    `rescale` turns the earlier problem's lengths into this one's.
    """
    try:
        offsets = _predict(solved, problem.atoms / rescale - before.atoms, problem.goal, laplacian) * rescale
    except np.linalg.LinAlgError:
        return
    near = solved if is_unfolded(solved.diagram.mesh, np.concatenate([problem.atoms, GHOST_SITES])) else None
    start = problem.usable(offsets, near)
    if start is None:
        safe = next(_cold_offsets(problem))
        start = problem.usable(offsets.blended(safe, 1 / 8), near) or problem.usable(offsets.blended(safe, 1 / 2))
    if start:
        yield start


def resized_starts(problem: Problem, before: Problem, solved: Iterate, rescale: float) -> Iterator[Iterate]:
    """Yield at most one start, which is made from the solution before some last atoms were added or removed."""
    count, known = len(problem.goal), len(before.goal)
    if count <= known:
        offsets = solved.offsets[:count] * rescale  # with fewer rivals, every cell grows
    elif count <= 2 * known and (count - known) * known <= MAX_PAIRS:
        # Each new piece rises until it reaches the centre of an old cell, and takes a part of that cell.
        centres = cell_moments(before.source, solved.edges) / solved.masses
        potential = dot(centres, before.atoms) + solved.offsets.rounded
        new = before.atoms[0] + (problem.atoms[known:] - problem.atoms[0]) / rescale
        heights = np.concatenate([solved.offsets.rounded, touching_offsets(new, centres, potential)])
        offsets = Offsets.of(heights * rescale).blended(_upright(problem), 1 / 32)  # new pieces may hide each other
    else:
        return
    if start := problem.usable(offsets):
        yield start


def _cold_offsets(problem: Problem) -> Iterator[Offsets]:
    """Yield first guesses. Most of them match the atoms' ranks with the source's quantiles along one or two axes."""
    points, goal, source = as_pairs(problem.atoms), problem.goal, problem.source
    centred = points - points.mean(axis=0)
    variances, vectors = np.linalg.eigh(centred.T @ centred)
    principal = vectors.T[::-1]
    is_thin = variances[0] <= THIN**2 * variances[1]
    if is_thin:
        yield _ranks(problem, principal, source)
        yield _ranks(problem, principal[:1], source)
    upright = _upright(problem)
    if len(goal) >= MANY and not is_thin and np.abs(centred).max() < 6 * centred.std():
        yield Offsets.of(coarse_offsets(points, goal, source)).blended(upright, 1 / 8)
    yield upright
    if not is_thin:
        yield _ranks(problem, principal[:1], source)
    yield Offsets.of(-0.5 * np.abs(problem.atoms) ** 2)  # Voronoi cells


def _ranks(problem: Problem, axes: Floats, marginal: Source) -> Offsets:
    """Solve the problem on the line along each axis, and add up the offsets."""
    points = as_pairs(problem.atoms)
    return reduce(
        add,
        (offsets_on_line(points @ axis, problem.goal, partial(quantiles, marginal, direction=axis)) for axis in axes),
    )


def _upright(problem: Problem) -> Offsets:
    """Match the ranks with the quantiles along the two coordinate axes."""
    if problem.source == "ball":  # the quantiles of the square inside it
        return _ranks(problem, np.eye(2), "cube") * 0.5**0.5
    return _ranks(problem, np.eye(2), problem.source)


def _predict(solved: Iterate, moves: np.ndarray, goal: Floats, laplacian: Laplacian) -> Offsets:
    """Return the offsets that, to first order, keep the masses right when the atoms move."""
    edges, count = solved.edges, len(goal)
    moves = np.concatenate([moves, np.zeros(GHOSTS)])
    middle = edges.normal * (edges.height + 0.5j * (np.clip(edges.start, -2, 2) + np.clip(edges.end, -2, 2)))
    gain = solved.flux / edges.gap * dot(middle, moves[edges.inner] - moves[edges.outer])
    gain[np.maximum(edges.inner, edges.outer) >= count] = 0
    change = laplacian.factorise(edges, solved.flux)(goal - solved.masses - edges.sum_round_cells(gain))
    return solved.offsets + (change - change @ goal)
