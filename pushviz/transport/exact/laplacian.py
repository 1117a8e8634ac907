"""The derivative of the cell masses with respect to the offsets is a sparse graph Laplacian, which is
factorised here.
"""

from functools import partial

import numpy as np
from scipy.linalg.lapack import dpbtrf, dpbtrs
from scipy.sparse import csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee
from scipy.sparse.linalg import LinearOperator, cg, splu

from pushviz.arrays import Floats, Ints
from pushviz.transport.balance import Solver
from pushviz.transport.exact.diagram import Edges

CHEAP_WORK = 2.5e6  # cells × band², up to which renumbering costs more than it saves
SLACK = 1.3  # how much the band may widen before the cells are renumbered
MAX_GRADIENTS = 12  # a third of the cost of new factors
WIDEST_BAND = 200  # beyond this a general sparse factorisation is faster than a banded one


class Laplacian:
    """This class factorises the derivative at each Newton step.

    The factorisation is fastest when all entries lie in a narrow band around the diagonal. So the class numbers the
    cells to make the band narrow, and keeps that numbering for as long as the band stays narrow.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self._rank, self._width = np.arange(count), -1
        self._factors: Solver | None = None

    def factorise(self, edges: Edges, flux: Floats) -> Solver:
        """Return a function that takes a change of masses, which sums to zero, and finds the offsets that cause it."""
        real = (np.maximum(edges.inner, edges.outer) < self.count) & (flux > 0)
        i, j, weight = edges.inner[real], edges.outer[real], flux[real] / edges.gap[real]
        degree = (np.bincount(i, weight, self.count) + np.bincount(j, weight, self.count)).astype(np.float64)
        # Adding one constant to all offsets changes nothing, so tie one of them down.
        degree[degree.argmax()] *= 2
        degree *= 1 + 1e-15  # so that rounding cannot make a pivot negative
        acceptable = max(SLACK * self._width, (CHEAP_WORK / self.count) ** 0.5)
        if self._width <= WIDEST_BAND and self._band(i, j) > acceptable:
            order = reverse_cuthill_mckee(_matrix(i, j, weight, degree), symmetric_mode=True)
            self._rank[order] = np.arange(self.count)
            self._width = self._band(i, j)
        if self._width <= WIDEST_BAND and (banded := _banded(self._rank.copy(), i, j, weight, degree)):
            return banded
        return partial(self._solve_sparse, _matrix(i, j, weight, degree))

    def _solve_sparse(self, matrix: csr_array, change: Floats) -> Floats:
        """Solve by conjugate gradients, with an earlier step's factors as preconditioner, or else factorise again."""
        if self._factors is not None:
            guide = LinearOperator(matrix.shape, self._factors, dtype=np.float64)
            solution, failed = cg(matrix, change, M=guide, rtol=1e-3, maxiter=MAX_GRADIENTS)
            if not failed:
                return solution
        self._factors = _sparse(matrix)
        return self._factors(change)

    def _band(self, i: Ints, j: Ints) -> int:
        """Return the largest distance of an entry from the diagonal, in the current numbering."""
        return int(np.abs(self._rank[i] - self._rank[j]).max(initial=0))


def _matrix(i: Ints, j: Ints, weight: Floats, degree: Floats) -> csr_array:
    diagonal = np.arange(len(degree))
    rows, columns = np.concatenate([i, j, diagonal]), np.concatenate([j, i, diagonal])
    return csr_array((np.concatenate([-weight, -weight, degree]), (rows, columns)), shape=(len(degree),) * 2)


def _banded(rank: Ints, i: Ints, j: Ints, weight: Floats, degree: Floats) -> Solver | None:
    """Return a solver that uses the banded Cholesky factorisation, or None if that factorisation fails."""
    below, order = np.abs(rank[i] - rank[j]), np.argsort(rank)
    band = np.zeros((below.max(initial=0) + 1, len(rank)), order="F")
    band[0, rank] = degree
    band[below, np.minimum(rank[i], rank[j])] = -weight
    factor, failed = dpbtrf(band, lower=True, overwrite_ab=True)
    return None if failed else lambda change: dpbtrs(factor, change[order], lower=True)[0][rank]


def _sparse(matrix: csr_array) -> Solver:
    try:
        return splu(
            matrix.T,
            permc_spec="MMD_AT_PLUS_A",
            diag_pivot_thresh=0,
            relax=1,
            panel_size=1,
            options={"SymmetricMode": True},
        ).solve
    except RuntimeError as error:
        raise np.linalg.LinAlgError from error
