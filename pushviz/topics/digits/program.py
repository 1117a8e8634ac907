"""The program that builds the network for the digits."""

from pushviz.board.program import program
from pushviz.scenario.model import Scenario

DIGITS = """
atoms = pv.digits()[:{n}] / 8 - 1  # from -1 for blank to 1 for ink
transport = pv.solve(atoms)
network = pv.build_network(transport)

print("depth:", network.depth)
print("hidden units:", sum(network.widths))
# pv.plot(network.sample(24, seed={seed}), image_shape=(8, 8)).show()
"""


def digits_program(scenario: Scenario) -> str:
    return program(DIGITS.format(n=scenario.n, seed=scenario.seed))
