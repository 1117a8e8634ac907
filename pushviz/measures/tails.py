"""How heavy a sampler's tail is, and how much of its mean lies beyond the samples."""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaincinv

from pushviz.arrays import Floats

TAIL = 512  # the largest distances, from which the tail is judged
FAR_TAIL = 32  # and a second opinion, for a heavy tail under a light bulk
GAPS = 2  # this many jumps in distance may be far modes, and not the tail's doing
LIGHT = 0.25  # a smaller 1/α leaves a fourth moment, so that a standard error can be trusted


class Excess(NamedTuple):
    """E max(|X − centre| − radius, 0), estimated as `value` between `lower` and `upper`."""

    centre: Floats
    radius: float
    value: float
    lower: float
    upper: float

    def of(self, x: Floats) -> Floats:
        return np.maximum(np.linalg.norm(x - self.centre, axis=1) - self.radius, 0)


class Tail:
    """Fits P(|X − median| > r) ∝ r^−α to independent samples. Ranges hold with probability `confidence`."""

    def __init__(self, samples: Floats, confidence: float = 0.999) -> None:
        self._centre, self._count = np.median(samples, axis=0), len(samples)
        distances = np.sort(np.linalg.norm(samples - self._centre, axis=1))[::-1]
        self._largest = distances[: min(TAIL + 1, np.count_nonzero(distances))]
        self._confidence = confidence
        self._near, self._far = self._index(TAIL), self._index(FAR_TAIL)

    @property
    def alpha(self) -> float:
        return 1 / self._near[1]

    @property
    def is_light(self) -> bool:
        """A tail is light if it falls fast and holds no rare far mode."""
        if len(self._largest) <= FAR_TAIL:
            return True
        return self._near[1] < LIGHT and self._far[0] < LIGHT and self._largest[0] < 4 * self._largest[-1]

    @property
    def may_lack_mean(self) -> bool:
        """The mean may be infinite if α ≤ 1 cannot be ruled out, however far out one looks."""
        return self._near[2] >= 1 and self._far[2] >= 1

    def excess(self) -> Excess:
        """Samples give the part up to the far tail, and the power law the rest. The lower end assumes no law."""
        radius, far = self._largest[-1], self._largest[FAR_TAIL]
        seen = np.minimum(self._largest, far) - radius
        mean, margin = seen.sum() / self._count, 3 * np.linalg.norm(seen) / self._count

        def beyond(index: float) -> float:
            return FAR_TAIL / self._count * far * index / (1 - index) if index < 1 else np.inf

        sampled = (self._largest[:FAR_TAIL] - far).sum() / self._count
        upper = mean + margin + max(2 * sampled, 1.5 * beyond(max(self._near[2], self._far[2])))
        index = min(self._near[1], self._far[2])
        value = mean + (sampled if index < LIGHT else beyond(index))
        return Excess(self._centre, float(radius), float(value), float(mean - margin), float(upper))

    def _index(self, count: int) -> Floats:
        """Hill's estimate of 1/α from the largest `count` distances, between the ends of its range.

        Under a power law, the k-th gap between the distances' logarithms is exponential with mean 1/(kα).
        """
        logs = np.log(self._largest[: count + 1])
        gaps = np.sort(-np.diff(logs) * np.arange(1, len(logs)))
        if len(gaps) < FAR_TAIL:
            return np.zeros(3)
        kept = len(gaps) - GAPS
        levels = [(1 + self._confidence) / 2, 0.5, (1 - self._confidence) / 2]
        return np.minimum(gaps, gaps[kept - 1]).sum() / gammaincinv(kept, levels)
