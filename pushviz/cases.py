"""A case is a target, a way to get atoms, their number and a kernel. Here cases are measured over seeds.

Rates, sweeps and the app's bands all come from `measure_cases`. Cases that share atoms are measured together.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

import numpy as np

from pushviz.arrays import Floats, freeze
from pushviz.discrepancy.bandwidths import ksd_table, mmd_table
from pushviz.discrepancy.histograms import pair_histograms
from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.ksd import ksd_curve
from pushviz.discrepancy.mmd import mmd_curve
from pushviz.discrepancy.wasserstein import wasserstein1
from pushviz.errors import InputError
from pushviz.measures.foreign import Sampler
from pushviz.measures.lifted import Lifted
from pushviz.measures.target import Distribution
from pushviz.measures.variants import Rescaled
from pushviz.placement import Method, place_atoms

Discrepancy = Literal["w1", "mmd", "ksd"]

MIN_BINNED_KERNELS = 4  # binning the pairs costs about as much as summing them three times


@dataclass(frozen=True)
class Placer:
    """All that decides the atoms, but for their number and the seed."""

    model: Distribution
    method: Method = "iid"
    kernel: Kernel | None = None  # for the methods that choose atoms with one

    @property
    def is_nested(self) -> bool:
        """Whether more atoms keep the earlier ones. A user's own sampler makes no such promise."""
        model = self.model
        while isinstance(model, Lifted | Rescaled):
            model = model.base
        return self.method in ("herding", "stein") or (self.method == "iid" and not isinstance(model, Sampler))

    def place(self, n: int, seed: int) -> tuple[Floats, Floats]:
        return place_atoms(self.model, n, seed=seed) if self.method == "iid" else _chosen_atoms(self, n, seed)


@dataclass(frozen=True)
class Case:
    """n atoms, placed on `model` by `method`, to be compared with `target`."""

    target: Distribution
    model: Distribution
    n: int
    kernel: Kernel
    method: Method = "iid"

    @property
    def placer(self) -> Placer:
        return Placer(self.model, self.method, self.kernel if self.method in ("herding", "stein") else None)

    def with_true_samples(self) -> "Case":
        return replace(self, model=self.target, method="iid")


class CaseGroup(NamedTuple):
    """Cases that one set of atoms serves: each of `kernels` at each of `counts`."""

    discrepancy: Discrepancy
    target: Distribution
    placer: Placer
    counts: tuple[int, ...]
    kernels: tuple[Kernel, ...]


class Measurements(NamedTuple):
    """A row for each seed and a column for each case. Only W1 has a range that is wider than its value."""

    values: Floats
    lower: Floats
    upper: Floats


def as_discrepancy(name: object) -> Discrepancy:
    for discrepancy in get_args(Discrepancy):
        if isinstance(name, str) and name == discrepancy:
            return discrepancy
    raise InputError(f"discrepancy must be 'w1', 'mmd' or 'ksd', not {name!r}.")


def measure_group(group: CaseGroup, seed: int) -> Floats:
    """The value, and the two ends of its range, for each kernel and count: an array of shape (3, kernels, counts)."""
    discrepancy, target, placer, counts, kernels = group
    points, masses = placer.place(counts[-1], seed)
    if discrepancy == "w1":
        estimate = wasserstein1(target, points, masses)
        return np.reshape([estimate.value, estimate.lower, estimate.upper], (3, 1, 1))
    # Chosen atoms can bring a wide kernel's MMD² below the error of binning. Random ones stay far above it.
    if len(kernels) >= MIN_BINNED_KERNELS and placer.method == "iid":
        scores = target.score(points) if discrepancy == "ksd" else None
        table = mmd_table if discrepancy == "mmd" else ksd_table
        values = table(target, pair_histograms(points, masses, counts, scores), kernels)
    else:
        curve = mmd_curve if discrepancy == "mmd" else ksd_curve
        values = np.array([curve(target, points, kernel, masses) for kernel in kernels])[:, np.array(counts) - 1]
    return np.broadcast_to(values, (3, *values.shape))


def measure_cases(
    discrepancy: Discrepancy,
    cases: Sequence[Case],
    seeds: int,
    measure: Callable[[CaseGroup, int], Floats | None] = measure_group,
) -> Measurements:
    """Each case for the seeds 0 to `seeds` − 1. Where `measure` has no answer yet, the entries are NaN."""
    table = np.full((3, seeds, len(cases)), np.nan)
    for group, columns, kernel_of, count_of in _groups(discrepancy, cases):
        for seed in range(seeds):
            if (measured := measure(group, seed)) is not None:
                table[:, seed, columns] = measured[:, kernel_of, count_of]
    return Measurements(*table)


def _groups(discrepancy: Discrepancy, cases: Sequence[Case]) -> list[tuple[CaseGroup, list[int], list[int], list[int]]]:
    """Each group with the numbers of its cases, and for each of those its place among the kernels and the counts."""
    members: dict[tuple[Distribution, Placer, int, str], list[int]] = {}
    kernels = [_effective_kernel(discrepancy, case.kernel) for case in cases]
    for column, (case, kernel) in enumerate(zip(cases, kernels, strict=True)):
        placer = case.placer
        shares_counts = discrepancy != "w1" and placer.is_nested
        members.setdefault((case.target, placer, 0 if shares_counts else case.n, kernel.name), []).append(column)
    groups = []
    for (target, placer, _, _), columns in members.items():
        count_of = {n: place for place, n in enumerate(sorted({cases[column].n for column in columns}))}
        kernel_of = {kernel: place for place, kernel in enumerate(dict.fromkeys(kernels[column] for column in columns))}
        group = CaseGroup(discrepancy, target, placer, tuple(count_of), tuple(kernel_of))
        groups.append(
            (group, columns, [kernel_of[kernels[k]] for k in columns], [count_of[cases[k].n] for k in columns])
        )
    return groups


def _effective_kernel(discrepancy: Discrepancy, kernel: Kernel) -> Kernel:
    """W1 has no use for a kernel, nor the linear kernel for a bandwidth, so one measurement serves them all."""
    if discrepancy == "w1":
        return Kernel()
    return kernel if kernel.is_radial else Kernel(kernel.name)


@lru_cache(maxsize=128)
def _chosen_atoms(placer: Placer, n: int, seed: int) -> tuple[Floats, Floats]:
    """Kept, because choosing takes longer than measuring, and all three discrepancies need the same atoms."""
    points, masses = place_atoms(placer.model, n, placer.method, kernel=placer.kernel, seed=seed)
    freeze(points, masses)
    return points, masses
