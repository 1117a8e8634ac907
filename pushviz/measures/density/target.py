"""`Density`, the target that is given by a log-density in Python or by a formula."""

import threading
import uuid
from collections.abc import Callable, Hashable
from functools import cached_property, partial

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import ArrayLike

from pushviz.arrays import Floats, Ints, as_array, finite, whole_number
from pushviz.errors import InputError
from pushviz.measures.density.grid import NoValueError, tabulate, written
from pushviz.measures.density.stein import numerical_score
from pushviz.measures.density.table import Table, table_of
from pushviz.measures.formula.evaluation import is_negative_at, logarithms_at, values_at
from pushviz.measures.formula.parser import parse
from pushviz.measures.formula.typesetting import to_latex
from pushviz.measures.line import CdfTable, Side
from pushviz.measures.quadrature import lattice
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.target import Assumptions, Bulk, Distribution, Quadrature

USUAL_BOUNDS = ((-4.0, 4.0), (-4.0, 4.0))
MAX_BOUND, MIN_WIDTH = 1e9, 1e-6  # A box is also at least this share of its distance from the origin wide.
OUT_OF_VIEW = 5e-4  # the probability that a picture leaves out on each side
MAX_WORK = 40 * 2**20  # A formula's operations times the cells of its grid. This bounds the time that a link can take.
MAX_PARTS = 16  # So many of a formula's exponentials are searched for a narrow peak.
MAX_CACHED_BYTES = 64 * 2**20


