"""This module estimates cell masses and their derivatives for `many_atoms.py`, without any array of n × n numbers."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array

from pushviz.arrays import Floats, Ints
from pushviz.measures.sources import Source
from pushviz.transport.pieces import blocks

SINGLE_PRECISION_GAP = 5e-3  # of an atom's length: float32 cannot tell the distance to a closer neighbour
FAINTEST = -60.0  # the floor on a log probability: subnormal numbers are slow


class CellSampler:
    """A sampler draws fresh points of the source, and finds their cells among distinct atoms in the unit ball.

    It calls `on_samples` with the size of each batch, so that a progress bar can advance.
    """

    def __init__(self, atoms: Floats, goal: Floats, source: Source, on_samples: Callable[[int], object]) -> None:
        self.goal, self.source, self.on_samples = goal, source, on_samples
        self.count, self.dim = atoms.shape
        self.rng = np.random.default_rng(0)
        self.lengths = np.sqrt(np.einsum("ij,ij->i", atoms, atoms))
        self.nearest, self.nearest_gap = _nearest_neighbours(atoms, self.lengths**2)
        is_crowded = self.nearest_gap < SINGLE_PRECISION_GAP * self.lengths
        self.slopes = atoms.T if goal @ is_crowded > 1e-3 else np.ascontiguousarray(atoms.T, dtype=np.float32)

    def counts(self, offsets: Floats, size: float) -> Ints:
        """Return how many of `size` fresh samples fall in each cell."""
        winners, heights = [], offsets.astype(self.slopes.dtype)
        for pieces in self._products(size / 2):  # each source is symmetric, so one product serves x and −x
            pieces += heights
            winners.append(pieces.argmax(axis=1))
            pieces -= 2 * heights  # x·y − m, which is least where (−x)·y + m is largest
            winners.append(pieces.argmin(axis=1))
            self.on_samples(2 * len(pieces))
        return np.bincount(np.concatenate(winners), minlength=self.count)

    def soft_masses(self, offsets: Floats, temperature: float, size: float) -> tuple[Floats, float]:
        """Return the mean of p = softmax((x·y + m)/τ), and the mean of its largest entry, which tends to 1 as τ
        falls.
        """
        sums, largest, heights = np.zeros(self.count), [], offsets.astype(self.slopes.dtype)
        for products in self._products(size / 2):
            for logits in (heights - products, heights + products):
                logits -= logits.max(axis=1, keepdims=True)
                logits *= 1 / temperature
                weights = np.exp(np.maximum(logits, FAINTEST, out=logits), out=logits)
                largest.append(1 / weights.sum(axis=1))
                sums += largest[-1] @ weights
            self.on_samples(2 * len(products))
        return sums / sums.sum(), float(np.concatenate(largest).mean())

    def laplacian(self, offsets: Floats, size: float) -> csr_array:
        """Estimate the matrix ∂ mass_i / ∂ offset_j, and make it positive definite.

        A sample's distance to its cell's nearest wall is roughly exponential. So the flux through all of a cell's
        walls is its mass over the mean distance, and each wall's part is the share of samples that it is nearest to.
        """
        cell, neighbour, gap, distance = map(np.concatenate, zip(*self._nearest_walls(offsets, size), strict=True))
        hits, typical = np.bincount(cell, minlength=self.count), np.median(distance)
        depth = (np.bincount(cell, distance, self.count) + 2 * typical) / (hits + 2)
        # The wall to the nearest atom moves fastest, so it counts as seen once more, and for each missing sample.
        unseen = 1 + np.maximum(self.goal * len(cell) - hits, 0) / 2
        ends = np.append(cell, np.arange(self.count)), np.append(neighbour, self.nearest)
        rates = np.append(1 / (depth[cell] * gap), unseen / (depth * self.nearest_gap)) / len(cell)
        one_sided = coo_array((rates, ends), shape=(self.count, self.count)).tocsr()
        walls = (one_sided + one_sided.T) / 2
        # Faint walls to all other cells tie in any group of cells that the samples left apart.
        faint = 0.1 * self.goal / (self.lengths + self.goal @ self.lengths)
        faint += (hits == 0) * np.maximum(self.goal, 1 / len(cell)) / (typical * np.median(gap))
        return (diags_array(walls.sum(axis=1) + faint) - walls).tocsr()

    def _nearest_walls(self, offsets: Floats, size: float) -> Iterator[tuple[Ints, Ints, Floats, Floats]]:
        """Yield each sample's cell, the cell across its nearest wall, the gap between their atoms, and its distance."""
        heights, squares, least = (a.astype(self.slopes.dtype) for a in (offsets, self.lengths**2, self.nearest_gap**2))
        for pieces in self._products(size):
            pieces += heights
            each, cell = np.arange(len(pieces)), pieces.argmax(axis=1)
            gaps = -2 * self.slopes.T[cell] @ self.slopes
            gaps += squares
            gaps += squares[cell, None]
            np.sqrt(np.maximum(gaps, least, out=gaps), out=gaps)
            to_walls = np.divide(np.subtract(pieces[each, cell, None], pieces, out=pieces), gaps, out=pieces)
            to_walls[each, cell] = np.inf
            neighbour = to_walls.argmin(axis=1)
            self.on_samples(len(pieces))
            yield cell, neighbour, gaps[each, neighbour], to_walls[each, neighbour]

    def _products(self, size: float) -> Iterator[np.ndarray]:
        """Yield the products x·y_j for fresh samples x, in blocks of rows."""
        for rows in blocks(int(np.ceil(size)), self.count, self.dim):
            yield np.matmul(self._draw(rows.stop - rows.start), self.slopes, dtype=self.slopes.dtype)

    def _draw(self, size: int) -> np.ndarray:
        """Draw with NumPy's own samplers. They are several times as fast as `sample_source`, and no link depends on
        them.
        """
        if self.source == "cube":
            return self.rng.uniform(-1, 1, (size, self.dim))
        normal = self.rng.standard_normal((size, self.dim), dtype=np.float32)
        if self.source == "gaussian":
            return normal
        return normal / np.linalg.norm(normal, axis=1, keepdims=True) * self.rng.random((size, 1)) ** (1 / self.dim)


def _nearest_neighbours(atoms: Floats, squares: Floats) -> tuple[Ints, Floats]:
    """Return the nearest other atom of each atom, and the distance to it."""
    nearest, gaps = np.empty(len(atoms), dtype=np.intp), np.empty(len(atoms))
    for rows in blocks(len(atoms), *atoms.shape):
        closeness = atoms[rows] @ atoms.T
        closeness -= squares / 2
        np.fill_diagonal(closeness[:, rows], -np.inf)
        nearest[rows] = closeness.argmax(axis=1)
        gaps[rows] = np.linalg.norm(atoms[rows] - atoms[nearest[rows]], axis=1)
    return nearest, gaps
