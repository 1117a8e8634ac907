"""The source's plane and the target's, which most scenes are made of."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pushviz.arrays import Floats, Ints, Window
from pushviz.figures import marks
from pushviz.figures.marks import Shapes
from pushviz.figures.pictures import Mark, Plane, View
from pushviz.figures.theme import HUES, LIGHT, atom_colours, mix
from pushviz.measures.presets import RAMP, Axis, Target
from pushviz.pipeline.jobs import Urgency
from pushviz.pipeline.stages import Solution, solution_job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import source_window, target_of, target_window
from pushviz.transport.result import Transport

SOURCE_TITLES = {"gaussian": "Gaussian", "cube": "Square", "ball": "Disc"}
MOST_LABELLED = 4
MOST_NUMBERED = 16
TARGET_ASPECT = 1.25


@dataclass(frozen=True)
class Painted:
    """A solved transport with its atoms' colours."""

    view: View
    solution: Solution
    palette: list[str]
    colour_of: Ints

    @property
    def transport(self) -> Transport:
        return self.solution.transport

    def cells(self) -> Shapes:
        scenario = self.view.scenario
        return marks.within_source(np.array(self.transport.cells(source_window(scenario))), scenario.source)

    def cell_mark(self, cells: Shapes | None = None) -> Mark:
        return marks.cell_mark(self.cells() if cells is None else cells, self.palette, self.colour_of, self.view.theme)

    def atom_mark(self) -> Mark:
        return marks.atom_mark(
            self.transport.points, self.transport.masses, self.palette, self.colour_of, self.view.theme
        )

    def numbers(self, positions: Floats, colour: str = LIGHT.ink) -> list[Mark]:
        """The atoms' numbers at `positions`, while there are few enough to read."""
        shown = np.flatnonzero(np.isfinite(positions[:, 0]))
        return (
            [marks.text(positions[shown], [str(j + 1) for j in shown], colour, 12)]
            if len(positions) <= MOST_NUMBERED
            else []
        )


def painted(view: View, scenario: Scenario | None = None) -> Painted | None:
    """None while the pool is still solving. `scenario` may ask for another n than the view's."""
    solution = view.results.get(solution_job(scenario or view.scenario), Urgency.PICTURE)
    if solution is None:
        return None
    return Painted(view, solution, *atom_colours(target_of(view.scenario).groups, solution.components, solution.rows))


def source_plane(view: View, title: str, content: list[Mark]) -> Plane:
    return Plane(title, source_window(view.scenario), content, view_field="source_view")


def target_plane(view: View, title: str, content: list[Mark], *, small: bool = False) -> Plane:
    """`content` over the target's density. A small plane is square and has no axes."""
    scenario, target = view.scenario, target_of(view.scenario)
    window = target_window(scenario)
    content = (marks.density(target, view.theme) if "density" in scenario.layers else []) + content
    if small:
        return Plane(title, window, content, view_field="target_view")
    x, y = target.axes or (Axis(""), Axis(""))
    standardised = " (axes standardised)" if (x.scale, y.scale) != (1, 1) else ""
    ticks = marks.ticks(window, 0, x), marks.ticks(window, 1, y)
    return Plane(title + standardised, window, content, TARGET_ASPECT, "target_view", ticks, (x.name, y.name))


def surely_visible(scenario: Scenario) -> Window:
    """What the target's plane shows on a screen of any shape."""
    xmin, ymin, xmax, ymax = target_window(scenario)
    margin = max(TARGET_ASPECT * (ymax - ymin) - (xmax - xmin), 0) / 2
    return xmin - margin, ymin, xmax + margin, ymax


def probe_of(scenario: Scenario) -> tuple[float, float]:
    return scenario.probe or ((1.7, 0.1) if scenario.source == "gaussian" else (0.72, 0.04))


def mode_labels(view: View, solution: Solution | None) -> list[Mark]:
    """Each mode's weight beside its share of the atoms, in free space near it."""
    target = target_of(view.scenario)
    groups = np.array(target.groups)
    names = np.unique(groups[target.mixture.weights > 0]).tolist()
    if not 2 <= len(names) <= MOST_LABELLED or RAMP in names:
        return []
    words = []
    for name in names:
        lines = [*target.group_names[name : name + 1], f"weight {target.mixture.weights[groups == name].sum():.0%}"]
        if solution and view.scenario.placement != "rows":  # rows belong to no one component
            lines.append(f"atoms {solution.transport.masses[groups[solution.components] == name].sum():.0%}")
        words.append("\n".join(lines))
    window = surely_visible(view.scenario)
    places, tallest = _free_places(target, tuple(names), window), 0.05 * _extent(window)
    inks = [mix(HUES[name % len(HUES)], view.theme.ink, 0.45) for name in names]
    return [
        replace(marks.text(place, [own], ink, halo=view.theme.paper), tallest=tallest)
        for place, own, ink in zip(places, words, inks, strict=True)
    ]


def _extent(window: Window) -> float:
    """The height that labels are sized against. A wide window usually gets a wide plane."""
    return min((window[2] - window[0]) / TARGET_ASPECT, 1.1 * (window[3] - window[1]))


@lru_cache(maxsize=64)
def _free_places(target: Target, names: tuple[int, ...], window: Window) -> Floats:
    mixture, groups = target.mixture, np.array(target.groups)
    centre = np.array([window[0] + window[2], window[1] + window[3]]) / 2
    height = _extent(window)
    half_label = height * np.array([0.12, 0.095 if target.group_names else 0.065])
    reach = np.maximum(np.array(window[2:]) - centre - 0.06 * height - half_label, 0)  # clear of the ticks
    spots = marks.grid_points((*(centre - reach), *(centre + reach)), 24).reshape(-1, 2)
    corners = spots[:, None] + half_label * marks.grid_points((-1, -1, 1, 1), 4).reshape(-1, 2)
    clearance = mixture.nearest_distance(corners.reshape(-1, 2)).reshape(len(spots), -1).min(axis=1)
    penalty = np.maximum(3.4 - clearance, 0) * height / 3
    # The arrow comes in above the middle, and the bandwidth's circle takes the upper right corner.
    across, up = (spots - centre).T
    penalty += 0.2 * height * (np.abs(up - 0.16 * (window[3] - window[1])) < 0.12 * height) * (across < 0.3 * height)
    penalty += height * (spots + half_label > np.array(window[2:]) - 0.22 * height).all(axis=1)
    if target.axes:  # their names stand along the bottom and in the upper left corner
        penalty += height * (up < 0.08 * height - reach[1]) * (across > 0)
        penalty += height * (up > reach[1] - 0.04 * height) * (across < -0.1 * height)
    distances = np.linalg.norm(spots[:, None] - mixture.means, axis=2)
    places = []
    for name in names:
        own, others = distances[:, groups == name].min(axis=1), distances[:, groups != name].min(axis=1)
        places.append(spots[(penalty + own - 0.4 * np.minimum(others, 2 * own)).argmin()])
        penalty = penalty + height * (np.abs(spots - places[-1]) < 2 * half_label).all(axis=1)
    return np.array(places)
