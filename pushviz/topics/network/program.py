"""The programs that run the probe through the network, evaluate one unit, and solve the transport on a line."""

from pushviz.board.program import in_data_units, program, target_code, transport_code
from pushviz.figures.parts.planes import axes_of, probe_of
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import source_window
from pushviz.topics.network.figures.rounds import grid_size

NETWORK = "network = pv.build_network(transport)"
DIAGRAM = """
print("depth:", network.depth)
print("units in each layer:", *network.widths)

probe = [{probe}]
print("winning atom:", transport.assign(probe)[0] + 1)
print("gradient at the probe:", {gradient}[0].round(4))
"""
UNIT = '''
def output(x):
    """Run the points x through the first layers, and return what the unit puts out."""
    values = x.T
    for weights, biases in network.layers[:layer]:
        values = np.maximum(weights @ values + biases[:, None], 0)
    return values[unit - 1]

if network.depth:  # one atom needs no hidden layer
    layer = min({layer}, network.depth)
    unit = min({unit}, network.widths[layer - 1])
    grid = np.stack(np.meshgrid(*np.linspace({low}, {high}, {size}).T), axis=-1)
    print(f"layer {{layer}}, unit {{unit}}, largest output in view: {{max(output(row).max() for row in grid):.4g}}")
'''
LINE = """
atoms = np.sort({samples}, axis=0)
transport = pv.solve(atoms, source="{source}")

# Line j is slopes[j] * x + offsets[j], and a boundary lies where one line meets the next.
slopes, offsets = transport.points[:, 0], transport.offsets
print("atoms:", slopes.round(4))
print("boundaries:", (-np.diff(offsets) / np.diff(slopes)).round(4))
"""


def diagram_program(scenario: Scenario) -> str:
    gradient = in_data_units(scenario, "network.gradient(probe)")
    return program(
        f"{transport_code(scenario)}\n{NETWORK}", DIAGRAM.format(probe=list(probe_of(scenario)), gradient=gradient)
    )


def layers_program(scenario: Scenario) -> str:
    window, layer = list(source_window(scenario)), scenario.layer
    unit = UNIT.format(layer=layer, unit=scenario.unit, low=window[:2], high=window[2:], size=grid_size(layer))
    return program(f"{transport_code(scenario)}\n{NETWORK}", unit)


def line_program(scenario: Scenario) -> str:
    samples, axis = f"pv.in_dimension(target, 1).sample({scenario.n}, seed={scenario.seed})", axes_of(scenario)[0]
    if (axis.centre, axis.scale) != (0, 1):
        samples = f"{axis.centre} + {axis.scale} * {samples}"
    return program(target_code(scenario) + LINE.format(samples=samples, source=scenario.source))
