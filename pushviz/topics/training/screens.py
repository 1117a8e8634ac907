"""The screen on which three flows are trained, each on its own kind of pairs."""

from pushviz.board import controls
from pushviz.board.page_model import Section, Topic
from pushviz.figures.figure import (
    CELLS,
    TARGET_PLANE,
    Figure,
    Tier,
)
from pushviz.topics.training.figures import flows
from pushviz.topics.training.program import training_program

PAIRS = r"""
Each network learns the velocity $y - z$ along lines from noise $z$ to an atom $y$. With a random atom, points meet on
their way, and it must learn their mean. With $y = \nabla u(z)$ the lines may cross as drawn, but no two points are in
one place at one time before they arrive. **Minibatch** pairs, the usual practice, match 64 points with 64 atoms at
a time.
"""
TRAINING_CREDIT = """
Lu and Lu train nothing. Minibatch pairs are by Tong and others (arXiv 2302.00482) and Pooladian and others (arXiv
2304.14772). Training on the transport’s is by Mousavi-Hosseini and others (arXiv 2509.25519) and Kong and others
(AlignFlow, arXiv 2510.15038).
"""

RUN = (*CELLS, "checkpoint", "sampling_steps")
FLOWS = Figure("training", "Three flows in training", flows.training_scene, (*RUN, *TARGET_PLANE), Tier.SLOW)
W1_BY_BATCH = Figure("training_w1", "W1 while training", flows.learning_chart, RUN, Tier.SLOW)
W1_BY_STEPS = Figure("training_steps", "W1 by sampling steps", flows.steps_chart, (*CELLS, "sampling_steps"), Tier.SLOW)

CHECKPOINT = controls.of("checkpoint", "stepper")

TRAINING = Section(
    "Training",
    "Does the transport help training?",
    ((FLOWS,), (W1_BY_BATCH, W1_BY_STEPS)),
    (controls.TARGET, CHECKPOINT, controls.of("sampling_steps")),
    method=(PAIRS, TRAINING_CREDIT),
    start={"n": 512},
    keywords="flow matching, minibatch optimal transport, straight paths, one-step sampling",
    program=training_program,
)

TOPIC = Topic({"training": TRAINING})
