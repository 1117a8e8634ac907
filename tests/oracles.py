"""Slow, plain ways to the right answer, which share no code with pushviz."""

import numpy as np
from scipy.stats import norm, qmc


def masses_by_slices(points, offsets, source, slices=4000):
    """Cell masses by cutting the source into thin, slanted slices, and walking each slice's upper envelope."""
    turn = np.array([[0.8, -0.6], [0.6, 0.8]]) if source != "cube" else np.eye(2)
    points = (np.asarray(points) - np.median(points, axis=0)) @ turn
    middles = (np.arange(slices) + 0.5) / slices * 2 - 1
    if source == "gaussian":
        ys, weights, half, cdf = 6.5 * middles, norm.pdf(6.5 * middles), np.full(slices, 9.0), norm.cdf
    else:
        ys, weights, cdf = middles, np.ones(slices), lambda x: x
        half = np.ones(slices) if source == "cube" else np.sqrt(1 - ys**2)
    heights, slopes = ys[:, None] * points[:, 1] + offsets, points[:, 0]
    x, masses, rows = -half, np.zeros(len(points)), np.arange(slices)
    top = (heights + x[:, None] * slopes).argmax(axis=1)
    while len(rows):
        steeper = slopes - slopes[top, None]
        with np.errstate(all="ignore"):
            crossings = np.where(steeper > 0, (heights[rows, top][:, None] - heights[rows]) / steeper, np.inf)
        end = np.clip(crossings.min(axis=1), x, half[rows])
        np.add.at(masses, top, weights[rows] * (cdf(end) - cdf(x)))
        going = end < half[rows]
        rows, x, top = rows[going], end[going], crossings.argmin(axis=1)[going]
    return masses / masses.sum()


def masses_on_grid(target, window, size):
    """The target's mass in size × size equal boxes, from the bottom up: by the midpoint rule, or from its nodes."""
    xs, ys = np.linspace(window[0], window[2], size + 1), np.linspace(window[1], window[3], size + 1)
    if not target.has_density:
        nodes, weights, _ = target._fine_nodes()
        return np.histogram2d(nodes[:, 1], nodes[:, 0], bins=(ys, xs), weights=weights)[0]
    middles = np.stack(np.meshgrid((xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2), axis=-1)
    return np.exp(target.log_density(middles.reshape(-1, 2))).reshape(size, size) * (xs[1] - xs[0]) * (ys[1] - ys[0])


def source_samples(source, count, dim=2, seed=0):
    rng = np.random.default_rng(seed)
    if source == "gaussian":
        return rng.standard_normal((count, dim))
    x = rng.uniform(-1, 1, (count, dim))
    return x if source == "cube" else x[(x**2).sum(axis=1) <= 1]


def even_source_samples(source, count, dim=2):
    """Sobol' points. The ball keeps only those that fall in it."""
    uniform = qmc.Sobol(dim, rng=5).random(count)
    x = norm.ppf(uniform) if source == "gaussian" else 2 * uniform - 1
    return x[(x**2).sum(axis=1) <= 1] if source == "ball" else x
