"""The screen on which the cells overlap, and Sinkhorn's steps balance them."""

from pushviz.board import controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Section, Topic
from pushviz.figures.figure import (
    CELLS,
    PLANES,
    Figure,
    SpeakerNotes,
    Tier,
)
from pushviz.scenario.model import MAX_COMPARED
from pushviz.topics.cost.screens import FEW_ATOMS
from pushviz.topics.entropic import figures
from pushviz.topics.entropic.program import entropic_program

ANSWER = """
Then a point of noise no longer has one atom: it chooses among several at random, which is called entropic transport.
Every atom can still receive its mass, but the noise travels further as the overlap λ grows.
"""
ENTROPIC = r"""
Entropic transport minimises $\tfrac12\,\mathbb{E}\left|x - y\right|^2$ plus $\lambda$ times a penalty. The penalty is
the relative entropy between the pairs $(x, y)$ and independent pairs, so it rewards randomness. The point $x$ then goes
to atom $j$ with a probability $p_j(x) \propto e^{(x \cdot y_j + m_j)/\lambda}$.
"""
SINKHORN = r"""
Sinkhorn’s algorithm starts from the offsets $m_j$ of the exact cells. It repeats the step
$m_j \leftarrow m_j - \lambda \log(\mathbb{E}\,p_j / \nu_j)$ until every atom receives its mass $\nu_j$. The smooth
generator on [Generalising](compare?section=copying) uses probabilities of the same form, but it returns the average
atom $\sum_j p_j(x)\,y_j$ and not a random one.
"""

OVERLAP_NOTES = SpeakerNotes(
    (
        "A point now goes to a random atom, so the transport is no longer a function of the noise.",
        "A small overlap λ gives the exact cells. With a large overlap, the choice of atom hardly depends on the "
        "noise.",
    ),
    "Once the masses are balanced, does λ change the distribution of the samples?",
    "No, because every atom still gets its mass. It changes only which noise goes where, and so the cost.",
)

OVERLAP = Figure(
    "overlap",
    "Overlapping cells",
    figures.overlap_scene,
    (*PLANES, "overlap", "sinkhorn_step", "probe"),
    Tier.SLOW,
    max_atoms=MAX_COMPARED,
    notes=OVERLAP_NOTES,
)
MASSES = Figure(
    "overlap_masses",
    "Masses at Sinkhorn’s step",
    figures.mass_bars,
    (*CELLS, "overlap", "sinkhorn_step"),
    max_atoms=MAX_COMPARED,
)
COST = Figure(
    "overlap_cost", "Cost against the overlap", figures.cost_chart, (*CELLS, "overlap"), max_atoms=MAX_COMPARED
)

STEPPER = NamedControl(
    "sinkhorn_step", lambda view: controls.up_to(figures.last_step(view), "sinkhorn_step", view, "stepper")
)

OVERLAPPING_CELLS = Section(
    "Overlapping cells",
    "What if cells may overlap?",
    ((OVERLAP,), (MASSES, COST)),
    (controls.of("overlap"), STEPPER, FEW_ATOMS, controls.TARGET, controls.SOURCE),
    answer=ANSWER,
    method=(ENTROPIC, SINKHORN),
    start={"n": 16},
    keywords="entropic optimal transport, Sinkhorn’s algorithm, regularisation, softmax",
    program=entropic_program,
)

TOPIC = Topic({"entropic": OVERLAPPING_CELLS})
