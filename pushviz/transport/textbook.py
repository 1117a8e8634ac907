"""This is the solver as a textbook would give it. Read it beside "Transport" in docs/maths.md.

It takes the same kind of step as `solve`, and the tests hold the two to the same answers. It finds each
cell by cutting a box with every other atom's half-plane, so it suits a few dozen atoms in general position.
"""

import numpy as np
from scipy.special import ndtr, owens_t

from pushviz.arrays import Floats
from pushviz.measures.sources import Source

Polygon = list[tuple[Floats, int | None]]  # corners anticlockwise, each with the atom across its next side


def cell(j: int, y: Floats, m: Floats, source: Source) -> Polygon:
    """Return the polygon where x·y_j + m_j ≥ x·y_k + m_k for every k, within a box that holds all the source's mass."""
    box = (9 if source == "gaussian" else 1) * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
    polygon: Polygon = [(corner, None) for corner in box]
    for k in range(len(y)):
        kept: Polygon = []
        for (p, neighbour), (q, _) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            lead_p, lead_q = np.array([p, q]) @ (y[j] - y[k]) + m[j] - m[k]
            if lead_p >= 0:
                kept.append((p, neighbour))
            if (lead_p >= 0) != (lead_q >= 0):  # the side pq crosses the wall between j and k
                crossing = p + (q - p) * lead_p / (lead_p - lead_q)
                kept.append((crossing, k if lead_p >= 0 else neighbour))
        polygon = kept
    return polygon


def side(p: Floats, q: Floats, source: Source) -> tuple[float, float]:
    """Return the signed mass of the triangle (origin, p, q), and the integral of the source's density along pq."""
    if np.array_equal(p, q):
        return 0, 0
    tangent = (q - p) / np.linalg.norm(q - p)
    h = p[0] * tangent[1] - p[1] * tangent[0]  # pq runs from a to b on the line at this height
    a, b = float(p @ tangent), float(q @ tangent)
    if source == "cube":
        return h * (b - a) / 8, (b - a) / 4
    h = h or 1e-100  # a side in line with the origin has a triangle of no mass
    angle = np.arctan(b / h) - np.arctan(a / h)
    if source == "gaussian":
        beyond = owens_t(h, b / h) - owens_t(h, a / h)
        return angle / (2 * np.pi) - beyond, np.exp(-(h**2) / 2) / np.sqrt(2 * np.pi) * (ndtr(b) - ndtr(a))
    half_chord = np.sqrt(max(1 - h**2, 0))
    a, b = np.clip([a, b], -half_chord, half_chord)  # a triangle where pq is inside the disc, and sectors outside
    sectors = angle - (np.arctan(b / h) - np.arctan(a / h))
    return (h * (b - a) + sectors) / (2 * np.pi), (b - a) / np.pi


def masses_and_laplacian(y: Floats, m: Floats, source: Source) -> tuple[Floats, Floats]:
    """Return the mass μ_j of each cell, and the matrix of derivatives L_jk = ∂μ_j/∂m_k."""
    masses, laplacian = np.zeros(len(y)), np.zeros((len(y), len(y)))
    for j in range(len(y)):
        polygon = cell(j, y, m, source)
        for (p, k), (q, _) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
            triangle, flux = side(p, q, source)
            masses[j] += triangle
            if k is not None:
                laplacian[j, k] -= flux / np.linalg.norm(y[j] - y[k])
    return masses, laplacian - np.diag(laplacian.sum(axis=1))


def solve(y: Floats, goal: Floats, source: Source, tolerance: float = 1e-6) -> Floats:
    """Return the offsets m that give the cell of each atom y_j the mass goal_j, by damped Newton steps on √mass."""
    m = -(y**2).sum(axis=1) / (2 * np.linalg.norm(y, axis=1).max())  # Voronoi cells of y, shrunk into the disc
    masses, laplacian = masses_and_laplacian(y, m, source)
    while np.abs(masses / goal - 1).max() > tolerance:
        wanted = 2 * (np.sqrt(goal * masses) - masses)
        direction = np.linalg.lstsq(laplacian, wanted - masses * wanted.sum())[0]
        residual, floor = np.linalg.norm(np.sqrt(masses) - np.sqrt(goal)), 0.1 * np.minimum(masses, goal)
        for t in 0.5 ** np.arange(30):
            masses, laplacian = masses_and_laplacian(y, m + t * direction, source)
            if (masses > floor).all() and np.linalg.norm(np.sqrt(masses) - np.sqrt(goal)) < (1 - t / 20) * residual:
                break
        else:
            raise ArithmeticError("No step lowers the residual: rounding stands in the way of this tolerance.")
        m = m + t * direction
    return m - m @ goal
