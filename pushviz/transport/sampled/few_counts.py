"""This module estimates cell masses and their derivatives for `few_atoms.py`, from evenly spread samples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats, Ints, chunks
from pushviz.measures.sources import Source, from_uniforms
from pushviz.transport.pieces import largest_piece

BATCH = 2**13
EVEN_AXES = 16  # Sobol' points gain nothing on further axes, which get plain random numbers
REPLICATES = 4  # independent counts, whose scatter gives the standard error


@dataclass(frozen=True)
class SampledProblem:
    """A problem consists of distinct atoms in the unit ball, the mass that each cell must get, and the source."""

    atoms: Floats
    goal: Floats
    source: Source
    on_samples: Callable[[int], None]  # told of each batch's size

    @cached_property
    def gaps(self) -> Floats:
        """This matrix holds the distances between atoms. Its diagonal holds ones, so that it can be divided by."""
        return cdist(self.atoms, self.atoms) + np.eye(len(self.atoms))

    @cached_property
    def precision(self) -> type:
        """Single precision is twice as fast, but misplaces a wall by up to 1e-7 divided by the gap between its
        atoms.
        """
        return np.float32 if self.gaps.min() > 1e-3 else np.float64

    def batches(self, size: float, rng: np.random.Generator) -> Iterator[np.ndarray]:
        """Yield at least `size` fresh samples. They are scrambled Sobol' points, which give less noisy counts."""
        from scipy.stats.qmc import Sobol  # slow to import, and not needed in the plane

        columns = self.atoms.shape[1] + 1
        sobol = Sobol(min(columns, EVEN_AXES), rng=rng)
        for _ in range(int(np.ceil(size / BATCH))):
            uniform = np.hstack([sobol.random(BATCH), rng.random((BATCH, columns - sobol.d))])
            self.on_samples(BATCH)
            yield from_uniforms(self.source, np.maximum(uniform, 2.0**-31)).astype(self.precision)

    def masses(self, x: np.ndarray, offsets: Floats) -> Floats:
        """Return the share of the samples x that falls in each cell."""
        return np.bincount(largest_piece(x, self.atoms, offsets), minlength=len(offsets)) / len(x)

    def fresh_masses(self, offsets: Floats, size: float, rng: np.random.Generator) -> tuple[Floats, float]:
        """Return the masses on `size` new samples, and the standard error of mass / goal for the lightest cell."""
        replicates = np.array(
            [
                np.mean([self.masses(x, offsets) for x in self.batches(size / REPLICATES, rng)], axis=0)
                for _ in range(REPLICATES)
            ]
        )
        # A count's variance is about proportional to its cell's mass, so the cells can pool theirs.
        variance_per_mass = (replicates.var(axis=0, ddof=1) / self.goal).mean() / REPLICATES
        return replicates.mean(axis=0), float(np.sqrt(variance_per_mass / self.goal.min()))

    def laplacian(self, x: np.ndarray, offsets: Floats) -> Floats:
        """Estimate ∂ mass_i / ∂ offset_j. The flux of a wall is the mass in a thin layer along it, divided by the
        depth.
        """
        count = len(offsets)
        cell, neighbour, distance = self._nearest_walls(x, offsets)
        # Each cell has its own depth, so that cells of all sizes are measured alike.
        depth = (0.5 * np.bincount(cell, distance) / np.maximum(np.bincount(cell), 1))[cell] + 1e-12
        # Samples thin out away from the wall. Weights that fall across the layer make up for some of that.
        layer = 2 * np.maximum(1 - distance / depth, 0) / depth / len(x)
        one_sided = np.bincount(cell * count + neighbour, layer, count**2).reshape(count, count)
        weights = (one_sided + one_sided.T) / 2 / self.gaps
        return np.diag(weights.sum(axis=1)) - weights

    def _nearest_walls(self, x: np.ndarray, offsets: Floats) -> tuple[Ints, Ints, Floats]:
        """Return the cell of each sample, the cell across its nearest wall, and its distance to that wall."""
        slopes, heights, gaps = (array.astype(x.dtype) for array in (self.atoms.T, offsets, self.gaps))
        cell, neighbour, distance = np.empty(len(x), np.intp), np.empty(len(x), np.intp), np.empty(len(x))
        for rows in chunks(len(x), len(offsets)):
            pieces = x[rows] @ slopes + heights
            each, largest = np.arange(len(pieces)), pieces.argmax(axis=1)
            to_walls = (pieces[each, largest, None] - pieces) / gaps[largest]
            to_walls[each, largest] = np.inf
            nearest = to_walls.argmin(axis=1)
            cell[rows], neighbour[rows], distance[rows] = largest, nearest, to_walls[each, nearest]
        return cell, neighbour, distance
