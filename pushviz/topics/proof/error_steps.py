"""The steps that ask how good the generator is. Every sentence must hold for any scenario."""

from functools import partial

from pushviz.board import controls
from pushviz.discrepancy.distances import DISTANCES, KSD
from pushviz.figures.figure import (
    ATOMS,
    KERNEL,
    PLANES,
    TARGET_PLANE,
    Figure,
)
from pushviz.figures.model.pictures import View
from pushviz.figures.parts.charts import is_defined
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.topics.diffusion import screens as diffusion
from pushviz.topics.dimension import screens as dimension
from pushviz.topics.playground.program import construction_program
from pushviz.topics.playground.screens import CURVES, TRANSPORT
from pushviz.topics.proof import program, speaker_notes
from pushviz.topics.proof.construction_steps import TARGET_AND_ATOMS
from pushviz.topics.proof.figures import distances, potential
from pushviz.topics.proof.proportions import PROPORTIONS, has_proportions, wrong_proportions
from pushviz.topics.proof.step import Step, StepSlide
from pushviz.topics.proof.theorem import CLAIM
from pushviz.topics.rates import screens as rates

SMOOTHING = Figure(
    "smoothing",
    "The smoothed potential",
    potential.smoothing_scene,
    (*PLANES, "samples", "temperature"),
    notes=speaker_notes.SMOOTHING,
)
THREE_DISTANCES = Figure(
    "distances",
    "What each distance measures",
    distances.three_distances,
    (*ATOMS, *KERNEL, *TARGET_PLANE),
    notes=speaker_notes.THREE_DISTANCES,
)
ERROR_RATIOS = Figure(
    "error_ratios",
    "The effect of wrong proportions",
    distances.error_ratios,
    (*ATOMS, *KERNEL),
    notes=speaker_notes.BLINDNESS,
)


def _compare_proportions(view: View) -> str:
    if not has_proportions(view.scenario):
        return "Choose a mixture of several modes as the target."
    if view.scenario.atom_weights:
        return "Here the atoms have the wrong proportions. Compare the bars, and then press “Match the target”."
    return "Press “Use wrong proportions”, and see which bars grow."


def curves_slide(scenario: Scenario) -> StepSlide:
    """Return a slide with the curves of those distances that the scenario has."""
    curves = tuple(curve for curve, distance in zip(CURVES, DISTANCES, strict=True) if is_defined(scenario, distance))
    caption = "The grey band is the error of true samples. A curve that stays above the band has found a real error."
    if is_defined(scenario, KSD) and target_of(scenario).distribution.score_is_fitted:
        caption += " KSD needs a density, so it uses a mixture fitted to the table’s rows, and it need not fall to 0."
    return StepSlide((curves,), caption, "How does the error change as n grows?")


def _proportion_slides(scenario: Scenario) -> list[StepSlide]:
    curves = curves_slide(scenario)
    if not has_proportions(scenario):
        return [curves]
    wrong = (
        "Here the atoms come from the target’s own modes, but one part of the target gets too many of them. "
        "A generator can fail in just this way, and a good distance should notice."
    )
    blindness = (
        "KSD sees only the score, which inside a mode hardly depends on the probability of that mode. "
        "So KSD may not notice wrong proportions when the modes lie far apart."
    )
    slide = partial(StepSlide, explained=("atom_weights",))
    return [
        slide(
            ((TARGET_AND_ATOMS,),), wrong, "What if the proportions are wrong?", notes=speaker_notes.WRONG_PROPORTIONS
        ),
        slide(
            curves.grid,
            f"{curves.answer} {blindness}",
            notes=speaker_notes.BLINDNESS,
        ),
    ]


def _dimension_slides(scenario: Scenario) -> list[StepSlide]:
    falling = (
        "The construction works in any dimension d. As d grows, W1 falls more and more slowly with the number of "
        "atoms n. In theory, MMD and KSD fall at the same rate in every dimension."
    )
    sizes = (
        "For W1 this construction grows exponentially with d, and for MMD and KSD it does not. "
        "These are upper bounds, under the theorem’s assumptions: the paper does not rule out smaller networks."
    )
    return [
        StepSlide((dimension.CURVES[:2],), falling),
        StepSlide(((dimension.SIZES,),), sizes, "How large does the network get?", notes=speaker_notes.SIZES),
    ]


