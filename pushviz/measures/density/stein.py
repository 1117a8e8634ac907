"""The score of a density that is given as a function, and whether Stein's identity holds for it.

KSD rests on Stein's identity, which is integration by parts. That leaves a boundary term wherever the density jumps,
whether at the edge of its box or inside it. KSD then does not tend to zero on true samples, and must not be offered.
"""

import numpy as np

from pushviz.arrays import Floats
from pushviz.errors import OutsideSupportError
from pushviz.measures.density.grid import Grid, LogDensity, rounded, written

MAX_EDGE_TERM = 3e-3  # as a share of ∫|∇π|. A Gaussian passes if the box reaches 3.5 standard deviations
MAX_JUMP = 2e-3  # as a share of the density at a typical sample
SUSPECTS, PARTS, ROUNDS = 32, 8, 8  # So many steps between cells are cut into so many parts, so many times.
STEPS = 10.0 ** np.arange(-13, 7)  # that a finite difference may take
TRIAL_POINTS = 16
CUT_OFF = "the box cuts this density off, so Stein’s identity fails; choose a box at whose edge it is near zero"


def why_no_identity(log_density: LogDensity, grid: Grid) -> str:
    """Say why Stein's identity fails, in words that can follow "but". The result is empty if the identity holds."""
    heights, top = grid.heights, grid.logs.max()
    slopes = edges = 0.0
    for axis, side in enumerate(grid.cell):
        slopes += np.abs(np.diff(heights, axis=axis)).sum() / side
        edges += _heights(log_density, _on_edges(grid, axis), top).sum() / side
    if edges > MAX_EDGE_TERM * slopes:
        return CUT_OFF
    for axis in range(heights.ndim):
        jump, place = _largest_jump(log_density, grid, heights, axis)
        if jump > MAX_JUMP * (heights**2).sum() / heights.sum():
            return f"this density jumps near {written(place)}, so Stein’s identity fails"
    return ""


def numerical_score(log_density: LogDensity, x: Floats) -> Floats:
    """Return ∇ log π at each row of x, by central differences."""
    scores = np.empty_like(x)
    if not len(x):
        return scores
    logs = log_density(x)
    if not np.isfinite(logs).all():
        raise _no_score(x[np.isfinite(logs).argmin()])
    trial = slice(None, None, max(len(x) // TRIAL_POINTS, 1))
    for axis in range(x.shape[1]):
        step = _best_step(log_density, x[trial], logs[trial], axis)
        scores[:, axis] = _slopes(log_density, x, logs, axis, step)
    if not np.isfinite(scores).all():
        raise _no_score(x[np.isfinite(scores).all(axis=1).argmin()])
    return scores


def _no_score(point: Floats) -> OutsideSupportError:
    place = ", ".join(f"{value:.3g}" for value in point[:8])
    return OutsideSupportError(
        f"KSD needs the score at every point, but the density is zero or not finite at ({place}), so it has none there."
    )


def _slopes(log_density: LogDensity, x: Floats, logs: Floats, axis: int, step: float) -> Floats:
    """Differentiate along one axis. Next to a place where the density is zero, only the other side is used."""
    ends = []
    for shift in (-step, step):
        moved = x.copy()
        moved[:, axis] += shift
        there = log_density(moved)
        is_inside = np.isfinite(there)
        ends.append((np.where(is_inside, moved[:, axis], x[:, axis]), np.where(is_inside, there, logs)))
    (left, at_left), (right, at_right) = ends
    with np.errstate(all="ignore"):
        return (at_right - at_left) / (right - left)


def _best_step(log_density: LogDensity, x: Floats, logs: Floats, axis: int) -> float:
    """Find the step at which the slopes change least. Rounding spoils shorter steps, and curvature longer ones.

    The density's units are not known, so the steps are tried from the shortest up, until the slopes have settled.
    """
    best_error, best_step = np.inf, 1e-5
    earlier = np.full(len(x), np.nan)
    for step in STEPS.tolist():
        slopes = _slopes(log_density, x, logs, axis, step)
        rounding = np.finfo(float).eps * np.maximum(np.abs(logs), 1) / step
        with np.errstate(all="ignore"):
            error = (np.abs(slopes - earlier) + rounding).sum() / np.abs(slopes).sum()
        if error < best_error:
            best_error, best_step = error, step
        if best_error < 1e-7 or (best_error < 0.01 and not error < 10 * best_error):
            break
        earlier = slopes
    return best_step


def _heights(log_density: LogDensity, points: Floats, top: float) -> Floats:
    """Return the density as a multiple of exp(top). It counts as zero where it has no value."""
    return np.exp(np.fmax(log_density(points) - top, -np.inf).clip(max=50))


def _on_edges(grid: Grid, axis: int) -> Floats:
    """Return the points just inside the two sides of the box that face along this axis, one for each cell there."""
    indices = np.arange(grid.logs.size).reshape(grid.logs.shape)
    low, high = (grid.points(np.ravel(indices.take(end, axis))) for end in (0, -1))
    low[:, axis], high[:, axis] = grid.bounds[axis] + grid.cell[axis] * np.array([1e-6, -1e-6])
    return np.vstack([low, high])


def _largest_jump(log_density: LogDensity, grid: Grid, heights: Floats, axis: int) -> tuple[float, Floats]:
    """Look closely at the steps between cells that differ most from the steps beside them.

    Each is cut into ever shorter parts. A steep slope then shrinks with the part, and a jump keeps its size.
    """
    padding = [(2, 2) if k == axis else (0, 0) for k in range(heights.ndim)]
    surprise = np.abs(np.diff(np.pad(heights, padding, mode="edge"), 3, axis=axis))
    surprise = surprise.take(np.arange(1, heights.shape[axis] + 1), axis)  # of the step from each cell to the next
    starts = grid.points(np.argpartition(surprise, -SUSPECTS, axis=None)[-SUSPECTS:])
    part, rows, top = grid.cell * np.eye(heights.ndim)[axis], np.arange(SUSPECTS), grid.logs.max()
    for _ in range(ROUNDS):
        part = part / PARTS
        points = (starts[:, None] + np.arange(PARTS + 1)[:, None] * part).clip(*grid.bounds.T)
        steps = np.diff(_heights(log_density, points.reshape(-1, heights.ndim), top).reshape(SUSPECTS, -1))
        odd = np.abs(steps - np.median(steps, axis=1, keepdims=True)).argmax(axis=1)
        starts, jumps = points[rows, odd], np.abs(steps[rows, odd])
    return float(jumps.max()), rounded(grid, starts[jumps.argmax()])
