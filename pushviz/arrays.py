"""This module defines the array types, and the checks that every public function applies to its arguments."""

from collections.abc import Hashable, Iterator
from math import prod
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


def as_array(values: object, name: str) -> np.ndarray:
    """Return `values` as a NumPy array of their own type, without copying them if that can be avoided.

    A PyTorch tensor may be on any device and may require a gradient. JAX arrays need no special care.
    """
    items = values if isinstance(values, list | tuple) else [values]
    if any(map(np.ma.is_masked, items)):
        raise InputError(f"{name} has masked entries; remove those rows, as with np.ma.compress_rows, or fill them.")
    try:
        try:
            return np.asarray(values)
        except (RuntimeError, TypeError):  # PyTorch refuses a tensor that is not plain numbers in main memory
            return np.asarray(_detached(values))
    except (RuntimeError, TypeError, ValueError):
        raise InputError(f"{name} must be a rectangular array of real numbers.") from None


def _detached(values: Any) -> Any:
    """Replace each PyTorch tensor with an array. A tensor is known by its methods, so PyTorch is never imported."""
    if isinstance(values, list | tuple):
        return [_detached(item) for item in values]
    if not hasattr(values, "detach"):
        return values
    tensor = values.detach().cpu()
    is_narrow = tensor.is_floating_point() and tensor.element_size() < 4  # NumPy has no bfloat16
    return (tensor.float() if is_narrow else tensor).numpy()


def finite(values: ArrayLike, name: str) -> Floats:
    """Return a float64 copy of `values`, after checking that they are all finite real numbers."""
    given = as_array(values, name)
    try:
        if np.iscomplexobj(given):
            raise TypeError
        array = np.array(given, dtype=np.float64)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be a rectangular array of real numbers.") from None
    if not np.isfinite(array).all():
        raise InputError(f"{name} contains NaN or infinite values; remove or replace them.")
    if array.size and np.abs(array).max() > MAX_MAGNITUDE:
        raise InputError(f"{name} contains values above {MAX_MAGNITUDE:g}; change their units.")
    return array


def column_names(values: object) -> Columns:
    """Return the column names of a data frame, or None for anything else."""
    return tuple(values.columns) if hasattr(values, "columns") and hasattr(values, "__array__") else None


def column_order(given: Columns, expected: Columns, name: str) -> list[int] | slice:
    """Return the position of each expected column among the given ones. Columns with other names keep their order."""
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
    """Return `values` as an array of shape (n, d), with one point in each row.

    A plain vector is n points on the line, and each image of a stack is flattened into one row.
    The columns of a data frame are matched with `columns` by name.
    """
    points = finite(values, name)
    if points.size == 0 and not (empty and points.ndim >= 2):
        raise InputError(f"{name} is empty; give at least one point.")
    width = prod(points.shape[1:])
    if points.ndim == 0 or dim not in (None, width):
        hint = " For a single point, put it in a list." if points.ndim == 0 or points.size == dim else ""
        raise InputError(f"{name} must have shape (n, {dim or 'd'}), one point a row, not {points.shape}.{hint}")
    return points.reshape(len(points), width)[:, column_order(column_names(values), columns, name)]


def as_masses(values: ArrayLike | None, count: int, name: str = "masses", *, points: object = None) -> Floats:
    """Return `values` scaled to sum to one, or equal masses for None. A Series is matched with the index of
    `points`.
    """
    if values is None:
        return np.full(count, 1 / count)
    masses = finite(values, name)
    if masses.shape != (count,):
        raise InputError(f"{name} must have shape ({count},), one number each, not {masses.shape}.")
    masses = masses[row_order(values, points, name)]
    if (masses < 0).any():
        raise InputError(f"{name} must not be negative, but entry {masses.argmin()} is {masses.min():g}.")
    if not masses.any():
        raise InputError(f"{name} are all zero; make at least one positive.")
    return masses / masses.sum()


def row_order(values: object, points: object, name: str) -> Ints | slice:
    """Return the order that aligns a pandas Series with the index of `points`. Other values keep their order."""
    given: Any = getattr(values, "index", None)
    expected: Any = getattr(points, "index", None)
    if not (hasattr(given, "get_indexer") and hasattr(expected, "get_indexer")) or given.equals(expected):
        return slice(None)
    if given.is_unique and expected.is_unique and ((order := given.get_indexer(expected)) >= 0).all():
        return order
    raise InputError(
        f"The index of {name} does not match that of the points, label for label. "
        f"Give both one index, or pass {name}.to_numpy() to take them in order."
    )


def whole_number(value: object, name: str, least: int = 0) -> int:
    value = _plain_number(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def positive_number(value: object, name: str) -> float:
    value = _plain_number(value)
    if not isinstance(value, Real) or not 1e-50 <= float(value) <= 1e50:
        raise InputError(f"{name} must be a positive number between 1e-50 and 1e50, not {value!r}.")
    return float(value)


def _plain_number(value: Any) -> object:
    """Return the number inside an array or tensor of no dimensions, such as `x.std()`. Return other values as given."""
    return value.item() if getattr(value, "ndim", None) == 0 and hasattr(value, "item") else value


def chunks(rows: int, entries_per_row: int, entries: int = CHUNK_ENTRIES) -> Iterator[slice]:
    """Yield slices of `rows` rows, each small enough that a temporary array holds about `entries` numbers."""
    step = max(1, entries // max(1, entries_per_row))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def as_complex(points: Floats) -> Complexes:
    """Return points of the plane as complex numbers x + iy."""
    return points[:, 0] + 1j * points[:, 1]


def as_pairs(points: Complexes) -> Floats:
    return np.column_stack([points.real, points.imag])


def freeze(*arrays: np.ndarray) -> None:
    """Make arrays read-only, because results are shared between callers and caches."""
    for array in arrays:
        array.flags.writeable = False
