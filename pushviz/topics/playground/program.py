"""The program of the whole construction: atoms, cells, network and the three distances."""

from pushviz.board.program import distances_code, program, transport_code
from pushviz.scenario.model import Scenario
from pushviz.scenario.units import units_of

NETWORK = """
network = pv.build_network(transport)
print("cells:", len(transport.points))
print("depth:", network.depth)
"""
IN_DATA_UNITS = """
# The target, the network and the distances are standardised. These atoms and samples are in the data's units.
centre, scale = {centre}, {scale}
atoms, samples = centre + scale * points, centre + scale * network.sample(1000)
"""


def construction_program(scenario: Scenario) -> str:
    units = units_of(scenario)
    return program(
        transport_code(scenario, with_kernel=True),
        NETWORK + distances_code(scenario),
        IN_DATA_UNITS.format(centre=list(units.centre), scale=list(units.scale)) if units.is_standardised else "",
    )
