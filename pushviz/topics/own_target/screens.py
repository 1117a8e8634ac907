"""The screen that stands below the form for a table or a picture."""

from pushviz.board import controls
from pushviz.board.page_model import Section, Topic
from pushviz.figures.model.pictures import Json
from pushviz.scenario.model import Scenario
from pushviz.topics.playground.program import construction_program
from pushviz.topics.playground.screens import TRANSPORT

OWN_DATA = """
A table’s rows can be the target as they are: W1 and MMD are then exact, and the fitted mixture only lends KSD its
score. Or the fit is the target, with the rows drawn on it. With the rows as the placement, the network reproduces them
and their masses exactly (Theorem 4.1 of the paper), and lowering n keeps a random part.
"""
OWN_PICTURE = """
A picture becomes a density by its darkness, so a logo or a line drawing on white works best. Your table or picture
stays in your own session and browser, and in the links and files that you save.
"""
ATOMS_FOR_A_PICTURE = 1024


def _enough_atoms(chosen: Scenario) -> Json:
    return {"n": ATOMS_FOR_A_PICTURE} if chosen.target == "picture" else {}


OWN_TARGET = Section(
    "Your data",
    "What does the network make of this target?",
    ((TRANSPORT,),),
    (controls.TARGET, controls.N, controls.PLACEMENT, controls.FLOW),
    method=(OWN_DATA, OWN_PICTURE),
    start=_enough_atoms,
    keywords="your own table, picture or formula, CSV, upload",
    program=construction_program,
)

TOPIC = Topic({"data": OWN_TARGET})
