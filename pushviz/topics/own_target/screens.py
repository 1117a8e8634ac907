"""The screen that stands below the form for a table, a picture or a formula."""

from pushviz.board import controls
from pushviz.board.formulas import on_one_line, problem_of
from pushviz.board.page_model import Section, Topic
from pushviz.figures.model.pictures import Json, View
from pushviz.measures.density.target import FormulaDensity
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.topics.playground.program import construction_program
from pushviz.topics.playground.screens import TRANSPORT

ANSWER = """
The network treats your target like any other: it cuts the noise into n cells, and sends each cell to one atom from the
target. Raise n, and the atoms show more of its detail.
"""
OWN_DATA = """
The rows of a table can be the target as they are, and W1 and MMD are then exact. KSD needs a density, so a mixture is
fitted to your rows for it. You can also make that fitted mixture the target. If you choose the rows as the atoms, the
network reproduces the rows and their masses exactly (Theorem 4.1 of the paper), and a lower n keeps a random part of
them.
"""
OWN_PICTURE = """
A picture becomes a density that is highest where the picture is darkest, so a logo or a line drawing on white works
best. Your table or picture stays in your own session and browser, and in the links and files that you save.
"""
OWN_FORMULA = """
A formula is evaluated on a fine grid over its box, and the atoms are drawn from that grid. The density is zero outside
the box. KSD is offered only if the density has no jump and is near zero at the edge of the box, because KSD would
otherwise not fall to zero even for perfect samples.
"""
ATOMS_FOR_A_PICTURE = 1024


def _answer(view: View) -> str:
    """A formula is shown typeset, so that whoever opens a link can see what the target is."""
    target = target_of(view.scenario).distribution
    if not isinstance(target, FormulaDensity):
        return ANSWER
    (xmin, xmax), (ymin, ymax) = target.bounds.tolist()
    box = f"x from {xmin:g} to {xmax:g} and y from {ymin:g} to {ymax:g}".replace("-", "−")
    if problem_of(target.latex):  # It is too long to typeset.
        kind = "log-density" if target.is_log else "density"
        return f"Your target has the {kind} `{on_one_line(target.formula)}`, for {box}.{ANSWER}"
    return f"Your target is ${target.latex}$, for {box}.{ANSWER}"


def _enough_atoms(chosen: Scenario) -> Json:
    return {"n": ATOMS_FOR_A_PICTURE} if chosen.target == "picture" else {}


OWN_TARGET = Section(
    "Your data",
    "How does the network generate your own target?",
    ((TRANSPORT,),),
    (controls.TARGET, controls.N, controls.PLACEMENT, controls.FLOW),
    answer=_answer,
    method=(OWN_DATA, OWN_PICTURE, OWN_FORMULA),
    start=_enough_atoms,
    keywords="your own table, picture or formula, density, CSV, upload",
    program=construction_program,
)

TOPIC = Topic({"data": OWN_TARGET})
