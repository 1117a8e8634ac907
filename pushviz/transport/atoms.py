"""This module turns the caller's rows into distinct atoms, in units that suit floating-point arithmetic."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from pushviz.arrays import Columns, Floats, Ints, as_masses, as_points, chunks, column_names, freeze
from pushviz.errors import InputError

MAX_ATOMS = 100_000
MERGE_DISTANCE = 1e-9  # of the spread: the longest side of the atoms' bounding box
MIN_MASS = 1e-9
MAX_MOVE = 1e-3  # how far merging may move a point, as a share of the typical distance between points
ROUNDING = 1e-14  # numbers that differ by this share of their size are equal but for rounding
SURVEYED = 256  # points, from which the typical distance is estimated


@dataclass(frozen=True)
class PreparedAtoms:
    """These are distinct points with positive masses, ready for a solver.

    Shifting the atoms, or scaling atoms and offsets alike, changes no cell. So the solvers work on
    `unit`, which is (points − centre) / scale and lies in the unit ball.
    """

    points: Floats
    masses: Floats
    atom_of_row: Ints
    unit: Floats
    scale: float
    columns: Columns = None


def prepare(points: ArrayLike, masses: ArrayLike | None) -> PreparedAtoms:
    """Check the rows, merge rows that nearly coincide, and drop atoms whose mass is negligible.

    A merged atom keeps the position of its first row. The function warns if it merges points that differ or if it drops
    some mass, and it raises `InputError` if merging would visibly change the data.
    """
    rows = as_points(points, "points")
    row_masses = as_masses(masses, len(rows), points=points)
    kept = np.flatnonzero(row_masses)
    while True:  # dropping a far atom shrinks the spread, which can part others
        firsts, atom_of_kept = np.unique(_first_duplicate(rows, kept), return_inverse=True)
        merged_masses = np.bincount(atom_of_kept, row_masses[kept]).astype(np.float64)
        is_heavy = merged_masses >= MIN_MASS * (1 - 1e-6)
        if is_heavy.all():
            break
        kept = kept[is_heavy[atom_of_kept]]
    if len(firsts) > MAX_ATOMS:
        raise InputError(f"points holds {len(firsts):,} distinct atoms; the limit is {MAX_ATOMS:,}. Use a subsample.")
    merged, atom_of_row = rows[kept[firsts]], np.full(len(rows), -1, dtype=np.intp)
    atom_of_row[kept] = atom_of_kept

    dropped = np.flatnonzero((atom_of_row < 0) & (row_masses > 0))
    if len(dropped):
        merged_masses /= merged_masses.sum()
        warnings.warn(_dropped_message(dropped, row_masses), stacklevel=3)
    later = np.setdiff1d(kept, kept[firsts], assume_unique=True)
    moved = later[[(rows[row] != merged[atom_of_row[row]]).any() for row in later]]
    if len(moved):
        _check_moves(rows, moved, kept[firsts], atom_of_row)
        warnings.warn(
            f"Merged {_some_points(moved)} into different points nearby: "
            f"atoms closer than {MERGE_DISTANCE:g} of their spread cannot be told apart.",
            stacklevel=3,
        )

    # The median keeps the bulk's digits when there are outliers, and a power of two divides exactly.
    del rows  # the data may be large, so no more than three copies are held at a time
    unit = merged - np.median(merged, axis=0)
    scale = np.ldexp(1.0, np.frexp(np.hypot.reduce(unit, axis=1, initial=0).max())[1])
    unit /= scale
    freeze(merged, merged_masses, atom_of_row)
    return PreparedAtoms(merged, merged_masses, atom_of_row, unit, float(scale), column_names(points))


def _dropped_message(dropped: Ints, row_masses: Floats) -> str:
    return (
        f"Dropped {_some_points(dropped)} for a mass below {MIN_MASS:g} of the total; "
        f"{row_masses[dropped].sum():.2g} of the total is lost."
    )


def _check_moves(rows: Floats, moved: Ints, firsts: Ints, atom_of_row: Ints) -> None:
    """Refuse a merge that would visibly change the data, as happens when one point lies very far from the others.

    The typical distance is the lower quartile of the distances between points, which such outliers do not affect.
    """
    moves = np.abs(rows[moved] - rows[firsts[atom_of_row[moved]]]).max(axis=1)
    distinct = np.union1d(firsts, moved)
    distances = pdist(rows[distinct[:: 1 + len(distinct) // SURVEYED]], "chebyshev")
    allowed = MAX_MOVE * np.quantile(distances, 0.25, method="higher")
    is_changed = moves > np.maximum(allowed, ROUNDING * np.abs(rows[moved]).max(axis=1))
    if is_changed.any():
        farthest = distinct[np.abs(rows[distinct] - np.median(rows[distinct], axis=0)).max(axis=1).argmax()]
        place = ", ".join(f"{value:.10g}" for value in rows[farthest])
        raise InputError(
            f"Point {farthest}, at ({place}), lies so far from the others that 64-bit numbers cannot tell their cells "
            "apart. Remove the distant points if they are mistakes, or take logarithms of the data."
        )


def _some_points(numbers: Ints) -> str:
    if len(numbers) == 1:
        return f"point {numbers[0]}"
    return f"{len(numbers):,} points (the first is point {numbers[0]})"


def _first_duplicate(rows: Floats, kept: Ints) -> Ints:
    """Return, for each kept row, the first kept row that a chain of very close rows connects it with."""
    unit = rows[kept]
    unit -= unit.min(axis=0)
    unit /= unit.max() or 1.0
    # Close rows are close along any direction. On a random one, other rows seldom are, even those of a lattice.
    direction = np.random.default_rng(0).standard_normal(unit.shape[1])
    along = unit @ (direction / np.linalg.norm(direction))
    order, first = np.argsort(along), np.arange(len(kept))
    is_close = np.diff(along[order]) < 2 * MERGE_DISTANCE
    follows, leads = np.append(False, is_close), np.append(is_close, False)
    suspects, run = order[follows | leads], np.cumsum(leads & ~follows)[follows | leads] - 1
    for runs in chunks(run.max(initial=-1) + 1, unit.shape[1]):
        group = np.sort(suspects[(run >= runs.start) & (run < runs.stop)])
        first[group] = group[_first_in_cluster(unit[group])]
    return first


def _first_in_cluster(unit: Floats) -> Ints:
    """Return, for each point, the first point of its cluster. Points within `MERGE_DISTANCE` share a cluster."""
    # Binning first bounds the number of close pairs when thousands of rows coincide.
    bins = np.floor(unit * (8 * np.sqrt(unit.shape[1]) / MERGE_DISTANCE))
    _, leaders, bin_of_row = np.unique(bins, axis=0, return_index=True, return_inverse=True)
    pairs = KDTree(unit[leaders]).query_pairs(MERGE_DISTANCE, output_type="ndarray")
    graph = coo_array((np.ones(len(pairs)), pairs.T), shape=(len(leaders),) * 2)
    cluster = connected_components(graph, directed=False)[1][bin_of_row.ravel()]
    return np.unique(cluster, return_index=True)[1][cluster]
