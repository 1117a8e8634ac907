"""The checks that the exact flow and the trained generators share."""

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Columns, Floats, as_points, finite
from pushviz.errors import InputError
from pushviz.transport.exact.cells import MAX_REACH
from pushviz.transport.result import Transport


def as_noise(x: ArrayLike, dim: int, columns: Columns = None, name: str = "x") -> Floats:
    noise = as_points(x, name, dim, empty=True, columns=columns)
    if np.abs(noise).max(initial=0) > MAX_REACH:
        raise InputError(f"{name} is noise from the source, and must lie within {MAX_REACH:g} of the origin.")
    return noise


def as_times(values: ArrayLike) -> Floats:
    times = finite(values, "times")
    if times.ndim != 1 or times.size == 0 or times.min() < 0 or times.max() > 1:
        raise InputError("times must be a list of one or more numbers from 0 (the noise) to 1 (the samples).")
    return times


def as_transport(transport: object) -> Transport:
    if not isinstance(transport, Transport):
        raise InputError(f"transport must be the result of pushviz.solve, not {type(transport).__name__}.")
    return transport
