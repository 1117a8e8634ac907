"""The one way to measure a distance, which rates, sweeps and all of the app's curves use.

A case is a target, a way to get atoms, their number and a kernel. Cases that can share one set of atoms form a group,
and a group is measured in one pass.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.kernels import Kernel, as_kernel, kernel_for
from pushviz.measures.target import Distribution
from pushviz.studies.placement import KERNEL_METHODS, Method, Placer
from pushviz.threads import one_thread


@dataclass(frozen=True)
class Case:
    """In a case, n atoms are placed on `model` by `method`, and are then compared with `target`."""

    target: Distribution
    model: Distribution
    n: int
    kernel: Kernel
    method: Method = "iid"

    @property
    def placer(self) -> Placer:
        return Placer(self.model, self.method, kernel=self.kernel if self.method in KERNEL_METHODS else None)

    def with_true_samples(self) -> "Case":
        return replace(self, model=self.target, method="iid")


class CaseGroup(NamedTuple):
    """A group holds the cases that one set of atoms serves: each of `kernels` at each of the increasing `counts`."""

    distance: Distance
    target: Distribution
    placer: Placer
    counts: Sequence[int]
    kernels: tuple[Kernel, ...]

    @property
    def seconds(self) -> float:
        """This is an estimate of how long `measure_group` takes in a process that has measured nothing yet."""
        return self.distance.import_seconds + self.work

    @property
    def work(self) -> float:
        """This is an estimate of the seconds that `measure_group` takes once the libraries are loaded."""
        distance, target, placer, counts, kernels = self
        return placer.seconds(counts[-1]) + distance.seconds(target, counts[-1], kernels, are_random=placer.is_random)

    @property
    def setup_seconds(self) -> float:
        """This is an estimate of the further seconds of work on the target alone, which all the seeds share."""
        return len(self.kernels) * self.distance.setup_seconds(self.target)


class Measurements(NamedTuple):
    """Each array has a row for each seed and a column for each case. Only W1 has a range around its value."""

    values: Floats
    lower: Floats
    upper: Floats


def kernel_of_study(kernel: object, distance: Distance, method: Method, target: Distribution) -> Kernel:
    """Check a caller's kernel against the target, unless neither the distance nor the atoms depend on it."""
    kernel = Kernel() if kernel is None else as_kernel(kernel)
    if distance.uses_kernel or method in KERNEL_METHODS:
        return kernel_for(kernel, target)
    return distance.effective_kernel(kernel)


@one_thread()
def measure_group(group: CaseGroup) -> Floats:
    """Return the value and the two ends of its range, in an array of shape (3, kernels, counts)."""
    distance, target, placer, counts, kernels = group
    return distance.measure(target, *placer.place(counts[-1]), counts, kernels, are_random=placer.is_random)


def shares_pass(distance: Distance, placer: Placer, n: int) -> bool:
    """Return whether n atoms are measured in the same pass as the smaller counts."""
    return placer.is_nested and distance.shares_pass(n)


def measure_cases(
    distance: Distance,
    cases: Sequence[Case],
    seeds: int,
    measure: Callable[[CaseGroup], Floats | None] = measure_group,
) -> Measurements:
    """Measure each case for the seeds 0 to `seeds` − 1. Where `measure` has no answer yet, the entries are NaN."""
    table = np.full((3, seeds, len(cases)), np.nan)
    for group, columns, kernel_of, count_of in _groups(distance, cases):
        for seed in range(seeds):
            if (measured := measure(group._replace(placer=replace(group.placer, seed=seed)))) is not None:
                table[:, seed, columns] = measured[:, kernel_of, count_of]
    return Measurements(*table)


def seconds_of_one_seed(distance: Distance, cases: Sequence[Case]) -> float:
    """Estimate how many seconds it takes to measure the first seed of every case."""
    groups = [group for group, *_ in _groups(distance, cases)]
    setups = {(group.target, group.kernels): group.setup_seconds for group in groups}
    return sum(group.work for group in groups) + sum(setups.values())


def _groups(distance: Distance, cases: Sequence[Case]) -> list[tuple[CaseGroup, list[int], list[int], list[int]]]:
    """Return each group, the numbers of its cases, and the place of each of those among the kernels and the counts."""
    members: dict[tuple[Distribution, Placer, int, str], list[int]] = {}
    kernels = [distance.effective_kernel(case.kernel) for case in cases]
    for column, (case, kernel) in enumerate(zip(cases, kernels, strict=True)):
        placer = case.placer
        own_count = 0 if shares_pass(distance, placer, case.n) else case.n
        members.setdefault((case.target, placer, own_count, kernel.name), []).append(column)
    groups = []
    for (target, placer, _, _), columns in members.items():
        count_of = {n: place for place, n in enumerate(sorted({cases[column].n for column in columns}))}
        kernel_of = {kernel: place for place, kernel in enumerate(dict.fromkeys(kernels[column] for column in columns))}
        group = CaseGroup(distance, target, placer, tuple(count_of), tuple(kernel_of))
        groups.append(
            (group, columns, [kernel_of[kernels[k]] for k in columns], [count_of[cases[k].n] for k in columns])
        )
    return groups
