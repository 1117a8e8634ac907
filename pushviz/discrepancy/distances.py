"""The one list of the distances."""

from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.ksd import KernelSteinDiscrepancy
from pushviz.discrepancy.mmd import MaximumMeanDiscrepancy
from pushviz.discrepancy.wasserstein import Wasserstein1
from pushviz.errors import InputError

W1, MMD, KSD = Wasserstein1(), MaximumMeanDiscrepancy(), KernelSteinDiscrepancy()
DISTANCES: tuple[Distance, ...] = (W1, MMD, KSD)


def as_distance(name: object, argument: str = "discrepancy") -> Distance:
    """Return the distance that a caller has named."""
    for distance in DISTANCES:
        if isinstance(name, str) and name == distance.name:
            return distance
    *others, last = (repr(distance.name) for distance in DISTANCES)
    raise InputError(f"{argument} must be {', '.join(others)} or {last}, not {name!r}.")
