"""The exact solver stores its offsets with twice as many digits as a float has.

The wall between two cells stands at (m_i − m_j) / |y_i − y_j|. For atoms 1e-8 apart, one rounding of
m_i moves it further than the tolerance allows. So the solver also keeps what each rounding lost.
"""

from dataclasses import dataclass

import numpy as np

from pushviz.arrays import Floats, Ints


@dataclass(frozen=True, slots=True)
class Offsets:
    """Offset j is rounded[j] + remainder[j]."""

    rounded: Floats
    remainder: Floats

    @staticmethod
    def of(values: Floats) -> "Offsets":
        return Offsets(values, np.zeros(len(values)))

    @staticmethod
    def running_sum(terms: Floats) -> "Offsets":
        """Return the partial sums 0, t₀, t₀ + t₁, …, so accurately that neighbours differ by exactly their term."""
        totals = np.concatenate([[0], terms]).cumsum()
        lost = terms - (totals[1:] - totals[:-1])
        return Offsets(totals, np.concatenate([[0], lost]).cumsum())

    def __getitem__(self, which: Ints | slice) -> "Offsets":
        return Offsets(self.rounded[which], self.remainder[which])

    def __add__(self, change: "Offsets | Floats | float") -> "Offsets":
        if isinstance(change, Offsets):
            return Offsets(self.rounded, self.remainder + change.remainder) + change.rounded
        # Knuth's two-sum: `lost` is exactly the rounding error of `total`.
        total = self.rounded + change
        taken = total - self.rounded
        lost = (self.rounded - (total - taken)) + (change - taken)
        return Offsets(total, self.remainder + lost)

    def __sub__(self, change: "Offsets | Floats | float") -> "Offsets":
        return self + change * -1.0

    def __mul__(self, power_of_two: float) -> "Offsets":
        """Multiply by a power of two. The product with any other factor would be rounded."""
        return Offsets(self.rounded * power_of_two, self.remainder * power_of_two)

    def blended(self, other: "Offsets", share: float) -> "Offsets":
        """Return the offsets that lie the fraction `share` of the way from these offsets to `other`."""
        return self + (other - self) * share

    def difference(self, i: Ints, j: Ints) -> Floats:
        """Return m_i − m_j, which is accurate however close the two offsets are."""
        return (self.rounded[i] - self.rounded[j]) + (self.remainder[i] - self.remainder[j])
