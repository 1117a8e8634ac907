"""Discrepancies over n and over seeds, gathered from whichever jobs have finished."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.bounds import rms_ksd, rms_mmd
from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.ksd import ksd_curve
from pushviz.discrepancy.mmd import mmd_curve, mmd_floor
from pushviz.discrepancy.wasserstein import Estimate, wasserstein1
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import Recipe, atoms, terms
from pushviz.pipeline.jobs import NEVER_INLINE, Job, Urgency
from pushviz.pipeline.results import Results
from pushviz.rates import Discrepancy, Rate

FIRST_PASS = 256  # a short curve that is cheap enough to follow a drag
ROUNDING = 1e-9  # of W1, as a share of the target's spread


class Subject(NamedTuple):
    """What is measured: a discrepancy between a target and the atoms of a recipe."""

    discrepancy: Discrepancy
    target: Distribution
    recipe: Recipe
    kernel: Kernel

    @property
    def has_rms(self) -> bool:
        """Whether theory gives a finite root mean square for i.i.d. atoms, which falls like 1/√n."""
        if self.discrepancy == "mmd":
            return self.kernel.is_radial or math.isfinite(self.target.variance)
        return self.discrepancy == "ksd" and not self.target.score_is_fitted

    @property
    def has_rate(self) -> bool:
        """Whether theory says how fast it falls for i.i.d. atoms."""
        return self.target.assumptions.third_moment is not False if self.discrepancy == "w1" else self.has_rms

    def with_seed(self, seed: int) -> "Subject":
        return self._replace(recipe=replace(self.recipe, seed=seed))


def measured(results: Results, subject: Subject, counts: Sequence[int], urgency: Urgency) -> dict[int, float]:
    """The discrepancy at those of `counts` that are ready."""
    if subject.discrepancy == "w1":
        estimates = {n: results.if_ready(w1_job(subject.target, subject.recipe, n), urgency) for n in counts}
        return {n: estimate.value for n, estimate in estimates.items() if estimate}
    if not subject.recipe.is_nested:
        curves = {n: results.if_ready(_curve_job(subject, n), urgency) for n in counts}
        return {n: float(curve[-1]) for n, curve in curves.items() if curve is not None}
    curve = results.if_ready(_curve_job(subject, max(counts)), urgency)
    if curve is None and max(counts) > FIRST_PASS and urgency < Urgency.BACKDROP:
        curve = results.if_ready(_curve_job(subject, FIRST_PASS), urgency)
    return {} if curve is None else {n: float(curve[n - 1]) for n in counts if n <= len(curve)}


def over_seeds(
    results: Results, subject: Subject, counts: Sequence[int], seeds: int, urgency: Urgency = Urgency.CURVE
) -> Rate | None:
    """The rate over seeds 0 to `seeds` − 1, as far as it is known: the largest full table of two seeds or more."""
    rows = [measured(results, subject.with_seed(seed), counts, urgency) for seed in range(seeds)]
    lengths = [len(list(takewhile(row.__contains__, counts))) for row in rows]  # up to the first count that is missing
    best = np.empty((0, 0))
    for length in range(len(counts), 1, -1):
        rows_so_long = [row for row, known in zip(rows, lengths, strict=True) if known >= length]
        if len(rows_so_long) >= 2 and len(rows_so_long) * length > best.size:
            best = np.array([[row[n] for n in counts[:length]] for row in rows_so_long])
    if not best.size:
        return None
    n, floor = np.array(counts[: best.shape[1]], dtype=float), floor_of(results, subject, urgency)
    return Rate(n, np.maximum(best, floor), subject.target.dim, floor)


def floor_of(results: Results, subject: Subject, urgency: Urgency = Urgency.CURVE) -> float:
    """A value at or below this cannot be told from zero."""
    if subject.discrepancy != "mmd":
        return ROUNDING * subject.target.spread if subject.discrepancy == "w1" else 0.0
    job = Job(mmd_floor, (subject.target, subject.kernel), similarity_cost(subject.target))
    return results.if_ready(job, urgency) or 0.0


def similarity_cost(target: Distribution) -> float:
    """Of E k(X, X′), which is needed once for each kernel."""
    return (1e-6 * target.dim**2 if isinstance(target, GaussianMixture) else 1e-5) * terms(target) ** 2


def w1_job(target: Distribution, recipe: Recipe, n: int) -> Job[Estimate]:
    return Job(_w1, (target, recipe, n), NEVER_INLINE + recipe.cost(n) + 6e-4 * n)


def rms_job(subject: Subject) -> Job[float]:
    """√n times the root-mean-square MMD or KSD of n independent atoms."""
    target, components = subject.target, len(subject.target.component_weights)
    if subject.discrepancy == "mmd":
        return Job(rms_mmd, (target, subject.kernel), similarity_cost(target))
    return Job(rms_ksd, (target, subject.kernel), components * (2e-4 if target.dim == 2 else 1e-3 * target.dim))


def _w1(target: Distribution, recipe: Recipe, n: int) -> Estimate:
    points, masses, _ = atoms(recipe, n)
    return wasserstein1(target, points, masses)


def _curve_job(subject: Subject, n: int) -> Job[Floats]:
    components, dim = terms(subject.target), subject.target.dim
    nodes = 50 if subject.discrepancy == "mmd" and subject.kernel.name != "gaussian" else 5
    cost = subject.recipe.cost(n) + (1.2e-8 + 5e-10 * dim) * n * n + 8e-9 * nodes * dim * components * (n + components)
    return Job(_curve, (subject, n), cost)


def _curve(subject: Subject, n: int) -> Floats:
    points, masses, _ = atoms(subject.recipe, n)
    return (mmd_curve if subject.discrepancy == "mmd" else ksd_curve)(subject.target, points, subject.kernel, masses)
