"""The potential in one dimension: an envelope of lines, whose slope is a staircase, and the two densities."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import Chart, View, number
from pushviz.figures.model.scales import fitted_scale, linear_scale
from pushviz.figures.model.series import DOTTED, Band, Dots, Line, Scale, Series, heights
from pushviz.figures.model.theme import HUES, Theme, ramp
from pushviz.figures.parts.planes import axes_of
from pushviz.measures.lifted import in_dimension
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.sources import Source
from pushviz.pipeline.cells import common_frame
from pushviz.scenario.target import target_of
from pushviz.topics.network.compute import line_job

MAX_LINES = 16
MAX_STEPS = 64
GAUSSIAN_REACH = 2.7
BINS = 48


class _Pieces(NamedTuple):
    """In the user's units, piece j is (shift + slopes[j])·x + offsets[j], and is on top from knot j to knot j + 1."""

    shift: float
    slopes: Floats
    offsets: Floats
    knots: Floats
    colours: list[str]
    masses: Floats

    @property
    def x_scale(self) -> Scale:
        return linear_scale("noise x", self.knots[0], self.knots[-1])


def envelope_chart(view: View) -> Chart:
    pieces = _pieces(view)
    shift, slopes, offsets, knots, colours, _ = pieces
    ends, whole, on_top = knots[[0, -1]], [], []
    for j, colour in enumerate(colours):
        span, pale = knots[j : j + 2], view.theme.tint(colour, 0.55)
        whole.append(Line(f"piece {j + 1}", ends, slopes[j] * ends + offsets[j], 1, colour=pale))
        on_top.append(Line(f"piece {j + 1} on top", span, slopes[j] * span + offsets[j], 4.5, colour=colour))
    caption = "Each atom is the slope of one straight line. The potential u follows whichever line is highest."
    title = "u(x)"
    if shift:
        title += f" {'−' if shift > 0 else '+'} {number(abs(shift), 4)}·x"
        caption += " A slope that they have in common is subtracted, or they would look alike."
    top = (knots[:, None] * slopes + offsets).max(axis=1)
    y = fitted_scale(title, [top.min() - 0.4 * np.ptp(top), top.max()])
    return Chart("The staircase is the slope of this function u", caption, pieces.x_scale, y, whole + on_top)


def staircase_chart(view: View) -> Chart:
    pieces = _pieces(view)
    atoms = pieces.shift + pieces.slopes
    series = staircase(atoms, pieces.knots, pieces.colours, view.theme)
    name = axes_of(view.scenario)[0].name
    y = fitted_scale(f"g(x): {name}" if name else "output g(x)", atoms)
    caption = f"Each step covers one cell, and its height is the atom of that cell. There are {len(atoms)} steps."
    if len(atoms) == 1:
        caption = "With one atom, the generator sends all the noise to the same point."
    return Chart("The generator is a staircase", caption, pieces.x_scale, y, series)


def source_chart(view: View) -> Chart:
    pieces, source = _pieces(view), view.scenario.source
    series: list[Series] = []
    for j, colour in enumerate(pieces.colours):
        x = np.linspace(pieces.knots[j], pieces.knots[j + 1], 24)
        y = np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi) if source == "gaussian" else np.full(len(x), 0.5)
        series.append(Band(f"cell {j + 1}", x, 0 * x, y, colour=colour))
        series.append(Line(f"density on cell {j + 1}", x, y, 3, colour=colour))
        if j:
            series.append(Line(f"quantile {j}", x[[0, 0]], [0, y[0]], 1, colour=view.theme.muted))
    n = len(pieces.colours)
    caption = (
        f"The cuts are at quantiles, so each cell has probability 1/{n}." if n > 1 else "One cell holds all of it."
    )
    if np.ptp(pieces.masses) > 1e-9:
        caption = "The cuts are at quantiles, so each cell has the mass of its atom. Atoms that coincide are merged."
    y_scale = linear_scale("density", 0, 1.1 * max(heights(series)))
    return Chart("The source, cut into cells", caption, pieces.x_scale, y_scale, series)


def target_chart(view: View) -> Chart:
    pieces, axis, target = _pieces(view), axes_of(view.scenario)[0], target_of(view.scenario).distribution
    atoms, (low, _, high, _) = pieces.shift + pieces.slopes, target.window
    if isinstance(target, GaussianMixture):
        x, words = np.linspace(low, high, 241), "density"
        y = np.exp(in_dimension(target, 1).log_density(x[:, None]))
    else:
        nodes, weights, _ = target.nodes(2**14)
        masses, edges = np.histogram(nodes[:, 0], BINS, (low, high), weights=weights)
        x, y, words = np.repeat(edges, 2)[1:-1], np.repeat(masses / np.diff(edges), 2), "histogram"
    x, y, muted = axis.centre + axis.scale * x, y / axis.scale, view.theme.muted
    series: list[Series] = [Band(words, x, 0 * y, y, colour=muted), Line(f"top of the {words}", x, y, colour=muted)]
    series += [Dots(f"atom {j + 1}", [atoms[j]], [0], 6, colour=colour) for j, colour in enumerate(pieces.colours)]
    caption = f"This is the {words} of the target’s first coordinate. The atoms are random samples of it."
    x_scale = linear_scale(axis.name or "target point y", min(x[0], atoms[0]), max(x[-1], atoms[-1]))
    top = y.max() or 1
    return Chart("The target, and its atoms", caption, x_scale, linear_scale("density", -0.07 * top, 1.1 * top), series)


def staircase(atoms: Floats, knots: Floats, colours: list[str], theme: Theme) -> list[Line]:
    """Step j is at the height of atom j, from knot j to knot j + 1. Very many steps are drawn as one line."""
    x, y = np.repeat(knots, 2)[1:-1], np.repeat(atoms, 2)
    if len(atoms) > MAX_STEPS:
        return [Line("u′", x, y, colour=HUES[0])]
    steps = [
        Line(f"atom {j + 1}", knots[j : j + 2], atoms[[j, j]], 4.5, colour=colour) for j, colour in enumerate(colours)
    ]
    return [Line("u′", x, y, 1, DOTTED, colour=theme.muted), *steps]


def reach_of(source: Source) -> float:
    """How far from 0 a chart shows the source."""
    return GAUSSIAN_REACH if source == "gaussian" else 1.0


def _pieces(view: View) -> _Pieces:
    scenario, axis = view.scenario, axes_of(view.scenario)[0]
    transport = view.results.need(line_job(scenario, scenario.n))
    slopes, offsets = transport.points[:, 0], transport.offsets
    reach = reach_of(scenario.source)
    knots = np.concatenate([[-reach], -np.diff(offsets) / np.diff(slopes), [reach]])
    # The transport was solved in the common frame of the standardised target. Undo both changes of unit.
    centre, scale = common_frame(target_of(scenario).distribution)
    shift, unit = axis.centre + axis.scale * float(centre[0]), axis.scale * scale
    colours = [ramp(j / max(len(slopes) - 1, 1)) for j in range(len(slopes))]
    return _Pieces(shift, unit * slopes, unit * offsets, knots, colours, transport.masses)
