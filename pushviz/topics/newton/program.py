"""The programs that follow Newton's steps, and that measure cells which were balanced by hand."""

from pushviz.board.program import atoms_code, even_noise_code, program, transport_code
from pushviz.pipeline.cells import common_frame
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

STEPS = """
# A loose tolerance stops Newton's method early. Each round asks for a smaller error than the last one reached.
tolerance = 1e12
while True:
    transport = pv.solve(points, masses, source=source, tolerance=tolerance)
    print(f"step {transport.iterations}, mass error: {100 * transport.mass_error:.4g}%")
{dual}    if transport.iterations >= last_step or transport.mass_error <= 1e-6:
        break
    tolerance = max(0.999 * transport.mass_error, 1e-6)
"""
DUAL = '    print(f"step {transport.iterations}, dual objective F: {transport.cost / 2:.6g}")\n'
BY_HAND = """
# Each point goes to the atom for which half the squared distance, less the weight, is least.
y, goals = transport.points, transport.masses
weights = np.pad({weights}, (0, len(y)))[: len(y)]
{in_own_units}costs = spatial.distance.cdist(noise, y, "sqeuclidean") / 2 - weights
"""
IN_OWN_UNITS = """\
framed = (y - {centre}) / {scale}  # the sliders' weights are for atoms that are scaled to the size of the noise
weights = {scale} * (weights - (framed**2).sum(axis=1) / 2) + (y**2).sum(axis=1) / 2
"""
BALANCE = """\
cell_masses = np.bincount(costs.argmin(axis=1), minlength=len(y)) / len(noise)

print("masses in %, about:", (100 * cell_masses).round(1))
print(f"mass error, about: {np.abs(cell_masses / goals - 1).max():.1%}")
print(f"dual objective F, about: {costs.min(axis=1).mean() + goals @ weights:.4g}")
print(f"F for balanced cells: {transport.cost / 2:.6g}")
"""


def newton_program(scenario: Scenario) -> str:
    return program(atoms_code(scenario), _steps_code(scenario, DUAL))


def race_program(scenario: Scenario) -> str:
    note = "# The library has only the faster of the two methods, so this is Newton's side of the race."
    return program(atoms_code(scenario), f"{note}\n{_steps_code(scenario, '')}")


def by_hand_program(scenario: Scenario) -> str:
    centre, scale = common_frame(target_of(scenario).distribution)
    in_own_units = IN_OWN_UNITS.format(centre=centre.tolist(), scale=scale) if scale != 1 or centre.any() else ""
    cells = BY_HAND.format(weights=list(scenario.weights), in_own_units=in_own_units)
    return program(transport_code(scenario), even_noise_code(scenario), cells + BALANCE)


def _steps_code(scenario: Scenario, dual: str) -> str:
    return f'source, last_step = "{scenario.source}", {scenario.iterate}\n{STEPS.replace("{dual}", dual)}'
