"""The exact flow's basins in the plane as polygons, and the region where they differ from the cells."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike

from pushviz.arrays import Floats
from pushviz.errors import InputError
from pushviz.generators.flow import ExactFlow
from pushviz.generators.tracing import trace_edges
from pushviz.transport.exact.cells import as_window

MAX_ATOMS = 256
BULK = 2.0  # within about this distance of the origin the grid is even; beyond, where basins are wide, it thins out
THINNEST = 4e-4  # of the window's longer side: a disagreement thinner than this may be tracing error


def basins(flow: ExactFlow, window: ArrayLike) -> list[shapely.Geometry]:
    """The basins within (xmin, ymin, xmax, ymax), which they tile. Basin j is atom j's.

    Each is a polygon, empty if it lies outside, or a multipolygon: basins trail off in tendrils, which
    the window can cut, and which break up where they grow too thin to draw.

    >>> from pushviz import exact_flow
    >>> [round(basin.area, 1) for basin in basins(exact_flow([[-1, 0], [1, 0]]), (-1, -1, 3, 1))]
    [2.0, 6.0]
    """
    if flow.dim != 2:
        raise InputError(f"basins are polygons, so points must have two columns, not {flow.dim}.")
    count = len(flow.points)
    if count > MAX_ATOMS:
        raise InputError(f"basins are drawn for at most {MAX_ATOMS} atoms, not {count:,}. Use fewer atoms.")
    xmin, ymin, xmax, ymax = as_window(window)
    lines = int(72 + 6 * np.sqrt(count))  # a basin's width goes as 1/√n
    segments = trace_edges(flow.assign, _grid_lines(xmin, xmax, lines), _grid_lines(ymin, ymax, lines))
    outlines = shapely.union_all([shapely.box(xmin, ymin, xmax, ymax).exterior, *shapely.linestrings(segments)])
    faces = shapely.get_parts(shapely.polygonize([outlines]))
    # A face is named by its deepest point, since any other might lie in a tendril, within the tracing error.
    deepest = shapely.get_point(shapely.maximum_inscribed_circle(faces), 0)
    atom = flow.assign(shapely.get_coordinates(deepest))
    return [shapely.union_all(faces[atom == j]) if j in atom else shapely.Polygon() for j in range(count)]


def disagreement(basins: Sequence[shapely.Geometry], cells: Sequence[shapely.Geometry]) -> shapely.Geometry:
    """The part of a window whose basin and cell are of different atoms. It may have holes and many parts.

    >>> from pushviz import exact_flow, solve
    >>> atoms, window = [[0, 0], [1, 2]], (-3, -3, 3, 3)
    >>> disagreement(basins(exact_flow(atoms), window), solve(atoms).cells(window)).is_empty
    True
    """
    if len(basins) != len(cells):
        raise InputError(f"There are {len(basins)} basins but {len(cells)} cells; make both from the same atoms.")
    xmin, ymin, xmax, ymax = shapely.total_bounds(basins)
    margin = THINNEST / 2 * max(xmax - xmin, ymax - ymin)
    region = shapely.union_all(shapely.difference(basins, cells))
    opened = region.buffer(-margin, join_style="mitre").buffer(margin, join_style="mitre")
    return shapely.intersection(opened, shapely.box(xmin, ymin, xmax, ymax))


def _grid_lines(low: float, high: float, count: int) -> Floats:
    lines = BULK * np.sinh(np.linspace(np.arcsinh(low / BULK), np.arcsinh(high / BULK), count))
    lines[[0, -1]] = low, high  # exactly, so that edges end on the window's frame
    return lines
