"""The screen on which three flows are trained, each on its own kind of pairs."""

from dataclasses import replace

from pushviz.board import controls
from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Section, Topic
from pushviz.board.widgets import Control
from pushviz.figures.figure import (
    CELLS,
    TARGET_PLANE,
    Figure,
    Tier,
)
from pushviz.figures.model.pictures import View
from pushviz.generators.trained import Method
from pushviz.scenario.describe import range_of
from pushviz.topics.training.compute.checkpoints import batches_at_checkpoints
from pushviz.topics.training.figures import flows
from pushviz.topics.training.program import training_program

ANSWER = """
Usually it does. Flow matching trains a network to move noise to data, using pairs of a noise point and an atom. If
optimal transport chooses those pairs, the network learns straighter paths, so it needs fewer sampling steps.
"""
PAIRS = r"""
Each of the three networks learns the velocity $y - z$ along the line from a noise point $z$ to an atom $y$. The usual
practice is to use **random pairs**, also called independent pairs. Points with different velocities then meet on their
way, so the network learns their average, and its paths curve. For **minibatch pairs**, 64 noise points are matched with
64 random atoms at the least transport cost. **Optimal pairs** join $z$ to the atom of its cell, $y = \nabla u(z)$.
Their lines may cross in the picture, but no two points are in the same place at the same time until they arrive.
"""
TRAINING_CREDIT = """
Lu and Lu train nothing. Minibatch pairs are due to Tong and others (arXiv 2302.00482) and Pooladian and others (arXiv
2304.14772). Training on optimal pairs is due to Mousavi-Hosseini and others (arXiv 2509.25519) and Kong and others
(AlignFlow, arXiv 2510.15038).
"""

RUN = (*CELLS, "checkpoint", "sampling_steps")
FLOWS = Figure("training", "Three flows in training", flows.training_scene, (*RUN, *TARGET_PLANE), Tier.SLOW)
W1_BY_BATCH = Figure("training_w1", "W1 while training", flows.learning_chart, RUN, Tier.SLOW)
W1_BY_STEPS = Figure("training_steps", "W1 by sampling steps", flows.steps_chart, (*CELLS, "sampling_steps"), Tier.SLOW)


def checkpoint_control(method: Method) -> NamedControl:
    """Return the slider that chooses a checkpoint. It shows the number of batches, while links hold the index."""

    def build(view: View) -> Control:
        labels = [f"{batches:,}" for batches in batches_at_checkpoints(method)]
        control = controls.control_for("checkpoint", view, "stepper")
        return replace(control, range=replace(range_of("checkpoint", view.scenario), labels=labels))

    return NamedControl("checkpoint", build)


TRAINING = Section(
    "Training",
    "Does optimal transport help to train a network?",
    ((FLOWS,), (W1_BY_BATCH, W1_BY_STEPS)),
    (controls.TARGET, checkpoint_control("paired"), controls.of("sampling_steps")),
    answer=ANSWER,
    method=(PAIRS, TRAINING_CREDIT),
    start={"n": 512},
    keywords="flow matching, minibatch optimal transport, straight paths, one-step sampling",
    program=training_program,
)

TOPIC = Topic({"training": TRAINING})
