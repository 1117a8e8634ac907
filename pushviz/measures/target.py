"""`Target` describes a user's own target, and `Distribution` is the class of every target inside pushviz."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from pushviz.arrays import Columns, Floats, Ints, Window, as_masses, as_points, column_order, freeze
from pushviz.errors import InputError
from pushviz.measures.line import CdfTable
from pushviz.measures.stream import Stream
from pushviz.measures.tails import Tail

TAIL_SAMPLES = 2**17
NODE_WIDTH = 0.02  # of the spread: the standard deviation that a node is given when distances are counted in them


@runtime_checkable
class Target(Protocol):
    """A distribution of your own can be any object with `dim` and `sample`.

    If it can, it also has `log_density(x)` and `score(x)`, the gradient of the log-density, for an
    array x of shape (n, dim). KSD and Stein points need the score. For `ksd` and `compare`, an object with
    only `dim` and `score` is enough.

    >>> class Square:
    ...     dim = 2
    ...
    ...     def sample(self, n, seed=0):
    ...         return np.random.default_rng(seed).random((n, 2))
    >>> isinstance(Square(), Target)
    True
    """

    @property
    def dim(self) -> int:
        """This is the number of coordinates."""

    def sample(self, n: int, seed: int = 0) -> ArrayLike:
        """Return n independent points, of shape (n, dim). The same seed gives the same points."""


class Assumptions(NamedTuple):
    """Each field says whether a target meets one assumption of Theorem 2.1, or is None if that is not known."""

    third_moment: bool | None = None  # for W1's rate
    sub_gaussian: bool | None = None  # for KSD's rate
    lipschitz_score: bool | None = None  # for KSD's rate


class Quadrature(NamedTuple):
    """A quadrature is a set of weighted nodes that stands in for a target. Each node belongs to one component."""

    nodes: Floats
    weights: Floats
    components: Ints


class Bulk(NamedTuple):
    """The bulk says where most of a target's mass is. It has a middle, a typical distance from it, and a box."""

    centre: Floats
    spread: float
    low: Floats
    high: Floats


