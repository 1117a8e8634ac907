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

NEWTON_ANSWER = """
The cells are balanced when each one holds exactly the mass of its atom. Newton’s method gets there in a few steps, by
shrinking the cells that hold too much noise and growing those that hold too little.
"""
RACE_ANSWER = """
Gradient ascent corrects each cell by its own error alone, so with many cells it needs many steps. Newton’s method also
allows for how each cell takes mass from its neighbours, so it usually needs only a few.
"""
BY_HAND_ANSWER = """
You can, but it takes patience, because a cell grows only by taking mass from its neighbours. Raise the weight ψ of a
blue cell, or lower the weight of an orange cell, until every cell is grey.
"""
DUAL = r"""
Each atom $y_j$ has a mass $\nu_j$ and a weight $\psi_j$. Its cell is the set of points $x$ at which
$\tfrac12\left|x - y_j\right|^2 - \psi_j$ is smaller than for any other atom. The right weights maximise the dual
objective $F(\psi) = \int \min_j \big(\tfrac12\left|x - y_j\right|^2 - \psi_j\big)\,d\mu + \sum_j \nu_j \psi_j$, which
is concave. Its slope $\partial F / \partial \psi_j = \nu_j - \mu(\text{cell } j)$ is the mass that cell $j$ still
lacks, and its maximum is half of the least transport cost.
"""
NEWTON = r"""
Newton’s method also uses the second derivatives, which say how much mass crosses each boundary when a weight changes.
The mass of a cell grows like the square of its width, so each step solves a linear approximation of the equations
$\sqrt{\mu(\text{cell } j)} = \sqrt{\nu_j}$. The step is shortened until no cell becomes empty and the error falls.
"""
RACE_METHOD = r"""
Gradient ascent changes each weight by the mass that its own cell lacks,
$\psi_j \leftarrow \psi_j + \eta\,(\nu_j - \mu(\text{cell } j))$, and a line search chooses the step size $\eta$. Each
step changes only the neighbouring cells, so large diagrams need many steps. Each step of Newton’s method solves one
sparse linear system for the square roots of the masses, which moves all the boundaries together.
"""

BALANCING_NOTES = SpeakerNotes(
    (
        "The slope of the dual objective F with respect to a weight ψ is the mass that its cell still lacks.",
        "F is concave, so it is at its maximum exactly when every cell has the right mass.",
    ),
    "Why not balance one cell after another, once each?",
    "A cell takes its mass from its neighbours, so balancing one cell unbalances the others.",
)
BY_HAND_NOTES = SpeakerNotes(
    (
        "With equal weights ψ, each point goes to its nearest atom.",
        "Raising the weight of an atom moves the boundaries of its cell outward, without turning them.",
    ),
    "What happens if the same number is added to every weight?",
    "Nothing happens, because the boundaries depend only on the differences between the weights.",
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
    """Return the sliders for the weights. They reach only a little past the answer, so that a pixel is a small step."""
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
    answer=NEWTON_ANSWER,
    method=(DUAL, NEWTON),
    in_the_app="Press play to watch.",
    start={"n": 16},
    keywords="Newton’s method, dual objective, semi-discrete optimal transport, solver",
    program=newton_program,
)
WATCH_THE_RACE = Section(
    "Race",
    "Why Newton’s method, and not gradient ascent?",
    ((RACE, RACE_ERROR),),
    (NamedControl("race", partial(_stepper, race=True)), controls.N, controls.TARGET, controls.SOURCE),
    answer=RACE_ANSWER,
    method=(RACE_METHOD,),
    in_the_app="Press play to start the race.",
    start={"n": 16},
    keywords="gradient ascent, Newton’s method, speed of convergence",
    program=race_program,
)
BY_HAND = Section(
    "By hand",
    "Can you balance the cells by hand?",
    ((HAND,), (HAND_MASSES, HAND_DUAL)),
    (WEIGHTS,),
    answer=BY_HAND_ANSWER,
    method=(DUAL,),
    in_the_app="You can choose up to eight atoms under More.",
    start={"n": 5},
    keywords="weights, Voronoi cells, power diagram, Laguerre cells, dual objective",
    program=by_hand_program,
)

TOPIC = Topic({"steps": WATCH_NEWTON, "race": WATCH_THE_RACE, "hand": BY_HAND}, slide_figures=(BALANCING,))
