"""The program that solves the entropic transport, and repeats Sinkhorn's steps up to the one on the screen."""

from pushviz.board.program import even_noise_code, program, transport_code
from pushviz.scenario.model import DEFAULTS, Scenario
from pushviz.topics.entropic.figures import MIN_BRANCH, overlap_probe

COSTS = """
plan = pv.solve_entropic(points, masses, source=transport.source, temperature=overlap)
print(f"cost with no overlap: {transport.cost:.4g}")
print(f"cost with this overlap, about: {plan.cost:.4g}")
"""
SINKHORN = """
def probabilities(x, offsets):
    return special.softmax((x @ transport.points.T + offsets) / overlap, axis=1)

offsets = transport.offsets  # Sinkhorn's steps start from the exact cells
for step in range({steps}):
    offsets = offsets - overlap * np.log(probabilities(noise, offsets).mean(axis=0) / transport.masses)
print("masses in %, about:", (100 * probabilities(noise, offsets).mean(axis=0)).round(1))
"""
CHANCES = """
best = np.sort({probabilities})[0, ::-1][:3]
print("probabilities of the probe's likeliest atoms in %, about:", (100 * best[best >= {least}]).round(1))
"""


def entropic_program(scenario: Scenario) -> str:
    probe, steps = [list(overlap_probe(scenario))], scenario.sinkhorn_step
    if steps == DEFAULTS.sinkhorn_step:  # the last one, which gives the balanced plan
        sinkhorn, probabilities = [], f"plan.probabilities({probe})"
    else:
        sinkhorn = [even_noise_code(scenario, power=16), SINKHORN.format(steps=steps)]
        probabilities = f"probabilities(np.array({probe}), offsets)"
    return program(
        transport_code(scenario, in_common_frame=True),
        f"overlap = {scenario.overlap}{COSTS}",
        *sinkhorn,
        CHANCES.format(probabilities=probabilities, least=MIN_BRANCH),
    )
