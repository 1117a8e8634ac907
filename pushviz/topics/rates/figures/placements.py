"""The scene of the four ways to place atoms."""

from dataclasses import replace

import numpy as np

from pushviz.figures.model.pictures import Scene, View, counted
from pushviz.figures.model.theme import atom_colours
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import strip_aspect, target_plane
from pushviz.pipeline.construction import atoms_job, unedited_spec
from pushviz.pipeline.jobs import Priority
from pushviz.scenario.target import target_of
from pushviz.scenario.wording import PLACEMENT_TITLES
from pushviz.topics.rates.compute.rates import methods_of


def placements(view: View) -> Scene:
    scenario, methods = view.scenario, methods_of(view.scenario)
    jobs = [atoms_job(unedited_spec(scenario, method, scenario.seed), scenario.n) for method in methods]
    planes = []
    for method, result in zip(methods, [view.results.poll(job, Priority.PICTURE) for job in jobs], strict=True):
        placed = result.require()
        colours = atom_colours(target_of(scenario).groups, placed.components, np.arange(scenario.n))
        dots = marks.atom_mark(placed.points, placed.masses, *colours, view.theme, scale=0.65)
        plane = target_plane(view, PLACEMENT_TITLES[method], [dots], small=True)
        planes.append(replace(plane, aspect=strip_aspect(scenario)))
    caption = "The construction works with any set of atoms. The area of a dot is its mass."
    return Scene(f"{len(methods)} ways to place {counted(scenario.n, 'atom')}", caption, planes)
