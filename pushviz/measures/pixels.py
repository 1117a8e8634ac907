"""A density that is constant on each pixel of a grid."""

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, Ints, Window, as_points, finite, whole_number
from pushviz.errors import InputError
from pushviz.measures.quadrature import allocate_nodes, lattice
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.target import Assumptions, Bulk, Distribution, Quadrature

SIDE = 6.0  # of the grid's longer edge, which makes it about as large as the presets


class Pixels(Distribution):
    """A density proportional to `darkness`: whole numbers from 0 to 255, whose first row is the top one.

    The pixels are square, and the grid is centred on the origin with a longer edge of 6.

    >>> target = Pixels([[255, 0]])
    >>> target.extent, target.mean.tolist()
    ((-3.0, -1.5, 3.0, 1.5), [-1.5, 0.0])
    """

    dim = 2
    has_nodes = True
    why_no_score = "this density is flat on each square and jumps at the edges, so it has none"
    assumptions = Assumptions(third_moment=True, sub_gaussian=True, lipschitz_score=False)

    def __init__(self, darkness: ArrayLike) -> None:
        values = finite(darkness, "darkness")
        if values.ndim != 2 or not np.array_equal(values, values.clip(0, 255).round()):
            raise InputError("darkness must be a grid, rows by columns, of whole numbers from 0 to 255.")
        if not values.any():
            raise InputError("darkness is zero everywhere; make at least one pixel dark.")
        self.darkness = values.astype(np.uint8)
        self.pixel_size = SIDE / max(values.shape)
        self._corner = -self.pixel_size / 2 * np.array(values.shape[::-1])
        self._masses = values[::-1] / values.sum()  # rows from the bottom up, as y runs
        self._identity = (values.shape, self.darkness.tobytes())

    @property
    def identity(self) -> tuple[tuple[int, ...], bytes]:
        return self._identity

    def __repr__(self) -> str:
        return f"Pixels({self.darkness.shape[1]} × {self.darkness.shape[0]})"

    @property
    def extent(self) -> Window:
        """(xmin, ymin, xmax, ymax) of the whole grid."""
        xmin, ymin = self._corner.tolist()
        return xmin, ymin, -xmin, -ymin

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        points = self._from_unit_square(uniforms(whole_number(n, "n"), 2, seed, stream))
        return points, self.likeliest_component(points)

    def nodes(self, size: int, stretch: float = 1.0) -> Quadrature:
        return self._lattice(size, 0.5, 0.5)

    def w1_nodes(self, size: int, *, is_fine: bool) -> Quadrature:
        """A lattice in each pixel, with the pixel's exact mass: any error in that may have to cross blank paper.

        A coarse rule with fewer nodes than there are dark pixels is one lattice over them all.
        """
        middles, masses = self._dark_pixels()
        if len(masses) > size and not is_fine:
            return self.nodes(size)
        pixel, rank, count = allocate_nodes(masses, size)
        rise, shift = (0.5 + pixel * np.sqrt([[2], [3]])) % 1  # so that the pixels' errors differ, and average out
        nodes = middles[pixel] + self.pixel_size * (lattice(rank + rise, count, shift) - 0.5)
        return Quadrature(nodes, masses[pixel] / count, self.likeliest_component(nodes))

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        return self._lattice(size, *uniforms(1, 2, seed, stream)[0])

    def log_density(self, x: ArrayLike) -> Floats:
        """log π at each row of x: −∞ on a blank pixel and off the grid."""
        places = (as_points(x, "x", 2, empty=True) - self._corner) / self.pixel_size
        column, row = np.floor(places).clip(-1, self._masses.shape[::-1]).astype(np.intp).T
        with np.errstate(divide="ignore"):
            return np.log(np.pad(self._masses, 1)[row + 1, column + 1] / self.pixel_size**2)

    @property
    def mean(self) -> Floats:
        middles, masses = self._dark_pixels()
        return masses @ middles

    @property
    def variance(self) -> float:
        middles, masses = self._dark_pixels()
        return float(masses @ ((middles - self.mean) ** 2).sum(axis=1) + self.pixel_size**2 / 6)

    @property
    def bulk(self) -> Bulk:
        middles, half = self._dark_pixels()[0], self.pixel_size / 2
        return Bulk(self.mean, self.variance**0.5, middles.min(axis=0) - half, middles.max(axis=0) + half)

    def _dark_pixels(self) -> tuple[Floats, Floats]:
        row, column = np.nonzero(self._masses)
        return self._corner + self.pixel_size * (np.column_stack([column, row]) + 0.5), self._masses[row, column]

    def _lattice(self, size: int, rise: float, shift: float) -> Quadrature:
        nodes = self._from_unit_square(lattice(np.arange(size, dtype=np.float64) + rise, size, shift))
        return Quadrature(nodes, np.full(size, 1 / size), self.likeliest_component(nodes))

    def _from_unit_square(self, levels: Floats) -> Floats:
        """From the unit square: the first level is y's quantile, and the second is x's quantile within that row."""
        darkness = self.darkness[::-1].astype(np.float64)  # sums of whole numbers are exact
        row_totals = darkness.sum(axis=1)
        row, up = _locate(row_totals, levels[:, 0] * row_totals.sum())
        below = np.cumsum(row_totals) - row_totals
        pixel, across = _locate(darkness.ravel(), below[row] + levels[:, 1] * row_totals[row])
        row, column = np.divmod(pixel, darkness.shape[1])
        return self._corner + self.pixel_size * np.column_stack([column + across, row + up])


def _locate(lengths: Floats, positions: Floats) -> tuple[Ints, Floats]:
    """With intervals laid end to end from 0: the one that holds each positive position, and how far along it."""
    ends = np.cumsum(lengths)
    index = np.searchsorted(ends, positions)
    return index, 1 - (ends[index] - positions) / lengths[index]