class Density(Distribution):
    """A target that is given by its log-density, which need not be normalised.

    `log_density` takes an (n, d) array and returns n numbers. `score` returns their gradients, and without it they are
    found numerically. With `bounds`, which has one (low, high) pair for each of one or two coordinates, the target is
    the density within that box, and it can be used wherever a target can. It has a KSD unless the box cuts it off or
    it jumps. With only `dim`, it cannot be sampled, and has KSD alone.

    >>> target = Density(lambda x: -((x - 1) ** 2).sum(axis=1) / 2, bounds=[(-4, 6), (-4, 6)])
    >>> target.mean.round(3).tolist(), target.score([[0, 3]]).round(3).tolist()
    ([1.0, 1.0], [[1.0, -2.0]])
    """

    def __init__(
        self,
        log_density: Callable[[Floats], ArrayLike],
        bounds: ArrayLike | None = None,
        score: Callable[[Floats], ArrayLike] | None = None,
        *,
        dim: int | None = None,
    ) -> None:
        if not callable(log_density):
            raise InputError("log_density must be a function of an (n, d) array. For text, use Density.from_formula.")
        if not (score is None or callable(score)):
            raise InputError("score must be a function of an (n, d) array, or None.")
        if bounds is None and dim is None:
            raise InputError("A Density needs bounds, such as [(-4, 4), (-4, 4)], or else dim, for KSD alone.")
        self._log_density, self._score = log_density, score
        self.bounds = None if bounds is None else _as_bounds(bounds)
        self.dim = whole_number(dim, "dim", least=1) if self.bounds is None else len(self.bounds)
        if dim not in (None, self.dim):
            raise InputError(f"dim is {dim!r}, but bounds has {self.dim} (low, high) pairs.")
        self.has_sampler = self.bounds is not None
        self.has_nodes = self.has_sampler and self.dim == 2
        self.why_no_score = self.table.why_no_score if self.has_sampler else ""
        self.has_score = not self.why_no_score

    @staticmethod
    def from_formula(formula: str, bounds: ArrayLike = USUAL_BOUNDS, *, log: bool = False) -> "FormulaDensity":
        """Return the target whose density, or with `log` whose log-density, is a formula in x, y and r.

        The formula is parsed, and never run as Python.

        >>> Density.from_formula("1 < r < 2").has_score
        False
        """
        return FormulaDensity(formula, bounds, log=log)

    @cached_property
    def identity(self) -> Hashable:
        """No finite number of values can show that two functions are the same, so a density equals only itself."""
        return uuid.uuid4().bytes

    def __repr__(self) -> str:
        return f"Density(dim={self.dim})" if self.bounds is None else f"Density(bounds={self.bounds.tolist()})"

    @property
    def assumptions(self) -> Assumptions:
        """A box leaves no tails."""
        return Assumptions(True, True, None if self.has_score else False) if self.has_sampler else Assumptions()

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        points = self._at_levels(uniforms(whole_number(n, "n"), self.dim, seed, stream))
        return points, self.likeliest_component(points)

    def nodes(self, size: int, stretch: float = 1.0) -> Quadrature:
        return self._lattice(size, 0.5, 0.5)

    def stratified(self, size: int, seed: int, stream: Stream) -> Quadrature:
        return self._lattice(size, *uniforms(1, 2, seed, stream)[0])

    def log_density(self, x: ArrayLike) -> Floats:
        """Return log π at each row of x. With a box it is normalised, and it is −∞ outside the box."""
        x = self.checked(x)
        if self.bounds is None:
            return self._logs(x)
        is_inside = ((x >= self.bounds[:, 0]) & (x <= self.bounds[:, 1])).all(axis=1)
        logs = np.full(len(x), -np.inf)
        if is_inside.any():
            logs[is_inside] = np.fmax(self._logs(x[is_inside]), -np.inf) - self.table.log_total
        return logs

    def score(self, x: ArrayLike) -> Floats:
        """Return ∇ log π at each row of x. The box cuts off next to nothing, so this goes on beyond the box."""
        if not self.has_score:
            return super().score(x)
        x = self.checked(x)
        if self._score is None:
            return numerical_score(self._logs, x)
        scores = finite(self._score(x.copy()), "score(x)")
        if scores.shape != x.shape and not (self.dim == 1 and scores.shape == (len(x),)):
            raise InputError(f"score(x) must have the shape of x, which is {x.shape}, not {scores.shape}.")
        return scores.reshape(x.shape)

    @property
    def mean(self) -> Floats:
        return self.table.mean.copy()

    @property
    def covariance(self) -> Floats:
        return self.table.covariance.copy()

    @property
    def variance(self) -> float:
        return float(np.trace(self.table.covariance))

    @cached_property
    def bulk(self) -> Bulk:
        table, ends = self.table, []
        for axis, marginal in enumerate(table.marginals):
            first, last = np.searchsorted(marginal, [OUT_OF_VIEW, 1 - OUT_OF_VIEW])
            ends.append(table.edges(axis)[[first - 1, last]])
        return Bulk(self.mean, self.variance**0.5, *np.transpose(ends))

    @cached_property
    def cdf_table(self) -> CdfTable | None:
        if not self.has_sampler:
            return None
        edges, shares = self.table.edges(0), 1 - self.table.marginals[0]
        error = self.table.cell[0] * np.abs(np.diff(shares, 2)).sum() / 8  # from the curvature within the cells
        return CdfTable(edges[0], Side(np.zeros(1), np.zeros(1), 0.0), Side(edges - edges[0], shares, float(error)))

    @cached_property
    def _own_table(self) -> Table:
        if self.bounds is None:
            raise InputError(self.no_sampler)
        return table_of(self._logs, tabulate(self._logs, self.bounds))

    @property
    def table(self) -> Table:
        """The grid's distribution functions and moments. A density with no box has none."""
        return self._own_table

    def _logs(self, x: Floats) -> Floats:
        """Call the user's function, and check the shape of its result."""
        with np.errstate(all="ignore"):
            logs = as_array(self._log_density(x.copy()), "log_density(x)")
        if logs.shape not in ((len(x),), (len(x), 1)) and not (logs.ndim == 0 and len(x) == 1):
            raise InputError(
                f"log_density(x) must return one number for each row of x. For x of shape {x.shape} it returned "
                f"shape {logs.shape}."
            )
        if logs.dtype.kind not in "fiu":
            raise InputError(f"log_density(x) must return real numbers, not {logs.dtype}.")
        return logs.astype(np.float64).reshape(len(x))

    def _lattice(self, size: int, rise: float, shift: float) -> Quadrature:
        nodes = self._at_levels(lattice(np.arange(size, dtype=np.float64) + rise, size, shift)[:, : self.dim])
        return Quadrature(nodes, np.full(size, 1 / size), self.likeliest_component(nodes))

    def _at_levels(self, levels: Floats) -> Floats:
        """A cell can reach past the edge of the density's support. A point that falls there goes to the middle."""
        points, middles = self.table.quantiles(levels)
        return np.where((self._logs(points) > -np.inf)[:, None], points, middles) if len(points) else points


