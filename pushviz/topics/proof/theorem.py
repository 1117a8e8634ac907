"""Theorem 2.1, with the scenario's own numbers in it."""

from pushviz.board import controls
from pushviz.board.page_model import Section
from pushviz.discrepancy import distances
from pushviz.discrepancy.distance import Distance
from pushviz.figures.figure import ATOMS, KERNEL
from pushviz.figures.model.pictures import View
from pushviz.figures.parts.charts import is_defined, reading_of
from pushviz.network.build import values_per_layer
from pushviz.pipeline.construction import atom_count, distinct_atom_count
from pushviz.pipeline.curves import measured, measurement_of, resolution_of
from pushviz.pipeline.jobs import Priority
from pushviz.topics.playground.program import construction_program
from pushviz.topics.proof.assumptions import assumptions

PAPER = "https://arxiv.org/abs/2004.08867"
CLAIM = r"D((\nabla u)_\# \mu,\ \pi) \le \varepsilon"
IPM = r"D(p, \pi) = \sup_{f \in \mathcal{F}}\ \left|\mathbb{E}_p f - \mathbb{E}_\pi f\right|"
STATEMENT = rf"""
**Theorem 2.1** ([Lu and Lu, NeurIPS 2020]({PAPER})). Take a source $\mu$ and a target $\pi$ on $\mathbb{{R}}^d$ that
meet the assumptions below. For every $\varepsilon > 0$ there are a number $n$ and a ReLU network $u$, with $d$ inputs,
one output and $\lceil \log_2 n \rceil$ hidden layers of at most $2n$ units, whose gradient pushes $\mu$ to within
$\varepsilon$ of $\pi$:

$${CLAIM}.$$
"""
MAX_WIDTHS = 4  # that are listed in full


def error_of(view: View, distance: Distance) -> float | None:
    """Of the scenario's own atoms; None while it is being measured."""
    n = atom_count(view.scenario)
    return measured(view.results, measurement_of(view.scenario, distance), [n], Priority.NUMBER).get(n)


def statement(view: View) -> str:
    n = distinct_atom_count(view.scenario, view.results, Priority.NUMBER)
    widths = [f"{4 * (count // 2) + 2 * (count % 2):,}" for count in values_per_layer(n)]
    if len(widths) > MAX_WIDTHS:
        widths[2:-1] = ["…"]
    depth = len(values_per_layer(n))
    size = f"**{depth} hidden layer{'' if depth == 1 else 's'}**, of {', '.join(widths)} units"
    defined = [distance for distance in distances.DISTANCES if is_defined(view.scenario, distance)]
    errors = [f"**{distance.symbol} = {_reading(view, distance)}**" for distance in defined]
    return (
        f"{STATEMENT}\nHere $d = 2$ and **n = {n:,}**. The network has {size if depth else '**no hidden layer**'}, "
        f"and its errors are {', '.join(errors[:-1])} and {errors[-1]}. "
        "Nothing is trained: the steps that follow write down all of its parameters."
    )


_DEFINITION = rf"""
### Three ways to measure the gap

$D$ is an *integral probability metric* (IPM): the largest disagreement that any critic $f$ of a family $\mathcal{{F}}$
finds between the two distributions, ${IPM}$.
"""
ENOUGH_ATOMS = r"""
| Distance | Its critics | Enough atoms, up to a constant |
| --- | --- | --- |
| Wasserstein-1 distance (W1) | Any with slope at most 1 | $\varepsilon^{-2}$ for $d = 1$; \
$\varepsilon^{-2} \log^2 (1/\varepsilon)$ for $d = 2$; $\varepsilon^{-d}$ above |
| Maximum mean discrepancy (MMD) | Smooth: the unit ball of a kernel’s space | $\varepsilon^{-2}$ |
| Kernel Stein discrepancy (KSD) | Made from those and the score $\nabla \log \pi$ | $d\,\varepsilon^{-2}$ |

These sizes are enough. The paper does not claim that any network must be so large.
""".replace("\\\n", "")
DISTANCES = _DEFINITION + ENOUGH_ATOMS


def _reading(view: View, distance: Distance) -> str:
    error, measurement = error_of(view, distance), measurement_of(view.scenario, distance)
    return (
        "…" if error is None else reading_of(error, resolution_of(view.results, measurement), measurement.target.spread)
    )


THEOREM = Section(
    "The theorem",
    "A ReLU network’s gradient can express any distribution",
    (),
    (controls.TARGET, controls.N, controls.BANDWIDTH),
    statement,
    notes=(DISTANCES, assumptions),
    start={"step": 0},
    settings=(*ATOMS, *KERNEL),
    program=construction_program,
)
