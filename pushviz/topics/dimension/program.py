"""The program that measures the rates in each dimension."""

from pushviz.board.program import program
from pushviz.discrepancy.distances import KSD
from pushviz.figures.parts.charts import is_defined
from pushviz.measures.lifted import in_dimension
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.topics.dimension.compute import COUNTS, DIMENSIONS, sampled_seeds
from pushviz.topics.rates.program import study_code

MEASURE = """
for dim in {dimensions}:
    lifted = pv.in_dimension(target, dim)
    widened = pv.Kernel(kernel.name, kernel.bandwidth * (dim / 2) ** 0.5)
    for distance in distances:{skip}
        seeds = {sampled_seeds} if distance == "w1" and dim > 2 else {seeds}  # W1 is slow above two dimensions
        rate = pv.measure_rate(lifted, distance, n={counts}, seeds=seeds, kernel=widened)
        print(f"d = {{dim}}, {{distance.upper()}}, slope: {{rate.slope:.4f}}")
        if size := rate.size_for({epsilon}):
            print(f"d = {{dim}}, {{distance.upper()}}, parameters ({{size.basis}}): {{size.parameters:.4g}}")
"""
SKIP = """
        if distance == "ksd" and dim == 1:
            continue  # one coordinate alone has no known score"""


def dimension_program(scenario: Scenario) -> str:
    loses_score = is_defined(scenario, KSD) and not in_dimension(target_of(scenario).distribution, 1).has_score
    measure = MEASURE.format(
        dimensions=list(DIMENSIONS),
        skip=SKIP if loses_score else "",
        sampled_seeds=sampled_seeds(scenario),
        seeds=scenario.seeds,
        counts=list(COUNTS),
        epsilon=scenario.epsilon,
    )
    return program(study_code(scenario), measure)
