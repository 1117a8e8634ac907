"""`solve` checks its arguments and chooses the solver that suits the dimension and the number of atoms."""

import warnings
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import as_complex, positive_number
from pushviz.errors import InputError
from pushviz.measures.sources import Source, as_source, quantiles
from pushviz.threads import one_thread
from pushviz.transport.atoms import PreparedAtoms, prepare
from pushviz.transport.balance import mass_error, rms_error
from pushviz.transport.exact.laplacian import Laplacian
from pushviz.transport.exact.line import interval_moments, offsets_on_line
from pushviz.transport.exact.newton import newton
from pushviz.transport.exact.problem import Problem
from pushviz.transport.exact.starts import cold_starts, resized_starts, warm_starts
from pushviz.transport.pieces import MAX_BLOCK_ROWS
from pushviz.transport.result import ConvergenceError, Transport
from pushviz.transport.sampled.few_atoms import solve_sampled, work_of_count
from pushviz.transport.sampled.many_atoms import solve_stochastic

EXACT_TOLERANCE = 1e-6
SAMPLED_TOLERANCE = 0.05
RMS_TOLERANCE = 0.1
MAX_CHECKED_ATOMS = 1024  # Above two dimensions, samples can bound the error of every cell for at most this many atoms.
CHECK_SAMPLES = 2**16  # These show a root-mean-square error near the default to about 0.005.
QUICK_WORK = 1e8  # With no tolerance given, every cell is checked only up to this work, which takes under a second.


def solve(
    points: ArrayLike,
    masses: ArrayLike | None = None,
    source: Source = "gaussian",
    *,
    tolerance: float | None = None,
    start: Transport | None = None,
    progress: bool = True,
) -> Transport:
    """Find the optimal transport from `source` to atoms at `points`, of shape (n, d).

    `source` is "gaussian" (standard, on the whole space), "cube" (uniform on [−1, 1]^d) or "ball"
    (uniform, radius 1). `masses` are equal by default, and are normalised.

    For d ≤ 2 the masses are exact, and `tolerance` bounds `mass_error`. It is 1e-6 by default. Above two dimensions
    the masses are sampled. A `tolerance` then bounds `mass_error` for up to 1,024 atoms, which can take minutes, and
    `rms_mass_error` for more. With no tolerance, `rms_mass_error` is at most 0.1. If the atoms are so few that checking
    every cell is quick, `mass_error` is also at most 0.05.

    In the plane, `start` speeds the solve up if it has as many atoms, in nearby places, or if one list of atoms
    begins with the other. Above it, a long solve shows a progress bar on stderr unless `progress` is False.

    The function warns if it merges points that differ very slightly, or drops masses below 1e-9 of the total. It
    raises `InputError` for unusable arguments, and `ConvergenceError` if it misses the tolerance. On the line only
    rounding can make it miss the default tolerance, and it then warns instead.

    >>> transport = solve([[-1, 0], [1, 0]], masses=[1, 3], source="cube")
    >>> [cell.area for cell in transport.cells((-1, -1, 1, 1))]
    [1.0, 3.0]
    >>> transport.push([[-0.6, 0.2], [-0.4, 0.2]]).tolist()
    [[-1.0, 0.0], [1.0, 0.0]]
    """
    source, atoms = as_source(source), prepare(points, masses)
    dim, is_rms = atoms.points.shape[1], _bounds_rms(atoms, tolerance)
    default = EXACT_TOLERANCE if dim <= 2 else RMS_TOLERANCE if is_rms else SAMPLED_TOLERANCE
    allowed = default if tolerance is None else positive_number(tolerance, "tolerance")
    if start is not None and not isinstance(start, Transport):
        raise InputError(f"start must be the result of an earlier solve, not {type(start).__name__}.")
    min_check = CHECK_SAMPLES if tolerance is None else 0
    transport = _by_dimension(atoms, source, allowed, start, is_rms=is_rms, progress=progress, min_check=min_check)
    if dim == 1 and tolerance is None and transport.mass_error > allowed:
        warnings.warn(
            f"Rounding the offsets to 64 bits leaves a mass error of {transport.mass_error:.2g}. "
            "Merge atoms that nearly coincide to lower it.",
            stacklevel=2,
        )
        return transport
    return _converged(transport, allowed, is_rms=is_rms)


