"""The Sweep screen, the three questions that it offers to start from, and the table of kernels."""

from functools import partial

from pushviz.board import controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Section, Topic
from pushviz.board.widgets import Control, Option
from pushviz.discrepancy.distances import DISTANCES, KSD
from pushviz.figures.figure import (
    STUDY,
    Figure,
    Tier,
)
from pushviz.figures.model.pictures import Json, View
from pushviz.figures.parts.charts import is_defined
from pushviz.scenario.links import Example
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.scenario.wrong_models import MODEL, first_mode
from pushviz.topics.sweep.compute.cases import FACTORS, has_wrong_model, playground_fields, unused_settings, variable_of
from pushviz.topics.sweep.controls import ATOMS_FROM, BY, OVER, Y_AXIS
from pushviz.topics.sweep.figures import case, charts, kernels
from pushviz.topics.sweep.kernels_program import kernels_program
from pushviz.topics.sweep.program import sweep_program

TWO_MODES = [{"weight": 1, "x": x, "y": 0, "long": 0.4, "short": 0.4, "group": k} for k, x in enumerate((-0.5, 0.5))]
USUAL = dict.fromkeys(("n", "kernel", "bandwidth", "placement", "by", "y_axis", "share", "shift")) | {
    "target": "three",
    "seeds": 20,
}
QUESTIONS = (
    Example(
        "Does KSD detect the error when the modes are closer together?",
        USUAL | {"target": "two", "components": TWO_MODES, "over": "separation", "atoms_from": "share", "share": 0.9},
    ),
    Example(
        "Which bandwidth best detects wrong proportions?",
        USUAL | {"over": "bandwidth", "atoms_from": "share", "share": 0.65, "y_axis": "power", "seeds": 40},
    ),
    Example(
        "Does MMD still detect an error in many dimensions?",
        USUAL | {"over": "dim", "atoms_from": "gaussian"},
    ),
)
SWEEP_ANSWER = """
A distance notices an error only where it rises clearly above the sampling noise, which even true samples have.
"""
BLINDNESS = "KSD can miss this error when the modes are far apart, as they are at the right of each chart."
SWEEP_METHOD = """
Each point of a curve is the mean over several random runs, and the dashed line is the mean for the same number of true
samples. The statistical power is the percentage of runs in which the wrong atoms are further from the target than 95%
of the sets of true samples. A relative gap or width of 1 is that of the chosen target.
"""
SWEEP_USE = """
Point at a curve to see the atoms of that case, and click to open the case in the playground. Under **More** you can set
n, the kernel and the number of random runs, and you can compare several curves.
"""
KERNELS_ANSWER = """
MMD needs a kernel that is bounded, and KSD needs one that is also smooth. The Gaussian, inverse multiquadric
and Matérn 3/2 kernels suit both distances, the Laplace kernel suits only MMD, and the linear kernel suits neither.
"""
ASSUMPTIONS = r"""
K1, K2 and K3 are the paper’s names for its assumptions. K1 says that the kernel is integrally strictly positive
definite: $\iint k(x, x')\,d\rho(x)\,d\rho(x') > 0$ for every finite signed measure $\rho$ other than zero. K3 bounds
the first derivatives and the mixed second derivatives. The paper warns against Matérn kernels, but K3 fails only for
the rough ones, such as the Laplace kernel, which is Matérn 1/2.
"""
BANDWIDTH = r"""
The bandwidth $\sigma$ changes the size of MMD and KSD, but not how fast they fall with $n$. So compare a distance with
its sampling noise, and not with a distance at another bandwidth. If you [sweep the
bandwidth](sweep?section=sweep&over=bandwidth&by=kernel), you will find that a very narrow kernel sees only separate
atoms, and a very wide kernel sees little more than the mean.
"""

