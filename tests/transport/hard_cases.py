"""Atoms that break naive solvers: name -> (points, masses)."""

import numpy as np

rng = np.random.default_rng(7)
cloud = rng.normal(size=(200, 2))
along = rng.normal(size=150)
angles = np.arange(64) * np.pi / 32
circle = np.column_stack([np.cos(angles), np.sin(angles)])
lattice = np.stack(np.meshgrid(np.arange(12.0), np.arange(12.0)), axis=-1).reshape(-1, 2)
turn = np.array([[0.8, 0.6], [-0.6, 0.8]])

HARD_CASES = {
    "one": ([[3.0, -1.0]], None),
    "two": ([[0.0, 0.0], [1.0, 2.0]], [1, 9]),
    "three": ([[0.0, 0.0], [1.0, 2.0], [-1.0, 0.5]], None),
    "horizontal": (np.outer(along, [1, 0]), None),
    "diagonal": (np.outer(along, [1, 1]), None),
    "slanted": (np.outer(along, [0.3, -0.7]) + [2, 1], rng.uniform(0.1, 1, 150)),
    "4096 collinear": (np.outer(rng.normal(size=4096), [0.6, 0.8]), None),
    **{
        f"within {width:g} of a line": (np.outer(along, [2, 1]) + width * cloud[:150], None)
        for width in (1e-2, 1e-4, 1e-7, 1e-10, 1e-13)
    },
    "cocircular": (circle, None),
    "cocircular with centre": (np.vstack([circle, [0, 0]]), None),
    "lattice": (lattice, None),
    "turned lattice": (lattice @ turn, rng.integers(1, 9, 144)),
    "cross": (np.vstack([np.outer(along, [1, 0]), np.outer(along, [0, 1])]), None),
    "duplicates": (np.vstack([cloud[:40], cloud[:20], cloud[:5] + 1e-12]), None),
    "zero masses": (cloud, np.arange(200) % 3),
    "six decades": (cloud, 10 ** rng.uniform(-6, 0, 200)),
    "two weight classes": (cloud, np.where(np.arange(200) % 2, 1, 1e-6)),
    "lightest allowed": (cloud[:10], [1.01e-9] + [1 / 9] * 9),
    "outlier": (np.vstack([cloud, [600, 800]]), None),
    "cauchy": (rng.standard_cauchy((1000, 2)), None),
    "tight clusters": (1e-4 * cloud + np.where(np.arange(200) % 3, 10, -10)[:, None] * [1, 0.3], None),
    "very tight clusters": (1e-6 * cloud + np.where(np.arange(200) % 3, 1, -1)[:, None] * [1, 0.3], None),
    "barely distinct": (np.vstack([cloud, cloud[:20] + 2e-8 * cloud[20:40]]), None),
    "many in tight clusters": (1e-2 * rng.normal(size=(5000, 2)) + circle[rng.integers(3, size=5000) * 20], None),
    "far from the origin": (cloud + [5e5, 5e6], None),
    "tiny": (1e-8 * cloud, None),
    "unequal axes": (cloud * [1, 1e4], None),
    "unequal turned axes": (cloud * [1, 1e4] @ turn, None),
}
