"""Four radial kernels, each with k(x, x) = 1, and the linear kernel, which breaks the assumptions."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import pdist
from scipy.special import gammaln

from pushviz.arrays import Floats, as_points, column_names, positive_number
from pushviz.discrepancy.lengths import squared_distances
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution

KernelName = Literal["gaussian", "imq", "matern32", "laplace"]
KERNELS: tuple[KernelName, ...] = get_args(KernelName)  # the radial ones
AnyKernelName = Literal[KernelName, "linear"]
ALL_KERNELS: tuple[AnyKernelName, ...] = get_args(AnyKernelName)

NO_KSD = (
    "The laplace kernel has no KSD: it has a corner at zero, so the second derivatives that KSD needs "
    "do not exist (assumption K3). Choose the gaussian, imq or matern32 kernel."
)
NO_LINEAR_KSD = (
    "The linear kernel has no KSD here: it and its derivatives are unbounded (assumptions K2 and K3), and the "
    "result would depend on the origin. Choose the gaussian, imq or matern32 kernel."
)
DEFAULT_BANDWIDTH = 0.5
REACH = {"gaussian": 4, "matern32": 6, "laplace": 8, "imq": 20}  # Beyond so many bandwidths, k is nearly zero.
LOG_STEP = 0.45  # the trapezoid rule's error in log t is about exp(−π² / step)


def _as_bandwidth(bandwidth: object) -> float | str:
    if not isinstance(bandwidth, str):
        return DEFAULT_BANDWIDTH if bandwidth is None else positive_number(bandwidth, "bandwidth")
    if bandwidth != "median":
        raise InputError(f"bandwidth must be a positive number or 'median', not {bandwidth!r}.")
    return bandwidth


@dataclass(frozen=True, init=False)
class Kernel:
    """A kernel of r = |x − x′| / bandwidth.

    gaussian: exp(−r²/2); imq: (1 + r²)^−½; matern32: (1 + √3 r) exp(−√3 r); laplace: exp(−r).
    "linear" is x·x′, whatever the bandwidth. Its MMD is the distance between the means, and sees nothing else.

    The bandwidth is a positive number, or "median" for the `median_bandwidth` of the target that the kernel is used
    with. If you give none it is 0.5, which is refused for data on a very different scale.

    >>> Kernel("laplace", bandwidth=2.0)([[0, 0]], [[0, 0], [0, 2]]).round(3).tolist()
    [[1.0, 0.368]]
    """

    name: AnyKernelName
    bandwidth: Any  # Inside pushviz this is always a number, because `kernel_for` has replaced "median".
    has_default_bandwidth: bool = field(init=False, repr=False, compare=False)

    def __init__(self, name: AnyKernelName = "gaussian", bandwidth: float | Literal["median"] | None = None) -> None:
        if not isinstance(name, str) or name not in ALL_KERNELS:
            raise InputError(f"The kernel's name must be one of {', '.join(ALL_KERNELS)}, not {name!r}.")
        vars(self).update(name=name, bandwidth=_as_bandwidth(bandwidth), has_default_bandwidth=bandwidth is None)

    def __call__(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Return the matrix of k between the rows of x and the rows of y. A median is taken over both together."""
        rows = as_points(x, "x")
        columns = as_points(y, "y", rows.shape[1], columns=column_names(x))
        kernel = kernel_for(self, Samples(np.vstack([rows, columns]))) if self.bandwidth == "median" else self
        return gram(kernel, rows, columns)

    @property
    def is_radial(self) -> bool:
        """The radial kernels meet K1, strict positive definiteness, and K2, boundedness. The linear meets neither."""
        return self.name != "linear"

    @property
    def has_ksd(self) -> bool:
        """KSD needs assumption K3, that the first and the mixed second derivatives are bounded."""
        return not self.no_ksd

    @property
    def no_ksd(self) -> str:
        """This sentence says why the kernel has no KSD. It is empty if the kernel has one."""
        return {"laplace": NO_KSD, "linear": NO_LINEAR_KSD}.get(self.name, "")


def as_kernel(kernel: object) -> Kernel:
    if not isinstance(kernel, Kernel):
        raise InputError(f"kernel must be a Kernel, such as Kernel('imq', bandwidth=0.5), not {kernel!r}.")
    return kernel


def gram(kernel: Kernel, x: Floats, y: Floats) -> Floats:
    """Return the matrix of k between the rows of x and the rows of y."""
    return profile(kernel, squared_distances(x, y)) if kernel.is_radial else x @ y.T


def profile(kernel: Kernel, squares: Floats) -> Floats:
    """Evaluate a radial kernel as a function of the squared distance s."""
    unit = 1 / kernel.bandwidth**2
    match kernel.name:
        case "gaussian":
            return decay(squares, unit / 2)
        case "imq":
            return 1 / np.sqrt(1 + unit * squares)
        case "matern32":
            z = np.sqrt(3 * unit * squares)
            return (1 + z) * decay(z)
        case "laplace":
            return decay(np.sqrt(squares), unit**0.5)
    raise InputError("The linear kernel is not a function of the distance.")


