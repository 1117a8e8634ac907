"""The program that trains the GAN, and sets its W1 beside that of the construction."""

from pushviz.board.program import noise_code, program, transport_code
from pushviz.scenario.model import Scenario
from pushviz.topics.training.figures.learning import SAMPLES
from pushviz.topics.training.program import checkpoint_note

TRAIN = """
# A GAN amplifies rounding, so a computer other than the app's may end with other samples.
rates = dict(learning_rate={0.learning_rate}, critic_learning_rate={0.critic_learning_rate})
gan = pv.train(transport, "adversarial", seed={0.seed}, width={0.width}, **rates)
"""
MEASURE = """
print(f"W1 of the GAN: {pv.wasserstein1(target, gan.push(noise)).value:.4g}")
print(f"W1 of the construction: {pv.wasserstein1(target, transport.push(noise)).value:.4g}")
"""


def gan_program(scenario: Scenario) -> str:
    return program(
        transport_code(scenario),
        noise_code(scenario, SAMPLES),
        checkpoint_note(scenario),
        TRAIN.format(scenario),
        MEASURE,
    )