STEPS = (
    Step(
        id="gradient",
        question="Why use a network’s gradient, and not its output?",
        answer="A network’s output is continuous, like the map in the middle, so some samples must land in the "
        "gaps between separated modes. Such samples can be made as rare as you like, but a gradient can jump over the "
        "gaps and avoid them completely.",
        formula=r"g(x) = \textstyle\sum_j p_j(x)\, y_j, \quad p_j(x) \propto e^{(x \cdot y_j + m_j)/\tau}",
        result="Section 2.1; this smooth map is not in the paper",
        deeper=("Compare a trained network", "compare?section=copying"),
        attempt="Lower the temperature, and watch fewer samples land off target.",
        grid=((SMOOTHING,),),
        controls=(controls.of("temperature"), controls.N, controls.TARGET),
        start={"n": 64},
        keywords="discontinuity, continuous generator, temperature, log-sum-exp",
        method=(
            r"The smooth map is an average of the atoms. It replaces the maximum in $u$ by a log-sum-exp with the "
            r"temperature $\tau$, and it stands for any continuous generator. A sample is off target if it is on no "
            r"atom and lies where the target has almost no probability. For a mixture, that means more than three "
            r"standard deviations from every component.",
        ),
        program=program.smoothing_program,
    ),
    Step(
        id="distances",
        question="How do we measure the error?",
        answer="The generator returns exactly the n atoms, so its error is the distance from the atoms to the target. "
        "The paper uses three such distances: the Wasserstein distance (W1), the maximum mean discrepancy (MMD) and "
        "the kernel Stein discrepancy (KSD).",
        formula=r"\text{error} = D\big((\nabla u)_\# \mu,\ \pi\big) = D(\nu, \pi)",
        result="Sections 2 and 3",
        deeper=("See what they have in common", "convergence?section=critics"),
        attempt="Raise n, and watch the three numbers.",
        grid=((THREE_DISTANCES,),),
        controls=(controls.N, controls.TARGET, controls.BANDWIDTH),
        start={"n": 16},
        slides=StepSlide(
            ((THREE_DISTANCES,),),
            "The Wasserstein distance (W1) is how far the target’s mass must move to reach the atoms. The maximum mean "
            "discrepancy (MMD) compares the two after blurring them with a kernel. The kernel Stein discrepancy (KSD) "
            "tests how well the atoms fit the score ∇ log π.",
        ),
        keywords="Wasserstein distance, earth mover’s distance, MMD, KSD, score",
        method=(rates.CRITIC_FAMILIES,),
        program=program.distances_program,
    ),
    Step(
        id="7",
        question="Does every distance notice an error?",
        answer="Not always. If the modes lie far apart and the atoms have the wrong proportions, W1 and MMD grow. KSD "
        "hardly changes, because it sees only the score, which is nearly the same whatever the probability of a mode.",
        formula=r"\nabla \log (c\,\pi) = \nabla \log \pi",
        result="This weakness is not in the paper",
        deeper=("When does KSD notice?", "sweep?section=sweep"),
        attempt=_compare_proportions,
        grid=((TARGET_AND_ATOMS, ERROR_RATIOS),),
        controls=(controls.TARGET, controls.N, PROPORTIONS),
        start={"n": 256},
        slides=_proportion_slides,
        keywords="mixing proportions, blindness of KSD, dropped modes",
        method=(
            "Each bar is the distance of these atoms from the target, divided by the distance of as many atoms with "
            "the right proportions. Both sets use the same seed. Multiplying the density of one separate mode by a "
            "constant adds a constant to its logarithm, and that leaves the score unchanged.",
        ),
        example=wrong_proportions,
        program=program.distances_program,
    ),
    Step(
        id="8",
        question="Does it still work in many dimensions?",
        answer="Yes, but for a small W1 the number of atoms grows exponentially with the dimension d, which is called "
        "the curse of dimensionality. Under the theorem’s assumptions, MMD and KSD have no such curse.",
        formula=r"W_1 \lesssim n^{-1/d} \ \ (d > 2), \quad \mathrm{MMD},\ \mathrm{KSD} \lesssim n^{-1/2}",
        result="Propositions 3.1 to 3.3",
        deeper=("Compare dimensions", "dimension"),
        attempt="Ask for a smaller error, and compare the sizes of the networks.",
        grid=((*dimension.CURVES[:2], dimension.SIZES),),
        controls=(controls.of("epsilon"),),
        slides=_dimension_slides,
        keywords="curse of dimensionality, convergence rate, network size",
        method=(
            r"The sign $\lesssim$ means “at most, up to a constant”. These are upper bounds for this construction, and "
            r"the paper does not rule out smaller networks.",
            dimension.DIMENSIONS,
        ),
        program=dimension.DIMENSION.program,
    ),
    Step(
        id="9",
        question="What has this to do with diffusion models?",
        answer="A diffusion model that had learnt the atoms perfectly would also send all the noise to them, and give "
        "each atom its mass. But its paths can curve, so its regions, which are called basins, can differ from the "
        "cells.",
        formula=r"\mu(\text{basin } j) = \mu(\text{cell } j) = \nu_j",
        result="Diffusion is not in the paper",
        deeper=("Compare, and train", "compare?section=diffusion"),
        attempt="Drag the probe, the ringed dot among the cells, and press play.",
        grid=((diffusion.BASINS,),),
        controls=(diffusion.FEW_ATOMS, controls.FLOW),
        start={"n": 16},
        keywords="diffusion model, flow matching, basins",
        method=(diffusion.EXACT_FLOW,),
        program=diffusion.DIFFUSION.program,
    ),
    Step(
        id="recap",
        question="What have we shown?",
        answer="Sample n atoms from the target, cut the source into one cell for each, and write the potential as a "
        "ReLU network whose gradient is the generator. So a good generator exists, but this one only copies its atoms, "
        "and the theorem does not say that training finds it.",
        formula=CLAIM,
        result="Theorem 2.1",
        deeper=("The theorem in full", "tour?step=0"),
        attempt="Raise n, and watch the cells and the depth of the network.",
        grid=((TRANSPORT,),),
        controls=(controls.TARGET, controls.N),
        start={"n": 64},
        slides=StepSlide(((TRANSPORT,),), notes=speaker_notes.RECAP),
        keywords="summary, universal approximation, existence",
        program=construction_program,
    ),
)
