"""The data's own units, for a target that is computed with in standardised ones."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Columns, Floats, as_points
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution


@dataclass(frozen=True)
class Units:
    """The point z of the standardised plane stands for centre + scale · z, on axes with these `names`.

    >>> Units(("bill", "flipper"), (44, 200), (5, 14)).to_data([[0, 1]]).tolist()
    [[44.0, 214.0]]
    """

    names: tuple[str, ...] = ("", "")
    centre: tuple[float, ...] = (0.0, 0.0)
    scale: tuple[float, ...] = (1.0, 1.0)

    @property
    def is_standardised(self) -> bool:
        """Whether the numbers on the axes differ from those that are computed with."""
        return any(self.centre) or any(factor != 1 for factor in self.scale)

    @property
    def labels(self) -> tuple[str, ...]:
        """The names, with x and y for those that are missing."""
        return tuple(name or letter for name, letter in zip(self.names, "xy", strict=True))

    @property
    def columns(self) -> Columns:
        return self.names if all(self.names) else None

    def to_data(self, points: ArrayLike) -> Floats:
        """Standardised points, one a row, in the data's units."""
        return self._checked(points) * self.scale + self.centre

    def rows_to_data(self, points: ArrayLike) -> Floats:
        """Return standardised rows in the data's units, written as the user wrote them: 38.1, not 38.10000000046.

        A scenario keeps its standardised rows to nine decimals, so any digits beyond those are rounded away.
        """
        rows = self.to_data(points)
        if self.is_standardised:
            for column, scale in zip(rows.T, self.scale, strict=True):
                decimals = int(np.floor(9 - np.log10(scale)))
                column[:] = [float(f"{round(value, decimals):.15g}") for value in column.tolist()]
        return rows

    def from_data(self, points: ArrayLike) -> Floats:
        """Points in the data's units, one a row, standardised."""
        return (self._checked(points) - self.centre) / self.scale

    def target_to_data(self, target: Distribution) -> Distribution:
        """A standardised target in the data's units. Only mixtures and tables have named axes."""
        if isinstance(target, Samples):
            fit = target.fit and self._mixture_to_data(target.fit)
            return Samples(self.rows_to_data(target.points), target.masses, fit, columns=self.columns)
        return self._mixture_to_data(target) if isinstance(target, GaussianMixture) else target

    def _mixture_to_data(self, mixture: GaussianMixture) -> GaussianMixture:
        covariances = mixture.covariances * np.outer(self.scale, self.scale)
        means = self.to_data(mixture.means)
        return GaussianMixture(mixture.weights, means, covariances, columns=self.columns, modes=mixture.modes)

    def _checked(self, points: ArrayLike) -> Floats:
        return as_points(points, "points", len(self.names), empty=True, columns=self.columns)
