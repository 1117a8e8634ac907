"""The playground's screen, with the figures and controls that the proof shows too."""

from pushviz.board import controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Section, Topic
from pushviz.board.widgets import Control
from pushviz.figures.figure import (
    ATOMS,
    KERNEL,
    PLANES,
    Figure,
    SpeakerNotes,
    Tier,
    for_each_distance,
)
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import KEPT_HUES
from pushviz.scenario import kept_curves
from pushviz.scenario.model import SETTINGS
from pushviz.topics.playground.figures import curves, transport
from pushviz.topics.playground.program import construction_program

CELL_NOTES = SpeakerNotes(
    (
        "Every point of a cell goes to the same atom, so the generator’s output is exactly the atoms.",
        "A cell’s probability under the source, not its area, equals its atom’s mass.",
    ),
    "How many different points can this generator produce?",
    "It can produce only its atoms, so at most n points, however much noise is drawn.",
)
ERROR_NOTES = SpeakerNotes(
    (
        "The transport and the network are exact, so all of the error comes from the choice of atoms.",
        "The theorem’s rates are for independent samples. The curve of one random run may rise for a while.",
    ),
    "If an error falls like 1/√n, what is needed to halve it?",
    "You need four times as many atoms, which is two more layers.",
)

TRANSPORT = Figure(
    "transport",
    "Cells and atoms",
    transport.transport,
    (*PLANES, *KERNEL, "samples", "probe", "t"),
    Tier.QUICK,
    is_editable=True,
    printed=("bandwidth",),
    notes=CELL_NOTES,
)
CURVES = for_each_distance(
    "{}", "{} against n", curves.curve, (*ATOMS, "curves"), tier=Tier.QUICK, printed=("bandwidth",), notes=ERROR_NOTES
)


def _kept(view: View) -> Control | None:
    labels = kept_curves.labels(view.scenario)
    chips = [
        {"words": label or "As now", "name": kept.name, "colour": KEPT_HUES[kept.colour]}
        for kept, label in zip(view.scenario.curves, labels, strict=True)
    ]
    return Control("kept_curves", SETTINGS["curves"].title, "curves", chips) if chips else None


KEEP_CURVES = (controls.action("keep", "Keep curves", {"do": "keep_curves"}), NamedControl("curves", _kept))

PLAYGROUND = Section(
    "Playground",
    "How a neural network turns noise into any distribution",
    ((TRANSPORT,), CURVES),
    (controls.TARGET, controls.N, controls.BANDWIDTH, controls.FLOW, *KEEP_CURVES),
    answer="The generator cuts random noise into regions called cells, and sends each cell to one atom, a point from "
    "the target. Nothing is trained, and the charts show the error as atoms are added.",
    keywords="noise, cells, atoms, power diagram, push-forward, W1, MMD, KSD",
    program=construction_program,
)

TOPIC = Topic({"playground": PLAYGROUND})
