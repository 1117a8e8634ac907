"""The playground's stage, and the scenes that lead up to it."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.figures.model.pictures import Json, LegendEntry, Mark, Scene, SceneMap, View, counted, number
from pushviz.figures.model.theme import LIGHT, component_hues, mix
from pushviz.figures.parts import marks
from pushviz.figures.parts.labels import mode_labels
from pushviz.figures.parts.planes import (
    ColouredTransport,
    coloured_transport,
    is_standardised,
    probe_of,
    source_key,
    source_plane,
    surely_visible,
    target_plane,
)
from pushviz.measures.sources import sample_source
from pushviz.network.build import values_per_layer
from pushviz.pipeline.cells import cells_of, offsets_of
from pushviz.pipeline.construction import assignment_job, atom_count, atom_spec_of, kernel_of, solution_job
from pushviz.pipeline.jobs import Priority
from pushviz.scenario.model import MAX_MOVED, Scenario
from pushviz.scenario.target import components_of, is_users_own, source_window, target_of, title_of
from pushviz.transport.result import Transport

SAMPLES_AT_REST = 120
MAX_ARROWS = 48
MAX_NOISE = 3000
GROWTH = (4, 32, 256, 1024)
NOISE_TITLES = {"gaussian": "Gaussian noise", "cube": "uniform on a square", "ball": "uniform on a disc"}


def transport(view: View) -> Scene:
    scenario, coloured = view.scenario, coloured_transport(view)
    x, landed = view.results.need(assignment_job(scenario))
    result, cells = coloured.transport, coloured.cell_mark()
    n = len(result.masses)
    shares = np.bincount(landed, minlength=n) / max(len(x), 1)

    facts = coloured.facts()
    if len(x):
        facts.append((f"of {len(x):,} samples", shares, "percent"))
    probe = probe_of(scenario)
    link = SceneMap(
        anchors=marks.middles(cells),
        facts=facts,
        probe=probe,
        selected=int(result.assign([probe])[0]),
        arrows=range(min(n, MAX_ARROWS)) if "arrows" in scenario.layers else (),
        t=scenario.t,
        notes=(
            "This whole cell\ngoes to one atom",
            f"by the gradient of a\nReLU network, depth {len(values_per_layer(n))}",
        ),
    )

    content = _target_marks(coloured, shares)
    labels = mode_labels(view, coloured.solution, content)
    planes = [
        source_plane(view, cells_title(result), _source_marks(coloured, cells, x, landed)),
        target_plane(view, "Target π, and the atoms that are generated", [*content, *labels.marks]),
    ]
    caption = "All the noise in one cell lands exactly on the one atom that belongs to that cell."
    if _is_even(result) and scenario.source == "gaussian" and n > 2:
        caption = f"The cells differ in size but not in probability. {caption}"
    if n < atom_count(scenario):
        caption += " Atoms that coincide are merged."
    kernel = kernel_of(scenario)
    radius = f"bandwidth of the blur, σ = {number(kernel.bandwidth)}" + (
        " (standardised)" if is_standardised(scenario) else ""
    )
    sigma = [LegendEntry(radius, view.theme.accent, "dashed ring")] if kernel.is_radial else []
    title = "The network’s gradient carries each cell to one atom"
    return Scene(
        title, _credited(caption, scenario), planes, link, _handles(coloured), [*source_key(view), *sigma, *labels.key]
    )


def source_and_target(view: View) -> Scene:
    scenario, theme = view.scenario, view.theme
    x = sample_source(scenario.source, min(scenario.samples, MAX_NOISE), seed=scenario.seed)
    noise = [Mark("dots", x, [theme.muted], size=1.5, opacity=0.6), *marks.source_guides(scenario.source, theme.ink)]
    labels = mode_labels(view, None)
    planes = [
        source_plane(view, f"Source μ: {NOISE_TITLES[scenario.source]}", noise),
        target_plane(view, "Target π" if is_users_own(scenario) else f"Target π: {title_of(scenario)}", labels.marks),
    ]
    caption = _credited("A generator must turn noise that is easy to sample into samples of the target.", scenario)
    return Scene("The problem: turn noise into the target", caption, planes, key=[*source_key(view), *labels.key])


def atoms(view: View) -> Scene:
    coloured = coloured_transport(view)
    dots = coloured.atom_mark()
    labels = mode_labels(view, coloured.solution, [dots])
    planes = [
        target_plane(view, "Target π", mode_labels(view, None).marks),
        target_plane(view, counted(len(dots.xy), "atom"), [dots, *labels.marks]),
    ]
    caption = "Replacing the target by its atoms is the only approximation. Every later step is exact."
    if view.scenario.atom_weights:
        caption = "These atoms were drawn from the target’s own modes, but with other proportions."
    return Scene("Replace the target by n atoms", caption, planes, key=labels.key)


def growth(view: View) -> Scene:
    scenarios = [view.scenario.changed(n=n) for n in sorted({min(n, atom_spec_of(view.scenario).most) for n in GROWTH})]
    for scenario in scenarios:
        view.results.poll(solution_job(scenario), Priority.PICTURE)  # so that all are worked on at once
    planes = {}  # one for each depth, since a small table runs out of rows
    for scenario in scenarios:
        coloured = coloured_transport(view, scenario)
        n = len(coloured.transport.masses)  # atoms that coincide count once
        depth = len(values_per_layer(n))
        planes[depth] = source_plane(view, f"n = {n:,}, depth {depth}", [replace(coloured.cell_mark(), role="")])
    caption = "Doubling the atoms adds one layer to the network and splits the source more finely."
    return Scene("More atoms, finer cells, a deeper network", caption, list(planes.values()))


def cells_title(result: Transport) -> str:
    n = len(result.masses)
    if n == 1:
        return "Noise: one cell"
    if _is_even(result):
        return f"Noise: {n:,} cells of probability 1/{n:,}"
    return f"Noise: {n:,} cells, one for each atom"


def _is_even(result: Transport) -> bool:
    return bool(np.ptp(result.masses) < 1e-9 / len(result.masses))


def _credited(caption: str, scenario: Scenario) -> str:
    return f"{caption} {target_of(scenario).credit}".strip()


def _source_marks(coloured: ColouredTransport, cells: Mark, x: Floats, landed: Ints) -> list[Mark]:
    scenario, theme = coloured.view.scenario, coloured.view.theme
    has_cells = "cells" in scenario.layers  # they are pale in both themes, so what lies on them is dark
    content = [cells if has_cells else replace(cells, opacity=0.0)]
    content += marks.source_guides(scenario.source, LIGHT.ink if has_cells else theme.muted)
    if "voronoi" in scenario.layers:
        content.append(_voronoi(coloured, LIGHT.ink if has_cells else theme.ink))
    if "samples" in scenario.layers:
        inked = [mix(colour, theme.ink, 0.5) for colour in coloured.palette]
        samples = Mark("dots", x, inked, coloured.colour_of[landed], size=1.3, role="samples", atom_of=landed)
        content.append(replace(samples, at_rest=SAMPLES_AT_REST) if has_cells else samples)
    return content


def _target_marks(coloured: ColouredTransport, shares: Floats) -> list[Mark]:
    """`shares` are those of the samples that land on each atom."""
    view = coloured.view
    content = [coloured.atom_mark()]
    if kernel_of(view.scenario).is_radial:
        content.append(_bandwidth_circle(view))
    if "counts" in view.scenario.layers and shares.any():
        radii = 1.9 * marks.atom_radii(shares) * (shares > 0)
        content.insert(0, Mark("dots", coloured.transport.points, [view.theme.muted], size=radii, opacity=0.35))
    return content


def _voronoi(coloured: ColouredTransport, colour: str) -> Mark:
    scenario, points = coloured.view.scenario, coloured.transport.points
    offsets = offsets_of(target_of(scenario).distribution, points, np.zeros(len(points)))
    cells = marks.within_source(cells_of(points, offsets, source_window(scenario)), scenario.source)
    return marks.shapes("lines", cells, [colour], size=0.8 if len(points) <= 512 else 0.3)


def _bandwidth_circle(view: View) -> Mark:
    """σ to scale, in the upper right corner."""
    (xmin, ymin, xmax, ymax), sigma = surely_visible(view.scenario), kernel_of(view.scenario).bandwidth
    inset = float(np.clip(1.1 * sigma, 0.07 * (ymax - ymin), 0.5 * min(ymax - ymin, xmax - xmin)))
    centre = np.array([xmax - inset, ymax - inset])
    outline = [centre + sigma * marks.CIRCLE, np.array([centre, centre + (sigma, 0)])]
    return marks.paths("lines", outline, [view.theme.accent], dashed=True)


def _handles(coloured: ColouredTransport) -> Json:
    scenario = coloured.view.scenario
    rows = coloured.solution.rows.tolist() if atom_count(scenario) <= MAX_MOVED else []
    components = _component_handles(scenario) if scenario.is_mixture else []
    return {"components": components, "atomRows": rows, "isWrong": bool(scenario.atom_weights)}


def _component_handles(scenario: Scenario) -> list[Json]:
    target = target_of(scenario)
    has_same_modes = scenario.atoms_from != "gaussian"
    model = atom_spec_of(scenario).model if has_same_modes else target.distribution
    groups, weights = np.array(target.groups), model.component_weights
    return [
        component.model_dump()
        | {
            "share": share,
            "colour": hue,
            "atomShare": weights[groups == component.group].sum() if component.group >= 0 else atom_share,
        }
        for component, share, atom_share, hue in zip(
            components_of(scenario), target.mixture.weights, weights, component_hues(target.groups), strict=True
        )
    ]