SWEPT = (*STUDY, *MODEL, "n", "placement", "over", "by")
CHARTS = tuple(
    Figure(
        f"sweep_{distance.name}",
        f"A sweep of {distance.symbol}",
        partial(charts.sweep_chart, distance=distance),
        (*SWEPT, "y_axis"),
        Tier.LIVE_ONLY,
        unused=partial(unused_settings, has_kernel=distance.uses_kernel),
    )
    for distance in DISTANCES
)
CASE = Figure(
    "sweep_case",
    "A case of a sweep",
    case.case_scene,
    (*SWEPT, "seed", "point"),
    Tier.LIVE_ONLY,
    unused=unused_settings,
)
KERNEL_CHARTS = (
    Figure("kernel_shapes", "The kernels’ shapes", kernels.shapes_chart, ()),
    Figure("kernel_slopes", "The kernels’ slopes", kernels.slopes_chart, ()),
)
KERNEL_TABLE = Figure("kernels", "The kernels’ assumptions", kernels.kernel_table, ())


def _answer(view: View) -> str:
    scenario = view.scenario
    if not has_wrong_model(scenario):
        return f"{SWEEP_ANSWER}Here the atoms come from the target itself, so there is no such error to notice."
    proportions = _wrong_proportions(scenario)
    answer = f"{SWEEP_ANSWER}Here the atoms are wrong on purpose{proportions}."
    shows_blindness = proportions and variable_of(scenario) == "separation" and is_defined(scenario, KSD)
    return f"{answer} {BLINDNESS}" if shows_blindness else answer


def _wrong_proportions(scenario: Scenario) -> str:
    """Name the wrong proportions, if they are the same for every point of every curve."""
    is_varied = variable_of(scenario) == "share" or scenario.by == "atoms_from"
    if is_varied or scenario.atoms_from != "share" or not scenario.has_modes:
        return ""
    right = target_of(scenario).mixture.weights[first_mode(scenario)].sum()
    return f": {scenario.share:.0%} of them are in the first mode, which has {right:.0%} of the target"


def _widest_gap(chosen: Scenario) -> Json:
    """A sweep over the gap starts on its last case, because that is where KSD can miss an error."""
    return {"point": (0, len(FACTORS) - 1)} if chosen.over == "separation" else {}


def _case(shown: Scenario) -> Example:
    title = "A case of the sweep" + (", in the plane" if variable_of(shown) == "dim" else "")
    return Example(title, playground_fields(shown))


def _question(view: View) -> Control:
    """Offer the questions. One of them is shown as chosen for as long as the sweep varies and compares what it did."""
    options = [
        Option(title, title, {"do": "visit", "page": "sweep", "title": title, "fields": fields})
        for title, fields in QUESTIONS
    ]
    asked = variable_of(view.scenario), view.scenario.atoms_from
    for title, fields in QUESTIONS:
        if asked == (fields["over"], fields["atoms_from"]):
            return Control("select", "Question", value=title, options=options)
    return Control("select", "Question", value="own", options=[Option("own", "Your own question"), *options])


SWEEP = Section(
    "Sweep",
    "When does a distance notice an error?",
    (CHARTS, (CASE,)),
    (
        NamedControl("questions", _question),
        OVER,
        Y_AXIS,
        controls.TARGET,
        ATOMS_FROM,
        controls.of("share"),
        controls.of("shift"),
    ),
    answer=_answer,
    method=(SWEEP_METHOD, SWEEP_USE),
    start=_widest_gap,
    example=lambda choices: QUESTIONS[0],
    opens=_case,
    program=sweep_program,
    extras=(controls.OPEN_PLAYGROUND,),
    more=(BY, controls.of("seeds")),
    keywords="statistical power, goodness-of-fit test, sampling noise, bandwidth, wrong model",
)
ALLOWED_KERNELS = Section(
    "Kernels",
    "Which kernels does the theorem allow?",
    (KERNEL_CHARTS, (KERNEL_TABLE,)),
    (),
    answer=KERNELS_ANSWER,
    method=(ASSUMPTIONS, BANDWIDTH),
    keywords="Gaussian, inverse multiquadric, Matérn and Laplace kernels, positive definite, bandwidth",
    program=kernels_program,
)

TOPIC = Topic({"sweep": SWEEP, "kernels": ALLOWED_KERNELS})
