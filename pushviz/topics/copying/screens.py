"""The screen that compares the construction with two continuous generators, and with the user's samples."""

from dataclasses import replace

from pushviz.board import controls, work_controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Section, Topic
from pushviz.board.widgets import Control, Option, button, setting
from pushviz.figures.figure import (
    CELLS,
    TARGET_PLANE,
    Figure,
    Tier,
)
from pushviz.figures.model.pictures import View
from pushviz.scenario import own_work
from pushviz.scenario.model import TARGET
from pushviz.topics.copying import figures, own_samples
from pushviz.topics.copying.program import copying_program

ANSWER = """
The construction only copies: every sample is one of its n atoms. A smooth generator also makes new points between the
atoms. This can bring it closer to the target, but some of the new points may land off target.
"""
CONTINUOUS = r"""
Only the construction $\nabla u$ is from the paper. The smoothed generator is the gradient of
$\tau \log \sum_j e^{(x \cdot y_j + m_j)/\tau}$, which is an average of the atoms, and a higher temperature $\tau$
averages more of them. With the exact offsets $m_j$, some atoms count too much in these averages. **Balanced** offsets,
which come from [entropic transport](solver?section=entropic), correct this. The trained network minimises the energy
distance to the atoms.
"""
SCORES = """
A sample counts as a **copy** if its distance from the nearest atom is at most 1% of the gap between that atom and the
next. A sample is **off target** if it is not a copy, and is more than three standard deviations from every part of the
target. The three generators get the same noise.
"""

GENERATORS = (*CELLS, "temperature", "offsets", "own_samples")
SAMPLES = Figure("copying", "Copying and generalising", figures.samples_scene, (*GENERATORS, *TARGET_PLANE), Tier.SLOW)
SCORE_TABLE = Figure("copying_scores", "The generators compared", figures.score_table, GENERATORS, Tier.SLOW)
LANDINGS = Figure("copying_shares", "Where smoothed samples land", figures.landings_chart, GENERATORS, Tier.SLOW)
W1_BY_TEMPERATURE = Figure("copying_w1", "W1 by temperature", figures.distance_chart, GENERATORS, Tier.SLOW)
OWN_TEST = Figure(
    "copying_test", "A test of your samples", own_samples.comparison_table, (*TARGET, "own_samples"), Tier.SLOW
)


def _own_samples(view: View) -> Control | None:
    """Offer a choice of which samples to score, once the user has some that are not in use."""
    if not view.scenario.unused_samples:
        return None
    options = [
        Option("none", "None", setting(own_samples=None)),
        *work_controls.options(own_work.SAMPLES, view.scenario),
    ]
    return Control("select", "Also score", "own_samples", "edited" if view.scenario.own_samples else "none", options)


def _remove_samples(view: View) -> Control | None:
    item = own_work.in_use(own_work.SAMPLES, view.scenario)
    if item is None:
        return None
    edit = {"do": "remove", "key": own_work.key_of(own_work.SAMPLES, item)}
    return replace(button("Remove your samples", edit), field="own_samples")


GENERALISING = Section(
    "Generalising",
    "Does a generator copy, or make new points?",
    ((SAMPLES,), (SCORE_TABLE, LANDINGS, W1_BY_TEMPERATURE)),
    (
        controls.TARGET,
        controls.N,
        controls.of("temperature"),
        controls.of("offsets", "tabs"),
        NamedControl("own_samples", _remove_samples, companions=(NamedControl("other_samples", _own_samples),)),
    ),
    answer=ANSWER,
    method=(CONTINUOUS, SCORES),
    optional=((OWN_TEST, lambda chosen: bool(chosen.own_samples)),),
    in_the_app="Scroll down to test your own samples.",
    start={"n": 64, "temperature": 0.1},
    keywords="memorisation, generalisation, smoothing, energy distance, test your own samples",
    program=copying_program,
)

TOPIC = Topic({"copying": GENERALISING})
