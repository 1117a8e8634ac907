"""Numbers that compare generators."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from pushviz.arrays import as_points, finite, positive_number
from pushviz.errors import InputError
from pushviz.generators.flow import exact_flow
from pushviz.generators.inputs import as_noise, as_transport
from pushviz.measures.target import Distribution
from pushviz.transport.exact.dual import dual
from pushviz.transport.result import Transport
from pushviz.transport.solve import plane_problem

OFF_TARGET_BEYOND = 3.0  # standard deviations


@dataclass(frozen=True)
class Agreement:
    """The `share` of noise that both maps send to the same atom, and each map's mean of |x − y|²."""

    share: float
    transport_cost: float
    flow_cost: float


def agreement(transport: Transport, x: ArrayLike) -> Agreement:
    """A transport in the plane against the exact flow to its atoms, on x, a sample of standard Gaussian noise.

    The transport's cost is exact. The flow's is above it by less than the sampling error of a plain
    mean, so only the excess is sampled. As both maps give each atom the same mass, that is twice the mean
    of u(x) − (x·y_j + m_j) at the flow's atom j, which is never negative and is zero wherever they agree.

    >>> from pushviz import solve
    >>> result = agreement(solve([[-1, 0], [1, 0]]), [[-0.5, 0], [1, 2]])
    >>> result.share, round(result.transport_cost, 4), round(result.flow_cost, 4)  # 3 − 2√(2/π)
    (1.0, 1.4042, 1.4042)
    """
    if as_transport(transport).source != "gaussian":
        raise InputError(f"The exact flow starts from Gaussian noise, but this source is the {transport.source}.")
    points, offsets, atoms = transport.points, transport.offsets, transport._atoms
    if transport._iterate is None:
        raise InputError(f"Costs are exact only in the plane, so points must have two columns, not {points.shape[1]}.")
    noise = as_noise(as_points(x, "x"), dim=2)
    cell, basin = transport.assign(noise), exact_flow(points, transport.masses).assign(noise)
    cost = 2 * dual(plane_problem(atoms, "gaussian"), transport._iterate, points, atoms.scale)
    excess = (noise * (points[cell] - points[basin])).sum(axis=1) + offsets[cell] - offsets[basin]
    return Agreement(float((cell == basin).mean()), cost, cost + 2 * float(excess.mean()))


def length_over_chord(paths: ArrayLike) -> float:
    """The paths' total length over their chords' total length, for `paths` of shape (times, rows, d).

    It is 1 for straight paths, and for paths that stand still.

    >>> length_over_chord([[[0, 0]], [[3, 0]], [[3, 4]]])
    1.4
    """
    positions = finite(paths, "paths")
    if positions.ndim != 3 or len(positions) < 2:
        raise InputError(f"paths must have shape (times, rows, d) with two times or more, not {positions.shape}.")
    length = np.linalg.norm(np.diff(positions, axis=0), axis=2).sum()
    chord = np.linalg.norm(positions[-1] - positions[0], axis=1).sum()
    if length > 0 and chord == 0:
        raise InputError("paths all end where they began, so they have no chord.")
    return float(length / chord) if chord else 1.0


def is_on_atom(samples: ArrayLike, points: ArrayLike, within: float = 0.01) -> np.ndarray:
    """For each of `samples`, whether it sits on one of the atoms at `points`.

    A sample does if its distance from the nearest atom is at most `within` times that atom's distance
    from the next. So the answer has no units, and more atoms catch no more samples by chance. A lone
    atom has no such distance, and must be hit exactly.

    >>> is_on_atom([[0.0], [0.05], [5.0], [10.0]], [[0], [10]]).tolist()
    [True, True, False, True]
    """
    atoms = np.unique(as_points(points, "points"), axis=0)
    samples, within = as_points(samples, "samples", atoms.shape[1]), positive_number(within, "within")
    tree = KDTree(atoms)
    gaps = tree.query(atoms, k=2)[0][:, 1] if len(atoms) > 1 else np.zeros(1)
    distances, nearest = tree.query(samples)
    return np.asarray(distances <= within * gaps[nearest])


def is_off_target(samples: ArrayLike, points: ArrayLike, target: Distribution) -> np.ndarray:
    """For each of `samples`, whether it is on no atom and more than three standard deviations off the target.

    An atom that far out is the target's own doing, and no fault of the generator that returns it.

    >>> from pushviz import GaussianMixture
    >>> is_off_target([[1.0], [4.0], [5.0]], [[0], [5]], GaussianMixture([1], [[0]], [[[1]]])).tolist()
    [False, True, False]
    """
    is_off = target.nearest_distance(as_points(samples, "samples", target.dim)) > OFF_TARGET_BEYOND
    return np.asarray(is_off & ~is_on_atom(samples, points))
