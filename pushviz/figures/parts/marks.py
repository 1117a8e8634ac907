"""Marks that several scenes share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from contourpy import contour_generator
from numpy.typing import ArrayLike, NDArray

from pushviz.arrays import Floats, Ints, Window
from pushviz.figures.model.pictures import Mark
from pushviz.figures.model.scales import round_step, ticks_between
from pushviz.figures.model.theme import Theme, component_hues, diverging
from pushviz.figures.parts.contours import regions
from pushviz.measures.presets import Axis, LabelledTarget
from pushviz.measures.samples import Samples
from pushviz.measures.sources import Source
from pushviz.measures.target import Distribution

Shapes = NDArray[np.object_]
_ANGLES = np.linspace(0, 2 * np.pi, 97)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
SQUARE = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
DENSITY_LEVELS = ((2.6, 0.14), (1.8, 0.26), (1.0, 0.4))  # standard deviations, and the strength of the hue


def paths(kind: Any, pieces: Sequence[Floats] | Floats, palette: Sequence[str], **style: Any) -> Mark:
    """Polygons or lines, from one array of corners each."""
    starts = np.cumsum([0, *map(len, pieces)])
    return Mark(kind, np.concatenate(pieces) if len(pieces) else np.empty((0, 2)), palette, starts=starts, **style)


def shapes(kind: Any, polygons: Shapes, palette: Sequence[str], **style: Any) -> Mark:
    """Polygons or lines, from shapely polygons without holes. An empty polygon stays an item."""
    starts = np.append(0, np.cumsum(shapely.get_num_coordinates(polygons)))
    return Mark(kind, shapely.get_coordinates(polygons), palette, starts=starts, **style)


def rings(regions: Sequence[shapely.Geometry]) -> tuple[list[Floats], Ints]:
    """The regions' outlines, and the region of each. Holes wind the other way, and so are left open when filled."""
    parts, region_of = shapely.get_parts(shapely.orient_polygons(regions), return_index=True)
    outlines, part_of = shapely.get_rings(parts, return_index=True)
    return [shapely.get_coordinates(ring) for ring in outlines], region_of[part_of]


def text(xy: ArrayLike, words: Sequence[str], colour: str, size: float = 13) -> Mark:
    return Mark("text", np.reshape(xy, (-1, 2)).astype(float), [colour], size=size, texts=words)


def cell_mark(cells: Shapes, palette: Sequence[str], colour_of: Ints, theme: Theme) -> Mark:
    width = float(np.clip(1.1 * (128 / len(cells)) ** 0.45, 0.2, 2))
    style = {"edge": theme.paper, "edge_width": width, "role": "cells", "atom_of": np.arange(len(cells))}
    return shapes("polygons", cells, palette, colour_of=colour_of, **style)


def within_source(cells: Shapes, source: Source) -> Shapes:
    """Cells without the parts in which the source has no mass."""
    if source == "gaussian":
        return cells
    return within(cells, shapely.Polygon(CIRCLE if source == "ball" else SQUARE))


def within(cells: Shapes, support: shapely.Polygon) -> Shapes:
    """The part of each cell that lies in a convex shape."""
    shapely.prepare(support)
    cells, cut = cells.copy(), ~shapely.contains(support, cells)
    cells[cut] = shapely.intersection(cells[cut], support)
    cells[shapely.get_type_id(cells) != shapely.GeometryType.POLYGON] = shapely.Polygon()
    return cells


def middles(cells: Mark) -> Floats:
    """The mean corner of each polygon, which is inside it; NaN for an empty one."""
    assert cells.starts is not None
    sums = np.vstack([np.zeros(2), np.cumsum(cells.xy, axis=0)])
    first, last = cells.starts[:-1], np.maximum(cells.starts[1:] - 1, 0)  # the last corner repeats the first
    return (sums[last] - sums[first]) / np.where(last > first, last - first, np.nan)[:, None]


def source_guides(source: Source, colour: str) -> list[Mark]:
    """The rings that hold 50% and 90% of a Gaussian source. The other sources show by their shape."""
    if source != "gaussian":
        return []
    radii = np.sqrt(-2 * np.log([0.5, 0.1]))
    return [paths("lines", [radius * CIRCLE for radius in radii], [colour], dashed=True, opacity=0.75)]


def arrows(tails: Floats, heads: Floats, barb: float | Floats, colour: str, width: float) -> Mark:
    """`barb` is the length of an arrow's head, in the plane's units."""
    lengths = np.linalg.norm(heads - tails, axis=1, keepdims=True)
    back = (tails - heads) / np.where(lengths > 0, lengths, 1) * np.reshape(barb, (-1, 1))
    aside = 0.5 * back[:, ::-1] * (1, -1)
    corners = np.stack([tails, heads, heads + back + aside, heads, heads + back - aside], axis=1)
    return paths("lines", corners, [colour], size=width)


