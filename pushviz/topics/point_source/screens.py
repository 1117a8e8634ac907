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

POINTS = r"""
With a density, a cell’s mass changes gradually as its walls move, so every cell can be given exactly its atom’s mass.
A point’s mass crosses a wall all at once. The theorem’s first assumption then fails, and so does its conclusion: no
map at all, gradient or not, turns five points into more than five.
"""

FIVE_POINTS = Figure("point_source", "A source of five points", figures.point_scene, PLANES)
FIVE_POINTS_W1 = Figure("point_source_w1", "W1 from five points", figures.point_chart, tuple(sorted({*CELLS} - {"n"})))

POINT_SOURCE = Section(
    "A source with atoms",
    "Why must the source have a density?",
    ((FIVE_POINTS, FIVE_POINTS_W1),),
    (controls.N, controls.TARGET),
    method=(POINTS,),
    start={"n": 64},
    keywords="discrete source, density, assumptions, splitting mass",
    program=point_source_program,
)

TOPIC = Topic({"points": POINT_SOURCE})
