"""The theorem's assumptions: whether the scenario meets each, and a link to a case that does not."""

from typing import Any

from pushviz.figures.model.pictures import View
from pushviz.pipeline.construction import kernel_of
from pushviz.scenario.links import to_query
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.scenario.wording import listed

VERDICTS = {True: "✓ yes", False: "✗ no", None: "not known"}
IN_THE_PAPER = r"""
The paper names its assumptions on the kernel. K1 says that the kernel is integrally strictly positive definite, which
makes MMD and KSD zero only for the target itself. K2 says that it is bounded, and K3 that its derivatives are bounded.
A mixture whose components are widest in different directions has a score that is not Lipschitz. That score still grows
at most linearly, which is all that the proof uses.
"""
# For a slide, which has no room for the table below.
IN_BRIEF = r"""
### What the theorem assumes

- **Always:** the source has a density.
- **For W1:** the target has a finite third moment.
- **For MMD:** the kernel is bounded (K2). If it is also integrally strictly positive definite (K1),
  the MMD is 0 only for the target itself.
- **For KSD:** the kernel has bounded derivatives (K3). The target is sub-Gaussian, and its score
  $\nabla \log \pi$ is Lipschitz.
"""


def _link(words: str, page: str, **settings: Any) -> str:
    """Each case names every setting that could hide its failure."""
    query = to_query(Scenario(placement="iid", **settings)).removeprefix("v=1&")
    return f"[{words}]({page or './'}?{query})"


POINT_SOURCE = _link("A source with atoms", "solver", section="points", n=64)
HEAVY_TAILS = _link("Heavy tails", "convergence", section="rates", target="student", dof=1.2, kernel="gaussian")
LINEAR_KERNEL = _link("A linear kernel", "", target="ring", kernel="linear", n=1, moved=[(0, 0, 0)])  # at the mean
MEETS_ALL = _link("Another target", "tour", step="0", target="ring", kernel="gaussian")
LAPLACE_KERNEL = _link("The Laplace kernel", "", kernel="laplace")


def assumptions(view: View) -> str:
    kernel, target = kernel_of(view.scenario), target_of(view.scenario).distribution.assumptions
    rows = [
        ("All", "The source has a density", True, POINT_SOURCE),
        ("W1", "The tails are not too heavy (a finite third moment)", target.third_moment, HEAVY_TAILS),
        (
            "MMD",
            "The kernel is bounded, and can tell all distributions apart",
            kernel.is_radial,
            LINEAR_KERNEL,
        ),
        ("KSD", "The kernel is smooth (two bounded derivatives)", kernel.has_ksd, LAPLACE_KERNEL),
        ("KSD", "The target has light tails (it is sub-Gaussian)", target.sub_gaussian, ""),
        ("KSD", "The target’s score has a limited slope (it is Lipschitz)", target.lipschitz_score, ""),
    ]
    table = ["| For | The assumption | Met here? | See it fail |", "| --- | --- | --- | --- |"]
    for distance, assumption, is_met, link in rows:
        verdict = VERDICTS[is_met].replace(" ", "\N{NO-BREAK SPACE}")
        table.append(f"| {distance} | {assumption} | {verdict} | {link} |")
    unmet = list(dict.fromkeys(distance for distance, _, is_met, _ in rows if is_met is False))
    remarks = []
    if unmet:
        remarks.append(
            f"An assumption fails, so the theorem promises nothing about {listed(unmet)} with these settings."
        )
        remarks.append(f"The error may still be small. {MEETS_ALL} meets every assumption.")
    return "\n".join(["### What the theorem assumes", "", *table, "", " ".join(remarks)])
