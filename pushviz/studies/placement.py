"""Ways to choose atoms. The theorem needs only some good set; the paper takes an i.i.d. one."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
from cachetools import LRUCache
from scipy.spatial import KDTree

from pushviz.arrays import Floats, Ints, freeze, whole_number
from pushviz.discrepancy.embedding import kernel_mean, kernel_mean_terms
from pushviz.discrepancy.kernels import Kernel, gram, kernel_for
from pushviz.discrepancy.ksd import stein_diagonal, stein_kernel_to
from pushviz.errors import InputError
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.stream import Stream
from pushviz.measures.target import Distribution
from pushviz.threads import one_thread
from pushviz.transport.pieces import largest_piece

Method = Literal["iid", "lloyd", "herding", "stein"]
METHODS: tuple[Method, ...] = get_args(Method)
KERNEL_METHODS = ("herding", "stein")  # These methods choose their atoms with a kernel.

CANDIDATES = 8192  # greedy methods choose among this many samples, whatever n is, so more atoms extend fewer
LLOYD_ROUNDS = 24
MAX_TREE_DIM = 3
CACHED_BYTES = 8 * 2**20


class Placed(NamedTuple):
    points: Floats
    masses: Floats

    def __repr__(self) -> str:
        return f"Placed(points of shape {self.points.shape}, masses)"


@dataclass(frozen=True)
class Placer:
    """A recipe for atoms. It holds everything that decides them, apart from their number."""

    model: Distribution  # The atoms are placed on this distribution, which need not be the target.
    method: Method = "iid"
    seed: int = 0
    kernel: Kernel | None = None  # Only the KERNEL_METHODS have one.

    @property
    def is_nested(self) -> bool:
        """Atoms are nested if the first n of a larger set are the set of n. A user's sampler may break that."""
        return self.method in KERNEL_METHODS or (self.method == "iid" and not self.model.is_sampler)

    @property
    def is_random(self) -> bool:
        return self.method == "iid"

    def place(self, n: int) -> Placed:
        if self.method == "iid":
            return place_atoms(self.model, n, seed=self.seed)
        return _chosen_atoms(self.model, n, self.method, self.kernel, self.seed)

    def seconds(self, n: int) -> float:
        """Estimate how many seconds it takes to place n atoms."""
        if self.method in KERNEL_METHODS:
            means = 3e-3 * kernel_mean_terms(self.model) if self.method == "herding" else 0.0
            return 0.01 + means + (1.5e-4 + 1e-5 * self.model.dim) * n
        return 0.07 + 4e-4 * n if self.method == "lloyd" else 0.0


def place_atoms(
    target: TargetLike, n: int, method: Method = "iid", *, kernel: Kernel | None = None, seed: int = 0
) -> Placed:
    """Return n points and their masses, which stand in for `target`.

    "iid" samples them. "lloyd" moves samples to the centroids of their Voronoi cells, and gives each
    its cell's probability. "herding" and "stein" add, one at a time, the sample that most lowers the
    MMD or the KSD of `kernel`.

    >>> from pushviz import preset
    >>> points, masses = place_atoms(preset("two"), 2, "lloyd")
    >>> sorted(masses.round(2).tolist())
    [0.25, 0.75]
    """
    target, n = as_distribution(target), whole_number(n, "n", least=1)
    if method not in METHODS:
        raise InputError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    if method == "lloyd":
        return _lloyd(target, n, seed)
    if method == "iid":
        return Placed(target.sample(n, seed), np.full(n, 1 / n))
    if n > CANDIDATES // 2:
        raise InputError(f"n must be at most {CANDIDATES // 2:,} for the method {method!r}, not {n:,}.")
    candidates = target.sample(CANDIDATES, seed)
    choose = _herding if method == "herding" else _stein
    chosen = choose(target, candidates, kernel_for(Kernel() if kernel is None else kernel, target), n)
    return Placed(candidates[chosen], np.full(n, 1 / n))


