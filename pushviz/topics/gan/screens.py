"""The screen on which a GAN is trained beside the construction."""

from pushviz.board import controls
from pushviz.board.page_model import Section, Topic
from pushviz.figures.figure import (
    CELLS,
    Figure,
    SpeakerNotes,
    Tier,
)
from pushviz.topics.gan import figures
from pushviz.topics.gan.program import gan_program
from pushviz.topics.training.screens import checkpoint_control

# The link names all that decides the run, so that the modes collapse whatever the user has chosen. A very slow critic
# also loses modes, but for many seeds its generator diverges or recovers, and rounding decides which.
COLLAPSE = (
    "compare?section=gan&target=ring&n=128&placement=iid&atoms_from=target&source=gaussian&seed=0"
    "&learning_rate=0.03&critic_learning_rate=0.03&width=64"
)
ANSWER = f"""
Often it does: a GAN learns from the atoms by trying to fool a second network, the critic, and a good run puts
samples on every mode. But nothing guarantees this, and a bad run loses whole modes, which is called mode collapse.
[Show mode collapse]({COLLAPSE}).
"""
GAME = r"""
The critic $f$ learns the log-odds that a point is an atom and not a generated sample. The generator $g$ moves its
samples up the slope of the critic, which lowers its loss $\log(1 + e^{-f})$. This is the loss of the original GAN, and
it is not an integral probability metric. In the example of mode collapse, both learning rates are far too high. The
generator then abandons some modes, and no slope leads its samples back to them.
"""
GAPS = r"""
The construction $\nabla u$ jumps from atom to atom. The generator $g$ is continuous, so some of its samples must fall
in the gaps between the modes that it reaches, although they can be very few. A sample is off target if it is on no
atom, and is more than three standard deviations from every part of the target.
"""

GAN_NOTES = SpeakerNotes(
    (
        "The critic learns to tell atoms from samples, and the generator moves its samples up the critic’s slope.",
        "The theorem says that a good generator exists. Whether training finds one depends on the two learning rates.",
    ),
    "Why can a GAN lose a mode, when the construction cannot?",
    "The construction gives every atom a cell of its mass. A GAN moves each sample only by the slope of the critic "
    "at that sample, so there may be nothing that pulls a sample to a distant mode.",
)

RATES = ("learning_rate", "critic_learning_rate")
RUN = (*CELLS, "checkpoint", *RATES, "width")
GAN = Figure(
    "gan", "A GAN in training", figures.gan_scene, (*RUN, "source_view", "target_view"), Tier.SLOW, notes=GAN_NOTES
)
W1_BY_BATCH = Figure("gan_w1", "The GAN’s W1 while training", figures.distance_chart, RUN, Tier.SLOW)
SAMPLES_BY_MODE = Figure("gan_shares", "The GAN’s samples by mode", figures.proportions_chart, RUN, Tier.SLOW)

GAN_IN_TRAINING = Section(
    "GAN",
    "Would a GAN learn a good generator?",
    ((GAN,), (W1_BY_BATCH, SAMPLES_BY_MODE)),
    (controls.TARGET, checkpoint_control("adversarial"), *map(controls.of, RATES)),
    answer=ANSWER,
    method=(GAME, GAPS),
    more=(controls.of("width"),),
    keywords="generative adversarial network, mode collapse, discriminator, critic, learning rate",
    program=gan_program,
)

TOPIC = Topic({"gan": GAN_IN_TRAINING})