def derivatives(kernel: Kernel, squares: Floats) -> tuple[Floats, Floats | float, Floats]:
    """Return k(s), k′(s)/k(s) and s·k″(s)/k(s), where s is the squared distance."""
    if kernel.no_ksd:
        raise InputError(kernel.no_ksd)
    unit, k = 1 / kernel.bandwidth**2, profile(kernel, squares)
    match kernel.name:
        case "gaussian":
            return k, -unit / 2, unit**2 / 4 * squares
        case "imq":
            slope = -unit / 2 * k * k
            return k, slope, 3 * squares * slope * slope
        case _:  # matern32
            z = np.sqrt(3 * unit * squares)
            slope = -3 * unit / 2 / (1 + z)
            return k, slope, -z / 2 * slope


def as_gaussians(kernel: Kernel, shortest: float, longest: float) -> tuple[Floats, Floats]:
    """Return rates p and weights w such that k(s) = Σ w·exp(−p·s) at all lengths from `shortest` to `longest`.

    Each kernel but the Gaussian is an average of Gaussians over a Gamma variable t. This is the
    trapezoid rule in log t, with the weight of its far tail given to the last node. The rates are
    powers of one number, so that different bandwidths share them.
    """
    unit = 1 / kernel.bandwidth**2
    if kernel.name == "gaussian":
        return np.array([unit / 2]), np.ones(1)
    shape = 1.5 if kernel.name == "matern32" else 0.5
    contrast = longest**2 * unit if kernel.name == "imq" else 1 / (shortest**2 * unit)
    sign, rate_at_one = (1, np.log(unit)) if kernel.name == "imq" else (-1, np.log(unit * shape / 2))
    ends = (np.array([3.6, -(24 + np.log1p(contrast)) / (1 + shape)]) + sign * rate_at_one) / LOG_STEP
    log_rates = sign * LOG_STEP * np.arange(np.ceil(ends[0]), ends[1], -1)
    log_t = sign * (log_rates - rate_at_one)
    weights = LOG_STEP * np.exp(shape * log_t - np.exp(log_t) - gammaln(shape))
    weights[-1] /= -np.expm1(-shape * LOG_STEP)
    return np.exp(log_rates), weights / weights.sum()


def decay(x: Floats, rate: float = 1.0) -> Floats:
    """Return exp(−rate·x). The exponent is clipped to keep results clear of subnormal numbers, which are very slow."""
    exponents = -rate * x
    return np.exp(np.maximum(exponents, -200, out=exponents), out=exponents)


def median_bandwidth(target: TargetLike) -> float:
    """Return the median distance between two points of `target`, which is the usual first choice of a bandwidth.

    It comes from 512 samples with a fixed seed, so one bandwidth serves every n and every seed. Points that
    coincide are left out.

    >>> from pushviz import GaussianMixture
    >>> round(median_bandwidth(GaussianMixture([1], [[0, 0]], [np.eye(2)])), 1)  # near 2 √(ln 2)
    1.6
    """
    if not (distances := _usual_distances(as_distribution(target))):
        raise InputError("The median bandwidth needs two distinct points. Give a number as the bandwidth instead.")
    return distances[1]


def kernel_for(kernel: object, data: Distribution) -> Kernel:
    """Return a caller's kernel with a bandwidth that is a number, for use on points like those of `data`.

    A bandwidth that the caller chose is always accepted. The default is refused if it is far off the scale of the data.
    """
    kernel = as_kernel(kernel)
    if not kernel.is_radial:
        return Kernel(kernel.name, DEFAULT_BANDWIDTH)
    if kernel.bandwidth == "median":
        return Kernel(kernel.name, median_bandwidth(data))
    if kernel.has_default_bandwidth and (distances := _usual_distances(data)):
        # Quantiles are used rather than the median, because a narrow kernel suits small modes that lie far apart.
        near, median, far = distances
        if (is_narrow := near > REACH[kernel.name] * DEFAULT_BANDWIDTH) or far < DEFAULT_BANDWIDTH / 10:
            raise InputError(
                f"The default bandwidth of {DEFAULT_BANDWIDTH} is far too {'narrow' if is_narrow else 'wide'} for "
                f"points that typically lie {median:.3g} apart, so the result would say almost nothing about them. "
                f"Pass kernel=Kernel({kernel.name!r}, 'median'), or give a number as the bandwidth."
            )
    return Kernel(kernel.name, kernel.bandwidth)


def kernel_for_atoms(kernel: object, target: Distribution, points: Floats, masses: Floats) -> Kernel:
    """Return the kernel that `mmd` and `ksd` use. The atoms give the scale if the target cannot be sampled."""
    data = target if target.has_sampler else Samples(points, masses)
    return kernel_for(Kernel(bandwidth="median") if kernel is None else kernel, data)


def _usual_distances(data: Distribution) -> tuple[float, ...]:
    """Return the 1%, 50% and 90% quantiles of the distance between two distinct points, or () if there are none."""
    # Looking a user's sampler up in the cache would take far more samples than this does.
    return (_quantiles.__wrapped__ if data.is_sampler else _quantiles)(data)


@lru_cache(maxsize=16)
def _quantiles(data: Distribution) -> tuple[float, ...]:
    distances = pdist(data.sample(512, seed=0))
    return tuple(np.quantile(distances[distances > 0], [0.01, 0.5, 0.9]).tolist()) if distances.any() else ()