def density(target: LabelledTarget, theme: Theme, *, is_grey: bool = False) -> list[Mark]:
    """A table's rows are always drawn as they are, with their fit if that is the target."""
    rows = [_rows(target.rows, theme, is_alone=not target.is_mixture)] if target.rows else []
    if target.is_mixture:
        return [*_ellipses(target, theme, is_grey=is_grey), *rows]
    return rows or _contours(target.distribution, theme)


def _rows(rows: Samples, theme: Theme, *, is_alone: bool) -> Mark:
    radii = np.maximum((0.8 if is_alone else 0.45) * atom_radii(rows.masses).clip(max=5), 0.9)
    return Mark("dots", rows.points, [theme.muted if is_alone else theme.ink], size=radii, opacity=0.5)


def _contours(target: Distribution, theme: Theme) -> list[Mark]:
    """In a neutral colour, since the atoms' hues say only how far to the right each lies."""
    nested = regions(target)
    strengths = np.linspace(0.12, 0.42, len(nested)).tolist()
    return [
        paths("polygons", rings, [theme.tint(theme.muted, strength)])
        for rings, strength in zip(nested, strengths, strict=True)
    ]


def _ellipses(target: LabelledTarget, theme: Theme, *, is_grey: bool) -> list[Mark]:
    """Nested ellipses for each component, the palest first, so that a group's ellipses merge."""
    mixture = target.mixture
    hues = [theme.tint(theme.muted, 0.75)] * len(target.groups) if is_grey else component_hues(target.groups)
    shown = np.flatnonzero(mixture.weights)
    circle = CIRCLE if len(shown) <= 8 else CIRCLE[::3]  # many ellipses are small ones
    outlines = circle @ mixture.factors[shown].transpose(0, 2, 1)
    palette, colour_of = np.unique(np.array(hues)[shown], return_inverse=True)
    boost = 1.35 if theme.name == "dark" else 1
    return [
        paths(
            "polygons",
            mixture.means[shown, None] + radius * outlines,
            [theme.tint(hue, level * boost) for hue in palette.tolist()],
            colour_of=colour_of,
        )
        for radius, level in DENSITY_LEVELS
    ]


def atom_radii(masses: Floats) -> Floats:
    """Areas in proportion to mass."""
    typical = np.clip(3.8 * (128 / len(masses)) ** 0.3, 1.3, 9)
    return np.clip(typical * np.sqrt(masses * len(masses)), 0.6, 24)


def atom_mark(
    points: Floats, masses: Floats, palette: Sequence[str], colour_of: Ints, theme: Theme, scale: float = 1
) -> Mark:
    edge, width = theme.ink if theme.name == "light" else theme.paper, 0.7 if len(points) <= 512 else 0.3
    return Mark(
        "dots", points, palette, colour_of, size=scale * atom_radii(masses), edge=edge, edge_width=width, role="atoms"
    )


def ticks(window: Window, side: int, axis: Axis) -> list[tuple[float, str]]:
    """Round values in the axis's own units, far enough out for any shape of screen."""
    span = max(window[2] - window[0], window[3] - window[1]) * axis.scale
    middle = axis.centre + axis.scale * (window[side] + window[side + 2]) / 2
    marked = ticks_between(middle - 1.3 * span, middle + 1.3 * span, round_step(span / 7))
    return [((value - axis.centre) / axis.scale, label) for value, label in marked]


def grid_points(window: Window, size: int) -> Floats:
    """Of shape (size, size, 2), with x changing fastest."""
    return np.stack(
        np.meshgrid(np.linspace(window[0], window[2], size), np.linspace(window[1], window[3], size)), axis=-1
    )


def bands(window: Window, values: Floats, theme: Theme, region: shapely.Geometry | None = None) -> Mark:
    """Filled contours of values at `grid_points`: the deficit's colour below zero and the surplus's above.

    They fill `region`, or else the window.
    """
    palette = diverging(theme)
    levels = np.linspace(-1, 1, len(palette) + 1) * (np.abs(values).max() or 1) * 1.001
    between = regions_between(window, values, levels)
    outlines, colour_of = rings(between if region is None else shapely.intersection(between, region).tolist())
    return paths("polygons", outlines, palette, colour_of=colour_of)


def regions_between(window: Window, values: Floats, levels: ArrayLike) -> list[shapely.Geometry]:
    """For each two neighbouring levels, where values at `grid_points` lie between them."""
    grid = grid_points(window, len(values))
    contours: Any = contour_generator(grid[..., 0], grid[..., 1], values, fill_type="OuterOffset")
    found = []
    for corners, starts in contours.multi_filled(np.asarray(levels)):
        outlines = [np.split(xy, cuts[1:-1]) for xy, cuts in zip(corners, starts, strict=True)]
        polygons = shapely.MultiPolygon([(outer, holes) for outer, *holes in outlines])
        found.append(shapely.make_valid(polygons, method="structure", keep_collapsed=False))
    return found
