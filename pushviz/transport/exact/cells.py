"""For drawing, the cells are turned into shapely polygons and clipped to a window."""

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from pushviz.arrays import Window, as_pairs, finite
from pushviz.errors import InputError
from pushviz.transport.exact.diagram import Diagram, power_diagram
from pushviz.transport.exact.triangulation import GHOSTS, EmptyCell

MAX_REACH = 1e6


def as_window(window: ArrayLike) -> Window:
    bounds = finite(window, "window")
    if bounds.shape != (4,) or (bounds[:2] >= bounds[2:]).any():
        raise InputError("window must be (xmin, ymin, xmax, ymax), each minimum below its maximum.")
    if np.abs(bounds).max() > MAX_REACH:
        raise InputError(f"window is in the source's plane, and must lie within {MAX_REACH:g} of the origin.")
    xmin, ymin, xmax, ymax = bounds.tolist()
    return xmin, ymin, xmax, ymax


def clipped_cells(diagram: Diagram, window: Window) -> NDArray[np.object_]:
    """Return one polygon for each atom. The polygons tile the window, and a cell outside it gives an empty polygon.

    If the diagram has empty cells, its `reach` must already cover the whole window.
    """
    xmin, ymin, xmax, ymax = window
    diagram = _reaching(diagram, reach_of(window))
    count, mesh = len(diagram.sites) - GHOSTS, diagram.mesh
    around = np.argsort(mesh.origin, kind="stable")
    around = around[mesh.origin[around] < count]
    owners, corners = mesh.origin[around], as_pairs(diagram.vertices[mesh.face[around]])
    cells = np.full(count, shapely.Polygon())
    cells = shapely.convex_hull(shapely.linestrings(corners, indices=owners, out=cells))
    sticking_out = np.unique(owners[((corners < (xmin, ymin)) | (corners > (xmax, ymax))).any(axis=1)])
    cells[sticking_out] = shapely.intersection(cells[sticking_out], shapely.box(*window))
    cells[shapely.get_type_id(cells) != shapely.GeometryType.POLYGON] = shapely.Polygon()
    return cells


def reach_of(window: Window) -> float:
    """Return the distance from the origin to the farthest corner of the window."""
    return float(np.hypot(max(-window[0], window[2]), max(-window[1], window[3])))


def _reaching(diagram: Diagram, radius: float) -> Diagram:
    """Return the same diagram, with the cells of the ghost atoms moved out beyond `radius`."""
    if radius <= diagram.reach:
        return diagram
    atoms, offsets = diagram.sites[:-GHOSTS], diagram.offsets[:-GHOSTS]
    try:
        return power_diagram(atoms, offsets, radius, near=diagram)
    except EmptyCell:
        return power_diagram(atoms, offsets, radius)
