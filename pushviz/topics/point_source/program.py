"""The program that pushes a source of a few points through the transport."""

from pushviz.board.program import program, transport_code
from pushviz.pipeline.construction import atom_count
from pushviz.scenario.model import Scenario
from pushviz.studies.rates import POWERS_OF_TWO
from pushviz.topics.point_source.compute import POINTS, pentagon_radius

IMAGES = """
angles = np.pi / 2 + 2 * np.pi * np.arange({count}) / {count}
source_points = {radius} * np.column_stack([np.cos(angles), np.sin(angles)])
print("atoms reached:", len(set(transport.assign(source_points))))
"""
DISTANCES = """\
print(f"W1 from these points: {pv.wasserstein1(target, transport.push(source_points)).value:.4g}")
print(f"W1 from a density: {pv.wasserstein1(target, points, masses).value:.4g}")
"""


def point_source_program(scenario: Scenario) -> str:
    """The chart has W1 only where n is a power of two, and so has the program."""
    images = IMAGES.format(count=POINTS, radius=pentagon_radius(scenario.source))
    return program(transport_code(scenario), images + (DISTANCES if atom_count(scenario) in POWERS_OF_TWO else ""))
