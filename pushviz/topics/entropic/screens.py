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

ENTROPIC = r"""
**Entropic transport** minimises $\tfrac12\,\mathbb{E}\left|x - y\right|^2$ plus $\tau$ times the plan’s relative
entropy from independent pairs. Then $x$ goes to atom $j$ with probability
$p_j(x) \propto e^{(x \cdot y_j + m_j)/\tau}$. Sinkhorn’s step $m_j \leftarrow m_j - \tau \log(\mathbb{E}\,p_j / \nu_j)$
is repeated until every atom has its mass.
"""
TEMPERATURE = r"""
**Temperature is not this.** It uses the same $p_j$ but keeps the exact cells’ offsets, which is step 0 here, so the
atoms miss their masses. And it returns the mean $\sum_j p_j(x)\,y_j$, where this plan draws one atom.
[Generalising](compare?section=copying) also offers that mean with Sinkhorn’s offsets.
"""

OVERLAP_NOTES = SpeakerNotes(
    (
        "A point now goes to a random atom, so this is a plan and no longer a map.",
        "A small τ gives the exact cells, and a large one pairs noise and atoms independently.",
    ),
    "Once the masses balance, does τ change the samples?",
    "No: every atom still gets its mass. It changes which noise goes where, and so the cost.",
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
    method=(ENTROPIC, TEMPERATURE),
    start={"n": 16},
    keywords="entropic optimal transport, Sinkhorn’s algorithm, regularisation, softmax",
    program=entropic_program,
)

TOPIC = Topic({"entropic": OVERLAPPING_CELLS})
