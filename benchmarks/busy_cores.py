"""The library on busy cores, against the same call on one BLAS thread: python -m benchmarks.busy_cores [NAME…]"""

import os
import sys
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

import pushviz as pv
from benchmarks.report import busy_cores, heading, race, row, verdict

AIM = 1.2
THREE = pv.preset("three")
TRANSPORT, MANY_DIMENSIONS = pv.solve(THREE.sample(256)), pv.in_dimension(THREE, 32)
NOISE = np.random.default_rng(0).normal(size=(200_000, 2))
CALLS = {
    "gan": lambda: pv.train(TRANSPORT, "adversarial"),
    "solve": lambda: pv.solve(pv.digits()[:1024], progress=False),
    "assign": lambda: [TRANSPORT.assign(NOISE) for _ in range(8)],
    "ksd": lambda: pv.ksd(MANY_DIMENSIONS, MANY_DIMENSIONS.sample(3000)),
    "w1": lambda: pv.wasserstein1(MANY_DIMENSIONS, MANY_DIMENSIONS.sample(768)),
}


def with_threads(count, call):
    with threadpool_limits(count):
        call()


if __name__ == "__main__":
    heading("Call", "A thread for each core", "One thread", "Ratio", "Aim", "")
    with busy_cores():
        for name in sys.argv[1:] or CALLS:
            runs = (partial(with_threads, count, CALLS[name]) for count in (os.cpu_count(), 1))
            (usual, _), (single, _) = race(*runs, repeats=2)
            times = f"{usual:.2f} s", f"{single:.2f} s", f"{usual / single:.2f} ×"
            row(name, *times, f"{AIM} ×", verdict(usual <= AIM * single))
