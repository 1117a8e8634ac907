"""The flow at rest, for a slide or a page that cannot play it: before, halfway and after."""

from dataclasses import replace

import numpy as np

from pushviz.figures.model.pictures import Plane, Scene, View
from pushviz.figures.parts.planes import coloured_transport, source_plane, target_plane
from pushviz.pipeline.cells import common_frame
from pushviz.scenario.target import source_window, squared, target_of, target_window


def flow_scene(view: View) -> Scene:
    scenario, coloured = view.scenario, coloured_transport(view)
    cells, atoms = replace(coloured.cell_mark(), role=""), coloured.atom_mark()
    assert cells.starts is not None
    centre, scale = common_frame(target_of(scenario).distribution)
    ends = (atoms.xy - centre) / scale
    end_window = (np.array(squared(target_window(scenario))) - np.tile(centre, 2)) / scale
    xmin, ymin, xmax, ymax = (source_window(scenario) + end_window) / 2
    halfway = [
        replace(cells, xy=(cells.xy + np.repeat(ends, np.diff(cells.starts), axis=0)) / 2),
        replace(atoms, xy=ends, role=""),
    ]
    planes = [
        source_plane(view, "t = 0: the source’s cells", [cells]),
        Plane("t = ½: halfway to their atoms", (xmin, ymin, xmax, ymax), halfway),
        target_plane(view, "t = 1: the atoms", [atoms], small=True),
    ]
    caption = "Every point travels in a straight line, so each cell keeps its shape as it shrinks onto its atom."
    if scale != 1 or centre.any():
        caption += " Halfway, the atoms are centred and scaled to the size of the source."
    return Scene("The gradient carries each cell to its atom", caption, planes)
