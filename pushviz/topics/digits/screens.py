"""The screen on which the construction and three other generators draw digits."""

from dataclasses import replace

from pushviz.board import controls
from pushviz.board.page_model import Section, Topic
from pushviz.figures.figure import (
    Figure,
    SpeakerNotes,
    Tier,
)
from pushviz.measures import digits
from pushviz.topics.digits import figures
from pushviz.topics.digits.program import digits_program

SLICE = """
Each digit is a point in 64 dimensions, and so is the noise. The slice runs along the two directions in which digits
differ most, and its areas are not masses. Drag the probe.
"""
DRAWING = r"""
$\nabla u$ can only copy. The flows are small networks, briefly trained on the same atoms. For one step, independent
pairs teach only the mean atom, and the transport’s pairs which one to draw.
"""

DIGIT_NOTES = SpeakerNotes(
    (
        "This is the same construction in 64 dimensions, with each atom an image.",
        "The picture is one plane through the noise, so a cell’s area here is not its mass.",
    ),
    "Can this generator draw a digit that is not among its atoms?",
    "No: its gradient is always one of the atoms.",
)

SLICED = ("n", "seed", "plane", "probe")
NOISE_SLICE = Figure(
    "digits",
    "A slice through the digits’ noise",
    figures.slice_scene,
    SLICED,
    notes=DIGIT_NOTES,
    max_atoms=digits.COUNT,
)
GENERATORS = Figure(
    "digits_generators",
    "Digits from four generators",
    figures.generators_scene,
    (*SLICED, "temperature", "sampling_steps"),
    Tier.SLOW,
    max_atoms=digits.COUNT,
)


DIGIT_COUNT = replace(controls.N, name="digits")

DIGITS = Section(
    "Digits",
    "Can it draw?",
    ((NOISE_SLICE,), (GENERATORS,)),
    (DIGIT_COUNT, controls.of("plane"), controls.of("sampling_steps")),
    method=(SLICE, DRAWING),
    start={"n": 256, "sampling_steps": 1},
    program=digits_program,
    extras=(controls.of("temperature"), controls.SEED),
    keywords="images, handwritten digits, latent space, 64 dimensions",
)

TOPIC = Topic({"digits": DIGITS})
