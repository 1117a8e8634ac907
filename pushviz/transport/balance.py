"""These functions measure how far the cells' masses are from their goals. Every solver uses them."""

from collections.abc import Callable

import numpy as np

from pushviz.arrays import Floats

Solver = Callable[[Floats], Floats]  # takes a change of the masses, and returns the change of offsets that causes it


def mass_error(masses: Floats, goal: Floats) -> float:
    """Return the largest relative error of any cell, max_j |μ_j/ν_j − 1|."""
    return float(np.abs(masses / goal - 1).max())


def rms_error(masses: Floats, goal: Floats, noise: float = 0.0) -> float:
    """Return √Σ ν_j (μ_j/ν_j − 1)², after subtracting from the sum the `noise` that sampling adds to it."""
    return max(float(goal @ (masses / goal - 1) ** 2) - noise, 0.0) ** 0.5


def residual(masses: Floats, goal: Floats) -> float:
    """Return the length of √μ − √ν, which every Newton step must shorten."""
    return float(np.linalg.norm(np.sqrt(masses) - np.sqrt(goal)))


def wanted_change(masses: Floats, goal: Floats) -> Floats:
    """Return the change of masses that Newton's method on √mass asks for. Near the solution it is goal − masses.

    An offset moves the walls of its cell, so √mass is much closer to a linear function of the offset than mass is.
    """
    change = 2 * (np.sqrt(goal * masses) - masses)
    return change - masses * change.sum()
