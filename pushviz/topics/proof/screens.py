"""The theorem's proof in steps, for its page and its decks alike. Every sentence holds for any scenario."""

from dataclasses import replace
from functools import partial

import numpy as np

from pushviz.board import controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Prose, Topic
from pushviz.board.widgets import Control, button, setting
from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.figure import (
    ATOMS,
    PLANES,
    SOURCE_PLANE,
    TARGET_PLANE,
    Figure,
    Tier,
)
from pushviz.figures.model.pictures import View, number
from pushviz.figures.parts.charts import is_defined
from pushviz.pipeline.construction import atom_count
from pushviz.scenario.links import Example
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.topics.cost import screens as cost
from pushviz.topics.diffusion import screens as diffusion
from pushviz.topics.dimension import screens as dimension
from pushviz.topics.network import screens as network
from pushviz.topics.newton import screens as newton
from pushviz.topics.playground.figures import transport
from pushviz.topics.playground.program import construction_program
from pushviz.topics.playground.screens import CURVES, TRANSPORT
from pushviz.topics.proof import program, speaker_notes
from pushviz.topics.proof.figures import flow, potential
from pushviz.topics.proof.step import Step, StepSlide
from pushviz.topics.proof.theorem import CLAIM, IPM, THEOREM, error_of
from pushviz.topics.rates import screens as rates

EXCESS = 6  # the factor on one mode’s share of the atoms, to show what wrong shares do


PROBLEM = Figure(
    "problem",
    "Source and target",
    transport.source_and_target,
    (*SOURCE_PLANE, *TARGET_PLANE, "seed", "samples"),
    Tier.QUICK,
    notes=speaker_notes.PROBLEM,
)
TARGET_AND_ATOMS = Figure(
    "atoms", "The target and its atoms", transport.atoms, (*ATOMS, *TARGET_PLANE), Tier.QUICK, notes=speaker_notes.ATOMS
)
SURFACE = Figure(
    "surface", "The potential’s surface", potential.surface_scene, (*PLANES, "turn"), notes=speaker_notes.SURFACE
)
SMOOTHING = Figure(
    "smoothing",
    "The smoothed potential",
    potential.smoothing_scene,
    (*PLANES, "samples", "temperature"),
    notes=speaker_notes.SMOOTHING,
)
FLOW = Figure("flow", "The flow at three times", flow.flow_scene, PLANES, notes=speaker_notes.FLOW)
GROWTH = Figure(
    "growth",
    "Cells as n grows",
    transport.growth,
    tuple(sorted({*ATOMS, *SOURCE_PLANE} - {"n"})),
    notes=speaker_notes.GROWTH,
)


def _with_walls(attempt: str) -> Prose:
    """For an attempt that needs two cells or more."""
    return lambda view: attempt if atom_count(view.scenario) > 1 else "One atom has only one cell, so raise n first."


def has_shares(scenario: Scenario) -> bool:
    """Whether the atoms could be shared wrongly among the target's components."""
    if scenario.placement == "rows" or not scenario.is_mixture:
        return False
    return len(np.flatnonzero(target_of(scenario).mixture.weights)) > 1


