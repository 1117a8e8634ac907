"""Cell masses and their derivatives, in closed form.

A cell's mass is the signed sum, over its edges, of the mass of the triangle from the origin to the
edge. Each source also gives the flux of an edge: the integral of its density along it.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtr, owens_t

from pushviz.arrays import Complexes, Floats, as_complex, as_pairs
from pushviz.measures.sources import Source
from pushviz.transport.diagram import Edges
from pushviz.transport.triangulation import GHOSTS

# Ghost cells start outside this radius, beyond which the source has a mass below 1e-17.
REACH: dict[Source, float] = {"gaussian": 9.0, "cube": 1.5, "ball": 1.5}
TINY = 1e-100


def cell_masses(source: Source, edges: Edges, count: int) -> tuple[Floats, Floats]:
    """The masses of `count` cells, and the flux of every edge."""
    triangles, flux = _FORMULAS[source](edges)
    size = count + GHOSTS
    masses = np.bincount(edges.inner, triangles, size) - np.bincount(edges.outer, triangles, size)
    return masses[:count].astype(np.float64), flux


def cell_moments(source: Source, edges: Edges, count: int) -> Complexes:
    """∫ x dμ over each cell, by the divergence theorem with a field that vanishes on the source's boundary."""
    flux = _FORMULAS[source](edges)[1]
    if source == "gaussian":
        parts = -edges.normal * flux
    else:
        enter, leave = _within_disc(edges) if source == "ball" else _within_square(edges)[:2]
        a, b = edges.normal * (edges.height + 1j * enter), edges.normal * (edges.height + 1j * leave)
        xx, yy = ((p * p + p * q + q * q) / 3 for p, q in ((a.real, b.real), (a.imag, b.imag)))
        if source == "ball":
            xx = yy = xx + yy
        parts = as_complex(flux[:, None] / 2 * as_pairs(edges.normal) * np.column_stack([xx - 1, yy - 1]))
    moments = np.zeros(count + GHOSTS, dtype=np.complex128)
    np.add.at(moments, edges.inner, parts)
    np.subtract.at(moments, edges.outer, parts)
    return moments[:count]


def _gaussian(edges: Edges) -> tuple[Floats, Floats]:
    distance = np.maximum(np.abs(edges.height), TINY)

    def up_to(t: Floats) -> Floats:
        return np.arctan2(t, distance) / (2 * np.pi) - owens_t(distance, t / distance)

    # Mirrored into the lower tail, where the difference of Φ loses no digits.
    mirror = np.where(edges.start > 0, -1.0, 1.0)
    along = mirror * (ndtr(mirror * edges.end) - ndtr(mirror * edges.start))
    flux = np.exp(-0.5 * distance**2) / np.sqrt(2 * np.pi) * along
    return np.sign(edges.height) * (up_to(edges.end) - up_to(edges.start)), flux


def _disc(edges: Edges) -> tuple[Floats, Floats]:
    distance = np.abs(edges.height)
    enter, leave = _within_disc(edges)
    # A triangle where the edge runs inside the disc, and sectors where it runs outside.
    sectors = np.arctan2(edges.end, distance) - np.arctan2(leave, distance)
    sectors += np.arctan2(enter, distance) - np.arctan2(edges.start, distance)
    areas = np.sign(edges.height) * (distance * (leave - enter) + sectors) / 2
    return areas / np.pi, (leave - enter) / np.pi


def _within_disc(edges: Edges) -> tuple[Floats, Floats]:
    half_chord = np.sqrt(np.maximum(1 - edges.height**2, 0))
    return np.clip(edges.start, -half_chord, half_chord), np.clip(edges.end, -half_chord, half_chord)


def _square(edges: Edges) -> tuple[Floats, Floats]:
    lengths = edges.end - edges.start
    areas = edges.height * lengths / 2
    crossing = np.flatnonzero(
        (_box_norm(edges.normal * (edges.height + 1j * edges.start)) > 1)
        | (_box_norm(edges.normal * (edges.height + 1j * edges.end)) > 1)
    )
    enter, leave, areas[crossing] = _within_square(Edges._make(field[crossing] for field in edges))
    lengths[crossing] = leave - enter
    return areas / 4, lengths / 4


def _within_square(edges: Edges) -> tuple[Floats, Floats, Floats]:
    """Where each edge enters and leaves the square, and the area that it adds to its clipped cell.

    Pressing the edges flat against the square gives a path round the clipped cell.
    """
    foot, along = edges.normal * edges.height, 1j * edges.normal
    position, speed = np.array([foot.real, foot.imag]), np.array([along.real, along.imag])
    speed = np.where(np.abs(speed) < TINY, TINY, speed)
    enter, leave = (-np.sign(speed) - position) / speed, (np.sign(speed) - position) / speed
    bends = np.clip(np.sort(np.concatenate([enter, leave]), axis=0), edges.start, edges.end)
    t = np.concatenate([[edges.start], bends, [edges.end]])
    x, y = np.clip(position[:, None] + speed[:, None] * t, -1, 1)
    first = np.clip(enter.max(axis=0), edges.start, edges.end)
    return first, np.clip(leave.min(axis=0), first, edges.end), (x[:-1] * y[1:] - x[1:] * y[:-1]).sum(axis=0) / 2


def _box_norm(points: np.ndarray) -> Floats:
    return np.maximum(np.abs(points.real), np.abs(points.imag))


_FORMULAS: dict[Source, Callable[[Edges], tuple[Floats, Floats]]] = {
    "gaussian": _gaussian,
    "cube": _square,
    "ball": _disc,
}
