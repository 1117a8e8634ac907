"""The outlines of a density that is no mixture: nested regions, the widest first, each a list of rings."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
import shapely
from contourpy import contour_generator

from pushviz.arrays import Floats
from pushviz.measures.density.target import Density
from pushviz.measures.pixels import Pixels
from pushviz.measures.target import Distribution

SHARES = (0.97, 0.9, 0.75, 0.55, 0.35, 0.15)  # of the mass, that each region holds
GREYS = (0.04, 0.17, 0.3, 0.43, 0.56, 0.69, 0.82, 0.95)  # of a picture's darkest pixel
GRID = 160
TIE = 1e-6  # Each level is lowered by this share, so that a flat top lies above it.
BISECTIONS = 5


@lru_cache(maxsize=32)
def regions(target: Distribution) -> list[list[Floats]]:
    match target:
        case Pixels():
            return _by_darkness(target)
        case Density():
            return _by_cells(target)
    return _by_mass(target)


def _by_mass(target: Distribution) -> list[list[Floats]]:
    """Each contour has a grid of its own, since under heavy tails their sizes differ fiftyfold."""
    nodes = target.nodes(4096).nodes
    heights, found = target.log_density(nodes), []
    for level in np.log(target.density_levels(SHARES)) - TIE:
        inside = nodes[heights >= level]
        margin = 0.2 * np.ptp(inside, axis=0)
        xs, ys = np.linspace(inside.min(axis=0) - margin, inside.max(axis=0) + margin, GRID).T
        values = target.log_density(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
        found.append(_above(xs, ys, np.where(values > -np.inf, values, level - 1).reshape(GRID, GRID), level))
    return found


def _by_cells(target: Density) -> list[list[Floats]]:
    """Use the grid on which the density has been evaluated already, with a border of zeros around its box."""
    table = target.table
    masses = np.pad(table.masses.T, 1)
    xs, ys = table.corner[:, None] + table.cell[:, None] * (np.arange(len(masses)) - 0.5)
    descending = np.sort(masses, axis=None)[::-1]
    levels = (descending[np.searchsorted(np.cumsum(descending), SHARES)] * (1 - TIE)).tolist()
    found = {}
    for level in set(levels):
        sharpen = None if target.has_score else partial(_onto_jumps, target, float(np.log(level / table.cell.prod())))
        found[level] = _above(xs, ys, masses, level, sharpen)
    return [found[level] for level in levels]


def _onto_jumps(target: Density, log_level: float, corners: Floats) -> Floats:
    """Move each corner of a contour to where the density really crosses the level, by bisection.

    A corner lies between the middles of two cells. Interpolation would turn the round edge of a disc into stairs.
    """
    origin, cell = target.table.corner + target.table.cell / 2, target.table.cell
    places = ((corners - origin) / cell).round(9)
    low, high = origin + cell * np.floor(places), origin + cell * np.ceil(places)
    is_low_inside, is_high_inside = (target.log_density(end) > log_level for end in (low, high))
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        is_like_low = ((target.log_density(middle) > log_level) == is_low_inside)[:, None]
        low, high = np.where(is_like_low, middle, low), np.where(is_like_low, high, middle)
    return np.where((is_low_inside != is_high_inside)[:, None], (low + high) / 2, corners)


def _by_darkness(target: Pixels) -> list[list[Floats]]:
    """Large pixels are split, so that a checkerboard keeps its corners."""
    split = max(3 * GRID // max(target.darkness.shape) // 2, 1)
    values = np.pad(np.kron(target.darkness[::-1] / target.darkness.max(), np.ones((split, split))), 1)
    (xmin, ymin, _, _), step = target.extent, target.pixel_size / split
    xs, ys = xmin + step * (np.arange(values.shape[1]) - 0.5), ymin + step * (np.arange(values.shape[0]) - 0.5)
    return [_above(xs, ys, values, level) for level in GREYS]


def _above(
    xs: Floats, ys: Floats, values: Floats, level: float, move: Callable[[Floats], Floats] | None = None
) -> list[Floats]:
    """The rings around where `values` exceed the level. Holes wind the other way. `move` corrects corners."""
    contours: Any = contour_generator(xs, ys, values, fill_type="ChunkCombinedOffset")
    (corners,), (starts,) = contours.filled(level, np.inf)
    corners = move(corners) if move else corners
    rings = shapely.linearrings(corners, indices=np.repeat(np.arange(len(starts) - 1), np.diff(starts)))
    tolerance = 0.1 * min(xs[1] - xs[0], ys[1] - ys[0])
    return [shapely.get_coordinates(ring) for ring in shapely.simplify(rings, tolerance)]
