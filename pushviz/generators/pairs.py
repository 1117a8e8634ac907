"""Optimal pairs of noise and data, for training a flow in the user's own loop."""

import warnings
from dataclasses import dataclass, fields
from functools import cached_property
from math import prod
from os import PathLike
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike
from tqdm import tqdm

from pushviz.arrays import Floats, Ints, as_array, column_names, positive_number, row_order, whole_number
from pushviz.errors import InputError
from pushviz.generators.frozen import FrozenArrays
from pushviz.generators.inputs import as_noise
from pushviz.generators.principal_axes import principal_axes, row_blocks
from pushviz.threads import one_thread
from pushviz.transport.pieces import MAX_BLOCK_ROWS, blocks
from pushviz.transport.result import Transport
from pushviz.transport.sampled.many_atoms import MAX_ATOMS
from pushviz.transport.sampled.progress import DELAY
from pushviz.transport.solve import EXACT_TOLERANCE, RMS_TOLERANCE, solve_on_average

FILE_FORMAT = "pushviz pairs 1"
SCRAMBLE = 1000 * np.pi  # the noise's sum times this has an evenly spread fractional part, even in half precision


@dataclass(frozen=True, eq=False, repr=False)
class Pairs(FrozenArrays):
    """`pairs` returns this. It pairs standard Gaussian noise with rows of the data, through the method `rows`.

    Noise z goes to the row j, among the rows of its label, for which (z @ axes) · slopes[j] + offsets[j] is largest.
    `axes` is None if all coordinates are used, and `labels` is None if the rows have no labels. `rms_mass_error` says
    by what share a typical row is chosen too often or too rarely, for the label where that share is largest.
    """

    shape: tuple[int, ...]  # of one row of the data
    rms_mass_error: float
    slopes: Floats
    offsets: Floats
    first_copy: Ints  # for each row, the first row of its label that lies at the same point
    axes: Floats | None = None
    labels: np.ndarray | None = None
    columns: tuple[str, ...] | None = None

    def __repr__(self) -> str:
        labels = "" if self.labels is None else f", labels={len(self._cells)}"
        components = "" if self.axes is None else f", components={self.axes.shape[1]}"
        return f"Pairs(rows={len(self.offsets)}{labels}{components}, rms_mass_error={self.rms_mass_error:.2g})"

    def rows(self, noise: ArrayLike, labels: ArrayLike | None = None) -> Ints:
        """Return, for each point of standard Gaussian noise, the number of the data's row that it is paired with.

        If the data has labels, give one label for each noise point, or a single label for all of them. The row then has
        that label. The same noise always gets the same row, and repeated rows share their noise equally.
        """
        z = as_noise(noise, prod(self.shape), self.columns, "noise")
        if (labels is None) != (self.labels is None):
            raise InputError(
                "These pairs were solved for each label apart, so give the labels too: rows(noise, labels)."
                if labels is None
                else "These pairs were solved without labels. To pair by label, pass the labels to pushviz.pairs."
            )
        with one_thread(z.size * self.slopes.shape[1]):
            x, chosen = z if self.axes is None else z @ self.axes, np.empty(len(z), dtype=np.intp)
        for label, members in _groups(_as_labels(labels, len(z), noise), len(z)).items():
            if label not in self._cells:
                raise InputError(f"No row of the data has the label {label!r}, so nothing can be paired with it.")
            rows, slopes, offsets = self._cells[label]
            with one_thread(min(len(members), MAX_BLOCK_ROWS) * slopes.size):
                for block in blocks(len(members), *slopes.shape):
                    chosen[members[block]] = rows[(x[members[block]] @ slopes.T + offsets).argmax(axis=1)]
        # The copies of a row share one cell. The noise's later digits act as a fair die that picks one of them.
        order, starts, counts = self._copies
        die = (SCRAMBLE * z.sum(axis=1)) % 1
        return order[starts[chosen] + (die * counts[chosen]).astype(np.intp) % counts[chosen]]

    def save(self, path: str | PathLike[str]) -> None:
        """Write one NumPy .npz file, with no pickle in it, for `load_pairs` to read."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: value for name, value in values.items() if value is not None}
        with open(path, "wb") as file:
            np.savez(file, allow_pickle=False, format=FILE_FORMAT, **arrays)

    @cached_property
    def _cells(self) -> dict[Any, tuple[Ints, Floats, Floats]]:
        """This gives each label its distinct rows, with their slopes and offsets side by side in memory for speed."""
        groups = _groups(self.labels, len(self.offsets))
        distinct = {label: np.unique(self.first_copy[rows]) for label, rows in groups.items()}
        return {label: (rows, self.slopes[rows], self.offsets[rows]) for label, rows in distinct.items()}

    @cached_property
    def _copies(self) -> tuple[Ints, Ints, Ints]:
        """The copies of a first row j are order[starts[j]:][:counts[j]]."""
        counts = np.bincount(self.first_copy)
        return np.argsort(self.first_copy, kind="stable"), np.cumsum(counts) - counts, counts


def pairs(
    data: ArrayLike,
    labels: ArrayLike | None = None,
    tolerance: float | None = None,
    components: int | None = None,
    *,
    progress: bool = True,
) -> Pairs:
    """Solve the optimal transport from standard Gaussian noise to the rows of `data`, which has any shape (n, ...).

    A flow that is trained on these pairs has nearly straight paths, so it can sample in very few steps. With `labels`,
    one whole number or string for each row, every label gets a transport of its own, as a conditional flow needs.

    `tolerance` bounds the root-mean-square error of the rows' probabilities, relative to their equal shares. It is 0.1
    by default, or 1e-6 in one or two dimensions. `components` solves on that many leading principal components. That is
    faster, and every row keeps its probability, but the pairs are a little less than optimal. A long solve shows a
    progress bar on stderr unless `progress` is False.

    >>> found = pairs([5, -5, 7, -7], labels=["cat", "cat", "dog", "dog"])
    >>> found.rows([-1.0, 1.0, -1.0], labels=["cat", "cat", "dog"]).tolist()
    [1, 0, 3]
    """
    array = as_array(data, "data")
    if array.ndim == 0 or array.size == 0:
        raise InputError("data is empty; give an array of shape (n, ...) with at least one row.")
    row_labels = _as_labels(labels, len(array), data)
    groups, dim = _groups(row_labels, len(array)), array[0].size
    kept = dim if components is None else min(whole_number(components, "components", least=1), dim)
    default = EXACT_TOLERANCE if kept <= 2 else RMS_TOLERANCE
    tolerance = default if tolerance is None else positive_number(tolerance, "tolerance")
    if kept > 2 and (largest := max(map(len, groups.values()))) > MAX_ATOMS:
        raise InputError(
            f"One transport would have {largest:,} rows, and above two dimensions the limit is {MAX_ATOMS:,}. "
            "Use a subsample, or give labels that split the rows into smaller groups. Random labels will do."
        )

    slopes, offsets, first_copy = np.empty((len(array), kept)), np.empty(len(array)), np.empty(len(array), np.intp)
    with one_thread(array.size * kept):
        axes = principal_axes(array, list(groups.values()), kept) if kept < dim else None
        for rows, block in row_blocks(array, np.arange(len(array))):
            slopes[rows] = block if axes is None else block @ axes
    error, is_single = 0.0, len(groups) == 1
    for label, rows in tqdm(
        groups.items(), "Solving", ncols=60, delay=DELAY, leave=False, disable=is_single or not progress
    ):
        transport = _solve(slopes[rows], label, tolerance, progress=progress and is_single)
        atom, error = transport.atom_of_row, max(error, transport.rms_mass_error)
        # These are the solver's own units, in which even single precision finds the right cell.
        slopes[rows], offsets[rows] = transport._atoms.unit[atom], transport._unit_offsets[atom]
        first_copy[rows] = rows[np.unique(atom, return_index=True)[1]][atom]
    names = column_names(data)
    columns = tuple(map(str, names)) if names and all(isinstance(name, str) for name in names) else None
    return Pairs(array.shape[1:], error, slopes, offsets, first_copy, axes, row_labels, columns)


def load_pairs(path: str | PathLike[str]) -> Pairs:
    """Read the file that `Pairs.save` wrote. The result gives the same rows for the same noise."""
    try:
        with open(path, "rb") as file:
            saved: dict[str, Any] = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
        if saved.pop("format") != FILE_FORMAT:
            raise ValueError
        saved |= {name: tuple(saved[name].tolist()) for name in ("shape", "columns") if name in saved}
        saved["rms_mass_error"] = float(saved["rms_mass_error"])
        return Pairs(**saved)
    except OSError as error:
        raise InputError(f"The file {path} cannot be opened: {error.strerror}.") from None
    except (BadZipFile, KeyError, TypeError, ValueError):
        raise InputError(f"The file {path} is damaged, or was not written by Pairs.save.") from None


def _solve(points: Floats, label: object, tolerance: float, *, progress: bool) -> Transport:
    """Solve for the rows of one label. Merging needs no warning here, because merged rows are all still chosen."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Merged")
            return solve_on_average(points, None, "gaussian", tolerance, progress=progress)
    except InputError as error:
        raise error if label is None else InputError(f"Among the rows with the label {label!r}: {error}") from None


