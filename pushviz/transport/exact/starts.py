"""Offsets to start Newton from.

The cold starts are m_j = −f(y_j) for a convex f with a kink at every atom. Cell j then holds the
point ∇f(y_j), so no cell is empty while those points lie where the source has mass.
"""

from collections.abc import Iterator
from functools import reduce
from operator import add

import numpy as np

from pushviz.arrays import Floats, as_pairs
from pushviz.measures.sources import Source, quantiles
from pushviz.transport.exact.coarse import coarse_offsets
from pushviz.transport.exact.diagram import GHOST_SITES
from pushviz.transport.exact.laplacian import Laplacian
from pushviz.transport.exact.masses import cell_moments
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.plane import dot
from pushviz.transport.exact.problem import Iterate, Problem
from pushviz.transport.exact.triangulation import GHOSTS, is_unfolded
from pushviz.transport.pieces import largest_piece

THIN = 0.05  # atoms this much narrower than they are long have cells that are nearly strips
MANY = 5000  # from this many atoms on, a coarse solution repays its cost
MAX_PAIRS = 1e8  # of new and old atoms, beyond which comparing them costs more than it saves


def strips(positions: Floats, goal: Floats, source: Source, direction: Floats) -> Offsets:
    """The exact offsets for atoms at `positions` along a unit direction: cells between quantiles."""
    order = np.argsort(positions, kind="stable")
    walls = quantiles(source, np.cumsum(goal[order])[:-1], direction)
    offsets = Offsets.running_sum(-walls * np.diff(positions[order]))[order.argsort()]
    return offsets - float(offsets.rounded @ goal)


def cold_starts(problem: Problem) -> Iterator[Iterate]:
    """Usable starts, the most promising first."""
    for offsets in _cold_offsets(problem):
        if start := problem.usable(offsets):
            yield start


def warm_starts(
    problem: Problem, before: Problem, solved: Iterate, rescale: float, laplacian: Laplacian
) -> Iterator[Iterate]:
    """At most one start, from the solution for the same number of atoms in other places.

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
    """At most one start, from the solution for a list of atoms that this one shortens or continues."""
    count, known = len(problem.goal), len(before.goal)
    if count <= known:
        offsets = solved.offsets[:count] * rescale  # with fewer rivals, every cell grows
    elif count <= 2 * known and (count - known) * known <= MAX_PAIRS:
        # Each new piece rises until it reaches the centre of an old cell, and takes a part of that cell.
        centres = cell_moments(before.source, solved.edges) / solved.masses
        potential = dot(centres, before.atoms) + solved.offsets.rounded
        new = before.atoms[0] + (problem.atoms[known:] - problem.atoms[0]) / rescale
        first = largest_piece(as_pairs(new), as_pairs(centres), -potential)
        heights = np.concatenate([solved.offsets.rounded, potential[first] - dot(centres[first], new)])
        offsets = Offsets.of(heights * rescale).blended(_upright(problem), 1 / 32)  # new pieces may hide each other
    else:
        return
    if start := problem.usable(offsets):
        yield start


def _cold_offsets(problem: Problem) -> Iterator[Offsets]:
    """Match the atoms' ranks to the source's quantiles along two perpendicular axes."""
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
    points = as_pairs(problem.atoms)
    return reduce(add, (strips(points @ axis, problem.goal, marginal, axis) for axis in axes))


def _upright(problem: Problem) -> Offsets:
    if problem.source == "ball":  # the quantiles of the square inside it
        return _ranks(problem, np.eye(2), "cube") * 0.5**0.5
    return _ranks(problem, np.eye(2), problem.source)


def _predict(solved: Iterate, moves: np.ndarray, goal: Floats, laplacian: Laplacian) -> Offsets:
    """To first order, the offsets that keep the masses right when the atoms move."""
    edges, count = solved.edges, len(goal)
    moves = np.concatenate([moves, np.zeros(GHOSTS)])
    middle = edges.normal * (edges.height + 0.5j * (np.clip(edges.start, -2, 2) + np.clip(edges.end, -2, 2)))
    gain = solved.flux / edges.gap * dot(middle, moves[edges.inner] - moves[edges.outer])
    gain[np.maximum(edges.inner, edges.outer) >= count] = 0
    drift = np.bincount(edges.inner, gain, count + GHOSTS) - np.bincount(edges.outer, gain, count + GHOSTS)
    change = laplacian.factorise(edges, solved.flux)(goal - solved.masses - drift[:count])
    return solved.offsets + (change - change @ goal)
