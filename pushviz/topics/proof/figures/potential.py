"""The potential in the plane: as a surface with its gradient, and smoothed."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import LegendEntry, Mark, Plane, Scene, View, number
from pushviz.figures.model.theme import LIGHT, mix
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import ColouredTransport, coloured_transport, source_plane, target_plane
from pushviz.pipeline.cells import common_frame
from pushviz.scenario.target import source_window, target_of
from pushviz.topics.proof.compute import smoothing_job

MAX_ARROWS = 16
TILT = np.radians(33)
BOWL_BOTTOM, BOWL_HEIGHT = 1.15, 0.95  # above a floor that reaches from −1 to 1


def surface_scene(view: View) -> Scene:
    scenario, coloured = view.scenario, coloured_transport(view)
    cells, target = replace(coloured.cell_mark(), role=""), target_of(scenario).distribution
    if not len(cells.xy):
        plane = source_plane(view, "Cells", [])
        return Scene("The potential", "The source has no mass in this view. Zoom out to see it.", [plane])
    origin, points = common_frame(target)[0], coloured.transport.points
    slopes, middles = points - origin, marks.middles(cells)
    visible = np.flatnonzero(np.isfinite(middles[:, 0]))
    chosen, window = visible[:MAX_ARROWS], source_window(scenario)

    longest = (window[2] - window[0]) * min(0.5 / np.sqrt(len(visible)), 0.2)
    steps = slopes[chosen] * longest / (np.linalg.norm(slopes[chosen], axis=1).max() or 1)
    tails, heads = middles[chosen] - steps / 2, middles[chosen] + steps / 2
    uphill = marks.arrows(tails, heads, 0.22 * longest, LIGHT.ink, 1.8)
    to_atoms = marks.arrows(np.tile(origin, (len(chosen), 1)), points[chosen], 0.1 * target.spread, view.theme.ink, 1.3)
    planes = [
        _bowl(coloured, cells, slopes, uphill, chosen),
        source_plane(view, "From above: ∇u on each cell", [cells, uphill]),
        target_plane(view, "Each gradient is an atom", [coloured.atom_mark(), to_atoms], small=True),
    ]
    caption = (
        "Each face of the surface is flat, so its gradient is a single arrow, which points uphill. "
        f"On the right, each arrow is drawn at full length from "
        f"{'the target’s centre' if origin.any() else 'the origin'}"
        ", and it ends at the atom of its cell."
    )
    if origin.any():
        caption += " A slope that all the faces have in common is subtracted."
    if len(chosen) < len(visible):
        caption += f" {len(chosen)} of the arrows are drawn."
    return Scene("The potential is a bowl made of flat faces", caption, planes, handles={"turn": scenario.turn})


def smoothing_scene(view: View) -> Scene:
    theme, coloured = view.theme, coloured_transport(view)
    found = view.results.need(smoothing_job(view.scenario))
    grey = replace(coloured, palette=[theme.tint(theme.muted, 0.3)], colour_of=np.zeros_like(coloured.colour_of))
    starts = Mark("dots", found.x[found.is_off_target], [theme.accent], size=1.8)
    off_target = found.is_off_target.astype(np.intp)
    images = Mark("dots", found.images, [theme.muted, theme.accent], off_target, size=1.7, opacity=0.8)
    exact = replace(grey.atom_mark(), palette=[theme.muted])
    planes = [
        source_plane(view, "Noise: where off-target samples start", [replace(grey.cell_mark(), role=""), starts]),
        target_plane(view, f"A continuous map: {off_target.mean():.1%} off target", [images], small=True, is_grey=True),
        target_plane(view, f"The gradient ∇u: {found.exact_share:.1%} off target", [exact], small=True, is_grey=True),
    ]
    caption = (
        f"At temperature τ = {number(view.scenario.temperature)}, {off_target.sum():,} of {len(found.x):,} samples "
        "from the continuous map land off target. The gradient ∇u puts every sample exactly on an atom."
    )
    title = "A continuous map leaves samples between separated modes"
    return Scene(
        title,
        caption,
        planes,
        key=[LegendEntry("a sample that lands off target", theme.accent), LegendEntry("other samples", theme.muted)],
    )


def _bowl(coloured: ColouredTransport, cells: Mark, slopes: Floats, arrows: Mark, chosen: np.ndarray) -> Plane:
    """The graph of u over its cells, with `arrows` on the facets of the `chosen` atoms."""
    scenario, offsets = coloured.view.scenario, coloured.transport.offsets
    window, angle = source_window(scenario), np.radians(scenario.turn)
    half, centre = (window[2] - window[0]) / 2, np.add(window[:2], window[2:]) / 2
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])

    def heights_of(mark: Mark, atoms: np.ndarray) -> Floats:
        owners = np.repeat(atoms, _lengths(mark))
        return (mark.xy * slopes[owners]).sum(axis=1) + offsets[owners]

    def seen(mark: Mark, z: Floats | float) -> Mark:
        across, back = ((mark.xy - centre) @ turn / half).T
        return replace(mark, xy=np.column_stack([across, back * np.sin(TILT) + z * np.cos(TILT)]))

    heights = heights_of(cells, np.arange(len(slopes)))
    rise = BOWL_HEIGHT / (np.ptp(heights) or 1)
    floor = replace(seen(cells, 0.0), opacity=0.6)
    facets = seen(cells, BOWL_BOTTOM + rise * (heights - heights.min()))
    arrows = seen(arrows, BOWL_BOTTOM + rise * (heights_of(arrows, chosen) - heights.min()))

    content = [floor]
    if len(slopes) <= MAX_ARROWS:
        posts = np.stack([floor.xy, facets.xy], axis=1)[heights >= np.median(heights)]
        content.append(marks.paths("lines", posts, [coloured.view.theme.muted], size=0.5, opacity=0.5))
    # A convex surface hides nothing from itself, except that its underside covers its inside.
    is_underside = (slopes @ turn)[:, 1] * rise * half * np.cos(TILT) + np.sin(TILT) < 0
    shaded = replace(facets, palette=[mix(colour, "#000000", 0.3) for colour in facets.palette])
    content += [_only(facets, ~is_underside), _only(arrows, ~is_underside[chosen]), _only(shaded, is_underside)]
    return Plane("The potential u above its cells", (-1.5, -0.85, 1.5, 2.6), content, view_field="turn")


def _lengths(mark: Mark) -> np.ndarray:
    assert mark.starts is not None
    return np.diff(mark.starts)


def _only(mark: Mark, keep: np.ndarray) -> Mark:
    """The other items stay, with no corners."""
    lengths = _lengths(mark)
    return replace(mark, xy=mark.xy[np.repeat(keep, lengths)], starts=np.append(0, np.cumsum(lengths * keep)))
