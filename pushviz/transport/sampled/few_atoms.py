"""Transport above two dimensions, where cell masses can only be counted from samples, to a largest mass error.

Damped Newton on one small sample gives rough offsets. Steps with its last derivative, on ever larger
fresh samples, then remove the noise.
"""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from pushviz.arrays import Floats
from pushviz.errors import InputError
from pushviz.measures.sources import Source
from pushviz.transport.atoms import PreparedAtoms
from pushviz.transport.exact.laplacian import Solver
from pushviz.transport.exact.newton import residual, wanted_change
from pushviz.transport.exact.starts import strips
from pushviz.transport.pieces import largest_piece
from pushviz.transport.result import Transport, rms_error
from pushviz.transport.sampled.few_counts import SampledProblem
from pushviz.transport.sampled.progress import sample_progress

MAX_WORK = 1e11  # random samples × atoms in one count: about a minute
ROUGH_SAMPLES, DERIVATIVE_SAMPLES = 64, 256  # for the lightest cell
ROUGH_ERROR = 0.3
GAIN = 0.8  # the sampled derivative reads a little low, so a whole step would overshoot
MAX_ROUGH_STEPS, MAX_COUNTS = 100, 24


def is_affordable(count: int, dim: int, lightest: float, tolerance: float) -> bool:
    """Whether samples can bound every cell's error in reasonable time."""
    return _most_samples(count, lightest, tolerance) * max(count, 16 * dim) <= MAX_WORK


def solve_sampled(atoms: PreparedAtoms, source: Source, tolerance: float, progress: bool) -> Transport:
    goal, (count, dim) = atoms.masses, atoms.unit.shape
    if count == 1:
        return Transport(source, 0.0, 0.0, 0, atoms, np.zeros(1))
    most_samples = _most_samples(count, goal.min(), tolerance)
    if not is_affordable(count, dim, goal.min(), tolerance):
        raise InputError(
            f"A tolerance of {tolerance:g} on a mass of {goal.min():.2g} needs {most_samples:.1e} samples in {dim} "
            "dimensions, which is too many. Raise the tolerance, or use fewer atoms or more even masses."
        )
    with sample_progress(2 * most_samples, progress) as on_samples:
        return _solve(atoms, SampledProblem(atoms.unit, goal, source, on_samples), tolerance, most_samples)


def _allowed_noise(count: int, tolerance: float) -> float:
    """So that the largest of `count` errors, from fitting and checking together, is within the tolerance."""
    return tolerance / (np.sqrt(2) * (1 + np.sqrt(2 * np.log(2 * count))))


def _most_samples(count: int, lightest: float, tolerance: float) -> float:
    return max(1 / _allowed_noise(count, tolerance) ** 2, DERIVATIVE_SAMPLES) / lightest


def _solve(atoms: PreparedAtoms, problem: SampledProblem, tolerance: float, most_samples: float) -> Transport:
    goal, rng, allowed_noise = problem.goal, np.random.default_rng(0), _allowed_noise(len(problem.goal), tolerance)
    offsets = _rough_offsets(problem, np.vstack(list(problem.batches(ROUGH_SAMPLES / goal.min(), rng))))
    size = DERIVATIVE_SAMPLES / goal.min()
    offsets_for = _factorise(problem, np.vstack(list(problem.batches(size, rng))), offsets)
    is_fitted = False
    for steps in range(MAX_COUNTS):
        masses, noise = problem.fresh_masses(offsets, size, rng)
        error = float(np.abs(masses / goal - 1).max())
        if (is_fitted and error <= tolerance) or steps == MAX_COUNTS - 1:
            break
        step = GAIN * offsets_for(wanted_change(goal, masses))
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
    """Offsets that about balance the cells on the samples x."""
    goal, length = problem.goal, 1.0
    offsets, masses = _revived(problem, x, _rank_start(problem))
    for _ in range(MAX_ROUGH_STEPS):
        if np.abs(masses / goal - 1).max() < ROUGH_ERROR:
            break
        direction = _factorise(problem, x, offsets)(wanted_change(goal, masses))
        length = min(1, 4 * length)
        while True:
            trial, trial_masses = _revived(problem, x, offsets + length * direction)
            if residual(goal, trial_masses) < residual(goal, masses) or length < 1 / 64:
                break
            length /= 2
        offsets, masses = trial, trial_masses
    return offsets


def _rank_start(problem: SampledProblem) -> Floats:
    """Along each axis, match the atoms' ranks to the source's quantiles, as in the plane."""
    atoms, dim = problem.atoms, problem.atoms.shape[1]
    if problem.source != "cube":  # the other two look the same along the atoms' principal axes
        atoms = atoms @ np.linalg.svd(atoms - atoms.mean(axis=0), full_matrices=False)[2].T
    marginal: Source = "gaussian" if problem.source == "gaussian" else "cube"
    offsets = np.sum([strips(column, problem.goal, marginal, np.ones(1)).rounded for column in atoms.T], axis=0)
    return offsets * np.sqrt(3 / (dim + 2)) if problem.source == "ball" else offsets


def _revived(problem: SampledProblem, x: np.ndarray, offsets: Floats) -> tuple[Floats, Floats]:
    """Raise the piece of each starved cell until it would win a quarter of its samples. Also gives the masses."""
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
    """A function from a change of masses to the change of offsets that causes it."""
    laplacian = problem.laplacian(x, offsets)
    # Faint walls between all cells tie in any that the samples missed.
    faint = 1e-3 * np.outer(problem.goal, problem.goal) / problem.gaps
    laplacian += np.diag(faint.sum(axis=1)) - faint
    # Adding one constant to all offsets changes nothing, so tie one of them down.
    tied = laplacian.diagonal().argmax()
    laplacian[tied, tied] *= 2
    factors = cho_factor(laplacian)
    return lambda change: cho_solve(factors, change)
