"""A density's values on a grid over its box, and the checks that the grid can stand for the density."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import maximum_filter

from pushviz.arrays import Floats, Ints, chunks
from pushviz.errors import InputError

LogDensity = Callable[[Floats], Floats]

# The first grid that is fine enough is used. Links hold formulas, so these numbers decide their atoms, and stay.
SIZES = {1: (2**12, 2**16), 2: (256, 512, 1024)}  # cells along each axis, by dimension
GOOD_ROUGHNESS, MAX_ROUGHNESS = 0.1, 0.3  # A Gaussian has these if its standard deviation is 8 and 2.7 cells.
# A cell's value is taken very near its middle. The exact middles would meet the 0/0 of sin(x − y)/(x − y).
NEAR_MIDDLE = np.array([0.50001, 0.49998])
PEAKS, ZOOMS = 32, 10  # So many local maxima are looked at closely, so many times.
MAX_MISSED_MASS = 1e-3


class NoValueError(InputError):
    """The log-density is NaN at `point`."""

    def __init__(self, point: Floats) -> None:
        super().__init__(point)
        self.point = point

    def __str__(self) -> str:
        return f"log_density is NaN at {written(self.point)}. Return -np.inf where the density is zero."


@dataclass(frozen=True)
class Grid:
    """`logs` holds the log-density in each cell. Its axis k runs along the coordinate k of the box `bounds`."""

    bounds: Floats
    logs: Floats

    @cached_property
    def cell(self) -> Floats:
        """The sides of one cell."""
        return np.ptp(self.bounds, axis=1) / self.logs.shape

    @cached_property
    def heights(self) -> Floats:
        """The density as a multiple of its largest value, which is subtracted first so that nothing overflows."""
        return np.exp(self.logs - self.logs.max())

    def cells_of(self, points: Floats) -> Ints:
        """Return the flat index of the cell that holds each point."""
        indices = ((points - self.bounds[:, 0]) / self.cell).astype(np.intp)
        return np.ravel_multi_index(tuple(indices.T), self.logs.shape, mode="clip")

    def points(self, flat_indices: Ints) -> Floats:
        """Return the points at which these cells were evaluated."""
        axes = zip(
            self.bounds[:, 0], self.cell, np.unravel_index(flat_indices, self.logs.shape), NEAR_MIDDLE, strict=False
        )
        return np.column_stack([low + side * (index + offset) for low, side, index, offset in axes])


def tabulate(
    log_density: LogDensity, bounds: Floats, max_cells: float = np.inf, parts: Sequence[LogDensity] = ()
) -> Grid:
    """Return the coarsest grid that resolves the density, or raise an InputError that says why none does.

    `parts` are the logarithms of any bumps that the density is known to be made of. A narrow bump on a broad one can
    lie between all the points of a grid, so the density is also looked at where each of its parts is highest.
    """
    suspects = np.reshape([_summit(part, bounds) for part in parts], (-1, len(bounds)))
    first, *finer = SIZES[len(bounds)]
    sizes = [first, *(size for size in finer if size ** len(bounds) <= max_cells)]
    for size in sizes:
        grid = _evaluated(log_density, bounds, size)
        if grid.logs.max() == -np.inf:
            continue
        narrow = _narrow_place(log_density, grid, suspects, MAX_ROUGHNESS if size == sizes[-1] else GOOD_ROUGHNESS)
        if narrow is None:
            return grid
    cells = " × ".join([f"{sizes[-1]:,}"] * len(bounds))
    if grid.logs.max() == -np.inf or narrow is None:
        raise InputError(
            f"The density is zero at all {cells} points that were tried in the box. Move the box to where the "
            "density is, or make it smaller."
        )
    raise InputError(
        f"The density is too narrow near {written(narrow)} for a grid of {cells} cells to resolve. Make the box "
        "smaller or the density wider."
    )


def written(point: Floats) -> str:
    """Write a point as "x = 1, y = 2"."""
    return ", ".join(f"{name} = {value:.3g}".replace("-", "−") for name, value in zip("xy", point, strict=False))


def _evaluated(log_density: LogDensity, bounds: Floats, size: int) -> Grid:
    grid = Grid(bounds, np.empty((size,) * len(bounds)))
    indices, logs = np.arange(grid.logs.size), grid.logs.reshape(-1)
    for rows in chunks(len(logs), 1, 2**14):
        logs[rows] = log_density(grid.points(indices[rows]))
    if np.isnan(logs).any():
        raise NoValueError(grid.points(np.isnan(logs).argmax(axis=0, keepdims=True))[0])
    if logs.max() == np.inf:
        raise _infinite(grid, grid.points(logs.argmax(axis=0, keepdims=True))[0])
    return grid


def _narrow_place(log_density: LogDensity, grid: Grid, suspects: Floats, max_roughness: float) -> Floats | None:
    """Return a point near which the grid is too coarse, or None if it is fine enough everywhere.

    The roughness is the mean change from one cell to the next, as a share of the mean height. A peak can also hide
    between the cells, so the true height of each local maximum is found too.
    """
    heights, top = grid.heights, grid.logs.max()
    is_peak = (grid.logs == maximum_filter(grid.logs, 3, mode="nearest")) & (grid.logs > -np.inf)
    peaks = np.flatnonzero(is_peak)
    peaks = peaks[np.argsort(-grid.logs.flat[peaks], kind="stable")[:PEAKS]]
    summits, climbed = _climb(log_density, grid, np.vstack([grid.points(peaks), suspects]))
    peaks = np.append(peaks, grid.cells_of(suspects))
    with np.errstate(over="ignore", invalid="ignore"):
        # Near a pole every zoom gains about as much as the one before it. Near a smooth peak the gains shrink.
        late, early = climbed[-1] - climbed[-4], climbed[-4] - climbed[-7]
        is_pole = (climbed[-1] == np.inf) | ((late > 0.3) & (late > early / 8) & (climbed[-1] > top))
        missed = np.exp(climbed[-1] - top) - 2 * heights.flat[peaks]
    if is_pole.any():
        raise _infinite(grid, summits[is_pole.argmax()])
    if missed.max() > MAX_MISSED_MASS * heights.sum():
        return rounded(grid, summits[missed.argmax()])
    roughness = max(np.abs(np.diff(heights, axis=axis)).sum() for axis in range(heights.ndim)) / heights.sum()
    return rounded(grid, summits[0]) if roughness > max_roughness else None


def _summit(function: LogDensity, bounds: Floats) -> Floats:
    """Return the point of the box at which a function is highest, as far as a coarse search can tell."""
    grid = Grid(bounds, np.empty((32,) * len(bounds)))
    points = grid.points(np.arange(grid.logs.size))
    return _climb(function, grid, points[np.fmax(function(points), -np.inf).argmax(axis=0, keepdims=True)])[0][0]


def _climb(log_density: LogDensity, grid: Grid, points: Floats) -> tuple[Floats, Floats]:
    """Zoom in on the highest point near each point. Return where that ends, and the log-densities after each zoom."""
    dim = len(grid.bounds)
    offsets = grid.cell * (np.indices((9,) * dim).reshape(dim, -1).T - 4) / 4
    rows, climbed = np.arange(len(points)), []
    for zoom in range(ZOOMS):
        around = (points[:, None] + offsets / 4**zoom).clip(*grid.bounds.T)
        logs = np.fmax(log_density(around.reshape(-1, dim)), -np.inf).reshape(len(points), -1)
        points = around[rows, logs.argmax(axis=1)]
        climbed.append(logs.max(axis=1))
    return points, np.array(climbed)


def _infinite(grid: Grid, point: Floats) -> InputError:
    place = written(rounded(grid, point))
    return InputError(f"The density is infinite near {place}, or too sharp to tell. It must be finite in the box.")


def rounded(grid: Grid, point: Floats) -> Floats:
    """A coordinate that is all but zero reads better as zero."""
    return np.where(np.abs(point) < grid.cell / 100, 0, point)
