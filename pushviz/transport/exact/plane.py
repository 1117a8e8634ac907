"""Points of the plane are stored as complex numbers x + iy, so that one array operation moves both coordinates.

Multiplying by i is a quarter turn anticlockwise. Nothing else in this package is a complex number.
"""

import numpy as np
from numpy.typing import NDArray

from pushviz.arrays import Floats

PlanePoints = NDArray[np.complex128]


def dot(u: PlanePoints, v: PlanePoints) -> Floats:
    return (u.conj() * v).real


def cross(u: PlanePoints, v: PlanePoints) -> Floats:
    """Return twice the area of the triangle (0, u, v). The result is positive if the corners run anticlockwise."""
    return u.real * v.imag - u.imag * v.real
