"""This solver bounds the root-mean-square mass error, which is affordable for many thousands of atoms.

First, Sinkhorn's steps at a falling temperature give every cell some mass. Newton's steps follow. Each uses a fresh
count of samples, which also tests the current offsets. The noisier that count is, the shorter the step is made.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import cg

from pushviz.arrays import Floats, Ints
from pushviz.errors import InputError
from pushviz.measures.sources import Source
from pushviz.transport.atoms import PreparedAtoms
from pushviz.transport.balance import mass_error
from pushviz.transport.result import Transport
from pushviz.transport.sampled.many_counts import CellSampler
from pushviz.transport.sampled.progress import sample_progress

MAX_ATOMS = 20_000
MAX_WORK = 2e14  # atoms² × dimensions / tolerance²: about an hour
COOLING = 0.8  # the factor on the temperature after each of Sinkhorn's steps
HARD_ENOUGH = 0.6  # the mean probability of a sample's likeliest atom, at which cooling ends
MAX_COOLING_STEPS = 150
EFFORTS = (1, 6)  # atoms near a curve need a far better start, so a failed solve is tried again with more care
MIN_SAMPLES = 1024
WALL_SAMPLES = 6  # an atom, for one estimate of the derivative
USUAL_SAMPLES, MAX_SAMPLES = 2.5, 12  # an atom in all, times the squared tolerance


@dataclass(frozen=True)
class Count:
    """A count records how many fresh samples fell in each cell, for the given offsets."""

    offsets: Floats
    goal: Floats
    hits: Ints

    @property
    def masses(self) -> Floats:
        return self.hits / self.hits.sum()

    @property
    def noise(self) -> float:
        """This is the amount that sampling noise alone would add to the squared error."""
        return len(self.hits) / float(self.hits.sum())

    @property
    def squared_error(self) -> float:
        """This estimates Σ ν_j (μ_j/ν_j − 1)² = Σ μ_j²/ν_j − 1. Counting pairs of samples in cell j gives μ_j²
        unbiased.
        """
        size = float(self.hits.sum())
        return max(float((self.hits * (self.hits - 1) / self.goal).sum()) / (size * (size - 1)) - 1, 0.0)

    @property
    def uncertainty(self) -> float:
        """This is roughly the standard error of `squared_error`."""
        return float(np.sqrt(2 / len(self.hits))) * (self.noise + self.squared_error)


def solve_stochastic(
    atoms: PreparedAtoms, source: Source, tolerance: float, progress: bool = False, min_check: float = 0
) -> Transport:
    """Solve for two or more atoms, until a count puts the error two standard errors below the tolerance.

    That last count has at least `min_check` samples. With few atoms a small count is enough to meet the tolerance, but
    it gives only a rough figure for the error.
    """
    goal, (count, dim) = atoms.masses, atoms.unit.shape
    if count > MAX_ATOMS:
        raise InputError(
            f"points has {count:,} atoms; above two dimensions the limit is {MAX_ATOMS:,}. Use a subsample."
        )
    if count**2 * max(dim, 128) / tolerance**2 > MAX_WORK:
        raise InputError(
            f"A tolerance of {tolerance:g} for {count:,} atoms in {dim:,} dimensions would take hours. "
            "Raise the tolerance, or use fewer atoms or dimensions."
        )
    with sample_progress(USUAL_SAMPLES * count / tolerance**2, progress) as on_samples:
        sampler = CellSampler(atoms.unit, goal, source, on_samples)
        for effort in EFFORTS:
            last, steps = _newton(sampler, _annealed(sampler, effort), tolerance, effort, min_check)
            if last.squared_error <= tolerance**2:
                break
    return Transport(
        source,
        mass_error(last.masses, goal),
        float(np.sqrt(last.squared_error)),
        steps,
        atoms,
        last.offsets,
        mass_standard_error=float(last.hits.sum() * goal.min()) ** -0.5,
    )


def _annealed(sampler: CellSampler, effort: int) -> Floats:
    """Return rough offsets, found by balancing overlapping cells while the temperature falls.

    Overlapping cells are never empty. High temperatures balance large groups of atoms, and low ones balance small
    groups.
    """
    temperature, hardness, offsets = 1.0, 0.0, np.log(sampler.goal)
    for _ in range(effort * MAX_COOLING_STEPS):
        # The softer the cells, the more of them each sample tells about.
        size = max(8 * hardness ** (1 / effort) * sampler.count, 256)
        masses, hardness = sampler.soft_masses(offsets, temperature, size)
        offsets = offsets - temperature * np.clip(np.log(masses / sampler.goal), -2, 2)
        offsets -= np.median(offsets)
        if hardness >= HARD_ENOUGH:
            break
        temperature *= COOLING ** (1 / effort)
    return offsets


def _newton(
    sampler: CellSampler, offsets: Floats, tolerance: float, effort: int, min_check: float
) -> tuple[Count, int]:
    """Take Newton steps, and return the count at the last offsets together with the number of steps."""
    atoms, goal = sampler.count, sampler.goal
    size, wall_size = max(4.0 * effort * atoms, MIN_SAMPLES), max(WALL_SAMPLES * effort * atoms, MIN_SAMPLES)
    kept = Count(offsets, goal, sampler.counts(offsets, size))
    laplacian, estimated_at, damping = sampler.laplacian(offsets, wall_size), kept.squared_error, 0.0
    steps, samples_left = 0, effort * MAX_SAMPLES * max(atoms, MIN_SAMPLES) / tolerance**2
    while samples_left > 0:
        if kept.squared_error + 2 * kept.uncertainty <= tolerance**2:
            if kept.hits.sum() >= min_check:
                break
            kept = Count(kept.offsets, goal, kept.hits + sampler.counts(kept.offsets, min_check - kept.hits.sum()))
            continue
        error = max(kept.squared_error, kept.uncertainty)
        if error < estimated_at / 3:
            laplacian, estimated_at = (laplacian + sampler.laplacian(kept.offsets, wall_size)) / 2, error
        signal = error / (error + kept.noise)  # the share of the counted error that is real
        offsets = kept.offsets + signal * _step(laplacian, damping, goal - kept.masses)
        # Enough samples to tell the error that should be left to within about a quarter of its square.
        size = max(1.05 * size, 16 * np.sqrt(atoms) / max(error * (1 - signal), 0.7 * tolerance**2))
        trial = Count(offsets, goal, sampler.counts(offsets, size))
        steps, samples_left = steps + 1, samples_left - size
        if trial.squared_error < 1.5 * error + 3 * kept.uncertainty:
            kept = trial
        else:
            damping, estimated_at = max(4 * damping, 0.01), np.inf
    return kept, steps


def _step(laplacian: csr_array, damping: float, change: Floats) -> Floats:
    """Return the change of offsets for a change of masses. Damping stops mass from passing along long chains of
    cells.
    """
    diagonal = laplacian.diagonal()
    damped = laplacian + diags_array(damping * diagonal)
    return cg(damped, change, rtol=0.01, maxiter=500, M=diags_array(1 / diagonal))[0]
