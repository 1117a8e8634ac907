"""How the cells get balanced."""

from pushviz.ui import shell
from pushviz.ui.shell import Section

DUAL = r"""
Each atom $y_j$ has a weight $\psi_j$, and its cell is where $\tfrac12|x - y_j|^2 - \psi_j$ is least. The right weights
maximise the concave dual $F(\psi) = \int \min_j \big(\tfrac12|x - y_j|^2 - \psi_j\big)\,d\mu + \sum_j \nu_j \psi_j$,
whose slope $\partial F / \partial \psi_j = \nu_j - \mu(\text{cell } j)$ is the mass that a cell still lacks.
"""
NEWTON = (
    "Newton’s method also uses the second derivative, the flow of mass across each wall, "
    "and shortens any step that would empty a cell."
)
RACE = r"""
Gradient ascent moves each weight by its own cell's missing mass,
$\psi_j \leftarrow \psi_j + \eta\,(\nu_j - \mu(\text{cell } j))$, with $\eta$ found by a line search. News of a
shortage then spreads one neighbour a step. Newton's method solves one sparse linear system,
$\nabla^2 F \, \delta = -\nabla F$, which moves all the walls together. Raise $n$ to widen the gap.
"""

SECTIONS = {
    "steps": Section(
        "Watch Newton",
        (("iterate",), ("iterate_masses", "iterate_dual", "iterate_error")),
        ("iterate", "n", "target", "source"),
        DUAL + NEWTON,
        {"n": 16},
    ),
    "race": Section("Race", (("race", "race_error"),), ("race", "n", "target", "source"), RACE, {"n": 16}),
    "hand": Section(
        "By hand",
        (("hand",), ("hand_masses", "hand_dual")),
        ("weights",),
        DUAL + "This view takes at most the first eight atoms; set n under More.",
        {"n": 5},
    ),
}
shell.show("solver", SECTIONS, reserve=4.2)
