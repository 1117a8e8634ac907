"""The four pages behind "Inside": how exactly it works."""

from pushviz.board.content.plans import COST, OVERLAP
from pushviz.board.page_model import Page, Section

DUAL = r"""
Each atom $y_j$ has a weight $\psi_j$, and its cell is where $\tfrac12\left|x - y_j\right|^2 - \psi_j$ is least.
The right weights maximise the concave dual
$F(\psi) = \int \min_j \big(\tfrac12\left|x - y_j\right|^2 - \psi_j\big)\,d\mu + \sum_j \nu_j \psi_j$,
whose slope $\partial F / \partial \psi_j = \nu_j - \mu(\text{cell } j)$ is the mass that a cell still lacks.
"""
NEWTON = r"""
Newton’s method also uses the second derivative, the flow of mass across each wall. A cell’s mass grows like the square
of its width, so each step solves the linearised equations $\sqrt{\mu(\text{cell } j)} = \sqrt{\nu_j}$. It is shortened
until no cell empties and the error falls.
"""
RACE = r"""
Gradient ascent moves each weight by its own cell’s missing mass,
$\psi_j \leftarrow \psi_j + \eta\,(\nu_j - \mu(\text{cell } j))$, with $\eta$ found by a line search. News of a
shortage then spreads one neighbour a step. Newton’s method, here on the square roots of the masses, solves one sparse
linear system a step, which moves all the walls together.
"""
POINTS = r"""
With a density, a cell’s mass changes gradually as its walls move, so every cell can be given exactly its atom’s mass.
A point’s mass crosses a wall all at once. The theorem’s first assumption then fails, and so does its conclusion: no
map at all, gradient or not, turns five points into more than five.
"""

SOLVER = Page(
    "solver",
    "Solver",
    {
        "steps": Section(
            "Watch Newton",
            "How are the cells balanced?",
            (("iterate",), ("iterate_masses", "iterate_dual", "iterate_error")),
            ("iterate", "n", "target", "source"),
            notes=(DUAL, NEWTON),
            start={"n": 16},
        ),
        "race": Section(
            "Race",
            "Why Newton’s method, and not gradient ascent?",
            (("race", "race_error"),),
            ("race", "n", "target", "source"),
            notes=(RACE,),
            start={"n": 16},
        ),
        "hand": Section(
            "By hand",
            "Can you balance the cells by hand?",
            (("hand",), ("hand_masses", "hand_dual")),
            ("weights",),
            notes=(DUAL,),
            in_the_app="This view takes at most the first eight atoms; set n under More.",
            start={"n": 5},
        ),
        "cost": COST,
        "entropic": OVERLAP,
        "points": Section(
            "A source with atoms",
            "Why must the source have a density?",
            (("point_source", "point_source_w1"),),
            ("n", "target"),
            notes=(POINTS,),
            start={"n": 64},
        ),
    },
)

MAXIMUM = r"""
Four units give the larger of two numbers: $2 \max(a, b)$ is their sum,
$\mathrm{ReLU}(a + b) - \mathrm{ReLU}(-a - b)$, plus their distance, $\mathrm{ReLU}(a - b) + \mathrm{ReLU}(b - a)$.
The first layer pairs the pieces $x \cdot y_j + m_j$, and each later layer pairs the winners. Only the last winner
reaches the output, so back-propagation returns its slope: $\nabla u(x) = y_j$.
"""
ROUNDS = r"""
After layer $k$, each match has found the largest of $2^k$ pieces, and so splits the plane into their cells. A unit
$\mathrm{ReLU}(a - b)$ is the margin by which one half of its match leads the other. Tap a square, or choose any unit
above.
"""
LINE = r"""
On a line, a piece is $y_j x + m_j$, and the potential $u(x) = \max_j\,(y_j x + m_j)$ bends where the next line takes
over. The offsets $m_j$ put those bends at quantiles of the source. This view uses the target’s first coordinate and
at most 16 atoms.
"""
WEIGHTS_CONTROLS = ("check", "weights_file", "loading_code")

NETWORK = Page(
    "network",
    "Network",
    {
        "diagram": Section(
            "The network",
            "What does the network look like?",
            (("network",),),
            ("n", "target", "source"),
            notes=(MAXIMUM,),
            start={"n": 8},
            extras=WEIGHTS_CONTROLS,
        ),
        "layers": Section(
            "Layer by layer",
            "What does each layer compute?",
            (("rounds",),),
            ("layer", "unit", "n", "target"),
            notes=(ROUNDS,),
            start={"n": 8},
            extras=WEIGHTS_CONTROLS,
        ),
        "line": Section(
            "In one dimension",
            "What is the potential on a line?",
            (("envelope", "staircase"), ("line_source", "line_target")),
            ("n", "target", "source"),
            notes=(LINE,),
            start={"n": 5},
        ),
    },
)

RATES = r"""
For $n$ independent atoms, $\mathbb{E}\,\mathrm{MMD}^2 = (\mathbb{E}\,k(X, X) - \mathbb{E}\,k(X, X'))/n$ and
$\mathbb{E}\,\mathrm{KSD}^2 = (\mathbb{E}\,\left|\nabla \log \pi\right|^2 + c\,d/\sigma^2)/n$ exactly, where $c$
is a constant of the kernel. The bounds have the paper’s rates, with constants from McDiarmid’s inequality for MMD and
Markov’s for KSD.
In the plane, given a third moment, $\mathbb{E}\,W_1$ falls at least as fast as $\log n / \sqrt n$, so two
dimensions show no curse yet.
"""
CRITICS = r"""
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

CONVERGENCE = Page(
    "convergence",
    "Convergence",
    {
        "rates": Section(
            "Rates",
            "How fast does the error fall?",
            (("rate_w1", "rate_mmd", "rate_ksd"),),
            ("target", "x_axis", "seeds", "confidence"),
            notes=(RATES,),
        ),
        "critics": Section(
            "Critics",
            "Where does each distance see the error?",
            (("critics",),),
            ("target", "n", "bandwidth", "kernel"),
            notes=(CRITICS,),
            start={"n": 24},
        ),
        "placement": Section(
            "Better atoms",
            "Can chosen atoms beat random ones?",
            (("placements",), ("placement_w1", "placement_mmd", "placement_ksd")),
            ("target", "n", "x_axis"),
            notes=(PLACEMENT,),
        ),
        "error": Section(
            "I want error ε",
            "How large a network gives error ε?",
            (("sizes",),),
            ("epsilon", "target", "confidence"),
            notes=(ERROR,),
        ),
    },
)

DIMENSIONS = r"""
In $d$ dimensions the target keeps its two coordinates and gains independent Gaussian ones; $d = 1$ keeps the first.
The bandwidth grows as $\sigma \sqrt{d/2}$, or MMD would read $1/\sqrt n$ for any target. For W1, about
$\varepsilon^{-d}$ independent atoms are enough above $d = 2$; for MMD and KSD, $\varepsilon^{-2}$ times a polynomial in
$d$.
"""

DIMENSION = Page(
    "dimension",
    "Dimension",
    {
        "dimension": Section(
            "Dimension",
            "What happens in many dimensions?",
            (
                ("dimension_w1", "dimension_mmd", "dimension_ksd"),
                ("dimension_slopes", "dimension_sizes", "dimension_gaussian"),
            ),
            ("target", "epsilon", "seeds", "bandwidth", "kernel"),
            notes=(DIMENSIONS,),
        )
    },
)
