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

ANSWER = """
It can, but only by copying. Each atom is now an image of a handwritten digit, and the construction turns every noise
image into one of these atoms. A smoothed or trained generator can also make images that are not copies.
"""
SLICE = """
An image of 8 × 8 pixels is a point in 64 dimensions, and so is the noise. The slice is a flat plane through the noise,
along the two directions in which the digits differ most. It meets only a few of the cells, and the area of a cell in
the slice is not its mass. The atoms are projected onto the same two directions, so similar images lie close together.
In so many dimensions there is no formula for the mass of a cell, so the masses are estimated from samples.
"""
DRAWING = """
The smoothed generator returns an average of the atoms. The two flows are small networks that are briefly trained on the
same atoms, as on [Training](compare?section=training). With random pairs, one sampling step gives the average digit.
With optimal pairs, it gives a particular digit, or a blend of a few.
"""

DIGIT_NOTES = SpeakerNotes(
    (
        "This is the same construction in 64 dimensions, with each atom an image.",
        "The picture is one plane through the noise, so a cell’s area here is not its mass.",
    ),
    "Can this generator draw a digit that is not among its atoms?",
    "No, because the gradient of the network is always one of the atoms.",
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
    "Can the construction draw digits?",
    ((NOISE_SLICE,), (GENERATORS,)),
    (DIGIT_COUNT, controls.of("plane"), controls.of("sampling_steps")),
    answer=ANSWER,
    method=(SLICE, DRAWING),
    start={"n": 256, "sampling_steps": 1},
    program=digits_program,
    extras=(controls.of("temperature"), controls.SEED),
    keywords="images, handwritten digits, latent space, 64 dimensions",
)

TOPIC = Topic({"digits": DIGITS})
