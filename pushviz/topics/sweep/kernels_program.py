"""The program that tries each kernel of the table."""

from pushviz.board.program import program
from pushviz.discrepancy.kernels import ALL_KERNELS
from pushviz.scenario.model import Scenario

TRY_EACH = """
target = pv.preset("one")
for name in [{names}]:
    try:
        pv.ksd(target, target.sample(8), pv.Kernel(name, bandwidth=1.0))
        print(name, "meets K3: yes")
    except pv.InputError:  # KSD refuses a kernel whose derivatives are not bounded
        print(name, "meets K3: no")
"""


def kernels_program(scenario: Scenario) -> str:
    return program(TRY_EACH.format(names=", ".join(f'"{name}"' for name in ALL_KERNELS)))
