"""The program that trains the three flows, and measures them."""

from pushviz.board.program import noise_code, program, transport_code
from pushviz.scenario.model import CHECKPOINTS, Scenario
from pushviz.topics.training.figures.learning import SAMPLES

TRAIN = """
for pairs, method in [("random", "independent"), ("minibatch", "minibatch"), ("optimal", "paired")]:
    flow = pv.train(transport, method, seed=seed)
    for steps in step_counts:
        samples = flow.push(noise, steps)
        print(f"{pairs} pairs, steps = {steps}, W1: {pv.wasserstein1(target, samples).value:.4g}")
"""


def training_program(scenario: Scenario) -> str:
    settings = f"seed, step_counts = {scenario.seed}, {sorted({1, scenario.sampling_steps})}"
    return program(transport_code(scenario), noise_code(scenario, SAMPLES), checkpoint_note(scenario), settings + TRAIN)


def checkpoint_note(scenario: Scenario) -> str:
    """Return a comment for a screen that shows an unfinished training, which the library cannot give."""
    if scenario.checkpoint == CHECKPOINTS:
        return ""
    return (
        "# The screen shows an unfinished training, but pv.train trains to the end.\n"
        "# So this program gives the last point of each curve of W1 while training."
    )
