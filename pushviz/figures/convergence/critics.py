"""Scenes of the Convergence page: the three critics, and the four placements side by side."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Floats, Window
from pushviz.figures.model.pictures import ColourBar, LegendEntry, Mark, Plane, Scene, View, counted, number
from pushviz.figures.model.theme import HUES, atom_colours, diverging
from pushviz.figures.parts import marks
from pushviz.figures.parts.charts import is_defined
from pushviz.figures.parts.planes import is_standardised, small_plane, target_plane
from pushviz.pipeline.construction import atom_count, atom_spec_of, atoms_job, kernel_of, unedited_spec
from pushviz.pipeline.jobs import Priority
from pushviz.pipeline.studies import methods_of
from pushviz.pipeline.sweeps import kernel_critic_job, w1_critic_job
from pushviz.placement import METHOD_TITLES
from pushviz.scenario.target import squared, target_of, target_window

FINE, COARSE = 64, 19  # grid points along a side, for colours and for arrows
FIELD_COLOUR = HUES[2]
MIN_ARROW = 0.06  # of the longest


def critics(view: View) -> Scene:
    scenario, theme, results = view.scenario, view.theme, view.results
    window = squared(target_window(scenario))
    grid = marks.grid_points(window, FINE).reshape(-1, 2)
    w1_job = w1_critic_job(scenario, grid)
    results.poll(w1_job, Priority.PICTURE)  # the slowest starts first
    placed = results.need(atoms_job(atom_spec_of(scenario), atom_count(scenario)))
    dots = Mark("dots", placed.points, [theme.ink], size=0.7 * marks.atom_radii(placed.masses))
    mmd, stein_plane = results.need(kernel_critic_job(scenario, "mmd", grid)), _stein_plane(view, window, dots)
    w1, segments = results.need(w1_job)

    # W1's witness grows without end away from the atoms, so its colours are set by where the target is.
    reach = np.abs(w1[target_of(scenario).distribution.nearest_distance(grid) < 3]).max(initial=0) or np.inf
    coupling = marks.paths("lines", segments, [theme.ink], size=0.6, opacity=0.45)
    planes = [
        _witness_plane(view, "W1: witness and coupling", window, np.clip(w1, -reach, reach), [coupling, dots]),
        _witness_plane(view, "MMD: witness", window, mmd, [dots]),
        stein_plane,
    ]
    key = [LegendEntry("too many atoms", theme.deficit), LegendEntry("too few atoms", theme.surplus)]
    if is_defined(scenario, "ksd"):
        key.append(LegendEntry("where KSD would move atoms", FIELD_COLOUR, "line"))
    caption = (
        "A witness is the critic that tells target and atoms apart best. "
        "W1’s lines join the target to the atoms. They are not the power diagram, which joins the source to the atoms."
    )
    if is_standardised(scenario):
        caption += " The witnesses are computed on standardised axes."
    return Scene("Each discrepancy is the largest gap that a critic finds", caption, planes, key=key)


def placements(view: View) -> Scene:
    scenario, methods = view.scenario, methods_of(view.scenario)
    jobs = [atoms_job(unedited_spec(scenario, method, scenario.seed), scenario.n) for method in methods]
    planes = []
    for method, result in zip(methods, [view.results.poll(job, Priority.PICTURE) for job in jobs], strict=True):
        placed = result.require()
        colours = atom_colours(target_of(scenario).groups, placed.components, np.arange(scenario.n))
        dots = marks.atom_mark(placed.points, placed.masses, *colours, view.theme, scale=0.65)
        planes.append(target_plane(view, METHOD_TITLES[method], [dots], small=True))
    caption = "The theorem needs only some good set of atoms. A dot’s area is its mass."
    return Scene(f"{len(methods)} ways to place {counted(scenario.n, 'atom')}", caption, planes)


def _witness_plane(view: View, title: str, window: Window, values: Floats, above: list[Mark]) -> Plane:
    plane = small_plane(view, title, [marks.bands(window, values.reshape(FINE, FINE), view.theme), *above])
    largest = float(np.abs(values).max())
    return replace(plane, bar=ColourBar(diverging(view.theme), number(-largest), number(largest)))


def _stein_plane(view: View, window: Window, dots: Mark) -> Plane:
    content = [*marks.density(target_of(view.scenario), view.theme, is_grey=True), dots]
    if not is_defined(view.scenario, "ksd"):
        cause = "target" if kernel_of(view.scenario).has_ksd else "kernel"
        return small_plane(view, f"KSD: none for this {cause}", content)
    tails = marks.grid_points(window, COARSE).reshape(-1, 2)
    field = view.results.need(kernel_critic_job(view.scenario, "ksd", tails))
    longest = 1.3 * (window[2] - window[0]) / COARSE
    steps = field * longest / (np.linalg.norm(field, axis=1).max() or 1)
    lengths = np.linalg.norm(steps, axis=1)
    shown = lengths > MIN_ARROW * longest
    arrows = marks.arrows(tails[shown], (tails + steps)[shown], 0.35 * lengths[shown], FIELD_COLOUR, 1.4)
    return small_plane(view, "KSD: witness field", [*content, arrows])
