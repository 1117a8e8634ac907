"""The potential in one dimension: an envelope of lines, whose slope is a staircase."""

from typing import NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import Chart, View, counted, number
from pushviz.figures.model.scales import fitted_scale, linear_scale
from pushviz.figures.model.series import DOTTED, Line, Scale
from pushviz.figures.model.theme import HUES, Theme, ramp
from pushviz.figures.parts.planes import axes_of
from pushviz.measures.sources import Source
from pushviz.pipeline.solver import common_frame, line_job
from pushviz.scenario.target import target_of

MAX_LINES = 16
MAX_STEPS = 64
GAUSSIAN_REACH = 2.7


class _Pieces(NamedTuple):
    """In the user's units, piece j is (shift + slopes[j])·x + offsets[j], and is on top from knot j to knot j + 1."""

    shift: float
    slopes: Floats
    offsets: Floats
    knots: Floats
    colours: list[str]

    @property
    def x_scale(self) -> Scale:
        return linear_scale("source point x", self.knots[0], self.knots[-1])


def envelope_chart(view: View) -> Chart:
    pieces = _pieces(view)
    shift, slopes, offsets, knots, colours = pieces
    ends, whole, on_top = knots[[0, -1]], [], []
    for j, colour in enumerate(colours):
        span, pale = knots[j : j + 2], view.theme.tint(colour, 0.55)
        whole.append(Line(f"piece {j + 1}", ends, slopes[j] * ends + offsets[j], 1, colour=pale))
        on_top.append(Line(f"piece {j + 1} on top", span, slopes[j] * span + offsets[j], 4.5, colour=colour))
    caption = "Each atom is the slope of one line. The potential u is whichever line is on top."
    title = "u(x)"
    if shift:
        title += f" {'−' if shift > 0 else '+'} {number(abs(shift), 4)}·x"
        caption += " A slope common to all is taken out, or they would look alike."
    top = (knots[:, None] * slopes + offsets).max(axis=1)
    y = fitted_scale(title, [top.min() - 0.4 * np.ptp(top), top.max()])
    return Chart("Lines and their upper envelope", caption, pieces.x_scale, y, whole + on_top)


def staircase_chart(view: View) -> Chart:
    pieces = _pieces(view)
    atoms = pieces.shift + pieces.slopes
    series = staircase(atoms, pieces.knots, pieces.colours, view.theme)
    name = axes_of(view.scenario)[0].name
    y = fitted_scale(f"u′(x): {name}" if name else "u′(x)", atoms)
    caption = "Each step is at the height of one atom, and as wide as it takes to hold that atom’s share of the source."
    caption += f" These are {counted(len(atoms), 'i.i.d. atom')} of the target’s first coordinate."
    return Chart("Its gradient is a staircase", caption, pieces.x_scale, y, series)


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
    transport = view.results.need(line_job(scenario, min(scenario.n, MAX_LINES)))
    slopes, offsets = transport.points[:, 0], transport.offsets
    reach = reach_of(scenario.source)
    knots = np.concatenate([[-reach], -np.diff(offsets) / np.diff(slopes), [reach]])
    # The transport was solved in the common frame of the standardised target. Undo both changes of unit.
    centre, scale = common_frame(target_of(scenario).distribution)
    shift, unit = axis.centre + axis.scale * float(centre[0]), axis.scale * scale
    colours = [ramp(j / max(len(slopes) - 1, 1)) for j in range(len(slopes))]
    return _Pieces(shift, unit * slopes, unit * offsets, knots, colours)
