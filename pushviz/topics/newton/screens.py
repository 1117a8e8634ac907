"""The three screens about balancing the cells: Newton's steps, a race against gradient ascent, and by hand."""

from functools import partial

import numpy as np

from pushviz.board import controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Section, Topic
from pushviz.board.widgets import Control, Option, button, setting
from pushviz.figures.figure import (
    ATOMS,
    CELLS,
    PLANES,
    SOURCE_PLANE,
    Figure,
    SpeakerNotes,
)
from pushviz.figures.model.pictures import View
from pushviz.pipeline.construction import atom_count
from pushviz.scenario.describe import Range
from pushviz.scenario.model import MAX_BY_HAND, SETTINGS
from pushviz.topics.newton import figures
from pushviz.topics.newton.compute import solved_weights_job
from pushviz.topics.newton.program import by_hand_program, newton_program, race_program

DUAL = r"""
Each atom $y_j$ has a weight $\psi_j$, and its cell is where $\tfrac12\left|x - y_j\right|^2 - \psi_j$ is least.
The right weights maximise the concave dual
$F(\psi) = \int \min_j \big(\tfrac12\left|x - y_j\right|^2 - \psi_j\big)\,d\mu + \sum_j \nu_j \psi_j$,
whose slope $\partial F / \partial \psi_j = \nu_j - \mu(\text{cell } j)$ is the mass that a cell still lacks.
"""
NEWTON = r"""
Newton’s method also uses the second derivative, the flow of mass across each wall. A cell’s mass grows like the square
of its width, so each step solves the linearised equations $\sqrt{\mu(\text{cell } j)} = \sqrt{\nu_j}$. It is shortened
until no cell empties and the error falls.
"""
RACE_WORDS = r"""
Gradient ascent moves each weight by its own cell’s missing mass,
$\psi_j \leftarrow \psi_j + \eta\,(\nu_j - \mu(\text{cell } j))$, with $\eta$ found by a line search. News of a
shortage then spreads one neighbour a step. Newton’s method, here on the square roots of the masses, solves one sparse
linear system a step, which moves all the walls together.
"""

BALANCING_NOTES = SpeakerNotes(
    (
        "The slope of F in one weight is the mass that its cell still lacks.",
        "F is concave, so wherever all of its slopes vanish is its maximum.",
    ),
    "Why not balance one cell after another, once each?",
    "A cell takes its mass from its neighbours, which undoes their balance.",
)
BY_HAND_NOTES = SpeakerNotes(
    (
        "With equal weights ψ, each point goes to its nearest atom.",
        "Raising an atom’s weight moves its walls outward without turning them.",
    ),
    "What happens if the same number is added to every weight?",
    "Nothing: only differences between weights place the walls.",
)

ITERATE = Figure("iterate", "Newton’s step", figures.iterate_scene, (*PLANES, "iterate"), notes=BALANCING_NOTES)
ITERATE_MASSES = Figure(
    "iterate_masses", "Masses at Newton’s step", partial(figures.mass_bars, hand=False), (*CELLS, "iterate")
)
ITERATE_DUAL = Figure("iterate_dual", "The dual objective by step", figures.dual_chart, (*CELLS, "iterate"))
ITERATE_ERROR = Figure(
    "iterate_error", "Mass error by step", partial(figures.error_chart, race=False), (*CELLS, "iterate")
)
BALANCING = Figure(
    "balancing",
    "Before and after Newton’s steps",
    figures.balancing_scene,
    (*ATOMS, *SOURCE_PLANE),
    notes=BALANCING_NOTES,
)
RACE = Figure("race", "Newton against gradient ascent", figures.race_scene, (*ATOMS, *SOURCE_PLANE, "iterate"))
RACE_ERROR = Figure(
    "race_error", "Mass error in the race", partial(figures.error_chart, race=True), (*CELLS, "iterate")
)
HAND = Figure(
    "hand",
    "Cells balanced by hand",
    figures.hand_scene,
    (*PLANES, "weights"),
    max_atoms=MAX_BY_HAND,
    notes=BY_HAND_NOTES,
)
HAND_MASSES = Figure(
    "hand_masses",
    "Masses balanced by hand",
    partial(figures.mass_bars, hand=True),
    (*CELLS, "weights"),
    max_atoms=MAX_BY_HAND,
)
HAND_DUAL = Figure(
    "hand_dual", "The dual objective by hand", figures.hand_dual, (*CELLS, "weights"), max_atoms=MAX_BY_HAND
)


def _stepper(view: View, *, race: bool) -> Control:
    return controls.up_to(figures.last_iterate(view, race=race), "iterate", view, "stepper")


def _weights(view: View) -> Control:
    """The sliders reach only a little past the answer, so that a pixel is a small step."""
    scenario, count = view.scenario, atom_count(view.scenario)
    largest = np.abs(view.results.need(solved_weights_job(scenario))).max()
    reach = max(float(np.ceil(4 * 1.3 * largest)), 1) / 4
    options = [Option(str(j), f"Weight {j + 1}") for j in range(count)]
    values = [*scenario.weights, *[0] * count][:count]
    return Control("weights", SETTINGS["weights"].title, "weights", values, options, Range(-reach, reach))


def _finish(view: View) -> Control:
    return button("Let Newton finish", setting(weights=view.results.need(solved_weights_job(view.scenario))))


STEPPER = NamedControl("iterate", partial(_stepper, race=False))
WEIGHTS = NamedControl(
    "weights",
    _weights,
    companions=(NamedControl("finish", _finish), controls.action("zero", "Back to zero", setting(weights=None))),
)

WATCH_NEWTON = Section(
    "Watch Newton",
    "How are the cells balanced?",
    ((ITERATE,), (ITERATE_MASSES, ITERATE_DUAL, ITERATE_ERROR)),
    (STEPPER, controls.N, controls.TARGET, controls.SOURCE),
    method=(DUAL, NEWTON),
    start={"n": 16},
    keywords="Newton’s method, dual objective, semi-discrete optimal transport, solver",
    program=newton_program,
)
WATCH_THE_RACE = Section(
    "Race",
    "Why Newton’s method, and not gradient ascent?",
    ((RACE, RACE_ERROR),),
    (NamedControl("race", partial(_stepper, race=True)), controls.N, controls.TARGET, controls.SOURCE),
    method=(RACE_WORDS,),
    start={"n": 16},
    keywords="gradient ascent, Newton’s method, speed of convergence",
    program=race_program,
)
BY_HAND = Section(
    "By hand",
    "Can you balance the cells by hand?",
    ((HAND,), (HAND_MASSES, HAND_DUAL)),
    (WEIGHTS,),
    method=(DUAL,),
    in_the_app="This view takes at most the first eight atoms; set n under More.",
    start={"n": 5},
    keywords="weights, Voronoi cells, power diagram, Laguerre cells, dual objective",
    program=by_hand_program,
)

TOPIC = Topic({"steps": WATCH_NEWTON, "race": WATCH_THE_RACE, "hand": BY_HAND}, slide_figures=(BALANCING,))
