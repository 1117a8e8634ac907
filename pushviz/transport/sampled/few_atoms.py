"""This solver bounds the largest mass error of any cell, which is affordable for up to about a thousand atoms.

Damped Newton steps on one small sample give rough offsets. Further steps then remove the noise. They all use one
estimate of the derivative, but each counts the masses on a larger, fresh sample.
"""

from functools import partial

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from pushviz.arrays import Floats
from pushviz.errors import InputError
from pushviz.measures.sources import Source
from pushviz.transport.atoms import PreparedAtoms
from pushviz.transport.balance import Solver, mass_error, residual, rms_error, wanted_change
from pushviz.transport.exact.line import offsets_on_line
from pushviz.transport.pieces import largest_piece
from pushviz.transport.result import Transport
from pushviz.transport.sampled.few_counts import BATCH, REPLICATES, SampledProblem
from pushviz.transport.sampled.progress import sample_progress

MAX_WORK = 1e11  # random samples × atoms in one count: about a minute
ROUGH_SAMPLES, DERIVATIVE_SAMPLES = 64, 256  # for the lightest cell
ROUGH_ERROR = 0.3
GAIN = 0.8  # the sampled derivative reads a little low, so a whole step would overshoot
MAX_ROUGH_STEPS, MAX_COUNTS = 100, 24


def work_of_count(count: int, dim: int, lightest: float, tolerance: float) -> float:
    """Return the work, as samples times atoms, of one count that is fine enough to check every cell."""
    return max(_most_samples(count, lightest, tolerance), 2 * REPLICATES * BATCH) * max(count, 16 * dim)


def solve_sampled(atoms: PreparedAtoms, source: Source, tolerance: float, progress: bool) -> Transport:
    """Solve until a fresh count finds every cell within the tolerance, or until the attempts run out."""
    goal, (count, dim) = atoms.masses, atoms.unit.shape
    most_samples = _most_samples(count, goal.min(), tolerance)
    if work_of_count(count, dim, goal.min(), tolerance) > MAX_WORK:
        raise InputError(
            f"A tolerance of {tolerance:g} on a mass of {goal.min():.2g} needs {most_samples:.1e} samples in {dim} "
            "dimensions, which is too many. Raise the tolerance, or use fewer atoms or more even masses."
        )
    with sample_progress(2 * most_samples, progress) as on_samples:
        return _solve(atoms, SampledProblem(atoms.unit, goal, source, on_samples), tolerance, most_samples)


def _allowed_noise(count: int, tolerance: float) -> float:
    """Return the standard error at which the largest of `count` errors, from fitting and checking, meets the
    tolerance.
    """
    return tolerance / (np.sqrt(2) * (1 + np.sqrt(2 * np.log(2 * count))))


def _most_samples(count: int, lightest: float, tolerance: float) -> float:
    """Return the number of random samples that one count needs to reach the allowed noise."""
    return max(1 / _allowed_noise(count, tolerance) ** 2, DERIVATIVE_SAMPLES) / lightest


def _solve(atoms: PreparedAtoms, problem: SampledProblem, tolerance: float, most_samples: float) -> Transport:
    goal, rng, allowed_noise = problem.goal, np.random.default_rng(0), _allowed_noise(len(problem.goal), tolerance)
    offsets = _rough_offsets(problem, np.vstack(list(problem.batches(ROUGH_SAMPLES / goal.min(), rng))))
    size = DERIVATIVE_SAMPLES / goal.min()
    offsets_for = _factorise(problem, np.vstack(list(problem.batches(size, rng))), offsets)
    is_fitted = False
    for steps in range(MAX_COUNTS):
        masses, noise = problem.fresh_masses(offsets, size, rng)
        error = mass_error(masses, goal)
        if (is_fitted and error <= tolerance) or steps == MAX_COUNTS - 1:
            break
        step = GAIN * offsets_for(wanted_change(masses, goal))
        if is_fitted:  # a failed check is mostly noise, so it is averaged with the fit
            offsets = offsets + step / 2
            continue
        offsets = offsets + step
        if noise <= 1.1 * allowed_noise or size == most_samples:
            is_fitted, size = True, size / 2  # later counts only check
        elif error < 12 * noise:  # otherwise a larger sample would tell little more
            size = min(most_samples, size * min((noise / allowed_noise) ** 2, 4))
    rms = rms_error(masses, goal, noise**2 * goal.min() * len(goal))
    return Transport(problem.source, error, rms, steps, atoms, offsets, mass_standard_error=noise)


