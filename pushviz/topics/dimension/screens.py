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

ANSWER = """
W1 falls more and more slowly as the dimension d grows, so its network becomes huge: this is the curse of
dimensionality. In theory MMD and KSD keep their rate, but MMD can then stop noticing that the atoms are wrong.
"""
DIMENSIONS = r"""
In $d$ dimensions the target keeps its two coordinates, and gains independent Gaussian ones. For $d = 1$ it keeps only
the first. The bandwidth grows as $\sigma \sqrt{d/2}$, since otherwise the MMD would be $1/\sqrt n$ for any target.
Above two dimensions W1 is estimated from samples, and its bands are 99% ranges.
"""
FITS = r"""
The slopes are fitted on logarithmic axes, and their bars are standard errors. In many dimensions, the slope of W1
approaches $-1/d$ only at a far larger $n$. A measured size is the first power of two at which the mean error is at most
ε, and an extrapolated size follows the fitted slope. A curve that is flat gives no size.
"""

DIMENSION_NOTES = SpeakerNotes(
    (
        "In many dimensions a typical point is far from every atom, and W1 counts that distance.",
        "A kernel’s critics are smooth, and so cannot see the gaps between atoms.",
    ),
    "Does a small MMD in many dimensions mean that the samples are good?",
    "They are good only as far as the kernel’s critics can tell. W1 may still be large.",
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
    answer=ANSWER,
    method=(DIMENSIONS, FITS),
    keywords="curse of dimensionality, high dimensions, convergence rate",
    program=dimension_program,
)

TOPIC = Topic({"dimension": DIMENSION})
