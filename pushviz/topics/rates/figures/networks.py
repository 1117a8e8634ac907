"""The networks that reach a given error with random atoms, drawn side by side at one scale."""

import math

import numpy as np

from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.model.pictures import Mark, Plane, Scene, View, count, number
from pushviz.figures.parts import marks
from pushviz.figures.parts.charts import is_defined
from pushviz.pipeline.results import postpone
from pushviz.studies.rates import NetworkSize
from pushviz.topics.rates.compute.rates import study_of

ASPECT = 1.5
WINDOW = (-ASPECT, -1.0, ASPECT, 1.0)
REACH, TALLEST = 1.2, 0.78  # from the middle of the plane to its outermost layers, and to the top of the largest layer


def networks_scene(view: View) -> Scene:
    scenario = view.scenario
    estimates = {
        distance: study_of(scenario, distance, "iid").size_for(view.results, scenario.epsilon)
        for distance in DISTANCES
        if is_defined(scenario, distance)
    }
    sizes = {distance: (estimate or postpone()).size for distance, estimate in estimates.items()}
    deepest = max((size.depth for size in sizes.values() if size), default=0)
    planes = [_network_plane(view, distance, size, deepest) for distance, size in sizes.items()]
    caption = (
        "Each bar is a layer, from the two inputs on the left to the one output on the right. "
        "Its height shows the number of units, on a logarithmic scale."
    )
    return Scene(f"The networks that reach the error ε = {number(scenario.epsilon)}", caption, planes)


def _network_plane(view: View, distance: Distance, size: NetworkSize | None, deepest: int) -> Plane:
    if size is None:
        return Plane(f"{distance.symbol} does not fall to ε", WINDOW, [], ASPECT)
    theme, widths = view.theme, [size.dim, *size.widths, 1]
    spacing = 2 * REACH / (deepest + 1)
    x = spacing * (np.arange(len(widths)) - (len(widths) - 1) / 2)
    y = TALLEST * np.array([1 + math.log2(width) for width in widths]) / (deepest + 2)
    half = min(0.25 * spacing, 0.06)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    bars = [(middle, 0) + corners * (half, height) for middle, height in zip(x, y, strict=True)]
    connections = np.column_stack([[*x, *x[::-1]], [*y, *-y[::-1]]])
    widest = widths.index(max(widths))
    content = [
        marks.paths("polygons", [connections], [theme.tint(theme.muted, 0.2)]),
        marks.paths("polygons", bars, [theme.accent]),
        Mark(
            "text",
            np.array([[x[widest], y[widest] + 0.11]]),
            [theme.ink],
            size=14,
            texts=[f"{count(max(widths))} units"],
        ),
    ]
    return Plane(f"For {distance.symbol}: n = {count(size.n)}, depth {size.depth}", WINDOW, content, ASPECT)
