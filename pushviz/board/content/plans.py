"""The Solver's two screens on what the transport minimises."""

from pushviz.board.page_model import Section

MONGE = r"""
**Monge’s problem** (1781). Among all maps $T$ that carry the source $\mu$ onto the atoms, find the one with the least
cost $\mathbb{E}\left|x - T(x)\right|^2$. By Brenier’s theorem it is the only one that is the gradient of a convex
function $u$, so a network with one output can hold it. In its flow no two cells ever collide.
"""
KANTOROVICH = r"""
**Kantorovich’s problem** (1942). Let a point split its mass among atoms, and find the cheapest such plan. Half its cost
is the maximum of the dual
$F(\psi) = \int \min_j \big(\tfrac12\left|x - y_j\right|^2 - \psi_j\big)\,d\mu + \sum_j \nu_j \psi_j$.
Since $\mu$ has a density, splitting gains nothing: the best weights $\psi$ give the power cells.
"""
ENTROPIC = r"""
**Entropic transport** minimises $\tfrac12\,\mathbb{E}\left|x - y\right|^2$ plus $\tau$ times the plan’s relative
entropy from independent pairs. Then $x$ goes to atom $j$ with probability
$p_j(x) \propto e^{(x \cdot y_j + m_j)/\tau}$. Sinkhorn’s step $m_j \leftarrow m_j - \tau \log(\mathbb{E}\,p_j / \nu_j)$
is repeated until every atom has its mass.
"""
TEMPERATURE = r"""
**Temperature is not this.** It uses the same $p_j$ but keeps the exact cells’ offsets, which is step 0 here, so the
atoms miss their masses. And it returns the mean $\sum_j p_j(x)\,y_j$, where this plan draws one atom.
[Generalising](compare?section=copying) also offers that mean with Sinkhorn’s offsets.
"""

COST = Section(
    "Why these cells?",
    "Why these cells?",
    (("partitions", "partition_costs"), ("partition_scores",)),
    ("partition", "swaps", "flow", "compared", "target", "source"),
    notes=(MONGE, KANTOROVICH),
    in_the_app="Try to beat them: choose **Swapped**, and tap two of its cells.",
    start={"n": 16},
)
OVERLAP = Section(
    "Overlapping cells",
    "What if cells may overlap?",
    (("overlap",), ("overlap_masses", "overlap_cost")),
    ("overlap", "sinkhorn_step", "compared", "target", "source"),
    notes=(ENTROPIC, TEMPERATURE),
    start={"n": 16},
)
