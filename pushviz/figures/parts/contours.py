"""The outlines of a density that is no mixture: nested regions, the widest first, each a list of rings."""

from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from contourpy import contour_generator
from scipy.ndimage import binary_dilation

from pushviz.arrays import Floats
from pushviz.measures.pixels import Pixels
from pushviz.measures.target import Distribution

SHARES = (0.97, 0.9, 0.75, 0.55, 0.35, 0.15)  # of the mass, that each region holds
GREYS = (0.04, 0.17, 0.3, 0.43, 0.56, 0.69, 0.82, 0.95)  # of a picture's darkest pixel
GRID = 160
TIE = 1e-9  # Each level is lowered by this, so that a flat top lies above it.


@lru_cache(maxsize=32)
def regions(target: Distribution) -> list[list[Floats]]:
    return _by_darkness(target) if isinstance(target, Pixels) else _by_mass(target)


def _by_mass(target: Distribution) -> list[list[Floats]]:
    """Each contour has a grid of its own, since under heavy tails their sizes differ fiftyfold."""
    nodes = target.nodes(4096).nodes
    heights, levels = target.log_density(nodes), (np.log(target.density_levels(SHARES)) - TIE).tolist()
    found = {level: _outline(target, nodes[heights >= level], level) for level in set(levels)}
    return [found[level] for level in levels]


def _outline(target: Distribution, inside: Floats, level: float) -> list[Floats]:
    """Return the rings around where the log-density exceeds the level, as it does at the points `inside`.

    A contour cannot be interpolated across a step down to zero, so such an edge is traced on a finer grid.
    """
    margin = 0.2 * np.ptp(inside, axis=0)
    for size in (GRID, 3 * GRID):
        xs, ys = np.linspace(inside.min(axis=0) - margin, inside.max(axis=0) + margin, size).T
        values = target.log_density(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).reshape(size, size)
        is_zero = values == -np.inf
        if not (is_zero.any() and (binary_dilation(is_zero) & (values > level)).any()):
            break
    return _above(xs, ys, np.where(is_zero, level - 1, values), level)


def _by_darkness(target: Pixels) -> list[list[Floats]]:
    """Large pixels are split, so that a checkerboard keeps its corners."""
    split = max(3 * GRID // max(target.darkness.shape) // 2, 1)
    values = np.pad(np.kron(target.darkness[::-1] / target.darkness.max(), np.ones((split, split))), 1)
    (xmin, ymin, _, _), step = target.extent, target.pixel_size / split
    xs, ys = xmin + step * (np.arange(values.shape[1]) - 0.5), ymin + step * (np.arange(values.shape[0]) - 0.5)
    return [_above(xs, ys, values, level) for level in GREYS]


def _above(xs: Floats, ys: Floats, values: Floats, level: float) -> list[Floats]:
    """The rings around where `values` exceed the level. Holes wind the other way."""
    contours: Any = contour_generator(xs, ys, values, fill_type="ChunkCombinedOffset")
    (corners,), (starts,) = contours.filled(level, np.inf)
    rings = shapely.linearrings(corners, indices=np.repeat(np.arange(len(starts) - 1), np.diff(starts)))
    tolerance = 0.1 * min(xs[1] - xs[0], ys[1] - ys[0])
    return [shapely.get_coordinates(ring) for ring in shapely.simplify(rings, tolerance)]
