"""A discrepancy against any one setting, beside the floor that true samples give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, finite, positive_number, whole_number
from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import MMD, as_distance
from pushviz.discrepancy.kernels import Kernel, as_kernel, median_bandwidth
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution, is_target
from pushviz.measures.lifted import in_dimension
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.samples import ModelSamples, Samples
from pushviz.measures.stream import Stream, permutation
from pushviz.measures.target import Distribution
from pushviz.measures.variants import WrongModel, as_mixture, padded_like, with_separation, with_spread
from pushviz.studies.cases import Case, CaseGroup, kernel_of_study, measure_cases, measure_group
from pushviz.studies.placement import Method
from pushviz.studies.rates import BAND, warn_if_unresolved

if TYPE_CHECKING:
    from pandas import DataFrame

SETTINGS = ("n", "bandwidth", "dim", "separation", "spread")  # those that `sweep` can vary by itself
LEVEL = 0.05  # how often true samples are taken for wrong ones
MIN_FLOOR_SEEDS = 20  # fewer have no 95th percentile


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """A sweep holds a discrepancy at each of the `values` of the setting `over`.

    `measured` has a row for each seed and a column for each value. `true_samples` is the same for n i.i.d. samples of
    the target itself.
    """

    over: str
    values: Floats
    measured: Floats
    true_samples: Floats
    discrepancy: str
    cases: Sequence[Case] = ()

    def __repr__(self) -> str:
        span = f"{self.over} from {self.values.min():g} to {self.values.max():g}"
        return f"Sweep({self.discrepancy} against {span}, {len(self.values)} values, {len(self.measured)} seeds)"

    @property
    def mean(self) -> Floats:
        return self.measured.mean(axis=0)

    @property
    def band(self) -> Floats:
        """The band has two rows, which are the 10% and 90% quantiles over the seeds."""
        return np.quantile(self.measured, BAND, axis=0)

    @property
    def floor(self) -> Floats:
        """The floor is the mean distance of true samples, which is due to sampling noise alone."""
        return self.true_samples.mean(axis=0)

    @property
    def power(self) -> Floats:
        """The power is the share of seeds above the 95th percentile of true samples. With no error it is about 0.05."""
        # With Weibull's ranks a fresh true sample exceeds the percentile 5% of the time, however few there are.
        threshold = np.quantile(self.true_samples, 1 - LEVEL, axis=0, method="weibull")
        return (self.measured > threshold).mean(axis=0)

    def to_frame(self) -> "DataFrame":
        """Return a pandas table with a row for each value: the value, mean, low, high, floor and power."""
        from pandas import DataFrame

        values = self.values.astype(int) if self.over in ("n", "dim") else self.values
        low, high = self.band
        summary = {"mean": self.mean, "low": low, "high": high, "floor": self.floor, "power": self.power}
        return DataFrame({"value" if self.over in summary else self.over: values} | summary)


def sweep(
    target: TargetLike | Callable[[Any], TargetLike],
    discrepancy: str,
    *,
    over: str,
    values: ArrayLike | Sequence[float | str],
    n: int = 256,
    seeds: int = MIN_FLOOR_SEEDS,
    kernel: Kernel | Callable[[Any], Kernel] | None = None,
    atoms_from: TargetLike | WrongModel | Callable[[Any], TargetLike | WrongModel] | None = None,
    method: Method = "iid",
) -> Sweep:
    """Measure "w1", "mmd" or "ksd" at each of the `values` of one setting, for the seeds 0 to `seeds` − 1.

    `over` is "n", "bandwidth", "dim" (the bandwidth grows like √dim), "separation" (a factor on each mode's distance
    from the target's mean) or "spread" (a factor on each mode's size, about its own centre). Under any other name,
    `target`, `atoms_from` or `kernel` is a function of the value; what a function returns is used as it is.
    The atoms are placed on `atoms_from`, or else on the target. If `atoms_from` is an array of a model's samples, each
    seed takes n different rows of it. To test one set of samples, `compare` is the better tool.

    >>> from pushviz import preset
    >>> wrong = WrongModel("share", 0.5)
    >>> sweep(preset("two"), "mmd", over="n", values=[2, 512], atoms_from=wrong).power.round().tolist()
    [0.0, 1.0]
    """
    distance, seeds = as_distance(discrepancy), whole_number(seeds, "seeds", least=2)
    if over not in SETTINGS and isinstance(over, str) and not any(map(_is_function, (target, atoms_from, kernel))):
        raise InputError(
            f"over must be one of {', '.join(SETTINGS)}. To vary {over!r}, make target, atoms_from or kernel a "
            "function of its value."
        )
    target, atoms_from = _prepared(target), _prepared(atoms_from)
    numbers = _as_values(over, values, target)
    true_seeds = seeds if atoms_from is None and method == "iid" else max(seeds, MIN_FLOOR_SEEDS)
    # A function may change one object and return it each time, so its result is measured before it is called again.
    batches = [[value] for value in numbers] if _is_function(target) or _is_function(atoms_from) else [numbers]
    measure, cases, parts = cache(measure_group), list[Case](), []
    for batch in batches:
        latest = [case_at(over, value, target, atoms_from, n, kernel, method, distance) for value in batch]
        measured = measure_cases(distance, latest, seeds, measure).values
        limits = [distance.resolution(case.target, case.kernel) for case in latest]
        parts.append((measured, _true_samples(distance, latest, true_seeds, measure), limits))
        cases += latest
    measured, true_samples, resolutions = (np.hstack(columns) for columns in zip(*parts, strict=True))
    if all(case.with_true_samples() == case for case in cases):
        true_samples = measured
    warn_if_unresolved(resolutions, np.vstack([measured, true_samples]), over, numbers)
    return Sweep(over, np.array(numbers, dtype=float), measured, true_samples, discrepancy, tuple(cases))


def _true_samples(distance: Distance, cases: list[Case], seeds: int, measure: Callable[[CaseGroup], Floats]) -> Floats:
    """Measure what the cases would give if their atoms were samples of the target."""
    if not all(map(_has_two_sets_of_samples, cases)):
        return measure_cases(distance, [case.with_true_samples() for case in cases], seeds, measure).values
    return np.vstack(
        [measure_cases(distance, [_shuffled(case, seed) for case in cases], 1).values for seed in range(seeds)]
    )


def _has_two_sets_of_samples(case: Case) -> bool:
    target = case.target
    return (
        isinstance(case.model, ModelSamples) and isinstance(target, Samples) and target.is_unweighted and not target.fit
    )


def _shuffled(case: Case, seed: int) -> Case:
    """Pool the rows of the target and the model, and deal them out again at random.

    The target's rows have sampling noise too, which atoms that are drawn from those very rows would not show.
    """
    rows, others = case.target.nodes(0).nodes, case.model.nodes(0).nodes
    pool = np.vstack([rows, others])[permutation(len(rows) + len(others), seed, Stream.COMPARISON)]
    return replace(case, target=Samples(pool[: len(rows)]), model=ModelSamples(pool[len(rows) :]))


def floor_plan(cases: Sequence[Case], seeds: int) -> tuple[list[Case], int]:
    """Return the same cases with true samples, and how many seeds they need. Correct cases are their own floor."""
    true_cases = [case.with_true_samples() for case in cases]
    return true_cases, seeds if true_cases == list(cases) else max(seeds, MIN_FLOOR_SEEDS)


def case_at(
    over: str, value: Any, target: Any, atoms_from: Any, n: int, kernel: Any, method: Method, distance: Distance = MMD
) -> Case:
    """Return the case for one value. The arguments are those of `sweep`, with any fixed targets as distributions."""
    given = as_distribution(target(value)) if _is_function(target) else target
    varied = given if _is_function(target) else _varied(given, given, over, value)

    model = _prepared(atoms_from(value)) if _is_function(atoms_from) else atoms_from
    if model is None or isinstance(model, WrongModel):
        model = model(varied) if model else varied
    else:
        model = model.in_order_of(given.columns, "atoms_from")
        if method == "iid" and isinstance(model, Samples) and model.is_unweighted and model != given:
            model = ModelSamples(model.points, columns=model.columns)
        model = model if _is_function(atoms_from) else _varied(model, given, over, value)
    if model.dim != varied.dim:
        raise InputError(f"atoms_from has dimension {model.dim}, but the target has {varied.dim}.")
    if over == "separation" and not (_is_function(target) or _is_function(atoms_from)):
        _check_modes(varied, model)

    if _is_function(kernel):
        kernel = kernel_of_study(as_kernel(kernel(value)), distance, method, varied)
    elif over == "bandwidth":
        kernel = replace(Kernel() if kernel is None else as_kernel(kernel), bandwidth=value)
    else:
        kernel = kernel_of_study(kernel, distance, method, given)
        if over == "dim":
            kernel = replace(kernel, bandwidth=kernel.bandwidth * (value / given.dim) ** 0.5)
    return Case(varied, model, value if over == "n" else whole_number(n, "n", least=1), kernel, method)


def _varied(model: Distribution, target: Distribution, over: str, value: Any) -> Distribution:
    """Change `model`, which is the target or a model of it, in the way that the sweep changes the target."""
    match over:
        case "dim":
            return in_dimension(model, value) if model is target else padded_like(model, target, value)
        case "separation":
            return with_separation(as_mixture(model, "A sweep over the separation"), value, target)
        case "spread":
            factor = positive_number(value, "each spread")
            return with_spread(as_mixture(model, "A sweep over the spread"), factor, target)
    return model


def _check_modes(target: Distribution, model: Distribution) -> None:
    if not any(isinstance(each, GaussianMixture) and each.modes.any() for each in (target, model)):
        raise InputError("A sweep over the separation needs at least two modes, and this mixture has one.")


def _as_values(over: object, values: Any, target: Any) -> list[Any]:
    """Check the values of a sweep. Whole numbers stay whole, because the user's functions are called with them."""
    if not isinstance(over, str):
        raise InputError(f"over must be a setting's name, such as 'bandwidth', not {over!r}.")
    if over == "bandwidth" and isinstance(values, list | tuple) and not _is_function(target):
        values = [
            median_bandwidth(target) if isinstance(value, str) and value == "median" else value for value in values
        ]
    numbers = finite(values, "values")
    if numbers.ndim != 1 or not numbers.size:
        raise InputError(f"values must be a list of one number or more, not an array of shape {numbers.shape}.")
    if over in ("n", "dim"):
        return [whole_number(int(v) if v.is_integer() else v, f"each {over}", least=1) for v in numbers.tolist()]
    return np.asarray(values).tolist() if np.asarray(values).dtype.kind in "iu" else numbers.tolist()


def _is_function(argument: object) -> bool:
    return callable(argument) and not is_target(argument) and not isinstance(argument, Kernel | WrongModel)


def _prepared(argument: Any) -> Any:
    """Turn a fixed target into a distribution, once for the whole sweep, and return anything else unchanged."""
    if argument is None or isinstance(argument, WrongModel) or _is_function(argument):
        return argument
    return as_distribution(argument)
