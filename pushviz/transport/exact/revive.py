"""A way on for Newton when a few squeezed cells would hold every step back.

Blending two sets of offsets gives each atom a cell that contains the same blend of its two cells. So if
the first cell is a single point of the source and the second is whole, the blend's cell has mass.
"""

import numpy as np

from pushviz.arrays import as_pairs
from pushviz.transport.exact.masses import corners_in_source
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.plane import dot
from pushviz.transport.exact.problem import THINNEST_CELL, Iterate, Problem
from pushviz.transport.exact.triangulation import EmptyCell
from pushviz.transport.pieces import largest_piece

SAFE_SHARE = 1 / 4
MAX_WORK = 3e8  # corners × empty cells. Beyond it, trying a shorter step is quicker


def revived(problem: Problem, offsets: Offsets, safe: Iterate) -> Iterate | None:
    """An iterate near `offsets`, which may leave cells empty, in which every cell has mass as it has in `safe`."""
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
    first = largest_piece(as_pairs(atoms[empty]), as_pairs(corners), -potential)
    rise = np.zeros(len(atoms))
    rise[empty] = potential[first] - (dot(corners[first], atoms[empty]) + offsets.rounded[empty])
    return problem.usable((offsets + rise).blended(safe.offsets, SAFE_SHARE), near=safe)
