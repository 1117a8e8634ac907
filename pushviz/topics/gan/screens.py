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
from pushviz.topics.training.screens import CHECKPOINT

# The link names all that decides the run, so that the modes collapse whatever the user has chosen.
COLLAPSE = (
    "compare?section=gan&target=ring&n=128&placement=iid&atoms_from=target&source=gaussian&seed=0"
    "&learning_rate=0.01&critic_learning_rate=0.00002&width=64"
)
EXISTENCE = f"""
The theorem says that a generator exists, and not that training finds it. [Collapse the modes]({COLLAPSE}) with a
critic that learns too slowly.
"""
GAME = r"""
The **critic** $f$ learns the log-odds that a point is an atom and not a sample. The **generator** $g$ moves its samples
up the critic’s slope, to lower $\log(1 + e^{-f})$. That is not an integral probability metric.
"""
SEAMS = r"""
$\nabla u$ jumps from cell to cell, but $g$ is continuous, and must cross any gap between the modes that it reaches. A
sample is **stranded** if on no atom, and over three standard deviations off the target.
"""

GAN_NOTES = SpeakerNotes(
    (
        "The critic learns to tell atoms from samples, and the generator moves its samples up the critic’s slope.",
        "The theorem says that a good generator exists. Whether this game finds one depends on the two rates.",
    ),
    "Why can a GAN lose a mode, when the construction cannot?",
    "The construction gives every atom a cell of its mass. A sample feels only the critic’s slope where it is.",
)

TUNING = ("learning_rate", "critic_learning_rate", "width")
RUN = (*CELLS, "checkpoint", *TUNING)
GAN = Figure(
    "gan", "A GAN in training", figures.gan_scene, (*RUN, "source_view", "target_view"), Tier.SLOW, notes=GAN_NOTES
)
W1_BY_BATCH = Figure("gan_w1", "The GAN’s W1 while training", figures.distance_chart, RUN, Tier.SLOW)
SAMPLES_BY_MODE = Figure("gan_shares", "The GAN’s samples by mode", figures.share_chart, RUN, Tier.SLOW)

GAN_IN_TRAINING = Section(
    "GAN",
    "Would a GAN find it?",
    ((GAN,), (W1_BY_BATCH, SAMPLES_BY_MODE)),
    (controls.TARGET, CHECKPOINT, *map(controls.of, TUNING)),
    answer=EXISTENCE,
    method=(GAME, SEAMS),
    keywords="generative adversarial network, mode collapse, discriminator, critic, learning rate",
    program=gan_program,
)

TOPIC = Topic({"gan": GAN_IN_TRAINING})
