"""What is kept of a density's grid: its distribution functions, from which it is sampled, and its moments."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.measures.density.grid import NEAR_MIDDLE, Grid, LogDensity
from pushviz.measures.density.stein import why_no_identity


class Table(NamedTuple):
    """The distribution that is uniform on each cell of a grid, and gives the cell its mass under the density."""

    corner: Floats
    cell: Floats
    marginals: Floats  # Row k is the distribution function of coordinate k, at the edges of the cells.
    conditionals: Floats  # In the plane, row i is i plus the distribution function of y in the column i of cells.
    log_total: float  # of the density's integral over the box
    mean: Floats
    covariance: Floats
    why_no_score: str

    @property
    def masses(self) -> Floats:
        """In the plane, the probability of each cell. The first axis runs along x."""
        return np.diff(self.marginals[0])[:, None] * np.diff(self.conditionals)

    def edges(self, axis: int) -> Floats:
        return self.corner[axis] + self.cell[axis] * np.arange(self.marginals.shape[1])

    def quantiles(self, levels: Floats) -> tuple[Floats, Floats]:
        """Map points of the unit square or interval to the target, and return also the middles of their cells.

        The first level is the quantile of x, and the second is the quantile of y within that column of cells.
        """
        column, across = _locate(self.marginals[0], levels[:, 0])
        cells, within = [column], [across]
        if levels.shape[1] == 2:
            index, up = _locate(self.conditionals.ravel(), column + levels[:, 1].clip(1e-12, 1 - 1e-12))
            cells.append(index % self.conditionals.shape[1])
            within.append(up)
        corners = self.corner + self.cell * np.column_stack(cells)
        return corners + self.cell * np.column_stack(within), corners + self.cell * NEAR_MIDDLE[: len(cells)]


def table_of(log_density: LogDensity, grid: Grid) -> Table:
    heights, bounds, dim = grid.heights, grid.bounds, grid.logs.ndim
    masses = heights / heights.sum()
    marginals = np.array([masses] if dim == 1 else [masses.sum(axis=1), masses.sum(axis=0)])
    middles = bounds[:, :1] + grid.cell[:, None] * (np.arange(len(masses)) + 0.5)
    mean = (marginals * middles).sum(axis=1)
    gaps = middles - mean[:, None]
    covariance = np.diag((marginals * gaps**2).sum(axis=1) + grid.cell**2 / 12)
    conditionals = np.empty((0, 0))
    if dim == 2:
        covariance[0, 1] = covariance[1, 0] = gaps[0] @ masses @ gaps[1]
        conditionals = np.arange(len(masses))[:, None] + _cumulative(masses)
    log_total = float(grid.logs.max() + np.log(heights.sum()) + np.log(grid.cell).sum())
    reason = why_no_identity(log_density, grid)
    return Table(bounds[:, 0], grid.cell, _cumulative(marginals), conditionals, log_total, mean, covariance, reason)


def _cumulative(masses: Floats) -> Floats:
    """Return the distribution function along each row, from 0 to 1. It stays at 0 along a row with no mass."""
    sums = np.cumsum(np.pad(masses, ((0, 0), (1, 0))), axis=1)
    return sums / np.where(sums[:, -1:] > 0, sums[:, -1:], 1)


def _locate(cumulative: Floats, levels: Floats) -> tuple[Ints, Floats]:
    """Return the interval of a distribution function in which each level lies, and how far along it the level is."""
    index = np.searchsorted(cumulative, levels) - 1
    return index, (levels - cumulative[index]) / (cumulative[index + 1] - cumulative[index])
