"""The programs that measure the rates, evaluate a witness, compare placements, and find a network's size."""

from pushviz.board.program import atoms_code, distance_names, kernel_code, program, target_code
from pushviz.discrepancy.distances import W1
from pushviz.scenario.model import Scenario
from pushviz.studies.placement import Method
from pushviz.topics.rates.compute.rates import PRECISION, methods_of, study_of

RATES = """
for distance in distances:
    rate = pv.measure_rate(target, distance, kernel=kernel, **study)
    print(f"{distance.upper()}, slope and its standard error: {rate.slope:.3f} {rate.slope_error:.3f}")
    # pv.plot(rate).show()
"""
WITNESS = '''
samples, mmd = target.sample(20_000, seed={seed}), pv.mmd(target, points, kernel, masses)

def critic(x):
    """MMD's critic is the atoms' mean of the kernel, less the target's mean of it, divided by the MMD."""
    of_target = np.mean([kernel(x, part).mean(axis=1) for part in np.split(samples, 50)], axis=0)
    return (np.average(kernel(x, points), axis=1, weights=masses) - of_target) / mmd

difference = np.average(critic(points), weights=masses) - critic(samples[:4000]).mean()
print(f"MMD: {{mmd:.4g}}")
print(f"the critic's average over the atoms minus that over the target, about: {{difference:.2g}}")
'''
PLACEMENTS = """
for distance in distances:
    for method, study in studies.items():
        rate = pv.measure_rate(target, distance, kernel=kernel, method=method, **study)
        print(f"{distance.upper()}, {method}, mean at n = {rate.n[-1]:.0f}: {rate.mean[-1]:.4g}")
"""
SIZES = '''
def narrowed(meets):
    """W1 is slow, so it is measured at powers of two. Search below one of them for fewer atoms that are enough."""
    fails = meets // 2
    while meets - fails > max(1, {precision} * fails):
        n = (fails + meets) // 2
        mean = np.mean([pv.wasserstein1(target, target.sample(n, seed)).value for seed in range(seeds)])
        fails, meets = (fails, n) if mean <= epsilon else (n, meets)
    return meets

for distance in distances:
    counts = 2 ** np.arange(11) if distance == "w1" else np.arange(1, 1025)
    size = pv.measure_rate(target, distance, n=counts, seeds=seeds, kernel=kernel).size_for(epsilon)
    if size:  # there is none if the curve is flat
        n = narrowed(size.n) if distance == "w1" and size.basis == "measured" else size.n
        print(f"{{distance.upper()}}, i.i.d. atoms ({{size.basis}}), n and depth: {{n}} {{(n - 1).bit_length()}}")
'''


def rates_program(scenario: Scenario) -> str:
    method = "iid" if scenario.placement == "rows" else scenario.placement
    return program(study_code(scenario), f'study = dict(method="{method}", {_arguments(scenario, method)}){RATES}')


def critics_program(scenario: Scenario) -> str:
    return program(atoms_code(scenario, with_kernel=True), WITNESS.format(seed=scenario.seed + 1))


def placement_program(scenario: Scenario) -> str:
    studies = "".join(f'    "{method}": dict({_arguments(scenario, method)}),\n' for method in methods_of(scenario))
    return program(study_code(scenario), f"studies = {{\n{studies}}}{PLACEMENTS}")


def size_program(scenario: Scenario) -> str:
    settings = f"epsilon, seeds = {scenario.epsilon}, {scenario.seeds}"
    return program(f"{study_code(scenario)}\n{settings}", SIZES.format(precision=PRECISION))


def study_code(scenario: Scenario) -> str:
    """Return the code that defines `target`, `kernel` and the names of their `distances`."""
    names = ", ".join(f'"{name}"' for name in distance_names(scenario))
    return f"{target_code(scenario)}\n{kernel_code(scenario)}\ndistances = [{names}]"


def _arguments(scenario: Scenario, method: Method) -> str:
    study = study_of(scenario, W1, method)
    return f"n=2 ** np.arange({len(study.counts)}), seeds={study.seeds}"
