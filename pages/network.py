"""From the power diagram to a neural network."""

import streamlit as st

from pushviz.ui import shell, takeaway
from pushviz.ui.shell import Section

MAXIMUM = r"""
Four units give the larger of two numbers:
$\max(a, b) = \tfrac12\,[\mathrm{ReLU}(a + b) - \mathrm{ReLU}(-a - b) + \mathrm{ReLU}(a - b) + \mathrm{ReLU}(b - a)]$.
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
over. The offsets $m_j$ put those bends at quantiles of the source. This view uses the target's first coordinate and
at most 16 atoms.
"""
SURFACE = r"""
In the plane the lines become planes, $u(x) = \max_j\,(x \cdot y_j + m_j)$, and the creases of the bowl lie above the
walls of the cells. The bowl is convex, which by Brenier's theorem makes its gradient the optimal transport. Drag it
to turn it.
"""
SMOOTH = r"""
A ReLU network is continuous, and a continuous image of a connected source is connected: it must leave samples between
separated modes. The smooth potential $\tau \log \sum_j \exp\big((x \cdot y_j + m_j)/\tau\big)$ shows this. The
*gradient* of a ReLU network may jump, which is why the paper takes one.
"""

SECTIONS = {
    "diagram": Section("The network", (("network",),), ("n", "target", "source"), MAXIMUM, {"n": 8}),
    "layers": Section("Layer by layer", (("rounds",),), ("layer", "unit", "n", "target"), ROUNDS, {"n": 8}),
    "line": Section("In one dimension", (("envelope", "staircase"),), ("n", "target", "source"), LINE, {"n": 5}),
    "surface": Section("The potential", (("surface",),), ("turn", "n", "target", "source"), SURFACE, {"n": 8}),
    "smooth": Section("Why a gradient?", (("smoothing",),), ("temperature", "n", "target"), SMOOTH, {"n": 64}),
}
session = shell.show("network", SECTIONS, reserve=7, reads_scenario=True)
with st.container(key="extras"):
    takeaway.show(session)
