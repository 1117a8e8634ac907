"""What the rest of pushviz may ask of a distance. W1, MMD and KSD each answer in a subclass of their own."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.histograms import PairHistograms, pair_histograms
from pushviz.discrepancy.kernels import Kernel
from pushviz.discrepancy.pairs import Block
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution

MIN_BINNED_KERNELS = 4  # Binning the pairs takes about as long as summing them three times.
MANY_DIMENSIONS = 32  # Above this, a statistical test uses half as many samples, to save time.


@dataclass(frozen=True)
class Distance(ABC):
    """A way to measure how far some weighted points, the atoms, are from a target."""

    name: ClassVar[str]  # This is how links, figures and the library's arguments spell it, such as "w1".
    symbol: ClassVar[str]  # This is its short name on an axis, such as "W1".
    title: ClassVar[str]
    uses_kernel: ClassVar[bool]
    import_seconds: ClassVar[float] = 0.0  # A process takes this long to load the libraries for its first measurement.
    no_rate: ClassVar[str]  # This sentence explains the cases in which `has_rate` is false.

    def why_undefined(self, target: Distribution, kernel: Kernel) -> str:
        """Explain why this distance does not exist for the target and the kernel, or return "" if it does."""
        return ""

    def title_for(self, target: Distribution) -> str:
        """Return the title, together with anything that a reader must know about this target."""
        return self.title

    @abstractmethod
    def meaning(self, target: Distribution, kernel: Kernel) -> str:
        """Say in one sentence what the number measures."""

    @abstractmethod
    def has_rate(self, target: Distribution, kernel: Kernel) -> bool:
        """Return whether theory says how fast the distance falls as independent atoms are added."""

    @abstractmethod
    def effective_kernel(self, kernel: Kernel) -> Kernel:
        """Return one fixed kernel for all kernels that give the same value, so that they can share a measurement."""

    @abstractmethod
    def shares_pass(self, n: int) -> bool:
        """Return whether n atoms should be measured in the same pass as the first few of them."""

    @abstractmethod
    def measure(
        self,
        target: Distribution,
        points: Floats,
        masses: Floats,
        counts: Sequence[int],
        kernels: tuple[Kernel, ...],
        *,
        are_random: bool,
    ) -> Floats:
        """Measure the first n atoms for each n in `counts`, with each kernel.

        The result has the shape (3, kernels, counts), and holds the value and the two ends of its range.
        `are_random` says that the atoms are independent samples, whose distance is never extremely small.
        """

    @abstractmethod
    def seconds(self, target: Distribution, n: int, kernels: tuple[Kernel, ...], *, are_random: bool) -> float:
        """Estimate how many seconds `measure` takes for n atoms."""

    def is_sampled_in(self, dim: int) -> bool:
        """Return whether even a mixture must be sampled in `dim` dimensions, so that the value has a wide range."""
        return False

    def resolution(self, target: Distribution, kernel: Kernel) -> float:
        """Return the smallest value that the computation can tell from zero."""
        return 0.0

    def setup_seconds(self, target: Distribution) -> float:
        """Estimate the seconds of work on the target alone, which `resolution` needs once for each kernel."""
        return 0.0

    @property
    def rough(self) -> "Distance":
        """The same distance, computed only as finely as a band of many seeds on a chart needs."""
        return self

    def why_no_test(self, target: Distribution, kernel: Kernel) -> str:
        """Explain why this distance cannot test whether samples come from the target, or return "" if it can."""
        return self.why_undefined(target, kernel)

    def needs_samples_of(self, target: Distribution) -> bool:
        """Return whether the target has neither a closed form nor a quadrature for this distance."""
        return not (target.has_nodes or (target.dim == 1 and target.cdf_table))

    def max_compared(self, dim: int) -> tuple[int, int]:
        """Return how many samples a test can afford if it finds null values one by one, and if all at once."""
        return (512, 512) if dim <= MANY_DIMENSIONS else (256, 256)

    def between(self, target: Distribution, points: Floats, kernel: Kernel) -> float:
        """Return the distance from the target to some samples, which all have the same mass."""
        n = len(points)
        return float(self.measure(target, points, np.full(n, 1 / n), (n,), (kernel,), are_random=True)[0, 0, 0])

    def between_parts(self, pool: Floats, splits: np.ndarray, kernel: Kernel) -> Floats:
        """Return the distance between two parts of `pool`, for each row of `splits`, which marks one of the parts."""
        return np.array([self.between(Samples(pool[~split]), pool[split], kernel) for split in splits])


class KernelDistance(Distance):
    """A distance whose square is a sum over all pairs of atoms, as those of MMD and KSD are."""

    uses_kernel = True
    headroom: ClassVar[float]  # The distance of a single atom usually stays below this multiple of `rms`.

    @abstractmethod
    def curve(self, target: Distribution, points: Floats, kernel: Kernel, masses: Floats) -> Floats:
        """Return the distance of the first n atoms, with their masses normalised, for n = 1, 2, and so on."""

    @abstractmethod
    def pair_terms(self, target: Distribution, points: Floats, kernel: Kernel) -> Block:
        """Return a function that gives blocks of the matrix whose mean over all pairs is the squared distance."""

    @abstractmethod
    def from_histograms(self, target: Distribution, pairs: PairHistograms, kernels: tuple[Kernel, ...]) -> Floats:
        """Return a row for each kernel and a column for each count. The kernels differ only in their bandwidths."""

    @abstractmethod
    def witness(self, target: Distribution, points: Floats, kernel: Kernel, masses: Floats, x: Floats) -> Floats:
        """Evaluate, at each row of x, the critic of unit norm that attains the distance."""

    @abstractmethod
    def rms(self, target: Distribution, kernel: Kernel) -> float:
        """Return √n times the root-mean-square distance of n independent atoms, which does not depend on n."""

    @abstractmethod
    def bound(self, target: Distribution, kernel: Kernel, confidence: float) -> float:
        """Return a number that √n times the distance of n independent atoms stays below, with this probability."""

    @abstractmethod
    def target_seconds(self, target: Distribution, kernel: Kernel, n: int) -> float:
        """Estimate the seconds needed to compare n atoms with the target, leaving out the sum over their pairs."""

    def rms_seconds(self, target: Distribution) -> float:
        """Estimate how many seconds `rms` takes."""
        return self.setup_seconds(target)

    def has_bound(self, target: Distribution, kernel: Kernel) -> bool:
        """Return whether `bound` holds. Its proof needs a bounded kernel."""
        return kernel.is_radial and self.has_rate(target, kernel)

    def seconds_from_histograms(self, target: Distribution, kernel: Kernel, n: int) -> float:
        """Estimate how many seconds `from_histograms` takes for one kernel."""
        return 0.0

    def scores(self, target: Distribution, points: Floats) -> Floats | None:
        """Return the target's score at the points, if this distance needs it in its histograms."""
        return None

    def max_compared(self, dim: int) -> tuple[int, int]:
        return (512, 4096) if dim <= MANY_DIMENSIONS else (256, 2048)

    def effective_kernel(self, kernel: Kernel) -> Kernel:
        return kernel if kernel.is_radial else Kernel(kernel.name)  # The linear kernel has no bandwidth.

    def shares_pass(self, n: int) -> bool:
        return True

    def measure(
        self,
        target: Distribution,
        points: Floats,
        masses: Floats,
        counts: Sequence[int],
        kernels: tuple[Kernel, ...],
        *,
        are_random: bool,
    ) -> Floats:
        # Carefully chosen atoms can bring a wide kernel's MMD² below the error of binning, so they are not binned.
        if are_random and len(kernels) >= MIN_BINNED_KERNELS:
            pairs = pair_histograms(points, masses, counts, self.scores(target, points))
            values = self.from_histograms(target, pairs, kernels)
        else:
            values = np.array([self.curve(target, points, kernel, masses)[np.array(counts) - 1] for kernel in kernels])
        return np.broadcast_to(values, (3, *values.shape))

    def seconds(self, target: Distribution, n: int, kernels: tuple[Kernel, ...], *, are_random: bool) -> float:
        passes = min(len(kernels), MIN_BINNED_KERNELS - 1) if are_random else len(kernels)
        return passes * pair_seconds(n, target.dim) + len(kernels) * self.target_seconds(target, kernels[0], n)


def pair_seconds(n: int, dim: int) -> float:
    """Estimate the seconds needed for one direct sum over all pairs of n atoms."""
    return (1.2e-8 + 5e-10 * dim) * n * n
