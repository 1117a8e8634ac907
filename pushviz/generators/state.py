"""All that a paused training needs to go on."""

from dataclasses import dataclass

from pushviz.arrays import Floats
from pushviz.generators.frozen import FrozenArrays
from pushviz.generators.mlp import MLP, Adam
from pushviz.generators.trained import TrainedGenerator

SNAPSHOTS = 24


@dataclass(frozen=True, eq=False)
class Critic:
    """A GAN's second network, f. It takes a point in standard units, and gives the log-odds that it is an atom."""

    network: MLP
    optimiser: Adam
    learning_rate: float  # of the first batch


@dataclass(frozen=True, eq=False, repr=False)
class Training(FrozenArrays):
    """`snapshot` counts from 0 to `SNAPSHOTS`."""

    generator: TrainedGenerator
    snapshot: int
    batches: int  # in the whole training
    learning_rate: float  # of the first batch
    optimiser: Adam
    seed: int
    atoms: Floats  # in standard units, as the offsets are
    offsets: Floats
    cumulative_masses: Floats
    critic: Critic | None = None

    def __repr__(self) -> str:
        return f"Training({self.generator.method!r}, seed={self.seed}, snapshot={self.snapshot} of {SNAPSHOTS})"

    @property
    def is_done(self) -> bool:
        return self.snapshot == SNAPSHOTS

    def decay(self, batch: int) -> float:
        """The factor on the learning rates, which falls linearly to zero."""
        return 1 - batch / self.batches
