"""The screen that compares the cost of the power cells with the cost of other cells."""

from dataclasses import replace

from pushviz.board import controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Section, Topic
from pushviz.board.widgets import Control, button, setting
from pushviz.figures.figure import (
    CELLS,
    KERNEL,
    Figure,
    SpeakerNotes,
)
from pushviz.figures.model.pictures import View
from pushviz.scenario.model import MAX_COMPARED
from pushviz.topics.cost import figures
from pushviz.topics.cost.program import cost_program

ANSWER = """
Many ways to cut the noise give every atom its mass, but the power cells move the noise the least. Only this cheapest
map is the gradient of a maximum of planes, which a ReLU network can compute exactly.
"""
MONGE = r"""
**Monge’s problem** (1781) asks which map $T$ carries the source $\mu$ onto the atoms at the least transport cost
$\mathbb{E}\left|x - T(x)\right|^2$. That least cost is written $W_2^2$. By Brenier’s theorem, the cheapest map is the
only one that is the gradient of a convex function $u$. With $n$ atoms, $u$ is the maximum of $n$ planes, and that is
why one ReLU network can compute it. When these cells move to their atoms, no two of them collide.
"""
KANTOROVICH = r"""
**Kantorovich’s problem** (1942) also lets a point split its mass among several atoms. Half of the least cost is then
the maximum of the dual objective
$F(\psi) = \int \min_j \big(\tfrac12\left|x - y_j\right|^2 - \psi_j\big)\,d\mu + \sum_j \nu_j \psi_j$. Because $\mu$ has
a density, splitting does not lower the cost, and the best weights $\psi$ give the power cells.
"""

PARTITION_NOTES = SpeakerNotes(
    (
        "Both pictures give every atom its mass, so W1, MMD and KSD cannot tell them apart.",
        "Monge asked for the cheapest map. Kantorovich also let a point split its mass, which gives the dual objective "
        "F.",
        "By Brenier’s theorem the cheapest map is the gradient of a convex function, and no other map is.",
    ),
    "If both give the same distribution, why does the proof want the cheapest map?",
    "It is the gradient of a maximum of planes, which a ReLU network with one output computes exactly.",
)

BOTH_PARTITIONS = (*CELLS, "partition", "swaps")
PARTITIONS = Figure(
    "partitions",
    "Power cells beside other cells",
    figures.partitions_scene,
    (*BOTH_PARTITIONS, "t"),
    max_atoms=MAX_COMPARED,
    notes=PARTITION_NOTES,
)
COSTS = Figure(
    "partition_costs", "The cost of each kind of cell", figures.cost_chart, BOTH_PARTITIONS, max_atoms=MAX_COMPARED
)
SCORES = Figure(
    "partition_scores",
    "Distances and cost of two partitions",
    figures.score_table,
    (*BOTH_PARTITIONS, *KERNEL),
    max_atoms=MAX_COMPARED,
)


def _swaps(view: View) -> Control | None:
    """Return the button that undoes the swaps. It is always there, so that a first tap does not move the planes."""
    return button("Reset the swaps", setting(swaps=None)) if view.scenario.partition == "swapped" else None


OTHER_CELLS = (controls.of("partition", "tabs"), NamedControl("swaps", _swaps))
FEW_ATOMS = replace(controls.N, name="compared")

COST = Section(
    "Why these cells?",
    "Why these cells?",
    ((PARTITIONS, COSTS), (SCORES,)),
    (*OTHER_CELLS, controls.FLOW, FEW_ATOMS, controls.TARGET, controls.SOURCE),
    answer=ANSWER,
    method=(MONGE, KANTOROVICH),
    in_the_app="To test this, choose **Swapped** and tap two cells.",
    start={"n": 16},
    keywords="Monge’s problem, Kantorovich’s problem, Brenier’s theorem, transport cost, W2",
    program=cost_program,
)

TOPIC = Topic({"cost": COST})
