"""A statistical test of whether some samples come from a target."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, as_points, whole_number
from pushviz.discrepancy.distance import Distance, KernelDistance
from pushviz.discrepancy.distances import DISTANCES, as_distance
from pushviz.discrepancy.kernels import Kernel, as_kernel, kernel_for
from pushviz.errors import InputError, OutsideSupportError
from pushviz.measures.foreign import Sampler, TargetLike, as_distribution
from pushviz.measures.samples import Samples
from pushviz.measures.stream import Stream, permutation
from pushviz.measures.target import Distribution
from pushviz.studies import nulls
from pushviz.studies.chains import autocorrelation_time, looks_like_a_chain
from pushviz.studies.comparison import Comparison, Outcome
from pushviz.threads import one_thread

MAX_CHAIN = 4096  # A longer chain is thinned evenly to this many steps.
MIN_EFFECTIVE = 25  # A chain that is worth fewer independent samples than this is too short to be judged.


def compare(
    target: TargetLike,
    samples: ArrayLike,
    distances: str | Sequence[str] | None = None,
    kernel: Kernel | None = None,
    chain: bool = False,
    seed: int = 0,
) -> Comparison:
    """Test whether `samples`, with one sample in each row, come from `target`.

    For each of the `distances` ("w1", "mmd" and "ksd"; by default all that the target allows) the result has the
    `value`, the `band` in which that value would usually lie if the samples were right, and a `p_value`. A small
    p-value is evidence against the samples. A large one proves nothing.

    If you give no kernel, it is the Gaussian kernel with the median bandwidth. Pass `chain=True` if the rows are the
    successive steps of a Markov chain, so that the test allows for their correlation. Of very many samples only a
    subset is used, and the result says so.

    >>> from pushviz import preset
    >>> target = preset("three")
    >>> compare(target, target.sample(50), "mmd")["mmd"].p_value > 0.05
    True
    >>> compare(target, target.sample(50) + 1, "mmd")["mmd"].p_value
    0.005
    """
    target, seed = as_distribution(target), whole_number(seed, "seed")
    points = as_points(samples, "samples", target.dim, columns=target.columns)
    if len(points) < 2:
        raise InputError("samples must hold at least two samples, one in each row.")
    if not isinstance(chain, bool | np.bool_):
        raise InputError(f"chain must be True or False, not {chain!r}.")
    if isinstance(target, Sampler) and target.has_sampler:
        target.two_samples(256)  # The null values would all be equal if the sampler ignored its seed.
    asked = DISTANCES if distances is None else _as_distances(distances)
    kernel = Kernel(bandwidth="median") if kernel is None else as_kernel(kernel)
    if any(distance.uses_kernel and not distance.why_no_test(target, kernel) for distance in asked):
        kernel = used_kernel = kernel_for(kernel, _data_for_bandwidth(target, points))
    else:
        used_kernel = None
    steps = _evenly(points, MAX_CHAIN)
    test = _Test(target, steps if chain else points, kernel, autocorrelation_time(steps) if chain else None, seed)

    outcomes, left_out = {}, dict[str, list[str]]()
    for distance in asked:
        if not (reason := distance.why_no_test(target, kernel)):
            try:
                outcomes[distance.name] = test.run(distance)
            except OutsideSupportError as error:
                reason = str(error)
        if reason:
            left_out.setdefault(reason, []).append(distance.symbol)
    if left_out and (distances is not None or not outcomes):
        raise InputError(" ".join(left_out))
    notes = [f"There is no test with {' or '.join(symbols)}. {reason}" for reason, symbols in left_out.items()]
    return Comparison(outcomes, len(points), used_kernel, (*test.notes(outcomes, len(points)), *notes))


@dataclass(frozen=True)
class _Test:
    target: Distribution
    points: Floats
    kernel: Kernel
    time: float | None  # This is the autocorrelation time of a chain, and None for independent samples.
    seed: int

    @one_thread()
    def run(self, distance: Distance) -> Outcome:
        """Choose the way to find null values that suits the target, and run the test."""
        target, kernel, seed = self.target, self.kernel, self.seed
        repeated, at_once = distance.max_compared(target.dim)
        if isinstance(target, Samples) and target.is_unweighted:
            points, rows = self._independent(at_once), self._subset(target.points, at_once, branch=6)
            values = nulls.from_permutations(distance, rows, points, kernel, seed)
            return Outcome.of(values, len(points), "permutations", len(rows))

        is_sampled = distance.needs_samples_of(target) or (isinstance(target, Samples) and len(target.points) > at_once)
        if isinstance(distance, KernelDistance) and not is_sampled:
            if self.time is not None:
                return self._of_chain(distance, self.time, at_once)
            if len(self.points) > repeated or not target.has_sampler:
                return self._by_bootstrap(distance, self._independent(at_once))
        points = self._independent(at_once)
        if not is_sampled:
            values = nulls.from_true_samples(distance, target, target, points, kernel, seed)
            return Outcome.of(values, len(points), "true samples")

        rows = target.draw(at_once, seed, Stream.REFERENCE)[0]
        if len(points) <= repeated:
            values = nulls.from_true_samples(distance, target, Samples(rows), points, kernel, seed)
            return Outcome.of(values, len(points), "true samples", len(rows))
        true_points = nulls.true_samples(target, len(points), seed, nulls.NULLS)
        values, if_right = (
            nulls.from_permutations(distance, rows, each, kernel, seed) for each in (points, true_points)
        )
        return Outcome.of(values, len(points), "permutations", len(rows), if_right[1:])

    def notes(self, outcomes: dict[str, Outcome], given: int) -> list[str]:
        """Say what a reader must know about the samples that were used."""
        notes = []
        if any(outcome.n < given for outcome in outcomes.values()):
            subset = "a random subset" if self.time is None else "evenly spaced steps"
            notes.append(f"Where the table shows fewer than all {given:,} samples, the test used {subset}.")
        rows = len(self.target.points) if isinstance(self.target, Samples) else None
        if partial := {name: each.target_n for name, each in outcomes.items() if each.target_n not in (None, rows)}:
            listed = " and ".join(f"{as_distance(name).symbol} to {count:,}" for name, count in partial.items())
            notes.append(
                f"The test measured {listed} samples of the target, which raises the value and its range alike."
            )
        if self.time is None:
            if looks_like_a_chain(self.points[:MAX_CHAIN]):
                notes.append(
                    "Neighbouring rows are alike. If they are a Markov chain, call pv.compare with chain=True."
                )
        elif (effective := len(self.points) / self.time) >= MIN_EFFECTIVE:
            notes.append(f"The steps that were examined are worth about {effective:,.0f} independent samples.")
        else:
            notes.append(
                f"The chain is too short for these p-values to be trusted: it is worth only about {effective:.0f} "
                f"independent samples, and the test needs {MIN_EFFECTIVE}. Run it for longer."
            )
            warnings.warn(notes[-1], stacklevel=3)
        return notes

    def _by_bootstrap(self, distance: KernelDistance, points: Floats) -> Outcome:
        """Wrong samples distort their own null values, so the band comes from true samples if there are any."""
        target, if_right = self.target, None
        values = nulls.from_wild_bootstrap(distance, target, points, self.kernel, self.seed)
        if target.has_sampler:
            true_points = nulls.true_samples(target, len(points), self.seed, nulls.NULLS)
            if_right = nulls.from_wild_bootstrap(distance, target, true_points, self.kernel, self.seed)[1:]
        return Outcome.of(values, len(points), "wild bootstrap", null_values=if_right)

    def _of_chain(self, distance: KernelDistance, time: float, limit: int) -> Outcome:
        """A sign must outlast the correlation by far. The longer the chain is, the longer its signs can last."""
        points = _evenly(self.points, limit)
        time = max(1, time * len(points) / len(self.points))
        lifetime = max(5 * time, math.sqrt(time * len(points)))
        values = nulls.from_wild_bootstrap(distance, self.target, points, self.kernel, self.seed, 1 / lifetime)
        return Outcome.of(values, len(points), "wild bootstrap for a chain")

    def _independent(self, limit: int) -> Floats:
        """Return at most `limit` of the points. Steps of a chain are taken so far apart that they are independent."""
        if self.time is None:
            return self._subset(self.points, limit, branch=5)
        return _evenly(self.points, min(limit, math.ceil(len(self.points) / (2 * self.time - 1))))

    def _subset(self, rows: Floats, limit: int, branch: int) -> Floats:
        return (
            rows if len(rows) <= limit else rows[permutation(len(rows), self.seed, Stream.COMPARISON, branch)[:limit]]
        )


def _evenly(steps: Floats, limit: int) -> Floats:
    return steps[np.linspace(0, len(steps) - 1, min(limit, len(steps))).round().astype(np.intp)]


def _as_distances(names: object) -> tuple[Distance, ...]:
    listed = names if isinstance(names, list | tuple | set) and names else [names]
    chosen = {as_distance(name, "Each of the distances") for name in listed}
    return tuple(distance for distance in DISTANCES if distance in chosen)


def _data_for_bandwidth(target: Distribution, points: Floats) -> Distribution:
    """A permutation test must treat both of its sets alike, so its bandwidth comes from the two together."""
    if isinstance(target, Samples) and target.is_unweighted:
        return Samples(np.vstack([target.points, points]))
    return target if target.has_sampler else Samples(points)
