"""A target that is a finite set of weighted points, such as a table's rows."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from pushviz.arrays import Columns, Floats, Ints, as_masses, as_points, column_names, whole_number
from pushviz.errors import InputError
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.stream import Stream, permutation, uniforms
from pushviz.measures.target import NODE_WIDTH, Assumptions, Distribution, Quadrature

WITHIN_THREE_DEVIATIONS = 1 - np.exp(-4.5)  # the share of a Gaussian in the plane, which is 98.9%
MAX_SAMPLES = 100_000  # for exact distances, whose work grows with the square


class Samples(Distribution):
    """This distribution picks a row of `points`, with probability proportional to `masses`.

    W1 and MMD against it are exact. It has no score of its own: `fit`, a mixture, can supply one, and KSD
    is then measured against the fit. Rows of zero mass are dropped.

    >>> target = Samples([[0, 0], [4, 0]], masses=[3, 1])
    >>> target.mean.tolist()
    [1.0, 0.0]
    """

    has_nodes = True
    has_density = False
    why_no_score = "samples have no density; fit a mixture to them, which supplies one"

    def __init__(
        self,
        points: ArrayLike,
        masses: ArrayLike | None = None,
        fit: GaussianMixture | None = None,
        *,
        columns: Columns = None,
    ) -> None:
        rows = as_points(points, "The target's samples", columns=columns)
        masses = as_masses(masses, len(rows), points=points)
        self.points, self.masses = rows[masses > 0], masses[masses > 0]
        self.dim, self.columns = rows.shape[1], columns or column_names(points)
        if fit is not None and not (isinstance(fit, GaussianMixture) and fit.dim == self.dim):
            raise InputError(f"fit must be a GaussianMixture in {self.dim} dimensions, not {fit!r}.")
        self.fit = fit and fit.in_order_of(self.columns, "fit")
        self.has_score = self.score_is_fitted = fit is not None
        self._identity = (self.points.tobytes(), self.masses.tobytes(), self.fit)

    @property
    def identity(self) -> tuple[bytes, bytes, GaussianMixture | None]:
        return self._identity

    def __repr__(self) -> str:
        return f"Samples({len(self.points):,} points in {self.dim} dimensions{', with a fit' if self.fit else ''})"

    @property
    def assumptions(self) -> Assumptions:
        """Finitely many points are bounded, whatever they were drawn from."""
        return Assumptions(True, True, self.fit.assumptions.lipschitz_score if self.fit else False)

    def _permuted(self, order: list[int], columns: Columns) -> "Samples":
        return type(self)(
            self.points[:, order], self.masses, self.fit and self.fit._permuted(order, columns), columns=columns
        )

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        """Pick n rows with replacement."""
        cumulative = np.cumsum(self.masses)
        levels = uniforms(whole_number(n, "n"), 1, seed, stream)[:, 0]
        points = self.points[np.searchsorted(cumulative / cumulative[-1], levels)]
        return points, self.likeliest_component(points)

    def nodes(self, size: int, stretch: float = 1.0) -> Quadrature:
        return Quadrature(self.points, self.masses, self.likeliest_component(self.points))

    def log_density(self, x: ArrayLike) -> Floats:
        """The rows have no density, so the answer is that of the fitted mixture."""
        return self.fit.log_density(self.checked(x)) if self.fit else super().log_density(x)

    def score(self, x: ArrayLike) -> Floats:
        """The rows have no density, so the answer is that of the fitted mixture."""
        return self.fit.score(self.checked(x)) if self.fit else super().score(x)

    @property
    def component_weights(self) -> Floats:
        """Each component of the fit gets the mass of the rows that it explains best."""
        count = len(self.fit.weights) if self.fit else 1
        return np.bincount(self.likeliest_component(self.points), self.masses, count).astype(np.float64)

    def likeliest_component(self, x: Floats) -> Ints:
        return self.fit.likeliest_component(x) if self.fit and len(x) else super().likeliest_component(x)

    @property
    def is_unweighted(self) -> bool:
        return bool(np.ptp(self.masses) == 0)

    @cached_property
    def deviation(self) -> float:
        """This length stands for one standard deviation about a row.

        A new point from the rows' population lies about as far from the rows as a row lies from the others. So the
        length is chosen to put as many rows within three deviations of another row as a Gaussian has within three.
        """
        distinct, position = np.unique(self.points, axis=0, return_inverse=True)
        if len(distinct) == 1:
            return NODE_WIDTH * self.spread
        gaps = KDTree(distinct).query(distinct, k=2)[0][position.ravel(), 1]
        return float(np.quantile(gaps, WITHIN_THREE_DEVIATIONS, weights=self.masses, method="inverted_cdf")) / 3

    def nearest_distance(self, x: Floats) -> Floats:
        """Return how many deviations each row of x lies from the nearest row of the target."""
        return KDTree(self.points).query(x)[0] / self.deviation

    def check_size(self, distance: str) -> None:
        if len(self.points) > MAX_SAMPLES:
            raise InputError(
                f"The target holds {len(self.points):,} samples; the limit for {distance} is {MAX_SAMPLES:,}. "
                "Use a subsample."
            )


class ModelSamples(Samples):
    """These rows are samples of some model, and stand in for that model rather than for themselves.

    Rows that are drawn without replacement are still independent samples of the model. Drawing them with replacement
    would add noise of its own, and make a perfect model look wrong.
    """

    def draw(self, n: int, seed: int, stream: Stream = Stream.ATOMS) -> tuple[Floats, Ints]:
        if n > len(self.points):
            raise InputError(
                f"atoms_from holds only {len(self.points):,} samples, so it cannot give n = {n:,} different ones. "
                "Lower n, or pass more samples."
            )
        points = self.points[permutation(len(self.points), seed, stream)[:n]]
        return points, self.likeliest_component(points)
