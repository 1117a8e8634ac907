"""The masses of the cells and their derivatives have closed forms, which this module evaluates.

A cell's mass is a sum with one term for each of its edges, and an edge's term counts for the cell on
one side and against the cell on the other. The flux of an edge is the integral of the density along it.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtr, owens_t

from pushviz.arrays import Floats, Ints
from pushviz.measures.sources import Source
from pushviz.transport.exact.diagram import Edges
from pushviz.transport.exact.plane import PlanePoints

# Ghost cells start outside this radius, beyond which the source has a mass below 1e-17.
REACH: dict[Source, float] = {"gaussian": 9.0, "cube": 1.5, "ball": 1.5}
GAUSSIAN_BULK = 5.5  # a radius within which the Gaussian's density is well above rounding
TINY = 1e-100  # stands in for a zero that would be divided by


def cell_masses(source: Source, edges: Edges) -> tuple[Floats, Floats]:
    """Return the mass of every cell and the flux of every edge."""
    terms, flux = _FORMULAS[source](edges)
    return edges.sum_round_cells(terms), flux


def cell_moments(source: Source, edges: Edges) -> PlanePoints:
    """Return ∫ x dμ over each cell.

    The divergence theorem turns it into a sum over edges, using a field that vanishes on the source's boundary.
    """
    flux = _FORMULAS[source](edges)[1]
    field_x: Floats | float
    field_y: Floats | float
    if source == "gaussian":
        field_x = field_y = -1.0  # ∇φ = −x φ
    else:
        enter, leave = _within_disc(edges) if source == "ball" else _within_square(edges)
        a, b = edges.point(enter), edges.point(leave)
        xx, yy = _mean_square(a.real, b.real), _mean_square(a.imag, b.imag)
        if source == "ball":
            field_x = field_y = (xx + yy - 1) / 2
        else:
            field_x, field_y = (xx - 1) / 2, (yy - 1) / 2
    x = edges.sum_round_cells(flux * field_x * edges.normal.real)
    y = edges.sum_round_cells(flux * field_y * edges.normal.imag)
    return x + 1j * y


def corners_in_source(source: Source, edges: Edges) -> tuple[PlanePoints, Ints]:
    """Cut the edges to the region where the source has mass. Return their ends, and a cell that each end belongs to."""
    if source == "cube":
        enter, leave = _within_square(edges)
    else:
        enter, leave = _within_disc(edges, GAUSSIAN_BULK if source == "gaussian" else 1)
    is_inside = np.tile(enter < leave, 2)
    return np.concatenate([edges.point(enter), edges.point(leave)])[is_inside], np.tile(edges.inner, 2)[is_inside]


def _mean_square(a: Floats, b: Floats) -> Floats:
    """Return the mean of t² for t between a and b."""
    return (a * a + a * b + b * b) / 3


def _gaussian(edges: Edges) -> tuple[Floats, Floats]:
    """An edge's term is the signed mass of its triangle with the origin: a wedge, less what lies beyond the edge."""
    distance = np.maximum(np.abs(edges.height), TINY)

    def up_to(t: Floats) -> Floats:
        return np.arctan2(t, distance) / (2 * np.pi) - owens_t(distance, t / distance)

    # Mirrored into the lower tail, where the difference of Φ loses no digits.
    mirror = np.where(edges.start > 0, -1.0, 1.0)
    along = mirror * (ndtr(mirror * edges.end) - ndtr(mirror * edges.start))
    flux = np.exp(-0.5 * distance**2) / np.sqrt(2 * np.pi) * along
    return np.sign(edges.height) * (up_to(edges.end) - up_to(edges.start)), flux


def _disc(edges: Edges) -> tuple[Floats, Floats]:
    """An edge's term is a triangle where it runs inside the disc, and sectors where it runs outside."""
    distance = np.abs(edges.height)
    enter, leave = _within_disc(edges)
    sectors = np.arctan2(edges.end, distance) - np.arctan2(leave, distance)
    sectors += np.arctan2(enter, distance) - np.arctan2(edges.start, distance)
    areas = np.sign(edges.height) * (distance * (leave - enter) + sectors) / 2
    return areas / np.pi, (leave - enter) / np.pi


def _within_disc(edges: Edges, radius: float = 1) -> tuple[Floats, Floats]:
    half_chord = np.sqrt(np.maximum(radius**2 - edges.height**2, 0))
    return _clip(edges.start, -half_chord, half_chord), _clip(edges.end, -half_chord, half_chord)


def _square(edges: Edges) -> tuple[Floats, Floats]:
    """An edge's term is ∫ x dy along it, with x and y both clipped to [−1, 1] (Green's theorem)."""
    x0, y0, dx, dy = _lines(edges)
    first, last = _within_band(y0, dy, edges.start, edges.end)
    enter, leave = _within_band(x0, dx, first, last)
    # The clipped x is constant up to `enter`, then linear, and constant again after `leave`.
    x_first, x_last = _clip(x0 + dx * first, -1, 1), _clip(x0 + dx * last, -1, 1)
    middle = (enter + leave) / 2
    areas = dy * (x_first * (middle - first) + x_last * (last - middle))
    return areas / 4, (leave - enter) / 4


def _within_square(edges: Edges) -> tuple[Floats, Floats]:
    x0, y0, dx, dy = _lines(edges)
    return _within_band(x0, dx, *_within_band(y0, dy, edges.start, edges.end))


def _lines(edges: Edges) -> tuple[Floats, Floats, Floats, Floats]:
    """Return x0, y0, dx and dy, such that the points of each edge are (x0 + t·dx, y0 + t·dy)."""
    normal_x, normal_y = edges.normal.real, edges.normal.imag
    return edges.height * normal_x, edges.height * normal_y, -normal_y, normal_x


def _within_band(position: Floats, speed: Floats, start: Floats, end: Floats) -> tuple[Floats, Floats]:
    """Return the ends of the part of start ≤ t ≤ end in which |position + t·speed| ≤ 1."""
    speed = np.where(np.abs(speed) < TINY, TINY, speed)
    low, high = (-1 - position) / speed, (1 - position) / speed
    return _clip(np.minimum(low, high), start, end), _clip(np.maximum(low, high), start, end)


def _clip(values: Floats, low: Floats | float, high: Floats | float) -> Floats:
    """Do what `np.clip` does, without the overhead that triples its time on short arrays."""
    return np.minimum(np.maximum(values, low), high)


_FORMULAS: dict[Source, Callable[[Edges], tuple[Floats, Floats]]] = {
    "gaussian": _gaussian,
    "cube": _square,
    "ball": _disc,
}
