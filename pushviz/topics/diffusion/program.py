"""The program that sends the same noise through the transport and through the exact flow."""

from pushviz.board.program import noise_code, program, transport_code
from pushviz.scenario.model import Scenario
from pushviz.topics.diffusion.compute import NOISE_POINTS, for_diffusion

COMPARE = """
cell, basin = transport.assign(noise), pv.exact_flow(points, masses).assign(noise)
print(f"noise that reaches the same atom: {np.mean(cell == basin):.1%}")
print(f"cost of the transport: {transport.cost:.4g}")

# Both maps give each atom its mass, so diffusion's extra cost is twice the mean gap between the two atoms' planes.
planes, each = noise @ transport.points.T + transport.offsets, np.arange(len(noise))
print(f"cost of diffusion: {transport.cost + 2 * np.mean(planes[each, cell] - planes[each, basin]):.4g}")
"""


def diffusion_program(chosen: Scenario) -> str:
    scenario = for_diffusion(chosen)
    return program(transport_code(scenario, in_common_frame=True), noise_code(scenario, NOISE_POINTS), COMPARE)
