"""The training losses. Each returns its value and its derivative by its first argument."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit

SOFTENING = 1e-6  # in standard units: distances are at least this, so that coinciding points pull with no force
MAX_MARGIN = 30  # beyond it the logistic loss's slope stops falling: subnormal numbers are slow


def squared_error(outputs: np.ndarray, goals: np.ndarray) -> tuple[float, np.ndarray]:
    """The mean over rows of |output − goal|²."""
    errors = outputs - goals
    return float((errors**2).sum()) / len(errors), 2 * errors / len(errors)


def logistic_loss(log_odds: np.ndarray, label: int) -> tuple[float, np.ndarray]:
    """The mean of softplus(−label·log_odds), for a label of 1 or −1."""
    margins = label * log_odds
    return float(np.logaddexp(0, -margins).mean()), -label * expit(-np.minimum(margins, MAX_MARGIN)) / len(margins)


def energy_distance(samples: np.ndarray, goals: np.ndarray) -> tuple[float, np.ndarray]:
    """2 E|X − Y| − E|X − X′|, which is the squared energy distance but for the constant E|Y − Y′|."""
    count = len(samples)
    across, attraction = _distances(samples, goals)
    within, repulsion = _distances(samples, samples)
    pairs_across, pairs_within = count * len(goals), count * (count - 1)
    loss = 2 * across / pairs_across - within / pairs_within
    return loss, (2 * attraction / pairs_across - 2 * repulsion / pairs_within).astype(samples.dtype)


def _distances(x: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Σ_ij |x_i − y_j|, and for each i its derivative Σ_j (x_i − y_j)/|x_i − y_j|."""
    distances = cdist(x, y)
    total = float(distances.sum())
    inverse = np.reciprocal(np.maximum(distances, SOFTENING, out=distances), out=distances)
    return total, x * inverse.sum(axis=1, keepdims=True) - inverse @ y
