"""The Wasserstein-1 distance from a target to atoms, with an estimated range."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from scipy.special import ndtri

from pushviz.arrays import Floats, Ints
from pushviz.discrepancy.coupling import DUALITY_GAP, ROUNDING, c_transform, c_transform_on_line, couple, couple_on_line
from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.on_line import w1_to_mixture, w1_to_table
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.pixels import Pixels
from pushviz.measures.samples import Samples
from pushviz.measures.stream import Stream
from pushviz.measures.tails import Excess
from pushviz.measures.target import Distribution, Quadrature
from pushviz.threads import one_thread

MAX_ATOMS = 8192
MAX_NODES = 16384
MAX_GAP = 0.12  # in the plane, the midpoint of a range this wide is within 1% of W1
MAX_ONE_SIDED_GAP = 0.02  # the same, when W1 is at one end of the range
CONFIDENCE = 0.99
EXACT_GAP = 1e-10
LINE_SAMPLES = 2**17  # On the line, transport is only sorting, so many samples are affordable.
BATCH_ENTRIES, MIN_BATCH = 2**18, 1024  # A batch of samples holds about this many numbers, and at least this many rows.
MAX_SHARED_ATOMS = 256  # A rough W1 of this many atoms takes no longer than sending the task to another process.
NO_MEAN = "W1 is infinite, because this target's tails are too heavy for it to have a mean. Use MMD."


class Effort(NamedTuple):
    """These numbers say how finely W1 in the plane is computed at first. It is refined until its range is narrow."""

    min_nodes: int
    nodes_per_atom: float
    fine_nodes_per_node: int
    duality_gap: float
    max_gap: float


FULL, QUICK = Effort(1024, 1.25, 5, DUALITY_GAP, MAX_GAP), Effort(256, 0.75, 3, 0.03, 0.2)


@dataclass(frozen=True)
class Estimate:
    """A `value`, inside the estimated range from `lower` to `upper`.

    >>> Estimate(11.5544157, 10.3191162, 13.1149559)
    Estimate(value=11.55, lower=10.32, upper=13.11)
    """

    value: float
    lower: float
    upper: float

    def __repr__(self) -> str:
        return f"Estimate(value={self.value:.4g}, lower={self.lower:.4g}, upper={self.upper:.4g})"


@dataclass(frozen=True)
class Wasserstein1(Distance):
    """W1 is the least mean distance over which mass must move to turn the target into the atoms."""

    effort: Effort = FULL

    name, symbol, title = "w1", "W1", "Wasserstein distance"
    uses_kernel = False
    import_seconds = 1.0  # A process that has not yet measured W1 must first import POT.
    no_rate = "This target has no finite third moment, so the theorem promises no rate for W1."

    def why_undefined(self, target: Distribution, kernel: Kernel) -> str:
        return target.no_sampler if target.has_mean else NO_MEAN

    def meaning(self, target: Distribution, kernel: Kernel) -> str:
        return "This error is how far the target’s mass is from the atoms."

    def has_rate(self, target: Distribution, kernel: Kernel) -> bool:
        return target.assumptions.third_moment is not False

    def bound_shape(self, n: Floats, dim: int) -> Floats:
        """Return the upper bound on the mean W1 of n independent atoms, apart from its unknown constant."""
        return np.log1p(n) / np.sqrt(n) if dim == 2 else n ** (-1 / max(dim, 2))

    def effective_kernel(self, kernel: Kernel) -> Kernel:
        return Kernel()

    def shares_pass(self, n: int) -> bool:
        """Each n is a transport problem of its own, so only the very quick ones are worth doing together."""
        return self.effort == QUICK and n <= MAX_SHARED_ATOMS

    def measure(
        self,
        target: Distribution,
        points: Floats,
        masses: Floats,
        counts: Sequence[int],
        kernels: tuple[Kernel, ...],
        *,
        are_random: bool,
    ) -> Floats:
        estimates = [_estimate(target, points[:n], masses[:n] / masses[:n].sum(), self.effort) for n in counts]
        return np.transpose([[(each.value, each.lower, each.upper)] for each in estimates])

    def seconds(self, target: Distribution, n: int, kernels: tuple[Kernel, ...], *, are_random: bool) -> float:
        return 0.012 + (1e-4 * n if target.dim <= 2 else (4e-7 + 3e-9 * target.dim) * n * n)

    def is_sampled_in(self, dim: int) -> bool:
        return dim > 2

    def needs_samples_of(self, target: Distribution) -> bool:
        return not (isinstance(target, GaussianMixture) and target.dim == 1) and super().needs_samples_of(target)

    def max_compared(self, dim: int) -> tuple[int, int]:
        return (2**16, 2**16) if dim == 1 else super().max_compared(dim)

    def resolution(self, target: Distribution, kernel: Kernel) -> float:
        return 1e-9 * target.spread

    @property
    def rough(self) -> Distance:
        """This version takes a third of the time in the plane, and is good to about 2%."""
        return Wasserstein1(QUICK)


def wasserstein1(target: TargetLike, points: ArrayLike, masses: ArrayLike | None = None) -> Estimate:
    """Return W1 between `target` and atoms at `points`.

    It is exact against samples and against a mixture on the line, and nearly so for a SciPy distribution
    there. For a mixture, preset or picture in the plane it comes from a quadrature, and is good to about 1%.
    Otherwise the target is sampled, and the range is a 99% confidence range. Under a heavy tail its upper end
    can be infinite, and a target that may have no mean is refused. On the line there can be any number of points.

    >>> normal = GaussianMixture([1], [[0]], [[[1]]])
    >>> round(wasserstein1(normal, [[0]]).value, 6)  # √(2/π)
    0.797885
    """
    target = as_distribution(target)
    return _estimate(target, *target.checked_atoms(points, masses), FULL)


@one_thread()
def _estimate(target: Distribution, points: Floats, masses: Floats, effort: Effort) -> Estimate:
    if reason := Wasserstein1().why_undefined(target, Kernel()):
        raise InputError(reason)
    if target.dim == 1:
        return _on_line(target, points, masses)
    points, masses = _merged(points, masses)
    if len(points) > MAX_ATOMS:
        raise InputError(
            f"points holds {len(points):,} atoms; above one dimension the limit for W1 is {MAX_ATOMS:,}. "
            "Use a subsample."
        )
    if isinstance(target, Samples):
        return _between_points(target, points, masses)
    return _in_plane(target, points, masses, effort) if target.has_nodes else sampled_w1(target, points, masses)


def _on_line(target: Distribution, points: Floats, masses: Floats) -> Estimate:
    if isinstance(target, Samples):
        return _within(couple_on_line(target.points, target.masses, points, masses)[0])
    order = np.argsort(points[:, 0])
    if isinstance(target, GaussianMixture):
        return _within(w1_to_mixture(target, points[order, 0], masses[order]))
    if table := target.cdf_table:
        return _within(w1_to_table(table, points[order, 0], masses[order]), table.error)
    return sampled_w1(target, points[order], masses[order])


def _within(value: float, error: float = 0.0) -> Estimate:
    """Return the range of a value that is right apart from `error` and rounding."""
    return Estimate(value, max(value * (1 - 1e-9) - error, 0), value * (1 + 1e-9) + error)


def _between_points(target: Samples, atoms: Floats, masses: Floats) -> Estimate:
    target.check_size("W1")
    cost = couple(*_merged(target.points, target.masses), atoms, masses, gap=EXACT_GAP).cost
    return _within(cost, ROUNDING * float(np.ptp(np.vstack([target.points, atoms]), axis=0).max()))


def _merged(points: Floats, masses: Floats) -> tuple[Floats, Floats]:
    """Return the distinct points of positive mass, sorted, and their masses."""
    points, place_of_row = np.unique(points[masses > 0], axis=0, return_inverse=True)
    return points, np.bincount(place_of_row.ravel(), masses[masses > 0]).astype(np.float64)


def _in_plane(target: Distribution, atoms: Floats, masses: Floats, effort: Effort) -> Estimate:
    """Average two estimates. Transport to a quadrature is too high, and its critic on a finer one is too low."""
    size = max(effort.min_nodes, int(effort.nodes_per_atom * len(atoms)), 16 * len(target.component_weights))
    while True:
        nodes, weights, _ = target.w1_nodes(size, is_fine=False)
        coupling = couple(nodes, weights, atoms, masses, effort.duality_gap)
        nodes, weights, _ = target.w1_nodes(effort.fine_nodes_per_node * size + 1000, is_fine=True)
        dual_value = float(weights @ c_transform(nodes, atoms, coupling.duals)[0] + masses @ coupling.duals)
        max_gap = effort.max_gap
        if isinstance(target, Pixels):
            # With an atom on each dark spot the best critic is the distance to the nearest. It does not read low.
            to_nearest = float(weights @ KDTree(atoms).query(nodes)[0])
            if to_nearest > 0.99 * dual_value:
                dual_value, max_gap = max(dual_value, to_nearest), MAX_ONE_SIDED_GAP
        value, gap = (coupling.cost + dual_value) / 2, abs(coupling.cost - dual_value)
        if gap <= max_gap * value or size >= MAX_NODES:
            margin = gap / 2 + 0.004 * value
            return Estimate(value, max(value - margin, 0), value + margin)
        size = min(MAX_NODES, int(size * max(1.5, gap / value / effort.max_gap)))


def sampled_w1(target: Distribution, atoms: Floats, masses: Floats, seed: int = 0) -> Estimate:
    """Transport to random samples is high in the mean, and its critic on fresh samples is low in the mean.

    Far out, every critic grows like the distance. Under a heavy tail no standard error holds for that part, so it is
    taken out of both means and estimated on its own.
    """
    min_size = 4096 if target.dim == 2 else 1024
    size = max(LINE_SAMPLES, len(atoms)) if target.dim == 1 else int(np.clip(8 * len(atoms), min_size, MAX_NODES))
    excess = _heavy_excess(target)
    batches = _batches(target, size, seed, Stream.REFERENCE)
    nodes, weights, _ = map(np.concatenate, zip(*batches, strict=True))
    excess_of_nodes = float(weights @ excess.of(nodes))
    if target.dim == 1:
        cost, duals = couple_on_line(nodes, weights, atoms, masses)
    else:
        nodes, weights = _merged(nodes, weights)
        cost, _, duals = couple(nodes, weights, atoms, masses)
    cost -= excess_of_nodes

    def critic_at(x: Floats) -> Floats:
        values = c_transform_on_line(x, atoms, duals) if target.dim == 1 else c_transform(x, atoms, duals)[0]
        return values - excess.of(x)

    fresh = [(critic_at(x), *rest) for x, *rest in _batches(target, 2 * size, seed, Stream.FRESH)]
    critic, weights, components = map(np.concatenate, zip(*fresh, strict=True))
    dual_value = float(weights @ critic + masses @ duals)
    margin = float(ndtri((1 + CONFIDENCE) / 2)) * _standard_error(critic, weights, components)
    value = (max(cost + excess.value, 0) + max(dual_value + excess.value, 0)) / 2
    lower = dual_value - margin + excess.lower
    upper = cost + margin * 2**0.5 + excess.upper  # the cost rests on half as many samples
    return Estimate(value, max(min(lower, value), 0), max(upper, value))


def _batches(target: Distribution, size: int, seed: int, stream: Stream) -> Iterator[Quadrature]:
    """Yield about `size` weighted samples in all. Drawing takes several times their memory, so it goes in batches."""
    count = 1 if target.dim <= 2 else math.ceil(size / max(BATCH_ENTRIES // target.dim, MIN_BATCH))
    for batch in range(count):
        nodes, weights, components = target.stratified(size // count, count * seed + batch, stream)
        yield Quadrature(nodes, weights / count, components)


def _heavy_excess(target: Distribution) -> Excess:
    """Return the part of the mean distance that lies far out in a heavy tail. Under a light tail it is zero."""
    tail = target.tail
    if tail is None or tail.is_light:
        return Excess(np.zeros(target.dim), np.inf, 0.0, 0.0, 0.0)
    if tail.may_lack_mean:
        raise InputError(
            "W1 may be infinite: the fraction of this target's samples beyond a distance r falls like "
            f"r^−{tail.alpha:.2g}, and a mean needs a power clearly above 1. "
            "Use MMD or, on the line, a scipy.stats distribution."
        )
    return tail.excess()


def _standard_error(values: Floats, weights: Floats, components: Ints) -> float:
    """Return the standard error of the weighted mean of `values`. Only the scatter within each component counts."""
    _, stratum, counts = np.unique(components, return_inverse=True, return_counts=True)
    means = np.bincount(stratum, weights * values) / np.bincount(stratum, weights)
    squares = np.bincount(stratum, (weights * (values - means[stratum])) ** 2)
    return float(np.sqrt(squares @ (counts / (counts - 1))))