def _rough_offsets(problem: SampledProblem, x: np.ndarray) -> Floats:
    """Return offsets that roughly balance the cells on the samples x."""
    goal, length = problem.goal, 1.0
    centred = problem.atoms - problem.atoms.mean(axis=0)
    frames = [np.linalg.svd(centred, full_matrices=False)[2], np.eye(centred.shape[1])]
    starts = [_revived(problem, x, _rank_start(problem, x, axes)) for axes in frames]
    offsets, masses = min(starts, key=lambda start: residual(start[1], goal))
    for _ in range(MAX_ROUGH_STEPS):
        if mass_error(masses, goal) < ROUGH_ERROR:
            break
        direction = _factorise(problem, x, offsets)(wanted_change(masses, goal))
        length = min(1, 4 * length)
        while True:
            trial, trial_masses = _revived(problem, x, offsets + length * direction)
            if residual(trial_masses, goal) < residual(masses, goal) or length < 1 / 64:
                break
            length /= 2
        offsets, masses = trial, trial_masses
    return offsets


def _rank_start(problem: SampledProblem, x: np.ndarray, axes: Floats) -> Floats:
    """Return a first guess, which matches the atoms' ranks with the quantiles of the samples x along each axis.

    The principal axes suit atoms that lie near a line or a plane. The coordinate axes suit atoms that fill a cube.
    """
    offsets = np.zeros(len(problem.goal))
    for positions, samples in zip(axes @ problem.atoms.T, np.sort(axes @ x.T), strict=True):
        offsets += offsets_on_line(positions, problem.goal, partial(_quantiles, samples)).rounded
    return offsets


def _quantiles(sorted_samples: Floats, levels: Floats) -> Floats:
    return np.interp(levels, np.linspace(0, 1, len(sorted_samples)), sorted_samples)


def _revived(problem: SampledProblem, x: np.ndarray, offsets: Floats) -> tuple[Floats, Floats]:
    """Raise the piece of each nearly empty cell until it wins a quarter of its share. Return the offsets and masses."""
    cell = largest_piece(x, problem.atoms, offsets)
    masses = np.bincount(cell, minlength=len(offsets)) / len(x)
    starved = np.flatnonzero(masses < problem.goal / 8)
    if len(starved) == 0:
        return offsets, masses
    potential, raised = (x * problem.atoms[cell]).sum(axis=1) + offsets[cell], offsets.copy()
    for j in starved:
        wanted = int(len(x) * problem.goal[j] / 4)
        raised[j] = np.partition(potential - x @ problem.atoms[j], wanted)[wanted]
    return raised, problem.masses(x, raised)


def _factorise(problem: SampledProblem, x: np.ndarray, offsets: Floats) -> Solver:
    """Return a function that takes a change of masses and finds the change of offsets that causes it."""
    laplacian = problem.laplacian(x, offsets)
    # Faint walls between all cells tie in any that the samples missed.
    faint = 1e-3 * np.outer(problem.goal, problem.goal) / problem.gaps
    laplacian += np.diag(faint.sum(axis=1)) - faint
    # Adding one constant to all offsets changes nothing, so tie one of them down.
    tied = laplacian.diagonal().argmax()
    laplacian[tied, tied] *= 2
    factors = cho_factor(laplacian)
    return lambda change: cho_solve(factors, change)
