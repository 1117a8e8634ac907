"""The screen on which the source is five points, so that the theorem fails."""

from pushviz.board import controls
from pushviz.board.page_model import Section, Topic
from pushviz.figures.figure import (
    CELLS,
    PLANES,
    Figure,
)
from pushviz.topics.point_source import figures
from pushviz.topics.point_source.program import point_source_program

ANSWER = """
A generator sends each point to a single place, so a source of five points can reach at most five atoms, however large
the network is. A source with a density can be cut as finely as we like, so every atom can receive its mass.
"""
METHOD = """
The cells are those of the usual source, and five fixed points are sent through the same generator. With a density, the
mass of a cell changes gradually as its boundary moves. The mass of a point crosses a boundary all at once, so no choice
of cells can split it.
"""

FIVE_POINTS = Figure("point_source", "A source of five points", figures.point_scene, PLANES)
FIVE_POINTS_W1 = Figure("point_source_w1", "W1 from five points", figures.point_chart, tuple(sorted({*CELLS} - {"n"})))

POINT_SOURCE = Section(
    "A source with atoms",
    "Why must the source have a density?",
    ((FIVE_POINTS, FIVE_POINTS_W1),),
    (controls.N, controls.TARGET),
    answer=ANSWER,
    method=(METHOD,),
    start={"n": 64},
    keywords="discrete source, density, assumptions, splitting mass",
    program=point_source_program,
)

TOPIC = Topic({"points": POINT_SOURCE})
