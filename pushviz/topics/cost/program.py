"""The program that compares the cost of the power cells with the cost of the other cells on the screen."""

from pushviz.board.program import (
    atoms_code,
    distances_code,
    even_noise_code,
    frame_code,
    program,
)
from pushviz.scenario.model import Scenario

POWER_CELLS = """
transport = pv.solve(points, masses, source="{source}")
y, goals = transport.points, transport.masses
print(f"cost of the power cells: {{transport.cost:.4g}}")
"""
IN_ORDER = '''
def in_order(of_noise, of_atoms):
    """Sort the noise and the atoms by these numbers, and give each atom in turn its part of the noise."""
    order, levels = np.argsort(of_atoms), (stats.rankdata(of_noise) - 0.5) / len(noise)
    return order[np.searchsorted(np.cumsum(goals[order]), levels)]
'''
STRIPS = "atom = in_order(noise[:, 0], y[:, 0])  # the strips, from left to right"
SECTORS = """
centred = y - goals @ y
sector = in_order(np.angle(noise @ [1, 1j]) % (2 * np.pi), np.angle(centred @ [1, 1j]) % (2 * np.pi))

# Atoms of equal mass exchange their sectors wherever that lowers the cost.
sums = np.array([noise[sector == j].sum(axis=0) for j in range(len(y))])
gains = np.where(np.isclose(goals[:, None], goals, rtol=1e-9, atol=0), sums @ centred.T, -np.inf)
atom = optimize.linear_sum_assignment(gains, maximize=True)[1][sector]
"""
SWAPPED = """
order = np.arange(len(y))
for i, j in {pairs}:
    if max(i, j) < len(y):
        order[[i, j]] = order[[j, i]]
atom = pv.solve(y[order], goals, source="{source}").assign(noise)  # atom j takes the cell of atom order[j]
"""
OTHER_COST = 'print(f"cost of the other cells, about: {((noise - y[atom]) ** 2).sum(axis=1).mean():.4g}")'


def cost_program(scenario: Scenario) -> str:
    return program(
        atoms_code(scenario, with_kernel=True),
        distances_code(scenario),
        frame_code(scenario) + POWER_CELLS.format(source=scenario.source),
        even_noise_code(scenario),
        *_other_cells(scenario),
        OTHER_COST,
    )


def _other_cells(scenario: Scenario) -> list[str]:
    """Return the paragraphs that define `atom`, the atom of each point of the noise."""
    if scenario.partition != "swapped":
        return [IN_ORDER, STRIPS if scenario.partition == "strips" else SECTORS]
    swaps = scenario.swaps
    pairs = list(zip(swaps[::2], swaps[1::2], strict=False)) if swaps else "[(y[:, 0].argmin(), y[:, 0].argmax())]"
    return [SWAPPED.format(pairs=pairs, source=scenario.source)]
