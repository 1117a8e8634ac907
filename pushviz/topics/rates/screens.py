"""The four screens about convergence: the rates, the critics, better atoms, and the size for a given error."""

from pushviz.board import controls
from pushviz.board.page_model import Redirect, Section, Topic
from pushviz.figures.figure import (
    ATOMS,
    KERNEL,
    STUDY,
    TARGET_PLANE,
    Figure,
    SpeakerNotes,
    Tier,
    for_each_distance,
)
from pushviz.scenario.links import Example
from pushviz.scenario.migrations import bandwidth_sweep
from pushviz.scenario.model import TARGET, Scenario
from pushviz.topics.playground.screens import ERROR_NOTES
from pushviz.topics.rates.figures import critics, rates, sizes
from pushviz.topics.rates.program import critics_program, placement_program, rates_program, size_program

RATES = r"""
For $n$ independent atoms, $\mathbb{E}\,\mathrm{MMD}^2 = (\mathbb{E}\,k(X, X) - \mathbb{E}\,k(X, X'))/n$ and
$\mathbb{E}\,\mathrm{KSD}^2 = (\mathbb{E}\,\left|\nabla \log \pi\right|^2 + c\,d/\sigma^2)/n$ exactly, where $c$
is a constant of the kernel. The bounds have the paper’s rates, with constants from McDiarmid’s inequality for MMD and
Markov’s for KSD.
In the plane, given a third moment, $\mathbb{E}\,W_1$ falls at least as fast as $\log n / \sqrt n$, so two
dimensions show no curse yet.
"""
CRITIC_FAMILIES = r"""
As in a GAN, each discrepancy is $\sup_f\, \mathbb{E}_\pi f - \sum_j \nu_j f(y_j)$ over a family of critics $f$. For W1
they are 1-Lipschitz. For MMD they have norm 1 in the kernel’s space. For KSD they are
$-\nabla \log \pi \cdot g - \nabla \cdot g$ for a vector field $g$ of norm 1, and have mean zero under the target.
"""
PLACEMENT = """
The paper samples its atoms. Lloyd’s method moves each to the centre of its neighbourhood, and gives it that
neighbourhood’s mass. Herding and Stein points add whichever sample lowers the MMD or the KSD most.
"""
ERROR = r"""
A network for $n$ atoms has $\lceil \log_2 n \rceil$ hidden layers and a first layer of $2n$ units. Parameters are its
weights and biases that are not zero by construction. W1 is a length, MMD with these bounded kernels is at most
$\sqrt 2$, and KSD is one over a length.
"""

CRITIC_NOTES = SpeakerNotes(
    ("A critic is a test function. Two distributions are close if no critic’s averages tell them apart.",),
    "If the family of critics grows, can the distance fall?",
    "No: a supremum over more functions is at least as large.",
)

RATE_CHARTS = for_each_distance(
    "rate_{}",
    "The rate of {}",
    rates.rate_chart,
    (*TARGET, "placement", "seeds", "confidence", "x_axis"),
    notes=ERROR_NOTES,
)
CRITICS = Figure("critics", "The three critics", critics.critics, (*ATOMS, *KERNEL, *TARGET_PLANE), notes=CRITIC_NOTES)
PLACEMENTS = Figure(
    "placements", "Ways to place atoms", critics.placements, (*TARGET_PLANE, *KERNEL, "n", "seed"), Tier.LIVE_ONLY
)
PLACEMENT_CHARTS = for_each_distance("placement_{}", "{} by placement", rates.placement_chart, (*STUDY, "x_axis"))
SIZES = Figure(
    "sizes", "Networks for error ε", sizes.size_table, (*STUDY, "epsilon", "confidence", "placement"), Tier.LIVE_ONLY
)

RATE_OF_THE_ERROR = Section(
    "Rates",
    "How fast does the error fall?",
    (RATE_CHARTS,),
    (controls.TARGET, controls.of("x_axis"), controls.of("seeds"), controls.of("confidence")),
    method=(RATES,),
    keywords="convergence rate, sample complexity, concentration bounds, McDiarmid’s inequality",
    program=rates_program,
)
THREE_CRITICS = Section(
    "Critics",
    "Where does each distance see the error?",
    ((CRITICS,),),
    (controls.TARGET, controls.N, controls.BANDWIDTH, controls.KERNEL),
    method=(CRITIC_FAMILIES,),
    start={"n": 24},
    keywords="witness function, test function, integral probability metric, Wasserstein GAN",
    program=critics_program,
)
BETTER_ATOMS = Section(
    "Better atoms",
    "Can chosen atoms beat random ones?",
    ((PLACEMENTS,), PLACEMENT_CHARTS),
    (controls.TARGET, controls.N, controls.of("x_axis")),
    method=(PLACEMENT,),
    keywords="Lloyd’s method, k-means, quantisation, kernel herding, Stein points",
    program=placement_program,
)
SIZE_FOR_AN_ERROR = Section(
    "I want error ε",
    "How large a network gives error ε?",
    ((SIZES,),),
    (controls.of("epsilon"), controls.TARGET, controls.of("confidence")),
    method=(ERROR,),
    keywords="network size, depth, width, number of parameters",
    program=size_program,
)


def _bandwidth_sweep(shown: Scenario) -> Example:
    return Example("Every kernel against the bandwidth", bandwidth_sweep(shown.n))


TOPIC = Topic(
    {"rates": RATE_OF_THE_ERROR, "critics": THREE_CRITICS, "placement": BETTER_ATOMS, "error": SIZE_FOR_AN_ERROR},
    redirects={"bandwidth": Redirect("sweep", {}, _bandwidth_sweep)},
)
