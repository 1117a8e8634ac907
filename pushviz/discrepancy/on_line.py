"""W1 on the line, where it is the area between two distribution functions. The atoms must be sorted."""

import numpy as np
from scipy.special import ndtr

from pushviz.arrays import Floats, chunks
from pushviz.measures.line import CdfTable, Side
from pushviz.measures.mixture import GaussianMixture


def w1_to_mixture(target: GaussianMixture, atoms: Floats, masses: Floats) -> float:
    """Integrate |F − level| in closed form between each two neighbouring atoms, and add the two tails."""
    middle = atoms[len(atoms) // 2]
    atoms, means, deviations = atoms - middle, target.means - middle, target.factors[:, 0]

    def cdf_and_integral(x: Floats, sign: int = 1) -> Floats:
        """Return F(x) and the integral of F up to x. With a sign of −1, do so for the mirrored target."""
        found = np.empty((2, len(x)))
        for part in chunks(len(x), len(means)):
            z = sign * (x[part] - means) / deviations
            below = ndtr(z)
            found[:, part] = target.weights @ [
                below,
                deviations * (z * below + np.exp(-z * z / 2) / np.sqrt(2 * np.pi)),
            ]
        return found

    levels, (cdf, integral) = np.cumsum(masses)[:-1], cdf_and_integral(atoms)
    # F lies below the level up to a crossing, and above it from there on. Few intervals have the crossing inside.
    is_below = cdf[1:] <= levels
    crossings, at_crossings = np.where(is_below, atoms[1:], atoms[:-1]), np.where(is_below, integral[1:], integral[:-1])
    inside = np.flatnonzero(~is_below & (cdf[:-1] < levels))
    low = atoms[inside].clip((means - 40 * deviations).min())
    high = atoms[inside + 1].clip(max=(means + 40 * deviations).max())
    for _ in range(50):
        is_low = cdf_and_integral((low + high) / 2)[0] < levels[inside]
        low, high = np.where(is_low, (low + high) / 2, low), np.where(is_low, high, (low + high) / 2)
    crossings[inside], at_crossings[inside] = high, cdf_and_integral(high)[1]
    areas = integral[:-1] + integral[1:] - 2 * at_crossings - levels * (atoms[:-1] + atoms[1:] - 2 * crossings)
    return float(integral[0] + areas.sum() + cdf_and_integral(atoms[-1:], sign=-1)[1, 0])


def w1_to_table(table: CdfTable, atoms: Floats, masses: Floats) -> float:
    """Return the area between the two distribution functions. Each side starts from its own tail, to avoid rounding."""
    value = _area_between(table.above, atoms - table.centre, masses)
    return value + _area_between(table.below, table.centre - atoms[::-1], masses[::-1])


def _area_between(side: Side, atoms: Floats, masses: Floats) -> float:
    """Return the area on one side. `atoms` holds increasing distances from the centre, negative on the other side."""
    outer = atoms[atoms > 0]
    places = np.searchsorted(side.distances, outer, side="right")  # a jump is two knots at one distance
    knots = np.insert(side.distances, places, outer)
    shares = np.insert(side.shares, places, np.interp(outer, side.distances, side.shares))
    atom_shares = np.append(np.cumsum(masses[::-1])[::-1], 0)[np.searchsorted(atoms, knots[:-1], side="right")]
    start, end = shares[:-1] - atom_shares, shares[1:] - atom_shares
    # The mean of |a linear function|: a trapezoid, or two triangles if it changes sign.
    heights = np.abs(start + end) / 2
    np.divide(start**2 + end**2, 2 * (start - end), out=heights, where=(start > 0) & (end < 0))
    return float(heights @ np.diff(knots))
