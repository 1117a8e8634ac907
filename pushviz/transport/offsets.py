"""Offsets with twice the digits of a float.

The wall between two cells stands at (m_i − m_j) / |y_i − y_j|. For atoms 1e-8 apart, one rounding of
m_i moves it further than the tolerance allows. So the solver keeps each offset as a complex number:
the real part is the offset, rounded, and the imaginary part is what the rounding lost.
"""

import numpy as np

from pushviz.arrays import Complexes, Floats

Offsets = Complexes


def add(offsets: Offsets, change: Floats | float) -> Offsets:
    """Knuth's two-sum."""
    total = offsets.real + change
    taken = total - offsets.real
    return total + 1j * (offsets.imag + ((offsets.real - (total - taken)) + (change - taken)))


def difference(first: Offsets, second: Offsets) -> Floats:
    parts = first - second
    return parts.real + parts.imag


def running_sum(terms: Floats) -> Offsets:
    """0, t₀, t₀ + t₁, …, such that neighbours differ by exactly their term."""
    totals = np.cumsum(np.append(0, terms))
    return totals + 1j * np.cumsum(np.append(0, terms - np.diff(totals)))
