"""A trained generator: a network's velocity, followed by Euler steps."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from pushviz.arrays import Columns, Floats, chunks, whole_number
from pushviz.errors import InputError
from pushviz.generators.frozen import FrozenArrays
from pushviz.generators.inputs import as_noise, as_times
from pushviz.generators.mlp import MLP
from pushviz.measures.sources import Source
from pushviz.threads import one_thread

Method = Literal["paired", "minibatch", "independent", "direct", "adversarial"]
METHODS: tuple[Method, ...] = get_args(Method)
MAX_STEPS = 1024


@dataclass(frozen=True, eq=False, repr=False)
class TrainedGenerator(FrozenArrays):
    """A map from the noise of `source` to samples. `losses` has one entry for each batch trained so far.

    The network works in standard units, (y − centre) / scale, and so do the losses.
    """

    method: Method
    source: Source
    losses: Floats
    network: MLP
    centre: Floats
    scale: Floats  # one number for each column
    columns: Columns = None
    predicts_atom: bool = False  # the network gives ŷ, and the velocity is (ŷ − x)/(1 − t)

    def __repr__(self) -> str:
        return f"TrainedGenerator({self.method!r}, source={self.source!r}, dim={self.dim}, batches={len(self.losses)})"

    @property
    def dim(self) -> int:
        return len(self.centre)

    @property
    def is_flow(self) -> bool:
        """The others always take one step."""
        return self.method not in ("direct", "adversarial")

    @one_thread()
    def push(self, x: ArrayLike, steps: int = 32) -> Floats:
        """The sample made of each row of the noise x, in `steps` Euler steps if it `is_flow`, or else in one."""
        noise, steps = as_noise(x, self.dim, self.columns), self._steps(steps)
        samples = np.empty_like(noise)
        for rows in chunks(len(noise), max(self.network.widths)):
            samples[rows] = deque(self._euler(noise[rows], steps), maxlen=1)[0]
        return self.centre + self.scale * samples

    @one_thread()
    def paths(self, x: ArrayLike, times: ArrayLike, steps: int = 32) -> Floats:
        """Where the noise x is at each of `times` in [0, 1], of shape (times, rows, d): straight between the steps.

        The point (1 − t)z + t·y is t·centre + size·((1 − τ)z + τ·u), where u is y in standard units,
        size = 1 − t + t·scale and τ = t·scale/size. So the network's path, in its own time τ, gives
        the path in the caller's units, which can be laid over the exact flow's. Each column has its own τ.
        """
        noise, t, steps = as_noise(x, self.dim, self.columns), as_times(times)[:, None, None], self._steps(steps)
        corners = np.array([noise, *self._euler(noise, steps)])
        size = 1 - t + t * self.scale
        progress = steps * np.divide(t * self.scale, size, out=np.ones_like(size), where=t < 1)
        step = np.minimum(progress.astype(np.intp), steps - 1)
        before, after = (np.take_along_axis(corners, index, axis=0) for index in (step, step + 1))
        fraction = progress - step
        return t * self.centre + size * ((1 - fraction) * before + fraction * after)

    def _euler(self, x: Floats, steps: int) -> Iterator[Floats]:
        """The position after each step, in standard units."""
        for step in range(steps):
            t = step / steps
            output = self.network(network_inputs(x, np.full((len(x), 1), t)))
            x = x + ((output - x) / (1 - t) if self.predicts_atom else output) / steps
            yield x

    def _steps(self, steps: int) -> int:
        if whole_number(steps, "steps", least=1) > MAX_STEPS:
            raise InputError(f"steps must be at most {MAX_STEPS:,}, not {steps:,}.")
        return int(steps) if self.is_flow else 1


def network_inputs(x: np.ndarray, t: np.ndarray) -> np.ndarray:
    """Positions beside their times. Time is centred and stretched to about the positions' range."""
    return np.hstack([x, 4 * t - 2], dtype=np.float32)
