"""The programs of those steps whose figures are on no other screen."""

from pushviz.board.program import (
    atoms_code,
    distances_code,
    in_data_units,
    noise_code,
    program,
    target_code,
    transport_code,
)
from pushviz.scenario.model import Scenario
from pushviz.topics.copying.program import scores_code, smoothing_code
from pushviz.topics.playground.figures.transport import MAX_NOISE
from pushviz.topics.proof.compute import smoothed_count

OFF_TARGET = """
for name, samples in {"smooth map": smoothed, "gradient": transport.push(noise)}.items():
    print(f"{name}, {off_target}: {is_off_target(samples).mean():.1%}")
"""


def problem_program(scenario: Scenario) -> str:
    return program(
        f"{target_code(scenario)}\nsamples = target.sample(1000)  # a generator must turn the noise into such points",
        noise_code(scenario, min(scenario.samples, MAX_NOISE)),
        'print("first points of the noise:", *noise[:3].round(4))',
    )


def atoms_program(scenario: Scenario) -> str:
    first = in_data_units(scenario, "points[:3]")
    return program(atoms_code(scenario), f'print("atoms:", len(points))\nprint("first atoms:", *{first}.round(4))')


def distances_program(scenario: Scenario) -> str:
    return program(atoms_code(scenario, with_kernel=True), distances_code(scenario))


def surface_program(scenario: Scenario) -> str:
    return program(
        f"{transport_code(scenario)}\nnetwork = pv.build_network(transport)",
        noise_code(scenario, 3),
        "# The potential u is the highest of the planes, and its gradient is the slope of that plane, an atom.\n"
        "planes = noise @ transport.points.T + transport.offsets\n"
        "assert np.allclose(network(noise), planes.max(axis=1))\n"
        f'print("gradients:", *{in_data_units(scenario, "network.gradient(noise)")}.round(4))',
    )


def smoothing_program(scenario: Scenario) -> str:
    return program(
        transport_code(scenario),
        noise_code(scenario, smoothed_count(scenario)),
        smoothing_code(scenario),
        scores_code(scenario, OFF_TARGET),
    )
