"""Array types, the checks that every public function shares, and chunking."""

from collections.abc import Iterator
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pushviz.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Complexes = NDArray[np.complex128]
Window = tuple[float, float, float, float]

MAX_MAGNITUDE = 1e100  # squares and products of such numbers stay finite
CHUNK_ENTRIES = 2**16  # temporaries of this size stay in the processor's cache


def finite(values: ArrayLike, name: str) -> Floats:
    """A float64 copy of `values`, all of which must be finite real numbers."""
    if any(map(np.ma.is_masked, values if isinstance(values, list | tuple) else [values])):
        raise InputError(f"{name} has masked entries; remove those rows, as with np.ma.compress_rows, or fill them.")
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a rectangular array of real numbers.") from None
    if not np.isfinite(array).all():
        raise InputError(f"{name} contains NaN or infinite values; remove or replace them.")
    if array.size and np.abs(array).max() > MAX_MAGNITUDE:
        raise InputError(f"{name} contains values above {MAX_MAGNITUDE:g}; change their units.")
    return array


def as_points(values: ArrayLike, name: str, dim: int | None = None, *, empty: bool = False) -> Floats:
    """`values` as an array of shape (n, d), one point a row."""
    points = finite(values, name)
    if points.size == 0 and not (empty and points.ndim == 2):
        raise InputError(f"{name} is empty; give at least one point.")
    if points.ndim != 2 or (dim is not None and points.shape[1] != dim):
        raise InputError(f"{name} must have shape (n, {dim or 'd'}), one point a row, not {points.shape}; reshape it.")
    return points


def as_masses(values: ArrayLike | None, count: int, name: str = "masses") -> Floats:
    """`values` scaled to sum to one; equal masses for None."""
    if values is None:
        return np.full(count, 1 / count)
    masses = finite(values, name)
    if masses.shape != (count,):
        raise InputError(f"{name} must have shape ({count},), one number each, not {masses.shape}.")
    if (masses < 0).any():
        raise InputError(f"{name} must not be negative, but entry {masses.argmin()} is {masses.min():g}.")
    if not masses.any():
        raise InputError(f"{name} are all zero; make at least one positive.")
    return masses / masses.sum()


def whole_number(value: object, name: str, least: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def positive_number(value: object, name: str) -> float:
    if not isinstance(value, Real) or not 1e-50 <= float(value) <= 1e50:
        raise InputError(f"{name} must be a positive number between 1e-50 and 1e50, not {value!r}.")
    return float(value)


def chunks(rows: int, entries_per_row: int, entries: int = CHUNK_ENTRIES) -> Iterator[slice]:
    """Slices of `rows` rows that keep a temporary array to about `entries` numbers."""
    step = max(1, entries // max(1, entries_per_row))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def as_complex(points: Floats) -> Complexes:
    """Points of the plane as x + iy."""
    return points[:, 0] + 1j * points[:, 1]


def as_pairs(points: Complexes) -> Floats:
    return np.column_stack([points.real, points.imag])


def freeze(*arrays: np.ndarray) -> None:
    """Results are shared between callers and caches, so nobody may write to them."""
    for array in arrays:
        array.flags.writeable = False
