"""Array types, the checks that every public function shares, and chunking."""

from collections.abc import Hashable, Iterator
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pushviz.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Complexes = NDArray[np.complex128]
Window = tuple[float, float, float, float]
Columns = tuple[Hashable, ...] | None  # the coordinates' names, where the points came as a data frame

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


def column_names(values: object) -> Columns:
    """A data frame's columns. Anything else has none."""
    return tuple(values.columns) if hasattr(values, "columns") and hasattr(values, "__array__") else None


def column_order(given: Columns, expected: Columns, name: str) -> list[int] | slice:
    """Where each expected column is among the given ones. Columns with no names, or other names, keep their order."""
    if given is None or expected is None or len(given) != len(expected):
        return slice(None)
    if all(ours == theirs or theirs not in expected for ours, theirs in zip(expected, given, strict=True)):
        return slice(None)
    if set(given) != set(expected) or len(set(given)) < len(given):
        raise InputError(
            f"{name} has the columns {list(given)}, which cannot be matched with {list(expected)}. "
            "Rename them, or pass .to_numpy() to take them in order."
        )
    return [given.index(column) for column in expected]


def as_points(
    values: ArrayLike, name: str, dim: int | None = None, *, empty: bool = False, columns: Columns = None
) -> Floats:
    """`values` as an array of shape (n, d), one point a row. A data frame's columns are matched with `columns`."""
    points = finite(values, name)
    if points.size == 0 and not (empty and points.ndim == 2):
        raise InputError(f"{name} is empty; give at least one point.")
    if points.ndim != 2 or (dim is not None and points.shape[1] != dim):
        raise InputError(f"{name} must have shape (n, {dim or 'd'}), one point a row, not {points.shape}; reshape it.")
    return points[:, column_order(column_names(values), columns, name)]


def as_masses(values: ArrayLike | None, count: int, name: str = "masses", *, points: object = None) -> Floats:
    """`values` scaled to sum to one; equal masses for None. A Series is matched with the index of its `points`."""
    if values is None:
        return np.full(count, 1 / count)
    masses = finite(values, name)
    if masses.shape != (count,):
        raise InputError(f"{name} must have shape ({count},), one number each, not {masses.shape}.")
    masses = masses[_row_order(getattr(values, "index", None), getattr(points, "index", None), name)]
    if (masses < 0).any():
        raise InputError(f"{name} must not be negative, but entry {masses.argmin()} is {masses.min():g}.")
    if not masses.any():
        raise InputError(f"{name} are all zero; make at least one positive.")
    return masses / masses.sum()


def _row_order(given: Any, expected: Any, name: str) -> Ints | slice:
    """Where each expected label is in the given pandas index. A list's `index` is a method, and holds no labels."""
    if not (hasattr(given, "get_indexer") and hasattr(expected, "get_indexer")) or given.equals(expected):
        return slice(None)
    if given.is_unique and expected.is_unique and ((order := given.get_indexer(expected)) >= 0).all():
        return order
    raise InputError(
        f"The index of {name} does not match that of the points, label for label. "
        f"Give both one index, or pass {name}.to_numpy() to take them in order."
    )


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
