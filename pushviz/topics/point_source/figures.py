"""Why the source needs a density: no map can split the mass of a point."""

from dataclasses import replace

import numpy as np

from pushviz.discrepancy.distances import W1
from pushviz.figures.model.pictures import Chart, Mark, Scene, View, counted
from pushviz.figures.model.scales import count_scale, log_scale
from pushviz.figures.model.series import Line, heights
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import coloured_transport, source_plane, target_plane
from pushviz.pipeline.construction import atom_spec_of
from pushviz.pipeline.curves import measured, measurement_of, resolution_of
from pushviz.pipeline.jobs import Priority
from pushviz.pipeline.results import postpone, ready_values
from pushviz.studies.rates import POWERS_OF_TWO
from pushviz.topics.point_source.compute import POINTS, point_w1_job, source_points

RADIUS = 8.0  # pixels, of a dot that holds one source point's mass


def point_scene(view: View) -> Scene:
    theme, coloured = view.theme, coloured_transport(view)
    x, atoms = source_points(view.scenario.source), coloured.transport.points
    reached, arrivals = np.unique(coloured.transport.assign(x), return_counts=True)
    grey = replace(coloured, palette=[theme.tint(theme.muted, 0.3)], colour_of=np.zeros_like(coloured.colour_of))
    points = Mark("dots", x, [theme.accent], size=RADIUS, edge=theme.paper)
    images = replace(points, xy=atoms[reached], size=RADIUS * np.sqrt(arrivals))
    missed = Mark("dots", atoms, [theme.muted], size=0.7 * marks.atom_radii(coloured.transport.masses))
    share = f"{len(reached)} of {counted(len(atoms), 'atom')}"
    planes = [
        source_plane(view, f"A source of {POINTS} points", [replace(grey.cell_mark(), role=""), points]),
        target_plane(view, f"They reach {share}", [missed, images], small=True, is_grey=True),
    ]
    caption = f"Each point holds {1 / POINTS:.0%} of the source, and all of that goes to the atom of its cell."
    return Scene("No map can split a point’s mass", caption, planes)


def point_chart(view: View) -> Chart:
    scenario, theme, results = view.scenario, view.theme, view.results
    measurement = measurement_of(scenario, W1)
    counts = [n for n in POWERS_OF_TWO if n <= atom_spec_of(scenario).most]
    curves = {
        f"a source of {POINTS} points": ready_values(
            {n: results.poll(point_w1_job(scenario.changed(n=n))) for n in counts}
        ),
        "a source with a density": measured(results, measurement, counts, Priority.CURVE),
    }
    if not curves["a source with a density"]:
        postpone()
    resolution, series = resolution_of(results, measurement), []
    for (name, values), colour in zip(curves.items(), (theme.accent, theme.ink), strict=True):
        known = {n: value for n, value in values.items() if value > resolution}
        series.append(Line(name, list(known), list(known.values()), 2.6, colour=colour, in_legend=True))
    y = log_scale("W1", heights(series))
    caption = f"However large the network, {POINTS} points give at most {POINTS} outputs, so their error stops falling."
    return Chart("The generator’s error for each source", caption, count_scale(counts[-1]), y, series)
