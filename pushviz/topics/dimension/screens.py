"""The screen that measures the three distances in up to 64 dimensions."""

from pushviz.board import controls
from pushviz.board.page_model import Section, Topic
from pushviz.figures.figure import (
    STUDY,
    Figure,
    SpeakerNotes,
    for_each_distance,
)
from pushviz.scenario.model import TARGET
from pushviz.topics.dimension import figures
from pushviz.topics.dimension.program import dimension_program

DIMENSIONS = r"""
In $d$ dimensions the target keeps its two coordinates and gains independent Gaussian ones; $d = 1$ keeps the first.
The bandwidth grows as $\sigma \sqrt{d/2}$, or MMD would read $1/\sqrt n$ for any target. For W1, about
$\varepsilon^{-d}$ independent atoms are enough above $d = 2$; for MMD and KSD, $\varepsilon^{-2}$ times a polynomial in
$d$.
"""

DIMENSION_NOTES = SpeakerNotes(
    (
        "In many dimensions a typical point is far from every atom, and W1 pays for that distance.",
        "A kernel’s critics are smooth, and so cannot see the gaps between atoms.",
    ),
    "Does a small MMD in many dimensions mean that the samples are good?",
    "Only as far as the kernel’s critics can tell. W1 may still be large.",
)

CURVES = for_each_distance(
    "dimension_{}", "{} in d dimensions", figures.dimension_chart, (*TARGET, "seeds"), notes=DIMENSION_NOTES
)
SLOPES = Figure("dimension_slopes", "The rate against dimension", figures.slope_chart, STUDY)
SIZES = Figure("dimension_sizes", "The size against dimension", figures.size_chart, (*STUDY, "epsilon"))
ONE_GAUSSIAN = Figure("dimension_gaussian", "One Gaussian in d dimensions", figures.gaussian_chart, STUDY)

DIMENSION = Section(
    "Dimension",
    "What happens in many dimensions?",
    (CURVES, (SLOPES, SIZES, ONE_GAUSSIAN)),
    (controls.TARGET, controls.of("epsilon"), controls.of("seeds"), controls.BANDWIDTH, controls.KERNEL),
    method=(DIMENSIONS,),
    keywords="curse of dimensionality, high dimensions, convergence rate",
    program=dimension_program,
)

TOPIC = Topic({"dimension": DIMENSION})
