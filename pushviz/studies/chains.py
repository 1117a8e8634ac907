"""How strongly the successive steps of a Markov chain are correlated."""

import numpy as np

from pushviz.arrays import Floats


def autocorrelation_time(chain: Floats) -> float:
    """Estimate how many steps of the chain are worth one independent sample, for its slowest coordinate.

    The time is 1 + 2(ρ₁ + ρ₂ + …), where ρ_k is the correlation between steps that are k apart. Later terms are mostly
    noise, so the sum stops at the first two neighbouring terms whose total is negative (Geyer, 1992).

    >>> noise = np.random.default_rng(0).normal(size=(2000, 1))
    >>> round(autocorrelation_time(noise)), round(autocorrelation_time(np.repeat(noise, 4, axis=0)))
    (1, 4)
    """
    n, correlations = len(chain), _autocorrelations(chain)
    pairs = correlations[0 : n - 1 : 2] + correlations[1:n:2]
    times = 2 * (pairs * np.logical_and.accumulate(pairs > 0)).sum(axis=0) - 1
    return float(np.clip(times.max(), 1, n)) if times.size else n


def looks_like_a_chain(rows: Floats) -> bool:
    """Return whether neighbouring rows are far more alike than independent samples would be."""
    return bool(_autocorrelations(rows)[1].max(initial=0) > 5 / np.sqrt(len(rows)))


def _autocorrelations(chain: Floats) -> Floats:
    """Return a row for each lag, and columns for each coordinate and for its distance from the middle.

    Ranks are used in place of the values, so that heavy tails do no harm. Columns that never change are left out.
    """
    ranks = np.column_stack([np.searchsorted(np.sort(column), column) for column in chain.T]) / len(chain)
    features = np.hstack([ranks, np.abs(ranks - 0.5)])
    features = (features - features.mean(axis=0))[:, np.ptp(features, axis=0) > 0]
    covariances = np.fft.irfft(np.abs(np.fft.rfft(features, 2 * len(chain), axis=0)) ** 2, axis=0)[: len(chain)]
    return covariances / covariances[0]