class Distribution(ABC):
    """This is a target in the form that pushviz uses. Distributions are immutable, and equal when their numbers are."""

    dim: int
    columns: Columns = None
    has_nodes = False  # whether `nodes` is a deterministic rule, or merely a sample
    is_sampler = False  # whether it rests on a user's `sample`, whose tail nobody has described
    has_sampler = True  # A target that is known only by its score cannot be sampled, and has KSD alone.
    has_mean = True  # unless it is known not to have one
    has_density = True  # whether `log_density` is the target's own, and not a fit's or missing
    has_score = False
    score_is_fitted = False  # the score is that of a fit, so KSD does not tend to zero on the target's own samples
    why_no_score = "this target has none"

    @property
    @abstractmethod
    def identity(self) -> Hashable:
        """These numbers tell this distribution from others of its kind."""

    @property
    @abstractmethod
    def assumptions(self) -> Assumptions: ...

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        """Return n independent points, and the component that each came from, which is 0 if there are no components."""
        raise InputError(self.no_sampler)

    @property
    def no_sampler(self) -> str:
        """This sentence says that the target cannot be sampled. It is empty if the target can be."""
        if self.has_sampler:
            return ""
        return "This target has a score but cannot be sampled, so only KSD can be measured against it."

    def without_score(self) -> "Distribution":
        """Return the target for work that needs only its samples, so that such work can be cached across calls."""
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and type(other) is type(self) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)

    def __setattr__(self, name: str, value: object) -> None:
        """Caches are keyed on distributions, so an attribute is set once and its array is never written to."""
        if name in vars(self):
            raise AttributeError(f"A {type(self).__name__} cannot be changed; make a new one.")
        if isinstance(value, np.ndarray):
            freeze(value)
        super().__setattr__(name, value)

    def __setstate__(self, state: dict[str, object]) -> None:
        freeze(*(value for value in state.values() if isinstance(value, np.ndarray)))
        vars(self).update(state)

    def sample(self, n: int, seed: int = 0) -> Floats:
        """Return n independent points, of shape (n, d). With one seed, a larger n keeps the earlier points."""
        return self.draw(n, seed)[0]

    def checked(self, x: ArrayLike) -> Floats:
        """Check a caller's points x, and return them with their columns in this distribution's order."""
        return as_points(x, "x", self.dim, empty=True, columns=self.columns)

    def checked_atoms(self, points: ArrayLike, masses: ArrayLike | None) -> tuple[Floats, Floats]:
        """Check a caller's atoms, and return those of positive mass with their columns in this distribution's order."""
        rows = as_points(points, "points", self.dim, columns=self.columns)
        shares = as_masses(masses, len(rows), points=points)
        return rows[shares > 0], shares[shares > 0]

    def in_order_of(self, columns: Columns, name: str) -> Self:
        """Return the same distribution with its coordinates in the order of `columns`, if those are their names."""
        order = column_order(self.columns, columns, name)
        return self if isinstance(order, slice) else self._permuted(order, columns)

    def _permuted(self, order: list[int], columns: Columns) -> Any:
        raise InputError(f"{self!r} has the columns {self.columns}; they must be in the order {columns}.")

    def log_density(self, x: ArrayLike) -> Floats:
        """Return log π at each row of x."""
        raise InputError(f"{self!r} has no log_density.")

    def score(self, x: ArrayLike) -> Floats:
        """Return ∇ log π at each row of x."""
        raise InputError(self.no_ksd)

    @property
    def no_ksd(self) -> str:
        """This sentence says why the target has no KSD. It is empty if the target has one."""
        if self.has_score:
            return ""
        return (
            f"KSD and Stein points need the target's score, the gradient of its log-density, but {self.why_no_score}."
        )

    @property
    def reference_size(self) -> int:
        """This many nodes or samples stand in for the target in an integral that has no closed form."""
        return 2048

    @property
    def cdf_table(self) -> CdfTable | None:
        """This table holds the distribution function of the first coordinate, if that is known."""
        return None

    @cached_property
    def tail(self) -> Tail | None:
        """This is what samples show about the tail. It is None if `stratified` takes care of the tail itself."""
        return Tail(self.draw(TAIL_SAMPLES, 0, Stream.FRESH)[0]) if self.is_sampler else None

    @property
    def component_weights(self) -> Floats:
        """These are the probabilities of the components. A target that has none counts as one component."""
        return np.ones(1)

    def likeliest_component(self, x: Floats) -> Ints:
        return np.zeros(len(x), dtype=np.intp)

    def nearest_distance(self, x: Floats) -> Floats:
        """Return how many standard deviations each row of x lies from the nearest node. More than 3 is off target."""
        return KDTree(self._fine_nodes().nodes).query(x)[0] / (NODE_WIDTH * self.spread)

    def density_levels(self, shares: ArrayLike) -> Floats:
        """Return the heights of the density whose contours enclose these shares of the mass."""
        nodes, weights, _ = self._fine_nodes()
        heights = np.exp(self.log_density(nodes))
        return np.quantile(heights, 1 - np.asarray(shares, dtype=np.float64), weights=weights, method="inverted_cdf")

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        """Return about `size` random weighted points, which average to the target and cover it evenly."""
        return Quadrature(self.draw(size, seed, stream)[0], np.full(size, 1 / size), np.zeros(size, dtype=np.intp))

    def nodes(self, size: int, stretch: float = 1.0) -> Quadrature:
        """Return about `size` fixed weighted points. A `stretch` above 1 puts more and lighter ones in the tails."""
        return self.stratified(size, 0, Stream.FRESH)

    def w1_nodes(self, size: int, *, is_fine: bool) -> Quadrature:
        """Return the nodes that W1 in the plane transports to, or the finer ones on which it evaluates its critic."""
        return self.nodes(size, stretch=1.5 if is_fine else 1.25)

    @property
    def mean(self) -> Floats:
        nodes, weights, _ = self._fine_nodes()
        return weights @ nodes

    @property
    def mean_error(self) -> float:
        """This estimates how far `mean` lies from the true mean."""
        return 0.0

    @property
    def variance(self) -> float:
        """The total variance is E|X − mean|², which may be infinite."""
        nodes, weights, _ = self._fine_nodes()
        return float(weights @ ((nodes - weights @ nodes) ** 2).sum(axis=1))

    @property
    def covariance(self) -> Floats:
        """The covariance matrix may be infinite. Nodes miss the far tails, so it is scaled to the total variance."""
        if not np.isfinite(self.variance):
            return np.full((self.dim, self.dim), np.inf)
        nodes, weights, _ = self.nodes(2**14, stretch=2)
        gaps = nodes - weights @ nodes
        covariance = (weights * gaps.T) @ gaps
        return covariance * self.variance / (np.trace(covariance) or 1)

    @property
    def centre(self) -> Floats:
        """The centre is the mean, leaving out far outliers."""
        return self.bulk.centre

    @property
    def spread(self) -> float:
        """The spread is the root-mean-square distance from the centre, without far outliers. It is never zero."""
        return self.bulk.spread

    @property
    def window(self) -> Window:
        """The window (xmin, ymin, xmax, ymax) shows the first two coordinates well."""
        if self.dim < 2:
            raise InputError("A window needs a target with two dimensions or more.")
        low, high = self.bulk.low[:2], self.bulk.high[:2]
        margin = 0.03 * np.where(high > low, high - low, self.spread)
        xmin, ymin, xmax, ymax = np.concatenate([low - margin, high + margin]).tolist()
        return xmin, ymin, xmax, ymax

    @cached_property
    def bulk(self) -> Bulk:
        """A far outlier lies three times as far from the median as 95% of the mass does, along some axis."""
        nodes, weights, _ = self._fine_nodes()
        gaps = np.abs(nodes - np.quantile(nodes, 0.5, axis=0, weights=weights, method="inverted_cdf"))
        usual = np.quantile(gaps, 0.95, axis=0, weights=weights, method="inverted_cdf")
        is_near = ((gaps <= 3 * usual) | (usual == 0)).all(axis=1)
        if weights[is_near].sum() > 0.5:  # in many dimensions most points can be outliers along some axis
            nodes, weights = nodes[is_near], weights[is_near] / weights[is_near].sum()
        centre = weights @ nodes
        spread = float(np.sqrt(weights @ ((nodes - centre) ** 2).sum(axis=1)))
        return Bulk(centre, spread or 1.0, nodes.min(axis=0), nodes.max(axis=0))

    def _fine_nodes(self) -> Quadrature:
        return self.nodes(max(2**14, 2 * self.reference_size))
