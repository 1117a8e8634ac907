"""The transport's cells beside the basins of a perfect diffusion model, and one noise point's two paths."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Window
from pushviz.figures.model.pictures import LegendEntry, Mark, Plane, Scene, SceneMap, View, number
from pushviz.figures.model.theme import LIGHT, mix
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import (
    ColouredTransport,
    coloured_transport,
    is_standardised,
    probe_of,
    source_plane,
    target_plane,
    with_axes,
)
from pushviz.generators.scores import Agreement
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import atom_count
from pushviz.pipeline.jobs import Priority
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of, target_window
from pushviz.scenario.wording import SOURCE_TITLES
from pushviz.topics.diffusion.compute import (
    MAX_BASINS,
    NOISE_POINTS,
    Basins,
    ProbePaths,
    agreement_job,
    basins_job,
    cloud_job,
    for_diffusion,
    probe_paths_job,
)

SHADE = 0.5  # how much ink darkens the noise on which the two maps disagree
NOISE_REACH = {"gaussian": 2.4, "cube": 1.05, "ball": 1.05}  # how far from its middle a plane of paths shows the source


def basins_scene(view: View) -> Scene:
    chosen, theme = view.scenario, view.theme
    view = replace(view, scenario=for_diffusion(chosen))
    agreement = view.results.poll(agreement_job(view.scenario), Priority.PICTURE)  # worked on beside the basins
    found, agreed = view.results.need(basins_job(view.scenario)), agreement.require()
    coloured = coloured_transport(view)
    probe = view.scenario.probe or found.example or probe_of(view.scenario)
    probe_paths, cells = view.results.need(probe_paths_job(view.scenario, probe)), coloured.cell_mark()
    planes = [
        source_plane(view, "The noise, in cells of optimal transport", [cells]),
        source_plane(
            view,
            "The same noise, in basins of diffusion",
            _basin_marks(coloured, cells, found, probe_paths.basin, probe),
        ),
        with_axes(paths_plane(view, _ending(probe_paths), _path_marks(coloured, probe_paths)), view.scenario),
    ]
    facts = coloured.facts(with_offset=False)
    link = SceneMap(marks.middles(cells), facts, probe, probe_paths.cell, follows_probe=True, t=chosen.t)
    key = [
        LegendEntry("dark areas: the two methods choose different atoms", mix(LIGHT.grid, LIGHT.ink, SHADE)),
        LegendEntry("path of optimal transport", theme.ink, "line"),
        LegendEntry("path of diffusion", theme.accent, "line"),
    ]
    title = f"Diffusion and optimal transport agree on {agreed.share:.0%} of the noise"
    return Scene(title, " ".join([_measured(agreed), *_departures(chosen)]), planes, link, key=key)


def paths_plane(view: View, title: str, content: list[Mark], *, is_grey: bool = False) -> Plane:
    """Return the target's plane, widened to hold the noise at which paths start."""
    plane = target_plane(view, title, content, small=True, is_grey=is_grey)
    plane = replace(plane, window=view.scenario.target_view or _with_noise(view.scenario))
    return with_axes(plane, view.scenario) if any(plane.ticks) else plane


def _with_noise(scenario: Scenario) -> Window:
    (centre, scale), window = common_frame(target_of(scenario).distribution), target_window(scenario)
    reach = scale * NOISE_REACH[scenario.source]
    xmin, ymin = np.minimum(window[:2], centre - reach).tolist()
    xmax, ymax = np.maximum(window[2:], centre + reach).tolist()
    return xmin, ymin, xmax, ymax


def _basin_marks(
    coloured: ColouredTransport, cells: Mark, found: Basins, reached: int, probe: tuple[float, float]
) -> list[Mark]:
    theme = coloured.view.theme
    outlines, atom_of = marks.rings(found.regions)
    return [
        marks.paths("polygons", outlines, coloured.palette, colour_of=coloured.colour_of[atom_of]),
        marks.paths("polygons", marks.rings([found.disagreement])[0], [LIGHT.ink], opacity=SHADE),
        marks.paths("lines", outlines, [theme.paper], size=cells.edge_width),
        marks.paths("lines", marks.rings([found.regions[reached]])[0], [theme.ink], size=2.2),
        Mark("dots", np.array([probe]), [theme.paper], size=5, edge=theme.ink, edge_width=2),
    ]


def _path_marks(coloured: ColouredTransport, probe_paths: ProbePaths) -> list[Mark]:
    view, both = coloured.view, [probe_paths.straight, probe_paths.curved]
    theme, cloud = view.theme, view.results.need(cloud_job(view.scenario))
    palette, colour_of = [theme.ink, theme.accent], np.repeat([0, 1], len(cloud.straight))
    return [
        coloured.atom_mark(),
        marks.paths("lines", [*cloud.straight, *cloud.curved], palette, colour_of=colour_of, opacity=0, role="cloud"),
        marks.paths("lines", both, palette, colour_of=np.arange(2), size=2.4, role="paths"),
        Mark("dots", probe_paths.straight[:1], [theme.paper], size=5, edge=theme.ink, edge_width=2),
    ]


def _ending(probe_paths: ProbePaths) -> str:
    return f"The probe’s paths end on {'the same atom' if probe_paths.cell == probe_paths.basin else 'different atoms'}"


def _measured(agreed: Agreement) -> str:
    return (
        f"The two methods send {agreed.share:.1%} of {NOISE_POINTS:,} noise points to the same atom. "
        f"The transport cost is {number(agreed.transport_cost, 4)} for the cells, which is the least possible, "
        f"and {number(agreed.flow_cost, 4)} for diffusion."
    )


def _departures(chosen: Scenario) -> list[str]:
    """Return a sentence for each way in which the figure departs from the chosen scenario."""
    sentences = []
    if chosen.source != "gaussian":
        source = SOURCE_TITLES[chosen.source].lower()
        sentences.append(f"Diffusion starts from Gaussian noise, so this figure does not use the {source}.")
    if atom_count(chosen) == MAX_BASINS:
        sentences.append(f"This figure shows at most {MAX_BASINS} atoms.")
    if common_frame(target_of(chosen).distribution)[1] != 1:
        sentences.append("For paths and distances, the atoms are centred and scaled to the size of the noise.")
    elif is_standardised(chosen):
        sentences.append("Paths and distances are computed on standardised axes.")
    return sentences
