"""The program that scores the construction and the continuous generators."""

from pushviz.board.program import frame_code, noise_code, program, transport_code
from pushviz.generators.scores import OFF_TARGET_BEYOND
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.samples import Samples
from pushviz.measures.shapes import Banana, Funnel, Student
from pushviz.measures.target import NODE_WIDTH
from pushviz.pipeline.cells import common_frame
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.scenario.units import units_of
from pushviz.topics.copying.figures import sample_count

SMOOTHED = """
# The smooth map returns a mean of the atoms, in which the highest planes count most.
planes = noise @ transport.points.T + transport.offsets
smoothed = special.softmax(planes / {temperature}, axis=1) @ transport.points
"""
BALANCED = """
plan = pv.solve_entropic(points, masses, source="{source}", temperature={temperature})
smoothed = plan.probabilities(noise) @ transport.points
"""
SCORES = '''
def is_on_atom(y):
    """Say whether each sample is within 1% of the gap between its nearest atom and the next atom."""
    tree = spatial.KDTree(transport.points)
    gaps = np.nan_to_num(tree.query(transport.points, k=2)[0][:, 1], posinf=0)
    distances, nearest = tree.query(y)
    return distances <= 0.01 * gaps[nearest]

def is_off_target(y):
    """Say whether each sample is off the target, and on no atom."""
    {is_off}
    return is_off & ~is_on_atom(y)
'''
GENERATORS = """
generators = {{
    "the construction": transport.push(noise),
    "{smoothed}": smoothed,
    "a trained network": pv.train(transport, "direct", seed={seed}).push(noise),
}}
"""
OWN_SAMPLES = """
saved = json.loads(pathlib.Path("scenario.json").read_text())["scenario"]  # the file from the Share panel
generators["your samples"] = (np.array(saved["own_samples"]) - {centre}) / {scale}
for name, outcome in pv.compare(target, generators["your samples"]).items():
    print(f"your samples, p-value of {{name.upper()}}: {{outcome.p_value:.3f}}")
"""
TABLE = """
for name, samples in generators.items():
    print(f"{name}, copies: {is_on_atom(samples).mean():.1%}")
    print(f"{name}, {off_target}: {is_off_target(samples).mean():.1%}")
    print(f"{name}, W1: {pv.wasserstein1(target, samples).value:.4g}")
"""


def copying_program(scenario: Scenario) -> str:
    is_balanced, units = scenario.offsets == "balanced", units_of(scenario)
    balanced = frame_code(scenario) + BALANCED.format(source=scenario.source, temperature=scenario.temperature)
    return program(
        transport_code(scenario),
        noise_code(scenario, sample_count(scenario)),
        balanced if is_balanced else smoothing_code(scenario),
        GENERATORS.format(smoothed="about the balanced map" if is_balanced else "smoothed", seed=scenario.seed),
        OWN_SAMPLES.format(centre=list(units.centre), scale=list(units.scale)) if scenario.own_samples else "",
        scores_code(scenario, TABLE),
    )


def smoothing_code(scenario: Scenario) -> str:
    """Return the code that defines `smoothed`, the images of `noise` under the smooth map."""
    return SMOOTHED.format(temperature=scenario.temperature * common_frame(target_of(scenario).distribution)[1])


def scores_code(scenario: Scenario, report: str) -> str:
    """Return the code that defines `is_on_atom` and `is_off_target`, followed by a `report` that uses them.

    The label "off target" replaces {off_target} in the report, with "about" where the test only estimates the app's.
    """
    limit, label = f"{OFF_TARGET_BEYOND:g}", "off target"
    match target := target_of(scenario).distribution:
        case GaussianMixture():
            lines = [
                "gaps = y[:, None] - target.means",
                'squares = np.einsum("nki,kij,nkj->nk", gaps, np.linalg.inv(target.covariances), gaps)',
                f"is_off = np.sqrt(squares.min(axis=1)) > {limit}  # standard deviations from every component",
            ]
        case Banana(A=a, B=b, C=c):
            lines = [f"z = y[:, 0] / {a}", f"is_off = np.hypot(z, (y[:, 1] - {c} * (z**2 - 1)) / {b}) > {limit}"]
        case Funnel(A=a):
            lines = [f"is_off = np.hypot(y[:, 0] / {a}, y[:, 1] * np.exp(-y[:, 0] / 2)) > {limit}"]
        case Student(dof=dof):
            lines = [f"is_off = np.sqrt({dof} * np.log1p((y**2).sum(axis=1) / {dof})) > {limit}"]
        case Samples():
            lines = [f"is_off = spatial.KDTree(rows[:, :2]).query(y)[0] > {OFF_TARGET_BEYOND * target.deviation:.6g}"]
        case _:
            reach, label = OFF_TARGET_BEYOND * NODE_WIDTH * target.spread, "off target, about"
            lines = [f"is_off = spatial.KDTree(target.sample(50_000)).query(y)[0] > {reach:.6g}"]
    return SCORES.format(is_off="\n    ".join(lines)) + report.replace("{off_target}", label)
