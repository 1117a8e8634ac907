"""Theorem 2.1, with the scenario's own numbers in it."""

from pushviz.board import controls
from pushviz.board.page_model import Section
from pushviz.discrepancy import distances
from pushviz.figures.figure import ATOMS, KERNEL
from pushviz.figures.model.pictures import View
from pushviz.figures.parts.charts import error_words, is_defined
from pushviz.network.build import values_per_layer
from pushviz.pipeline.construction import distinct_atom_count
from pushviz.pipeline.jobs import Priority
from pushviz.topics.playground.program import construction_program
from pushviz.topics.proof.assumptions import IN_THE_PAPER, assumptions

PAPER = "https://arxiv.org/abs/2004.08867"
CLAIM = r"D((\nabla u)_\# \mu,\ \pi) \le \varepsilon"
IN_PLAIN_WORDS = """
However small an error you ask for, there is a ReLU network whose gradient turns noise into samples of the target with
at most that error. If this is new to you, [start with step 1](tour?step=1), which builds the network in pictures.
"""
STATEMENT = rf"""
**Theorem 2.1** ([Lu and Lu, NeurIPS 2020]({PAPER})). Let the source $\mu$ and the target $\pi$ in $d$ dimensions meet
the assumptions below, and choose any error $\varepsilon > 0$. Then there are a number of atoms $n$ and a ReLU network
$u$ with $\lceil \log_2 n \rceil$ hidden layers of at most $2n$ units, such that the distribution
$(\nabla u)_\# \mu$ of its gradient is at a distance $D$ of at most $\varepsilon$ from the target:

$${CLAIM}.$$
"""
MAX_WIDTHS = 4  # that are listed in full


def statement(view: View) -> str:
    n = distinct_atom_count(view.scenario, view.results, Priority.NUMBER)
    widths = [f"{4 * (count // 2) + 2 * (count % 2):,}" for count in values_per_layer(n)]
    if len(widths) > MAX_WIDTHS:
        widths[2:-1] = ["…"]
    depth = len(values_per_layer(n))
    size = f"**{depth} hidden layer{'' if depth == 1 else 's'}**, of {', '.join(widths)} units"
    defined = [distance for distance in distances.DISTANCES if is_defined(view.scenario, distance)]
    errors = [f"**{distance.symbol} = {error_words(view, distance)}**" for distance in defined]
    return (
        f"{IN_PLAIN_WORDS}{STATEMENT}\nFor the settings below, $d = 2$ and **n = {n:,}**. "
        f"The network has {size if depth else '**no hidden layer**'}, "
        f"and its errors are {', '.join(errors[:-1])} and {errors[-1]}."
    )


_DEFINITION = r"""
### Three ways to measure the distance

The theorem holds for three choices of $D$. Each needs its own number of atoms to reach the error $\varepsilon$.
"""
ENOUGH_ATOMS = r"""
| Distance | What it measures | Roughly how many atoms |
| --- | --- | --- |
| Wasserstein distance (W1) | How far the mass must move | $1/\varepsilon^d$ for $d > 2$; \
$\log^2 (1/\varepsilon)/\varepsilon^2$ for $d = 2$; $1/\varepsilon^2$ for $d = 1$ |
| Maximum mean discrepancy (MMD) | The difference after blurring with a kernel | $1/\varepsilon^2$ |
| Kernel Stein discrepancy (KSD) | How well the points fit the score $\nabla \log \pi$ | $d/\varepsilon^2$ |

Only the number for W1 grows exponentially with $d$.
These numbers, times a constant, are enough, but smaller networks may exist.
""".replace("\\\n", "")
DISTANCES = _DEFINITION + ENOUGH_ATOMS


THEOREM = Section(
    "The theorem",
    "A ReLU network’s gradient can express any distribution",
    (),
    (controls.TARGET, controls.N, controls.BANDWIDTH),
    statement,
    method=(IN_THE_PAPER,),
    notes=(DISTANCES, assumptions),
    keywords="Theorem 2.1, Lu and Lu, universal approximation, assumptions",
    start={"step": 0},
    settings=(*ATOMS, *KERNEL),
    program=construction_program,
)
