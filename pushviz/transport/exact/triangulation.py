"""In the triangulation that is dual to a power diagram, two atoms are joined when their cells touch.

Each edge is a pair of half-edges numbered 2e and 2e + 1, and each half-edge has a triangle on its left.
A triangle stands for the vertex of the diagram at which its three cells meet.
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from pushviz.arrays import Ints
from pushviz.transport.exact.offsets import Offsets
from pushviz.transport.exact.plane import PlanePoints, cross, dot

GHOSTS = 3  # the last three sites enclose the others, and have no edges among themselves to flip
SLACK = 1e-12  # a cell edge this short may point either way


class EmptyCell(Exception):
    """These offsets leave some atom without a cell."""


@dataclass
class Triangulation:
    origin: Ints  # half-edge -> the site it leaves
    face: Ints  # half-edge -> its triangle
    sides: Ints  # (3, triangles): each triangle's half-edges, anticlockwise
    following: Ints  # half-edge -> the next one round its triangle
    edges: int  # the inner edges; the ghosts' three outer edges are numbered after them

    def copy(self) -> "Triangulation":
        return Triangulation(self.origin.copy(), self.face.copy(), self.sides.copy(), self.following.copy(), self.edges)


def triangulate(sites: PlanePoints, offsets: Offsets) -> Triangulation:
    """Build the triangulation as the lower convex hull of the points (site, −offset). A site above it gets no edges."""
    count = len(sites)
    lifted = np.column_stack([sites.real, sites.imag, -offsets.rounded])
    try:
        # Triangles only, no final check, and depth first: otherwise atoms along a curve can take minutes.
        corners = ConvexHull(lifted, qhull_options="Qt Q5 Q7").simplices.astype(np.intp)
    except QhullError:
        raise EmptyCell from None
    corners = corners[corners.min(axis=1) < count - GHOSTS].T
    a, b, c = sites[corners]
    corners = np.where(cross(b - a, c - a) > 0, corners, corners[::-1])
    tail, head = corners.ravel(), np.roll(corners, -1, axis=0).ravel()
    # Sorting by the unordered pair of ends brings twins together and the outer edges last.
    order = np.argsort(np.minimum(tail, head) * count + np.maximum(tail, head))
    inner = order[:-GHOSTS]
    if not np.array_equal(tail[inner[0::2]], head[inner[1::2]]):
        raise EmptyCell  # a triangle too thin to orient: a cell of no width
    number = np.empty_like(order)
    number[order] = np.arange(len(order))
    sides = number.reshape(3, -1)
    following = np.roll(sides, -1, axis=0).ravel()[order]
    return Triangulation(tail[order], order % sides.shape[1], sides, following, len(inner) // 2)


def is_unfolded(mesh: Triangulation, sites: PlanePoints) -> bool:
    """Check that no triangle has turned over, so that the mesh still triangulates sites that have moved."""
    a, b, c = sites[mesh.origin[mesh.sides]]
    return bool((cross(b - a, c - a) > 0).all())


def vertices(mesh: Triangulation, sites: PlanePoints, offsets: Offsets, faces: Ints | None = None) -> PlanePoints:
    """Return, for each triangle, the point x at which its three pieces x·site + offset are equal."""
    p, q, r = mesh.origin[mesh.sides if faces is None else mesh.sides[:, faces]]
    # Any two sides determine x. Starting from a corner of the shortest keeps needle-shaped triangles accurate.
    at_p, at_q, at_r = sites[p], sites[q], sites[r]
    is_p_far = np.abs(at_r - at_q) < np.abs(at_r - at_p)
    a, b = np.where(is_p_far, q, p), np.where(is_p_far, p, q)
    at_a = sites[a]
    ab, ar = sites[b] - at_a, at_r - at_a
    area, square = cross(ab, ar), dot(ab, ab)
    if not area.all():
        raise EmptyCell
    # Found as a point on the wall between a and b, x can only err along that wall, which moves no mass.
    across = offsets.difference(a, b) / square
    along = (offsets.difference(a, r) - across * dot(ab, ar)) / area
    return ab * (across + 1j * along)


def repair(mesh: Triangulation, sites: PlanePoints, offsets: Offsets) -> PlanePoints | None:
    """Flip edges in place until the mesh fits new offsets, and return the diagram's vertices.

    An edge is wrong when the cell edge that it stands for has negative length. A wrong edge that
    cannot be flipped proves that a cell is empty. None means that flipping is taking longer than a
    new hull would.
    """
    points = vertices(mesh, sites, offsets)
    suspects = np.arange(0, 2 * mesh.edges, 2)
    claims = np.empty(len(points), dtype=np.intp)
    for _ in range(16 + len(sites) // 50):  # as many rounds as cost about one new hull
        left, right = mesh.face[suspects], mesh.face[suspects + 1]
        across = sites[mesh.origin[suspects + 1]] - sites[mesh.origin[suspects]]
        is_wrong = cross(across, points[left] - points[right]) < -SLACK * np.abs(across)
        if not is_wrong.any():
            return points
        wrong, left, right = suspects[is_wrong], left[is_wrong], right[is_wrong]
        # A triangle can take part in one flip a round: the last edge to claim it keeps it.
        claims[np.array([left, right]).T.ravel()] = wrong.repeat(2)
        changed = _flip(mesh, sites, wrong[(claims[left] == wrong) & (claims[right] == wrong)])
        points[changed] = vertices(mesh, sites, offsets, changed)
        is_suspect = np.zeros(mesh.edges + GHOSTS, dtype=bool)
        is_suspect[mesh.sides[:, changed] // 2] = True
        is_suspect[wrong // 2] = True
        suspects = 2 * is_suspect[: mesh.edges].nonzero()[0]
    return None


def _flip(mesh: Triangulation, sites: PlanePoints, ij: Ints) -> Ints:
    """Replace the triangles ijk and jil with lki and klj, and return the numbers of the triangles that changed."""
    ji = ij + 1
    jk, il = mesh.following[ij], mesh.following[ji]
    ki, lj = mesh.following[jk], mesh.following[il]
    k, l = mesh.origin[ki], mesh.origin[lj]  # noqa: E741
    diagonal = sites[k] - sites[l]
    turn_i = cross(diagonal, sites[mesh.origin[ij]] - sites[l])
    turn_j = cross(diagonal, sites[mesh.origin[ji]] - sites[l])
    if turn_i.min() <= 0 or turn_j.max() >= 0:
        raise EmptyCell  # i or j lies inside the triangle of the other three, and its piece below theirs
    left, right = mesh.face[ij], mesh.face[ji]
    mesh.origin[ij], mesh.origin[ji] = l, k
    mesh.face[il], mesh.face[jk] = left, right
    changed = np.concatenate([left, right])
    sides = np.concatenate([ij, ji, ki, lj, il, jk]).reshape(3, -1)
    mesh.sides[:, changed] = sides
    mesh.following[sides] = sides[[1, 2, 0]]
    return changed
