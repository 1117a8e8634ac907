"""The steps that build the generator. Every sentence must hold for any scenario."""

from pushviz.board import controls
from pushviz.board.page_model import Prose
from pushviz.figures.figure import (
    ATOMS,
    PLANES,
    SOURCE_PLANE,
    TARGET_PLANE,
    Figure,
    Tier,
)
from pushviz.pipeline.construction import atom_count
from pushviz.topics.cost import screens as cost
from pushviz.topics.network import screens as network
from pushviz.topics.network.program import line_program
from pushviz.topics.newton import screens as newton
from pushviz.topics.playground.figures import transport
from pushviz.topics.playground.program import construction_program
from pushviz.topics.playground.screens import TRANSPORT
from pushviz.topics.proof import program, speaker_notes
from pushviz.topics.proof.figures import flow, potential
from pushviz.topics.proof.step import Step, StepSlide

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
FLOW = Figure("flow", "The flow at three times", flow.flow_scene, PLANES, notes=speaker_notes.FLOW)
GROWTH = Figure(
    "growth",
    "Cells as n grows",
    transport.growth,
    tuple(sorted({*ATOMS, *SOURCE_PLANE} - {"n"})),
    notes=speaker_notes.GROWTH,
)


def _with_boundaries(attempt: str) -> Prose:
    """Wrap an attempt that needs two cells or more."""
    return lambda view: attempt if atom_count(view.scenario) > 1 else "One atom has only one cell, so raise n first."


_LINE_SLIDES = [
    StepSlide(
        ((network.LINE_SOURCE, network.LINE_TARGET),),
        "Cut the source at its quantiles, and send the intervals to the atoms in order. Each interval has the mass of "
        "its atom.",
        notes=speaker_notes.QUANTILES,
    ),
    StepSlide(
        ((network.STAIRCASE, network.ENVELOPE),),
        "The generator is a staircase, with one step for each atom. It is the slope of the function u, which is the "
        "highest of n straight lines.",
        "In one dimension, the generator is the slope of a bent line",
        notes=speaker_notes.STAIRCASE,
    ),
]