class FormulaDensity(Density):
    """The target that `Density.from_formula` makes. Two are equal when their formulas read the same on the same box."""

    bounds: Floats

    def __init__(self, formula: str, bounds: ArrayLike, *, log: bool) -> None:
        self.formula, self.is_log, self.tree = formula, bool(log), parse(formula)
        box = _as_bounds(bounds)
        if len(box) == 1 and any(node.name == "y" for node in self.tree.walk()):
            raise InputError("The formula uses y, so bounds needs a second (low, high) pair.")
        self._identity = repr([(node.name, node.value) for node in self.tree.walk()]), self.is_log, box.tobytes()
        super().__init__(self._evaluate, box)

    @property
    def identity(self) -> Hashable:
        return self._identity

    def __repr__(self) -> str:
        return f"Density.from_formula({self.formula!r}, bounds={self.bounds.tolist()}{', log=True' * self.is_log})"

    def __reduce__(self) -> tuple[object, ...]:
        return partial(FormulaDensity, log=self.is_log), (self.formula, self.bounds.tolist())

    @property
    def latex(self) -> str:
        """The formula typeset as a statement about the target π."""
        point = "x, y" if self.dim == 2 else "x"
        if self.is_log:
            return rf"\log \pi({point}) = {to_latex(self.tree)} + \text{{constant}}"
        return rf"\pi({point}) \propto {to_latex(self.tree)}"

    def _evaluate(self, x: Floats) -> Floats:
        return values_at(self.tree, x) if self.is_log else logarithms_at(self.tree, x)

    @property
    def table(self) -> Table:
        """Many caches hold on to targets, so the table, which can be large, is kept in one cache of bounded size."""
        return _table_of_formula(self)


def _size_of(table: Table) -> int:
    return table.conditionals.nbytes + table.marginals.nbytes


@cached(LRUCache(MAX_CACHED_BYTES, getsizeof=_size_of), key=lambda target: target.identity, lock=threading.Lock())
def _table_of_formula(target: FormulaDensity) -> Table:
    max_cells = MAX_WORK / max(target.tree.operations, 1)
    exponentials = [node for node in target.tree.walk() if node.is_exponential]
    parts = [partial(logarithms_at, node) for node in exponentials[:MAX_PARTS]]
    try:
        return table_of(target._logs, tabulate(target._logs, target.bounds, max_cells, parts))
    except NoValueError as error:
        place = written(error.point)
        if not target.is_log and is_negative_at(target.tree, error.point):
            raise InputError(
                f"The density is negative at {place}. If the formula is a log-density, say so. Otherwise use "
                "max(0, …), a condition such as (r < 1) as a factor, or a smaller box."
            ) from None
        raise InputError(
            f"The formula has no value at {place}, as happens with 0/0 or with the root or logarithm of a negative "
            "number. Use a condition such as (r < 1) as a factor, or a smaller box."
        ) from None


def _as_bounds(bounds: ArrayLike) -> Floats:
    box = np.array(finite(bounds, "bounds"), ndmin=2)
    if box.ndim != 2 or box.shape[1] != 2 or not len(box):
        raise InputError("bounds must have a (low, high) pair for each coordinate, such as [(-4, 4), (-3, 3)].")
    if len(box) > 2:
        raise InputError(f"A box can have one or two dimensions. For KSD alone, pass dim={len(box)} and no bounds.")
    for name, (low, high) in zip("xy", box.tolist(), strict=False):
        if low >= high:
            raise InputError(f"The box must run from a lower {name} to a higher one, not from {low:g} to {high:g}.")
        if max(-low, high) > MAX_BOUND or high - low < MIN_WIDTH * max(1, -low, high):
            raise InputError(f"The box is too large, too thin or too far out along {name}. Rescale the density.")
    return box