def _as_labels(labels: ArrayLike | None, count: int, rows: object) -> np.ndarray | None:
    """Return one label for each of `count` rows. A pandas Series is matched with the index of `rows`."""
    if labels is None:
        return None
    given = as_array(labels, "labels")
    if given.shape not in ((), (count,), (count, 1)):
        raise InputError(
            f"labels must have shape ({count},), with one label for each row, not {given.shape}. "
            "If they are one-hot vectors, pass labels.argmax(1)."
        )
    values = np.broadcast_to(given.ravel(), count)[row_order(labels, rows, "labels")].tolist()
    is_text = all(isinstance(value, str) for value in values)
    if not (is_text or all(isinstance(value, int | float) and value % 1 == 0 for value in values)):
        raise InputError("labels must be all whole numbers or all strings, and none may be missing.")
    return np.array(values, dtype=str if is_text else np.int64)


def _groups(labels: np.ndarray | None, count: int) -> dict[Any, Ints]:
    """Return the numbers of the rows that have each label. Without labels, all rows are in the group None."""
    if labels is None:
        return {None: np.arange(count)}
    names, counts = np.unique(labels, return_counts=True)
    return dict(zip(names.tolist(), np.split(np.argsort(labels, kind="stable"), np.cumsum(counts)[:-1]), strict=False))
