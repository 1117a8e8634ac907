"""The three screens about the network: as a diagram, layer by layer, and in one dimension."""

import secrets

from pushviz.board import controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Redirect, Section, Topic
from pushviz.board.widgets import Control
from pushviz.figures.figure import (
    ATOMS,
    PLANES,
    SOURCE_PLANE,
    Figure,
    SpeakerNotes,
    Tier,
)
from pushviz.figures.model.pictures import View
from pushviz.network.build import values_per_layer
from pushviz.network.files import loading_code
from pushviz.pipeline.construction import distinct_atom_count
from pushviz.pipeline.jobs import Priority
from pushviz.pipeline.results import Batch
from pushviz.scenario.migrations import SECTIONS_NOW_STEPS
from pushviz.scenario.model import TARGET, Scenario
from pushviz.topics.network.compute import CHECK_SAMPLES, check_job
from pushviz.topics.network.figures import diagram, line, rounds
from pushviz.topics.network.program import diagram_program, layers_program

DIAGRAM_ANSWER = """
It is a knockout tournament. Each atom gives the noise x a number, which is the height of its plane, and each layer
keeps the larger of every pair. The output u is the largest number, and its gradient ∇u is the atom that won.
"""
LAYERS_ANSWER = """
Each layer plays one round of a tournament: it compares the atoms in pairs, and keeps the winner at every point of the
noise. After the last round, the region where an atom wins is its cell.
"""
MAXIMUM = r"""
Four units give the larger of two numbers. The sum of $a$ and $b$ is $\mathrm{ReLU}(a + b) - \mathrm{ReLU}(-a - b)$,
their distance is $\mathrm{ReLU}(a - b) + \mathrm{ReLU}(b - a)$, and these add up to $2 \max(a, b)$. The first layer
pairs the planes $x \cdot y_j + m_j$, and each later layer pairs the winners. Only the last winner reaches the output,
so back-propagation returns the slope of its plane: $\nabla u(x) = y_j$.
"""
ROUNDS = r"""
After layer $k$, each match has found the highest of up to $2^k$ planes $x \cdot y_j + m_j$, so it divides the noise
among their atoms. A match compares two earlier winners $a$ and $b$ with four units. For example, the unit
$\mathrm{ReLU}(a - b)$ says by how much $a$ is larger than $b$, and it is zero where $b$ wins.
"""
LINE = r"""
In one dimension, atom $j$ has the straight line $y_j x + m_j$, and the potential $u(x)$ is the highest of these lines.
The offsets $m_j$ are chosen so that $u$ bends exactly at the quantiles of the source. This screen uses independent
samples of the target’s first coordinate, and at most 16 atoms.
"""

NETWORK_NOTES = SpeakerNotes(
    (
        "The network is a knockout tournament among the planes, with one layer for each round.",
        "Only the first layer depends on the atoms. The other layers only compare numbers.",
    ),
    "How many hidden layers do a million atoms need?",
    "They need twenty layers, but the first layer has two million units.",
)

NETWORK = Figure("network", "The network", diagram.network_scene, (*PLANES, "probe"), notes=NETWORK_NOTES)
LAYERS = Figure(
    "rounds",
    "The network, layer by layer",
    rounds.rounds_scene,
    (*ATOMS, *SOURCE_PLANE, "layer", "unit"),
    Tier.LIVE_ONLY,
)
ON_A_LINE = (*TARGET, "n", "seed", "source")
ENVELOPE = Figure(
    "envelope", "The potential on a line", line.envelope_chart, ON_A_LINE, Tier.QUICK, max_atoms=line.MAX_LINES
)
STAIRCASE = Figure(
    "staircase", "Its gradient on a line", line.staircase_chart, ON_A_LINE, Tier.QUICK, max_atoms=line.MAX_LINES
)
LINE_SOURCE = Figure(
    "line_source", "The source on a line", line.source_chart, ON_A_LINE, Tier.QUICK, max_atoms=line.MAX_LINES
)
LINE_TARGET = Figure(
    "line_target", "The target on a line", line.target_chart, ON_A_LINE, Tier.QUICK, max_atoms=line.MAX_LINES
)


def _values_per_layer(view: View) -> list[int]:
    return values_per_layer(distinct_atom_count(view.scenario, view.results, Priority.PICTURE))


def _layer(view: View) -> Control:
    return controls.up_to(max(len(_values_per_layer(view)), 1), "layer", view)


def _unit(view: View) -> Control:
    return controls.up_to(2 * (_values_per_layer(view) or [1])[_layer(view).value - 1], "unit", view)


def _loading_code(view: View) -> Control:
    return Control("code", "Use the weights in NumPy", value=loading_code(view.scenario.source))


def _checked(scenario: Scenario, batch: Batch) -> str:
    value, gradient = batch.finish([check_job(scenario, seed=secrets.randbelow(2**32))])[0]
    return (
        f"Over {CHECK_SAMPLES:,} new points of noise, the network differs from the maximum of the planes by at most "
        f"{value:.1e}. Its gradient differs from the atom of the cell by at most {gradient:.1e}."
    )


WEIGHT_CONTROLS = (
    controls.action("check", "Check the network", {"do": "check"}),
    controls.action("weights_file", "Download the weights", {"do": "export", "what": "weights"}),
    NamedControl("loading_code", _loading_code),
)

DIAGRAM = Section(
    "The network",
    "What does the network look like?",
    ((NETWORK,),),
    (controls.N, controls.TARGET, controls.SOURCE),
    answer=DIAGRAM_ANSWER,
    method=(MAXIMUM,),
    start={"n": 8},
    check=_checked,
    extras=WEIGHT_CONTROLS,
    keywords="ReLU network, architecture, back-propagation, download the weights",
    program=diagram_program,
)
LAYER_BY_LAYER = Section(
    "Layer by layer",
    "What does each layer compute?",
    ((LAYERS,),),
    (NamedControl("layer", _layer), NamedControl("unit", _unit), controls.N, controls.TARGET),
    answer=LAYERS_ANSWER,
    method=(ROUNDS,),
    start={"n": 8},
    check=_checked,
    extras=WEIGHT_CONTROLS,
    keywords="hidden layers, units, activations, linear regions",
    program=layers_program,
)

TOPIC = Topic(
    {"diagram": DIAGRAM, "layers": LAYER_BY_LAYER},
    redirects={key: Redirect("tour", {"step": step}) for key, step in SECTIONS_NOW_STEPS.items()},
)
