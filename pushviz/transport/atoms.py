"""From a caller's rows to distinct atoms in units that suit floating point."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from pushviz.arrays import Columns, Floats, Ints, as_masses, as_points, chunks, column_names, freeze
from pushviz.errors import InputError

MAX_ATOMS = 100_000
MERGE_DISTANCE = 1e-9  # of the spread: the longest side of the atoms' bounding box
MIN_MASS = 1e-9
OUTLIER = 100  # a point is one if it is this many times as far from the centre as three quarters of the points


@dataclass(frozen=True)
class PreparedAtoms:
    """Distinct points with positive masses.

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
    """Check the rows, merge each near-duplicate into the first of its kind, and drop atoms of next to no mass.

    Warns if that merges points that differ, or drops mass.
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
        warnings.warn(_merged_message(moved, rows, kept), stacklevel=3)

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


def _merged_message(moved: Ints, rows: Floats, kept: Ints) -> str:
    message = (
        f"Merged {_some_points(moved)} into different points nearby: "
        f"atoms closer than {MERGE_DISTANCE:g} of their spread cannot be told apart."
    )
    distances = np.abs(rows[kept] - np.median(rows[kept], axis=0)).max(axis=1)
    if (distances > distances.max() / OUTLIER).mean() < 0.25:
        farthest = kept[distances.argmax()]
        place = ", ".join(f"{value:.10g}" for value in rows[farthest])
        message += f" Point {farthest}, at ({place}), lies far from the rest; remove it if it is a mistake."
    return message


def _some_points(numbers: Ints) -> str:
    if len(numbers) == 1:
        return f"point {numbers[0]}"
    return f"{len(numbers):,} points (the first is point {numbers[0]})"


def _first_duplicate(rows: Floats, kept: Ints) -> Ints:
    """For each of the kept rows, the first of them that a chain of too-close rows joins it to."""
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
    # Binning first bounds the number of close pairs when thousands of rows coincide.
    bins = np.floor(unit * (8 * np.sqrt(unit.shape[1]) / MERGE_DISTANCE))
    _, leaders, bin_of_row = np.unique(bins, axis=0, return_index=True, return_inverse=True)
    pairs = KDTree(unit[leaders]).query_pairs(MERGE_DISTANCE, output_type="ndarray")
    graph = coo_array((np.ones(len(pairs)), pairs.T), shape=(len(leaders),) * 2)
    cluster = connected_components(graph, directed=False)[1][bin_of_row.ravel()]
    return np.unique(cluster, return_index=True)[1][cluster]
