"""The source's plane and the target's, which most scenes are made of."""

from dataclasses import dataclass, replace

import numpy as np

from pushviz.arrays import Floats, Ints, Window
from pushviz.figures.model.layout import STRETCH
from pushviz.figures.model.pictures import LegendEntry, Mark, Plane, View
from pushviz.figures.model.theme import atom_colours, ink_on
from pushviz.figures.parts import marks
from pushviz.figures.parts.marks import Shapes
from pushviz.figures.parts.numbers import dot_numbers
from pushviz.measures.presets import Axis
from pushviz.pipeline.construction import Solution, solution_job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import source_window, target_of, target_window
from pushviz.scenario.units import units_of
from pushviz.transport.result import Transport

MAX_NUMBERED = 16
NUMBERED_RADIUS = 9  # pixels
TARGET_ASPECT = 1.25


@dataclass(frozen=True)
class ColouredTransport:
    """A solved transport with its atoms' colours."""

    view: View
    solution: Solution
    palette: list[str]
    colour_of: Ints

    @property
    def transport(self) -> Transport:
        return self.solution.transport

    def facts(self, *, with_offset: bool = True) -> list[tuple[str, Floats, str]]:
        """An atom's tooltip. On named axes it begins with the atom's place there."""
        units, result = units_of(self.view.scenario), self.transport
        place = zip(units.names, units.to_data(result.points).T, strict=True)
        facts = [(f"{name}:", values, "number") for name, values in place if name]
        offset = "standardised offset" if units.is_standardised else "offset"
        return [*facts, ("cell mass", result.masses, "percent"), *[(offset, result.offsets, "number")] * with_offset]

    def cells(self) -> Shapes:
        scenario = self.view.scenario
        return marks.within_source(np.array(self.transport.cells(source_window(scenario))), scenario.source)

    def cell_mark(self, cells: Shapes | None = None) -> Mark:
        return marks.cell_mark(self.cells() if cells is None else cells, self.palette, self.colour_of, self.view.theme)

    def atom_mark(self) -> Mark:
        return marks.atom_mark(
            self.transport.points, self.transport.masses, self.palette, self.colour_of, self.view.theme
        )

    def numbered_atoms(self, aspect: float = TARGET_ASPECT) -> list[Mark]:
        """Return the atoms, and their numbers if they are few, for a target's plane with this aspect."""
        dots = self.atom_mark()
        if len(dots.xy) > MAX_NUMBERED:
            return [dots]
        grown = replace(dots, size=max(NUMBERED_RADIUS / float(np.median(dots.size)), 1) * dots.size)
        return [grown, *dot_numbers(grown, target_window(self.view.scenario), aspect, self.view.theme)]

    def numbers(self, positions: Floats) -> list[Mark]:
        """The atoms' numbers at `positions`, while there are few enough to read. Each stands on its atom's colour."""
        if len(positions) > MAX_NUMBERED:
            return []
        shown = np.flatnonzero(np.isfinite(positions[:, 0]))
        inks, words = [ink_on(colour) for colour in self.palette], [str(j + 1) for j in shown]
        return [Mark("text", positions[shown], inks, self.colour_of[shown], size=12, texts=words)]


def coloured_transport(view: View, scenario: Scenario | None = None) -> ColouredTransport:
    """`scenario` may ask for another n than the view's."""
    solution = view.results.need(solution_job(scenario or view.scenario))
    return ColouredTransport(
        view, solution, *atom_colours(target_of(view.scenario).groups, solution.components, solution.rows)
    )


def source_plane(view: View, title: str, content: list[Mark]) -> Plane:
    return Plane(title, source_window(view.scenario), content, view_field="source_view")


def source_key(view: View) -> list[LegendEntry]:
    """What `marks.source_guides` draws."""
    if view.scenario.source != "gaussian":
        return []
    return [LegendEntry("circles that hold 50% and 90% of the noise", view.theme.muted, "dashed ring")]


def target_plane(view: View, title: str, content: list[Mark], *, small: bool = False, is_grey: bool = False) -> Plane:
    """`content` over the target's density, which `is_grey` where colour means something else."""
    scenario = view.scenario
    if "density" in scenario.layers:
        content = [*marks.density(target_of(scenario), view.theme, is_grey=is_grey), *content]
    if small:
        return small_plane(view, title, content)
    return with_axes(Plane(title, target_window(scenario), content, TARGET_ASPECT, "target_view"), scenario)


def small_plane(view: View, title: str, content: list[Mark]) -> Plane:
    """A square view of the target's plane. It has axes only if they are the user's own."""
    plane = Plane(title, target_window(view.scenario), content, view_field="target_view")
    return with_axes(plane, view.scenario) if target_of(view.scenario).axes else plane


def strip_aspect(scenario: Scenario) -> float:
    """For four small planes in a row, where height is scarce: a wide target gets wider planes."""
    xmin, ymin, xmax, ymax = target_of(scenario).distribution.window
    return min(max((xmax - xmin) / (ymax - ymin), 1.0), TARGET_ASPECT)


def axes_of(scenario: Scenario) -> tuple[Axis, Axis]:
    return target_of(scenario).axes or (Axis(""), Axis(""))


def is_standardised(scenario: Scenario) -> bool:
    return units_of(scenario).is_standardised


def with_axes(plane: Plane, scenario: Scenario) -> Plane:
    """A view of the target's plane, with ticks and names in the data's units."""
    x, y = axes_of(scenario)
    ticks = marks.ticks(plane.window, 0, x), marks.ticks(plane.window, 1, y)
    return replace(plane, ticks=ticks, axis_names=(x.name, y.name))


def surely_visible(scenario: Scenario) -> Window:
    """What the target's plane shows on a screen of any shape."""
    xmin, ymin, xmax, ymax = target_window(scenario)
    width, height = xmax - xmin, ymax - ymin
    across = max(TARGET_ASPECT * height - width, 0) / 2
    up = max(width / (STRETCH * TARGET_ASPECT) - height, 0) / 2
    return xmin - across, ymin - up, xmax + across, ymax + up


def probe_of(scenario: Scenario) -> tuple[float, float]:
    return scenario.probe or ((1.7, 0.1) if scenario.source == "gaussian" else (0.72, 0.04))