def _wrong_shares(chosen: Scenario) -> Example | None:
    """The last mode gets too many atoms or, where all components are of one mode, the later half of them."""
    if not has_shares(chosen):
        return None
    target = target_of(chosen)
    groups, weights = np.array(target.groups), target.mixture.weights
    present = np.flatnonzero(weights)
    is_favoured = groups == groups[present[-1]]
    if is_favoured[present].all():
        is_favoured = np.arange(len(groups)) >= present[len(present) // 2]
    return Example(
        "Wrong shares", {"atom_weights": tuple(np.where(is_favoured, EXCESS * weights, weights).round(9).tolist())}
    )


def _shares(view: View) -> Control | None:
    if not has_shares(view.scenario):
        return None
    if view.scenario.atom_weights:
        return replace(button("Match the target", setting(atom_weights=())), field="atom_weights")
    return replace(button("Give wrong shares", {"do": "show_example"}), field="atom_weights")


def _compare_shares(view: View) -> str:
    if not view.scenario.atom_weights or not has_shares(view.scenario):
        wrong = ", or give the modes wrong shares" if has_shares(view.scenario) else ""
        return f"Raise n{wrong}, and compare each curve with its grey band."
    right = replace(view, scenario=view.scenario.changed(atom_weights=()))
    factors = []
    for distance in [distance for distance in DISTANCES if is_defined(view.scenario, distance)]:
        wrong_error, right_error = error_of(view, distance), error_of(right, distance)
        factors.append(
            f"{distance.symbol} by {number(wrong_error / right_error) if wrong_error and right_error else '…'}"
        )
    return (
        f"Here the atoms are shared wrongly, which multiplies {', '.join(factors[:-1])} and {factors[-1]}. "
        "Press “Match the target”."
    )


def curves_slide(scenario: Scenario) -> StepSlide:
    """The curves of those distances that the scenario has."""
    names = tuple(distance.name for distance in DISTANCES if is_defined(scenario, distance))
    caption = "Grey is where true samples fall, so a curve that stays above it has found an error."
    if "ksd" in names and target_of(scenario).distribution.score_is_fitted:
        caption += " A table’s rows have no score, so KSD is measured against their fit, and need not fall to 0."
    return StepSlide(
        (tuple(curve for curve in CURVES if curve.name in names),), caption, "How does the error change as n grows?"
    )


def _distance_slides(scenario: Scenario) -> list[StepSlide]:
    critics = StepSlide(
        ((rates.CRITICS,),),
        "A distance D is the largest gap in averages that a critic f finds, and a witness is the best critic. The "
        "Wasserstein distance (W1) allows any f of slope at most 1, and the maximum mean discrepancy (MMD) only those "
        "that a kernel makes smooth. The kernel Stein discrepancy (KSD) builds them from the score ∇ log π.",
        settings={"n": 24, "atom_weights": ()},
    )
    curves = curves_slide(scenario)
    if not has_shares(scenario):
        return [critics, curves]
    blindness = (
        "KSD sees only the score, which inside a mode hardly depends on that mode’s share. "
        "So it is nearly blind to wrong shares of modes that lie far apart."
    )
    wrong = (
        "Here the atoms come from the target’s own modes, but one part of the target gets too many of them. "
        "A generator can fail in just this way, and a good distance should notice."
    )
    shares_slide = partial(StepSlide, explained=("atom_weights",))
    return [
        critics,
        shares_slide(((TARGET_AND_ATOMS,),), wrong, "What if the shares are wrong?", notes=speaker_notes.WRONG_SHARES),
        shares_slide(
            curves.grid,
            f"{curves.answer} {blindness}",
            "Which distances notice the wrong shares?",
            notes=speaker_notes.BLINDNESS,
        ),
    ]


def _dimension_slides(scenario: Scenario) -> list[StepSlide]:
    falling = (
        "The recipe does, but its price depends on the distance. As the dimension d grows, W1 falls ever more slowly "
        "with the number of atoms n. MMD keeps its rate in every dimension, and so does KSD."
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
        "1",
        "Can a neural network turn noise into any distribution?",
        "A generator g moves random points from a simple source μ. The distribution of the results, written g#μ, "
        "should be close to a target π. The gradient of a ReLU network can come as close as you like, "
        "and the proof is a recipe with no training in it.",
        r"g_\# \mu \approx \pi",
        "Section 2",
        ("The theorem in full", "tour?step=0"),
        "Choose another target. The recipe is the same for all of them.",
        ((PROBLEM,),),
        (controls.TARGET,),
        program=program.problem_program,
    ),
    Step(
        "2",
        "How can finitely many numbers hold a whole distribution?",
        "The proof draws n independent samples yⱼ of the target, calls them atoms, and gives each the mass νⱼ = 1/n. "
        "Such a copy improves as n grows. From here on we aim at the atoms, and hit them exactly.",
        r"\pi \approx \sum_{j=1}^n \nu_j\, \delta_{y_j}",
        "Section 3",
        ("Can other atoms do better?", "convergence?section=placement"),
        "Change n, and compare the atoms with the target beside them.",
        ((TARGET_AND_ATOMS,),),
        (controls.TARGET, controls.N),
        {"n": 16},
        program=program.atoms_program,
    ),
    Step(
        "3",
        "Why not send each point to its nearest atom?",
        "That splits the source into Voronoi cells. But each atom must receive exactly its own mass, and nothing "
        "makes these cells hold that. Giving each cell a weight ψⱼ moves the walls between them.",
        r"\text{cell } j = \{x \;:\; \tfrac12 \left|x - y_j\right|^2 - \psi_j \text{ is least}\}",
        "Theorem 4.2",
        ("The same, with the dual", "solver?section=hand"),
        _with_walls("Move the weights ψ until every bar reaches its mark."),
        ((newton.HAND, newton.HAND_MASSES),),
        (newton.WEIGHTS,),
        {"n": 5},
        program=newton.BY_HAND.program,
    ),
    Step(
        "4",
        "How are all the cells balanced at once?",
        "Each weight ψⱼ changes its neighbours’ masses too, so the weights must be found together. They maximise one "
        "concave function F, whose slope in ψⱼ is the mass that cell j still lacks, and Newton’s method finds the top.",
        r"\frac{\partial F}{\partial \psi_j} = \nu_j - \mu(\text{cell } j) = 0",
        "Lemmas E.1 and E.2",
        ("Watch the solver", "solver?section=steps"),
        _with_walls("Press play, or step forward, until every cell is grey."),
        ((newton.ITERATE, newton.ITERATE_MASSES),),
        (newton.STEPPER, controls.N),
        {"n": 16},
        StepSlide(((newton.BALANCING,),)),
        program=newton.WATCH_NEWTON.program,
    ),
    Step(
        "cost",
        "Why these cells?",
        "Any cells with the right masses give the same samples. These ones move the noise least, in mean squared "
        "distance: they solve Monge’s problem of optimal transport. Only that cheapest map is the gradient of a convex "
        "function, which is why one network can hold it.",
        r"\min_{T \,:\, T_\# \mu = \nu} \mathbb{E}\left|x - T(x)\right|^2 = 2 \max_\psi F(\psi)",
        "Section 4 and Theorem 4.2",
        ("Monge and Kantorovich", "solver?section=cost"),
        _with_walls("Choose other cells, compare the two costs, and press play."),
        ((cost.PARTITIONS,),),
        (*cost.OTHER_CELLS, controls.FLOW),
        {"n": 16},
        program=cost.COST.program,
    ),
    Step(
        "5",
        "Where is the gradient in this?",
        "Give each atom a tilted plane whose slope is the atom yⱼ and whose offset mⱼ follows from the weight ψⱼ. "
        "The highest plane at each point makes the potential u, with one facet above each cell. "
        "So the gradient ∇u at any point is that cell’s atom.",
        r"u(x) = \max_j\, (x \cdot y_j + m_j), \quad m_j = \psi_j - \tfrac12 \left|y_j\right|^2",
        "Theorem 4.2",
        ("The same on a line", "network?section=line"),
        "Turn the surface, and compare its facets with the cells.",
        ((SURFACE,),),
        (controls.of("turn"), controls.N, controls.TARGET),
        {"n": 8},
        program=program.surface_program,
    ),
    Step(
        "6",
        "And where is the network?",
        "Four ReLU units ρ(z) = max(z, 0) compute the larger of two numbers exactly. Pair the planes, then pair the "
        "winners, and after ⌈log₂ n⌉ rounds the output is the potential. "
        "Back-propagation through this network gives ∇u, which is the generator.",
        r"2 \max(a, b) = \rho(a + b) - \rho(-a - b) + \rho(a - b) + \rho(b - a)",
        "Proposition 4.1",
        ("See it layer by layer", "network?section=layers"),
        _with_walls("Drag the probe, the ringed dot in the source, across a wall, and watch another atom win."),
        ((network.NETWORK,),),
        (controls.N,),
        {"n": 8},
        program=network.DIAGRAM.program,
    ),
    Step(
        "flow",
        "What does the generator do to the noise?",
        "The gradient sends every point of a cell to that cell’s atom. Watch it as a flow along straight lines: "
        "each cell shrinks to a point, and the source is torn along the walls. What arrives is exactly the atoms, "
        "each with its mass.",
        r"x_t = (1 - t)\, x + t\, \nabla u(x)",
        "Theorem 4.1",
        ("Change anything in the playground", "./"),
        "Press play, and follow one cell.",
        ((TRANSPORT,),),
        (controls.FLOW, controls.N),
        {"n": 16},
        StepSlide(((FLOW,),)),
        program=construction_program,
    ),
    Step(
        "gradient",
        "Why a network’s gradient, and not its output?",
        "A network’s output is continuous, and no continuous map can tear the source. It must strand samples between "
        "separated modes, as does the smooth map g, which blurs ∇u by a temperature τ. "
        "A ReLU network’s gradient can jump, so it strands none.",
        r"g(x) = \nabla\, \tau \log \textstyle\sum_j e^{(x \cdot y_j + m_j)/\tau}",
        "Section 2.1; the smooth map is not in the paper",
        ("Beside a trained network", "compare?section=copying"),
        "Lower the temperature, and see fewer samples stranded.",
        ((SMOOTHING,),),
        (controls.of("temperature"), controls.N, controls.TARGET),
        {"n": 64},
        program=program.smoothing_program,
    ),
    Step(
        "7",
        "How close is close?",
        "The generator’s error is that of its atoms, and each distance measures it with its own critics. "
        "KSD knows the target only by its score ∇ log π, so it can miss wrong shares of modes that lie far apart.",
        IPM,
        "Propositions 3.1 to 3.3",
        ("See the critics", "convergence?section=critics"),
        _compare_shares,
        ((TRANSPORT,), CURVES),
        (controls.N, NamedControl("shares", _shares)),
        {"n": 256},
        _distance_slides,
        example=_wrong_shares,
        program=construction_program,
    ),
    Step(
        "8",
        "Does it still work in many dimensions?",
        "The recipe does, but its price depends on the distance. For W1 its number of atoms grows exponentially with "
        "the dimension d; for MMD and KSD it does not. These are upper bounds, under the theorem’s assumptions: "
        "the paper does not rule out smaller networks.",
        r"W_1 \lesssim n^{-1/d} \ \ (d > 2), \quad \mathrm{MMD},\ \mathrm{KSD} \lesssim n^{-1/2}",
        "Propositions 3.1 to 3.3",
        ("Compare dimensions", "dimension"),
        "Ask for a smaller error, and compare the sizes of the networks.",
        ((*dimension.CURVES[:2], dimension.SIZES),),
        (controls.of("epsilon"),),
        slides=_dimension_slides,
        program=dimension.DIMENSION.program,
    ),
    Step(
        "9",
        "What has this to do with diffusion models?",
        "A diffusion model that had learnt the atoms perfectly would also send all noise to them, and give each its "
        "mass. But it follows the mean of the lines from noise z to random atoms y, so its paths curve, and the "
        "regions that it cuts the source into need not be the cells.",
        r"\frac{dx}{dt} = \frac{\mathbb{E}[\,y \mid x_t = x\,] - x}{1 - t}, \quad x_t = (1 - t)\,z + t\,y",
        "Later work, not in the paper",
        ("Compare, and train", "compare?section=diffusion"),
        "Drag the probe, the ringed dot among the cells, and press play.",
        ((diffusion.BASINS,),),
        (diffusion.FEW_ATOMS, controls.FLOW),
        {"n": 16},
        program=diffusion.DIFFUSION.program,
    ),
    Step(
        "recap",
        "What have we shown?",
        "Sample n atoms from the target, which is the only step that makes an error. Cut the source into one cell for "
        "each, at the least cost. Write the potential as a ReLU network, whose gradient jumps from cell to cell. "
        "So a generator exists, but this one only returns its atoms, and nothing says that training finds it.",
        CLAIM,
        "Theorem 2.1",
        ("Copy or generalise?", "compare?section=copying"),
        "Raise n, and watch the cells and the depth of the network.",
        ((TRANSPORT,),),
        (controls.TARGET, controls.N),
        {"n": 64},
        StepSlide(((TRANSPORT,),), notes=speaker_notes.RECAP),
        program=construction_program,
    ),
)

STEPS_BY_ID = {step.id: step for step in STEPS}
_SECTIONS = {step.id: step.section(f"Step {k} of {len(STEPS)}") for k, step in enumerate(STEPS, start=1)}
TOPIC = Topic({"0": THEOREM, **_SECTIONS}, slide_figures=(FLOW, GROWTH))


def way_back_from(link: str) -> str:
    """Return a sentence with a link to the first step that leads to this screen, or nothing if no step does."""
    for position, step in enumerate(STEPS, start=1):
        if step.deeper[1] == link:
            return f"This screen extends [step {position} of the proof](tour?step={step.id})."
    return ""