_CHOSEN: LRUCache[Hashable, Placed] = LRUCache(CACHED_BYTES, getsizeof=lambda placed: max(placed.points.nbytes, 2**14))
_CHOSEN_LOCK = threading.Lock()


def _chosen_atoms(model: Distribution, n: int, method: Method, kernel: Kernel | None, seed: int) -> Placed:
    """These atoms are cached, because choosing them is slow and all three distances need the same ones.

    A greedy method's first n atoms are its atoms for n, so its longest list serves every smaller n.
    """
    key = model, method, kernel, seed, None if method in KERNEL_METHODS else n
    with _CHOSEN_LOCK:
        placed = _CHOSEN.get(key)
    if placed is None or len(placed.points) < n:
        placed = place_atoms(model, n, method, kernel=kernel, seed=seed)
        freeze(*placed)
        with _CHOSEN_LOCK, suppress(ValueError):  # The atoms may be larger than the whole cache.
            _CHOSEN[key] = placed
    return placed if len(placed.points) == n else Placed(placed.points[:n], np.full(n, 1 / n))


@one_thread()
def _lloyd(target: Distribution, n: int, seed: int) -> Placed:
    size = max(4096, 12 * n)
    if target.has_nodes:
        nodes, weights, _ = target.nodes(size, stretch=1.25)
    else:
        nodes, weights = target.draw(size, seed, Stream.FRESH)[0], np.full(size, 1 / size)
    # Every n-th part of the nodes gives one start, so each mode begins with its share of the atoms.
    levels = (np.arange(n) + np.random.PCG64(whole_number(seed, "seed")).random_raw(n) / 2**64) / n
    points = nodes[np.searchsorted(np.cumsum(weights)[:-1], levels)]
    for _ in range(LLOYD_ROUNDS):
        nearest = _nearest(nodes, points)
        masses = np.bincount(nearest, weights, n)
        sums = np.column_stack([np.bincount(nearest, weights * column, n) for column in nodes.T])
        points = np.divide(sums, masses[:, None], out=points, where=masses[:, None] > 0)
    masses = np.maximum(masses, 1e-3 / n)  # an atom that lost all its nodes still needs a cell
    return Placed(points, masses / masses.sum())


def _nearest(x: Floats, points: Floats) -> Ints:
    """Return the nearest of the points to each row of x. In many dimensions a tree is slower than trying them all."""
    if x.shape[1] <= MAX_TREE_DIM:
        return np.asarray(KDTree(points).query(x)[1])
    centred = points - points[0]
    return largest_piece(x - points[0], centred, -(centred**2).sum(axis=1) / 2)


def _herding(target: Distribution, candidates: Floats, kernel: Kernel, n: int) -> Ints:
    if not kernel.is_radial:  # about the target's mean, the kernel mean x·E X is zero
        centred = candidates - target.mean
        return _greedy((centred**2).sum(axis=1) / 2, lambda j: centred @ centred[j], n)
    means = kernel_mean(target, candidates, kernel, max_points=CANDIDATES)
    return _greedy(-means, lambda j: gram(kernel, candidates[j : j + 1], candidates)[0] - means, n)


def _stein(target: Distribution, candidates: Floats, kernel: Kernel, n: int) -> Ints:
    scores, x = target.score(candidates), candidates - candidates.mean(axis=0)
    to_candidates = stein_kernel_to(kernel, x, scores)

    def added(j: int) -> Floats:
        return to_candidates(x[j : j + 1], scores[j : j + 1])[0]

    return _greedy(stein_diagonal(kernel, (scores**2).sum(axis=1), target.dim) / 2, added, n)


@one_thread()
def _greedy(costs: Floats, added: Callable[[int], Floats], n: int) -> Ints:
    """Take the cheapest candidate n times. Taking j adds `added(j)` to every cost."""
    chosen = np.empty(n, dtype=np.intp)
    for step in range(n):
        chosen[step] = best = int(costs.argmin())
        costs = costs + added(best)
        costs[best] = np.inf
    return chosen
