"""When a few cells are nearly empty, every Newton step has to be short. This module gives those cells mass again.

Blending two sets of offsets gives each atom a cell that contains the same blend of its two cells. So if
the first cell is a single point of the source and the second is whole, the blend's cell has mass.
"""

import numpy as np

from pushviz.arrays import Floats, as_pairs
from pushviz.transport.exact.masses import corners_in_source
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.plane import PlanePoints, dot
from pushviz.transport.exact.problem import THINNEST_CELL, Iterate, Problem
from pushviz.transport.exact.triangulation import EmptyCell
from pushviz.transport.pieces import largest_piece

SAFE_SHARE = 1 / 4
MAX_WORK = 3e8  # corners × empty cells. Beyond it, trying a shorter step is quicker


def revived(problem: Problem, offsets: Offsets, safe: Iterate) -> Iterate | None:
    """Return an iterate close to `offsets` in which no cell is empty, or None if none is found.

    `offsets` may leave some cells empty. `safe` is an iterate in which every cell has mass.
    """
    try:
        iterate = problem.evaluate(offsets)
    except EmptyCell:
        return None
    atoms, empty = problem.atoms, np.flatnonzero(iterate.masses < THINNEST_CELL)
    corners, owners = corners_in_source(problem.source, iterate.edges)
    if len(corners) == 0 or len(corners) * len(empty) > MAX_WORK:
        return None
    # Raise each empty cell's piece until it touches the potential at a corner. No other cell loses a corner.
    potential = dot(corners, atoms[owners]) + offsets.rounded[owners]
    rise = np.zeros(len(atoms))
    rise[empty] = touching_offsets(atoms[empty], corners, potential) - offsets.rounded[empty]
    return problem.usable((offsets + rise).blended(safe.offsets, SAFE_SHARE), near=safe)


def touching_offsets(atoms: PlanePoints, x: PlanePoints, potential: Floats) -> Floats:
    """Return, for each atom, the lowest offset at which its piece reaches the potential at one of the points x."""
    first = largest_piece(as_pairs(atoms), as_pairs(x), -potential)
    return potential[first] - dot(x[first], atoms)
