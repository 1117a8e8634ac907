"""What if cells may overlap: the entropic plan, Sinkhorn's steps toward it, and its cost."""

from dataclasses import replace

import numpy as np

from pushviz.figures.model.pictures import Chart, LegendEntry, Mark, Scene, SceneMap, View, number
from pushviz.figures.model.scales import LOG_MARGIN, linear_scale, whole_scale
from pushviz.figures.model.series import DASHED, DOTTED, Bars, Dots, Line, Scale, Series
from pushviz.figures.model.theme import LIGHT
from pushviz.figures.parts import marks
from pushviz.figures.parts.images import image_mark
from pushviz.figures.parts.planes import ColouredTransport, coloured_transport, source_plane, target_plane
from pushviz.pipeline.results import ready_values
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import source_window
from pushviz.topics.cost.compute import framed_job, independent_cost
from pushviz.topics.cost.figures import departures
from pushviz.topics.entropic.compute import blend_job, plan_cost_job, sinkhorn_job
from pushviz.transport.entropic.sinkhorn import SinkhornStep, probabilities

OVERLAPS = (0.001, 0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100)
OVERLAP_SCALE = Scale(
    "overlap λ",
    OVERLAPS[0] / LOG_MARGIN,
    OVERLAPS[-1] * LOG_MARGIN,
    [(10.0**power, f"{10.0**power:g}") for power in range(-3, 3)],
    is_log=True,
)
MIN_BRANCH = 0.01  # the least probability that gets a branch of the arrow


def overlap_scene(view: View) -> Scene:
    chosen = view.scenario
    theme, coloured, (index, steps) = view.theme, coloured_transport(view), _shown_step(view)
    boundaries = replace(coloured.cell_mark(), kind="lines", palette=[LIGHT.ink], colour_of=None, edge=None, size=0.7)
    probe = overlap_probe(chosen)
    atoms = view.results.need(framed_job(view.scenario)).points
    (chances,) = probabilities(np.array([probe]), atoms, steps[index].offsets, chosen.overlap)
    likeliest = [f"{chance:.0%}" for chance in np.sort(chances)[::-1][:3] if chance >= MIN_BRANCH]
    blend = [*_blend(coloured, index), replace(boundaries, opacity=0.45)]
    planes = [
        source_plane(view, f"The noise, in cells that overlap by λ = {number(chosen.overlap)}", blend),
        target_plane(view, f"The probe’s likeliest atoms: {', '.join(likeliest)}", [coloured.atom_mark()], small=True),
    ]
    link = SceneMap(
        marks.middles(boundaries),
        [("probability for the probe", chances, "percent"), ("goal", coloured.transport.masses, "percent")],
        probe,
        int(chances.argmax()),
        follows_probe=True,
        branches=[(j, round(chance, 3)) for j, chance in enumerate(chances.tolist()) if chance >= MIN_BRANCH],
    )
    key = [
        LegendEntry("boundaries of the cells without overlap", theme.muted, "line"),
        LegendEntry("atom, in the colour of its cell", theme.muted),
    ]
    caption = (
        "Where colours mix, the noise can go to several atoms. Drag the probe, which is the ringed dot: a thicker "
        "arrow leads to a likelier atom."
    )
    if index < len(steps) - 1:
        caption += f" At step {index} of {len(steps) - 1}, the masses are not yet balanced."
    title = "With overlap, one point may go to several atoms"
    return Scene(title, " ".join([caption, *departures(chosen)]), planes, link, key=key)


def mass_bars(view: View) -> Chart:
    coloured, (index, steps) = coloured_transport(view), _shown_step(view)
    goals, step, ink = coloured.transport.masses, steps[index], view.theme.ink
    x, colours = np.arange(1.0, len(goals) + 1), [coloured.palette[k] for k in coloured.colour_of]
    series: list[Series] = [
        Bars("mass", x, 100 * step.masses, colours=colours, colour=view.theme.muted),
        Dots("goal: the mass of the atom", x, 100 * goals, min(9, 100 / len(x)), "dash", colour=ink, in_legend=True),
    ]
    ratios = steps[0].masses / goals
    caption = (
        f"Sinkhorn’s algorithm moves each bar to its goal. At step 0 the atoms receive {ratios.min():.0%} to "
        f"{ratios.max():.0%} of their goals."
    )
    y = linear_scale("mass (%)", 0, 105 * min(max(1.6 * goals.max(), steps[0].masses.max()), 1))
    title = f"Mass received at step {index} of {len(steps) - 1}: error {step.error:.1%}"
    return Chart(title, caption, whole_scale("atom", 1, len(goals), margin=0.6), y, series)


def cost_chart(view: View) -> Chart:
    scenario, theme, results = view.scenario, view.theme, view.results
    exact, chosen = results.need(framed_job(scenario)), results.need(plan_cost_job(scenario, scenario.overlap))
    others = ready_values({overlap: results.poll(plan_cost_job(scenario, overlap)) for overlap in OVERLAPS})
    costs = dict(sorted((others | {scenario.overlap: chosen}).items()))
    ends, random = [OVERLAP_SCALE.low, OVERLAP_SCALE.high], independent_cost(exact)
    series: list[Series] = [
        Line("a random atom", ends, [random] * 2, 1.5, DASHED, colour=theme.muted, in_legend=True),
        Line("no overlap", ends, [exact.cost] * 2, 1.5, DOTTED, colour=theme.muted, in_legend=True),
        Line("overlapping cells", list(costs), list(costs.values()), colour=theme.ink),
        Dots("this λ", [scenario.overlap], [chosen], colour=theme.ink),
    ]
    caption = "More overlap costs more, although the distribution of the samples stays the same."
    y = linear_scale("cost", -0.06 * random, 1.1 * random)
    return Chart(f"Transport cost = {number(chosen, 3)}", caption, OVERLAP_SCALE, y, series)


def overlap_probe(scenario: Scenario) -> tuple[float, float]:
    """Until the user moves it, the probe lies near the middle, where several cells overlap."""
    return scenario.probe or ((0.35, 0.1) if scenario.source == "gaussian" else (0.15, 0.04))


def last_step(view: View) -> int:
    """Return the last of Sinkhorn's steps, or 0 while that is not known."""
    return len(view.results.poll(sinkhorn_job(view.scenario)).value_or([None])) - 1


def _shown_step(view: View) -> tuple[int, list[SinkhornStep]]:
    steps = view.results.need(sinkhorn_job(view.scenario))
    return min(view.scenario.sinkhorn_step, len(steps) - 1), steps


def _blend(coloured: ColouredTransport, step: int) -> list[Mark]:
    scenario, theme = coloured.view.scenario, coloured.view.theme
    window = source_window(scenario) if scenario.source == "gaussian" else (-1, -1, 1, 1)
    colours = tuple(coloured.palette[k] for k in coloured.colour_of)
    places, palette = coloured.view.results.need(blend_job(scenario, step, colours, window))
    blend = [image_mark(window, places[None], palette)]
    if scenario.source == "ball":  # the picture's corners are covered
        blend.append(marks.paths("polygons", [1.01 * marks.SQUARE, marks.CIRCLE[::-1]], [theme.paper]))
    return blend