def solve_on_average(
    points: ArrayLike, masses: ArrayLike | None, source: Source, tolerance: float, *, progress: bool = False
) -> Transport:
    """Solve until the root-mean-square mass error is within the tolerance, however few atoms there are.

    That is all that training needs, and above two dimensions it is much faster than checking every cell.
    """
    transport = _by_dimension(prepare(points, masses), source, tolerance, None, is_rms=True, progress=progress)
    return _converged(transport, tolerance, is_rms=True)


def _by_dimension(
    atoms: PreparedAtoms,
    source: Source,
    tolerance: float,
    start: Transport | None,
    *,
    is_rms: bool,
    progress: bool,
    min_check: float = 0,
) -> Transport:
    """Run the solver that suits the atoms."""
    count, dim = atoms.points.shape
    with one_thread(MAX_BLOCK_ROWS * count * dim):
        if dim == 1:
            return _on_line(atoms, source)
        if dim == 2:
            return _in_plane(atoms, source, tolerance, start)
        if count == 1:
            return Transport(source, 0.0, 0.0, 0, atoms, np.zeros(1))
        if is_rms:
            return solve_stochastic(atoms, source, tolerance, progress, min_check)
        return solve_sampled(atoms, source, tolerance, progress)


def _converged(transport: Transport, tolerance: float, *, is_rms: bool) -> Transport:
    """Return the transport if it meets the tolerance, and otherwise raise `ConvergenceError`."""
    error = transport.rms_mass_error if is_rms else transport.mass_error
    if error <= tolerance:
        return transport
    raise ConvergenceError(
        f"The {'root-mean-square ' if is_rms else ''}mass error stopped at {error:.2g}, above the tolerance of "
        f"{tolerance:g}. Raise the tolerance, or merge atoms that nearly coincide and drop the lightest.",
        transport,
    )


def plane_problem(atoms: PreparedAtoms, source: Source) -> Problem:
    """Describe atoms of the plane in the form that the exact solver takes."""
    return Problem(as_complex(atoms.unit), atoms.masses, source)


def _bounds_rms(atoms: PreparedAtoms, tolerance: float | None) -> bool:
    """Decide whether the tolerance applies to the root-mean-square error, because the largest is too costly to
    check.
    """
    count, dim = atoms.points.shape
    if dim <= 2 or count == 1:
        return False
    if tolerance is None:
        return work_of_count(count, dim, atoms.masses.min(), SAMPLED_TOLERANCE) > QUICK_WORK
    return count > MAX_CHECKED_ATOMS


def _on_line(atoms: PreparedAtoms, source: Source) -> Transport:
    """Solve on the line. Rounding is the only source of error, so the error is measured on the numbers that are
    returned.
    """
    offsets = offsets_on_line(atoms.unit[:, 0], atoms.masses, partial(quantiles, source, direction=np.ones(1)))
    transport, goal = Transport(source, 0.0, 0.0, 0, atoms, offsets.rounded), atoms.masses
    masses, _ = interval_moments(source, atoms.points[:, 0], transport.offsets)
    return replace(transport, mass_error=mass_error(masses, goal), rms_mass_error=rms_error(masses, goal))


def _in_plane(atoms: PreparedAtoms, source: Source, tolerance: float, start: Transport | None) -> Transport:
    """Run Newton's method from one start after another, until one converges, and return the best result."""
    problem = plane_problem(atoms, source)
    starts, laplacian = cold_starts(problem), Laplacian(len(problem.goal))
    if start and start._iterate and start.source == source:
        before, rescale = plane_problem(start._atoms, source), start._atoms.scale / atoms.scale
        shared = min(len(start.points), len(atoms.points))
        if len(start.points) == len(atoms.points):
            starts = chain(warm_starts(problem, before, start._iterate, rescale, laplacian), starts)
        elif np.array_equal(start.points[:shared], atoms.points[:shared]):
            starts = chain(resized_starts(problem, before, start._iterate, rescale), starts)
    best = None
    for first in starts:
        steps, last = 0, first
        for iterate in newton(problem, first, tolerance, laplacian):
            steps, last = steps + 1, iterate
        if best is None or last.error < best.mass_error:
            rms = rms_error(last.masses, problem.goal)
            best = Transport(source, last.error, rms, steps, atoms, last.offsets.rounded, last)
        if last.error <= max(tolerance, 1e-3):  # that close, rounding is the obstacle, not the start
            break
    if best is None:
        raise InputError("points lie too close together for 64-bit numbers to tell their cells apart; round them.")
    return best