STEPS = (
    Step(
        id="1",
        question="Can a neural network turn noise into any distribution?",
        answer="Yes, as closely as you like. The next steps build a generator g that turns noise from a simple "
        "source μ into samples of a target π, and they train nothing.",
        formula=r"x \sim \mu \quad \Longrightarrow \quad g(x) \sim \pi \ \text{ approximately}",
        result="Section 2",
        deeper=("The theorem in full", "tour?step=0"),
        attempt="Choose another target. The construction is the same for all of them.",
        grid=((PROBLEM,),),
        controls=(controls.TARGET,),
        keywords="generative model, generator, source, target, noise",
        program=program.problem_program,
    ),
    Step(
        id="2",
        question="How can finitely many numbers hold a whole distribution?",
        answer="The proof draws n samples yⱼ from the target, calls them atoms, and gives each the mass νⱼ = 1/n. "
        "The result is called the empirical measure, and it comes closer to the target as n grows.",
        formula=r"\pi \approx \nu = \sum_{j=1}^n \nu_j\, \delta_{y_j}",
        result="Section 3",
        deeper=("Can other atoms do better?", "convergence?section=placement"),
        attempt="Change n, and compare the atoms with the target beside them.",
        grid=((TARGET_AND_ATOMS,),),
        controls=(controls.TARGET, controls.N),
        start={"n": 16},
        keywords="atoms, empirical measure, sampling, Dirac delta",
        method=(
            r"The symbol $\delta_y$ stands for the distribution that puts all of its probability on the point $y$. "
            r"From here on, the generator aims at the atoms $\nu$, and it reaches them exactly.",
        ),
        program=program.atoms_program,
    ),
    Step(
        id="line",
        question="How can noise reach the atoms in one dimension?",
        answer="Cut the source at its quantiles into one interval, or cell, for each atom, and send the cells to the "
        "atoms in order. This generator is a staircase, which is the slope of a bent line u.",
        formula=r"g(x) = u'(x) = y_j \ \text{ for } x \text{ in cell } j",
        result="Theorem 4.2, for d = 1",
        deeper=("The same in the plane", "tour?step=5"),
        attempt="Change n, and follow one colour through the four charts.",
        grid=((network.LINE_SOURCE, network.LINE_TARGET), (network.STAIRCASE, network.ENVELOPE)),
        controls=(controls.N, controls.TARGET, controls.SOURCE),
        start={"n": 5},
        slides=lambda scenario: _LINE_SLIDES,
        keywords="one dimension, quantiles, inverse transform sampling, staircase",
        method=(network.LINE,),
        program=line_program,
    ),
    Step(
        id="3",
        question="In the plane, why not send each point to its nearest atom?",
        answer="Some atoms would then receive too much of the source, and others too little. To correct this, we give "
        "each cell a weight ψⱼ, and a larger weight makes that cell larger.",
        formula=r"\text{cell } j = \{x \;:\; \tfrac12 \left|x - y_j\right|^2 - \psi_j \text{ is least}\}",
        result="Theorem 4.2",
        deeper=("More about the weights", "solver?section=hand"),
        attempt=_with_boundaries("Move the sliders until every bar reaches its goal."),
        grid=((newton.HAND, newton.HAND_MASSES),),
        controls=(newton.WEIGHTS,),
        start={"n": 5},
        keywords="Voronoi cells, power diagram, Laguerre cells, weights",
        method=(
            "With equal weights, the cells are the Voronoi cells of the atoms. With other weights they form a power "
            "diagram. The mass of a cell is the probability that the noise falls in it, and it is computed by an exact "
            "formula.",
        ),
        program=newton.BY_HAND.program,
    ),
    Step(
        id="4",
        question="How are all the cells balanced at once?",
        answer="Newton’s method changes all the weights ψ together: it shrinks the orange cells and grows the blue "
        "ones, and after a few steps every cell has the right mass. It cannot get stuck, because it climbs a "
        "function F, the dual objective, whose graph is a single hill.",
        formula=r"\frac{\partial F}{\partial \psi_j} = \nu_j - \mu(\text{cell } j) = 0",
        result="Lemmas E.1 and E.2",
        deeper=("Watch the solver", "solver?section=steps"),
        attempt=_with_boundaries("Press play, or step forward, until every cell is grey."),
        grid=((newton.ITERATE, newton.ITERATE_MASSES),),
        controls=(newton.STEPPER, controls.N),
        start={"n": 16},
        slides=StepSlide(((newton.BALANCING,),)),
        keywords="dual objective, Newton’s method, concave maximisation",
        method=(newton.DUAL,),
        program=newton.WATCH_NEWTON.program,
    ),
    Step(
        id="cost",
        question="Why these cells, and not others?",
        answer="Any cells with the right masses give the same distribution, but the power cells that we have just "
        "balanced move the noise least. Finding them is called semi-discrete optimal transport, and the next step "
        "shows why a network can compute them.",
        formula=r"\text{cost} = \mathbb{E}\left|x - g(x)\right|^2 \ \text{ is least}",
        result="Section 4 and Theorem 4.2",
        deeper=("Monge and Kantorovich", "solver?section=cost"),
        attempt=_with_boundaries("Choose other cells, compare the two costs, and press play."),
        grid=((cost.PARTITIONS,),),
        controls=(*cost.OTHER_CELLS, controls.FLOW),
        start={"n": 16},
        keywords="semi-discrete optimal transport, transport cost, Monge’s problem",
        method=(cost.MONGE,),
        program=cost.COST.program,
    ),
    Step(
        id="5",
        question="Why is this generator a gradient?",
        answer="Give each atom a tilted plane whose slope is the atom’s position yⱼ, and call the highest plane at "
        "each point the potential u. Plane j is the highest on cell j, so the gradient ∇u there is the atom yⱼ.",
        formula=r"u(x) = \max_j\, (x \cdot y_j + m_j), \quad m_j = \psi_j - \tfrac12 \left|y_j\right|^2",
        result="Theorem 4.2",
        deeper=("The same on a line", "tour?step=line"),
        attempt="Turn the surface, and compare its flat faces with the cells.",
        grid=((SURFACE,),),
        controls=(controls.of("turn"), controls.N, controls.TARGET),
        start={"n": 8},
        keywords="Brenier potential, convex function, maximum of planes, offsets",
        method=(
            r"Expand the square in $\tfrac12\left|x - y_j\right|^2 - \psi_j$. The term $\tfrac12\left|x\right|^2$ is "
            r"the same for all atoms, so the expression is least exactly where $x \cdot y_j + m_j$ is greatest. The "
            r"number $m_j$ is called the offset. The surface’s heights are scaled to fit the picture.",
        ),
        program=program.surface_program,
    ),
    Step(
        id="6",
        question="And where is the network?",
        answer="The potential is the maximum of finitely many planes, and four ReLU units compute the larger of two "
        "numbers exactly. Each layer compares pairs, as in a knockout tournament, so ⌈log₂ n⌉ layers give u, and "
        "back-propagation gives the generator ∇u.",
        formula=r"2 \max(a, b) = \rho(a + b) - \rho(-a - b) + \rho(a - b) + \rho(b - a)",
        result="Proposition 4.1, where ρ is the ReLU",
        deeper=("See it layer by layer", "network?section=layers"),
        attempt=_with_boundaries("Drag the probe, the ringed dot on the left, into another cell."),
        grid=((network.NETWORK,),),
        controls=(controls.N,),
        start={"n": 8},
        keywords="ReLU network, depth, maximum, back-propagation",
        method=(network.MAXIMUM,),
        program=network.DIAGRAM.program,
    ),
    Step(
        id="flow",
        question="What does the generator do to the noise?",
        answer="The gradient ∇u sends every point of a cell to the atom of that cell. Its output, which is called the "
        "push-forward of the source, is therefore exactly the atoms, each with the right mass.",
        formula=r"(\nabla u)_\# \mu = \sum_{j=1}^n \nu_j\, \delta_{y_j}",
        result="Theorem 4.1",
        deeper=("Change anything in the playground", "./"),
        attempt="Press play, and watch one cell shrink onto its atom.",
        grid=((TRANSPORT,),),
        controls=(controls.FLOW, controls.N),
        start={"n": 16},
        slides=StepSlide(((FLOW,),)),
        keywords="push-forward, transport map, displacement interpolation",
        method=(
            r"The generator makes the whole move at once. To let you watch it, the animation draws each point at $x_t "
            r"= (1 - t)\, x + t\, \nabla u(x)$, as $t$ goes from 0 to 1. That formula is not in the paper.",
        ),
        program=construction_program,
    ),
)
