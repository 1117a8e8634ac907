"""The Sweep page, and the three questions that it offers as starting points."""

from pushviz.board.page_model import Page, Section
from pushviz.board.snippet import python_for_sweep
from pushviz.scenario.links import Example
from pushviz.scenario.model import Scenario
from pushviz.topics.sweep.compute.cases import playground_fields, variable_of

TWO_MODES = [{"weight": 1, "x": x, "y": 0, "long": 0.4, "short": 0.4, "group": k} for k, x in enumerate((-0.5, 0.5))]
USUAL = dict.fromkeys(("n", "kernel", "bandwidth", "placement", "by", "y_axis", "share", "shift")) | {
    "target": "three",
    "seeds": 20,
}
QUESTIONS = (
    Example(
        "Does KSD’s blindness go as the modes approach?",
        USUAL | {"target": "two", "components": TWO_MODES, "over": "separation", "atoms_from": "share", "share": 0.9},
    ),
    Example(
        "Which bandwidth best detects a wrong share?",
        USUAL | {"over": "bandwidth", "atoms_from": "share", "share": 0.65, "y_axis": "power", "seeds": 40},
    ),
    Example(
        "What does MMD’s indifference to the dimension cost?",
        USUAL | {"over": "dim", "atoms_from": "gaussian"},
    ),
)

FLOOR = """
A distance means little without its **floor**, the mean for as many true samples. Its **power** is the share of seeds in
which wrong atoms exceed 95% of true samples. Point at a curve to see that case, and click to open it in the playground.
"""
KERNELS = r"""
The bandwidth $\sigma$ is the length at which a kernel compares distributions. It changes the size of MMD and KSD, but
not their rate in $n$, so compare a number with its floor, and not with one at another bandwidth.
[Sweep the bandwidth](sweep?section=sweep&over=bandwidth&by=kernel) for every kernel: a very narrow one sees only
separate atoms, and a very wide one sees little but the mean.
"""
MATERN = """
The paper warns against Matérn kernels, but K3 fails only for the rough ones, such as Laplace (Matérn 1/2). Matérn 3/2
has two bounded derivatives, so it is allowed.
"""


def _case(shown: Scenario) -> Example:
    title = "A case of the sweep" + (", in the plane" if variable_of(shown) == "dim" else "")
    return Example(title, playground_fields(shown))


SWEEP = Page(
    "sweep",
    "Sweep",
    {
        "sweep": Section(
            "Sweep",
            "When does a distance notice an error?",
            (("sweep_w1", "sweep_mmd", "sweep_ksd"), ("sweep_case",)),
            ("over", "by", "y_axis", "atoms_from", "share", "shift", "target", "n", "bandwidth", "kernel", "seeds"),
            notes=(FLOOR,),
            example=lambda choices: QUESTIONS[0],
            opens=_case,
            program=python_for_sweep,
            extras=("questions", "playground"),
        ),
        "kernels": Section(
            "Kernels", "Which kernels does the theorem allow?", (("kernels",),), (), notes=(KERNELS, MATERN)
        ),
    },
)
