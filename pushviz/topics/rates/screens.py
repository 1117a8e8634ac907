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
from pushviz.topics.rates.figures import critics, networks, placements, rates, sizes
from pushviz.topics.rates.program import critics_program, placement_program, rates_program, size_program

RATES_ANSWER = """
In two dimensions, with random atoms and under the theorem’s assumptions, each distance falls about as fast as
$1/\\sqrt{n}$, so four times as many atoms halve the error. On these logarithmic axes, that rate is a straight line
with a slope of −0.5.
"""
RATES = r"""
For $n$ independent atoms, theory gives the root mean square of two distances exactly, which is the dashed line:
$\mathbb{E}\,\mathrm{MMD}^2 = (\mathbb{E}\,k(X, X) - \mathbb{E}\,k(X, X'))/n$ and
$\mathbb{E}\,\mathrm{KSD}^2 = (\mathbb{E}\,\left|\nabla \log \pi\right|^2 + c\,d/\sigma^2)/n$. Here $X$ and $X'$ are
samples of the target, and $c$ is a constant of the kernel.
"""
BOUNDS = r"""
The bounds have the paper’s rates. Their constants come from McDiarmid’s inequality for MMD, and from Markov’s
inequality for KSD. In the plane, the mean of W1 falls at least as fast as $\log n / \sqrt n$, but the constant is not
known, so that curve is placed just above the data. Each slope is fitted against $n$, and has its standard error.
"""
CRITICS_ANSWER = """
W1 sees whole regions that have too many or too few atoms. With a kernel such as the Gaussian, MMD sees small clumps
and gaps, and KSD sees in which direction each atom should move.
"""
CRITIC_FAMILIES = r"""
All three are integral probability metrics: each is the largest value of $\sum_j \nu_j f(y_j) - \mathbb{E}_\pi f$ over
a family of critics $f$. For W1 the critics are 1-Lipschitz, as in a Wasserstein GAN. For MMD they are the functions
of norm at most 1 in the kernel’s Hilbert space. For KSD they are $\nabla \log \pi \cdot g + \nabla \cdot g$ for a
vector field $g$ of norm at most 1, and such a critic always has the mean zero under the target.
"""
WITNESSES = """
Each picture shows the critic that gives the largest difference, which is called the witness. The arrows are the field
$g$ at the atoms. A critic is coloured only where the target or an atom has mass, because its values elsewhere change
neither average, and each picture has its own scale of colours.
"""
PLACEMENT_ANSWER = """
Usually they can. Random samples leave gaps and clumps, so well-chosen atoms often reach the same error with a much
smaller network. Stein points can be worse in W1 and MMD, because KSD may not notice wrong proportions.
"""
PLACEMENT = """
The paper draws its atoms at random. Lloyd’s method moves each atom to the centre of the part of the target that is
nearest to it, and gives it the mass of that part. Kernel herding and Stein points add one atom at a time, and choose
the candidate that lowers the MMD or the KSD most.
"""
ERROR_ANSWER = r"""
Find the number of atoms $n$ at which a distance falls to ε, and the network follows: it has
$\lceil \log_2 n \rceil$ hidden layers, and its first layer has $2n$ units. Each distance asks for a different size.
"""
ERROR = r"""
A size is *measured* if the mean error over the random runs was computed at that $n$, and is at most ε. A single run may
do better or worse. It is *bounded* if theory shows that this $n$ is enough, and *extrapolated* if it comes from
extending the fitted slope.
"""
UNITS = r"""
The parameters are those weights and biases of the network that are not zero by construction. The three distances have
different units: W1 is a length, MMD with a bounded kernel is at most $\sqrt 2$, and KSD is one over a length.
"""

CRITIC_NOTES = SpeakerNotes(
    ("A critic is a test function. Two distributions are close if no critic’s averages tell them apart.",),
    "If the family of critics grows, can the distance fall?",
    "No. The largest difference over more functions is at least as large.",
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
    "placements", "Ways to place atoms", placements.placements, (*TARGET_PLANE, *KERNEL, "n", "seed"), Tier.LIVE_ONLY
)
PLACEMENT_CHARTS = for_each_distance("placement_{}", "{} by placement", rates.placement_chart, (*STUDY, "x_axis"))
SIZES = Figure(
    "sizes", "Networks for error ε", sizes.size_table, (*STUDY, "epsilon", "confidence", "placement"), Tier.LIVE_ONLY
)
NETWORKS = Figure(
    "size_drawings", "The networks for error ε, drawn", networks.networks_scene, (*STUDY, "epsilon"), Tier.LIVE_ONLY
)

RATE_OF_THE_ERROR = Section(
    "Rates",
    "How fast does the error fall?",
    (RATE_CHARTS,),
    (controls.TARGET, controls.of("x_axis"), controls.of("seeds"), controls.of("confidence")),
    answer=RATES_ANSWER,
    method=(RATES, BOUNDS),
    keywords="convergence rate, sample complexity, concentration bounds, McDiarmid’s inequality",
    program=rates_program,
)
THREE_CRITICS = Section(
    "Critics",
    "Where does each distance see the error?",
    ((CRITICS,),),
    (controls.TARGET, controls.N, controls.BANDWIDTH, controls.KERNEL),
    answer=CRITICS_ANSWER,
    method=(CRITIC_FAMILIES, WITNESSES),
    start={"n": 24},
    keywords="witness function, test function, integral probability metric, Wasserstein GAN",
    program=critics_program,
)
BETTER_ATOMS = Section(
    "Better atoms",
    "Can chosen atoms beat random ones?",
    ((PLACEMENTS,), PLACEMENT_CHARTS),
    (controls.TARGET, controls.N, controls.of("x_axis")),
    answer=PLACEMENT_ANSWER,
    method=(PLACEMENT,),
    keywords="Lloyd’s method, k-means, quantisation, kernel herding, Stein points",
    program=placement_program,
)
SIZE_FOR_AN_ERROR = Section(
    "I want error ε",
    "How large a network gives error ε?",
    ((NETWORKS,), (SIZES,)),
    (controls.of("epsilon"), controls.TARGET, controls.of("confidence")),
    answer=ERROR_ANSWER,
    method=(ERROR, UNITS),
    keywords="network size, depth, width, number of parameters",
    program=size_program,
)


def _bandwidth_sweep(shown: Scenario) -> Example:
    return Example("Every kernel against the bandwidth", bandwidth_sweep(shown.n))


TOPIC = Topic(
    {"rates": RATE_OF_THE_ERROR, "critics": THREE_CRITICS, "placement": BETTER_ATOMS, "error": SIZE_FOR_AN_ERROR},
    redirects={"bandwidth": Redirect("sweep", {}, _bandwidth_sweep)},
)
