"""Optimal coupling of two weighted point sets under the Euclidean cost, by POT's network simplex.

Large problems are solved on a few candidate pairs, which a coarser problem suggests. The dual weights then
point out better pairs, until the dual value meets the cost. That is several times faster than the dense problem
and needs no n × m array.
"""

from itertools import count
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import coo_matrix, csr_array
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats, Ints, chunks
from pushviz.discrepancy.lengths import squared_distances

DENSE_ENTRIES = 300_000
CLUSTER_SIZE = 4  # points, on average
COARSE_GAP = 0.02
MAX_SLACK = 0.3  # a pair stays a candidate while its reduced cost is below this share of the mean cost
CANDIDATES = 6  # new pairs for each point, each round
DUALITY_GAP = 2e-3
MAX_PRUNED_ROUNDS = 12  # after these no pair is dropped, so the search must end
ROUNDING = 1e-13  # of a cost, when the points span about one unit


class Coupling(NamedTuple):
    cost: float
    plan: coo_matrix  # nodes × atoms
    duals: Floats  # one for each atom


def couple(nodes: Floats, weights: Floats, atoms: Floats, masses: Floats, gap: float = DUALITY_GAP) -> Coupling:
    """Return a coupling whose cost is above the least by at most the share `gap`."""
    # POT's tolerances are absolute, so the costs must be of order one.
    scale = float(np.ptp(np.vstack([nodes, atoms]), axis=0).max()) or 1.0
    nodes, atoms = (nodes - atoms[0]) / scale, (atoms - atoms[0]) / scale
    if len(nodes) * len(atoms) <= DENSE_ENTRIES or min(len(nodes), len(atoms)) < 64:
        plan, log = _simplex(weights, masses, cdist(nodes, atoms))
    else:
        plan, log = _on_candidates(nodes, weights, atoms, masses, gap)
    return Coupling(scale * log["cost"], coo_matrix(plan), scale * log["v"])


def couple_on_line(nodes: Floats, weights: Floats, atoms: Floats, masses: Floats) -> tuple[float, Floats]:
    """Return the cost and the atoms' duals on the line. The cost is the area between the distribution functions."""
    places = np.concatenate([atoms[:, 0], nodes[:, 0]])
    order = np.argsort(places)
    surplus, lengths = np.cumsum(np.concatenate([masses, -weights])[order])[:-1], np.diff(places[order])
    critic = np.empty(len(places))
    critic[order] = np.append(0, np.cumsum(np.sign(surplus) * lengths))
    return float(np.abs(surplus) @ lengths), -critic[: len(atoms)]


def c_transform(x: Floats, atoms: Floats, duals: Floats) -> tuple[Floats, Ints]:
    """Return min_j (|x − y_j| − dual_j), which is 1-Lipschitz in x, and the j that attains it."""
    values, choices = np.empty(len(x)), np.empty(len(x), dtype=np.intp)
    for rows in chunks(len(x), len(atoms)):
        costs = squared_distances(x[rows], atoms)
        np.sqrt(costs, out=costs)
        costs -= duals
        choices[rows] = costs.argmin(axis=1)
        values[rows] = costs[np.arange(len(costs)), choices[rows]]
    return values, choices


def c_transform_on_line(x: Floats, atoms: Floats, duals: Floats) -> Floats:
    """Return the values of `c_transform` in one dimension, from the best atom on either side of x."""
    order = np.argsort(atoms[:, 0])
    x, atoms, duals = x[:, 0] - atoms[0, 0], atoms[order, 0] - atoms[0, 0], duals[order]
    from_left = np.append(np.inf, np.minimum.accumulate(-atoms - duals))
    from_right = np.append(np.minimum.accumulate((atoms - duals)[::-1])[::-1], np.inf)
    places = np.searchsorted(atoms, x)
    return np.minimum(from_left[places] + x, from_right[places] - x)


def _on_candidates(
    nodes: Floats, weights: Floats, atoms: Floats, masses: Floats, gap: float
) -> tuple[Any, dict[str, Any]]:
    shape = (len(nodes), len(atoms))
    pairs = _coarse_pairs(nodes, weights, atoms, masses)
    if nodes.shape[1] > 2:  # the clusters use two coordinates only, so add near neighbours
        from_nodes = _candidates(nodes, atoms, np.zeros(len(atoms)))[1]
        pairs = np.hstack([pairs, from_nodes, _candidates(atoms, nodes, np.zeros(len(nodes)))[1][::-1]])
    for rounds in count():
        i, j = csr_array((np.ones(pairs.shape[1]), tuple(pairs)), shape).nonzero()  # each pair once
        parts = chunks(len(i), nodes.shape[1])
        costs = np.concatenate([np.linalg.norm(nodes[i[part]] - atoms[j[part]], axis=1) for part in parts])
        plan, log = _simplex(weights, masses, coo_matrix((costs, (i, j)), shape=shape))
        values, from_nodes = _candidates(nodes, atoms, log["v"])
        if log["cost"] - (weights @ values + masses @ log["v"]) <= gap * log["cost"] + ROUNDING:
            break
        slack = MAX_SLACK * log["cost"] + ROUNDING if rounds < MAX_PRUNED_ROUNDS else np.inf
        kept = np.array([i, j])[:, costs - log["u"][i] - log["v"][j] < slack]
        pairs = np.hstack([kept, from_nodes, _candidates(atoms, nodes, log["u"])[1][::-1]])
    return plan, log


def _candidates(x: Floats, y: Floats, duals: Floats) -> tuple[Floats, Ints]:
    """Return the least reduced cost of each x, and its cheapest partner in each of several interleaved parts of y."""
    parts = [c_transform(x, y[part::CANDIDATES].copy(), duals[part::CANDIDATES]) for part in range(CANDIDATES)]
    partners = np.concatenate([part + CANDIDATES * choices for part, (_, choices) in enumerate(parts)])
    return np.min([values for values, _ in parts], axis=0), np.array([np.tile(np.arange(len(x)), CANDIDATES), partners])


def _coarse_pairs(nodes: Floats, weights: Floats, atoms: Floats, masses: Floats) -> Ints:
    """Return all pairs between two clusters that a coarse coupling joins. They hold a good feasible coupling."""
    (node_centres, node_members), (atom_centres, atom_members) = _clusters(nodes), _clusters(atoms)
    coarse = couple(node_centres, weights @ node_members, atom_centres, masses @ atom_members, COARSE_GAP)
    return np.array((node_members @ coarse.plan @ atom_members.T).nonzero())


def _clusters(points: Floats) -> tuple[Floats, csr_array]:
    """Return the centres of small clusters of neighbours, and a points × clusters matrix that marks their members."""
    # In many dimensions a few seeds would be nearest to most points, so only the two widest coordinates count.
    flat = points[:, np.argsort(points.std(axis=0))[-2:]]
    # A k-d tree lists neighbours together, so every few points of its list are evenly spread.
    seeds = flat[KDTree(flat, leafsize=1).indices[CLUSTER_SIZE // 2 :: CLUSTER_SIZE]]
    cluster = np.unique(KDTree(seeds).query(flat)[1], return_inverse=True)[1]
    members = csr_array((np.ones(len(points)), (np.arange(len(points)), cluster)))
    return members.T @ points / members.sum(axis=0)[:, None], members


def _simplex(weights: Floats, masses: Floats, costs: Any) -> tuple[Any, dict[str, Any]]:
    import ot

    plan, log = ot.emd(weights, masses, costs, numItermax=10**9, log=True)
    if log["warning"] is not None:
        raise RuntimeError(f"The network simplex for W1 did not finish: {log['warning']}")
    return plan, log
