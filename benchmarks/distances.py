"""W1 on the line against SciPy's, and the time that `pv.compare` takes: python -m benchmarks.distances"""

import time
from functools import partial

import numpy as np
from scipy import stats
from threadpoolctl import threadpool_limits

import pushviz as pv
from benchmarks.report import heading, race, row, verdict

AIM = 2


def on_the_line():
    heading("Points in each set", "pushviz", "SciPy", "Ratio", "Aim", "", "Relative difference")
    for n in (100, 1000, 10_000, 1_000_000):
        x, y = np.random.default_rng(0).normal(size=(2, n))
        runs = partial(pv.wasserstein1, x, y), partial(stats.wasserstein_distance, x, y)
        (ours, estimate), (theirs, value) = race(*runs, repeats=5 if n > 10_000 else 50, clock=time.process_time)
        times = f"{1000 * ours:.3g} ms", f"{1000 * theirs:.3g} ms", f"{ours / theirs:.2f} ×"
        row(f"{n:,}", *times, f"{AIM} ×", verdict(ours <= AIM * theirs), f"{abs(estimate.value / value - 1):.0e}")


def comparisons():
    """The floor is to measure the distance of the same samples once. The test needs 200 such values."""
    heading("Distance", "Samples", "Used", "compare", "The distance alone", "Ratio")
    target = pv.preset("three")
    for name, measure in (("w1", pv.wasserstein1), ("mmd", pv.mmd), ("ksd", pv.ksd)):
        for n in (500, 50_000):
            samples, start = target.sample(n), time.process_time()
            used = pv.compare(target, samples, name)[name].n
            seconds = time.process_time() - start
            ((once, _),) = race(partial(measure, target, samples[:used]), repeats=3, clock=time.process_time)
            row(
                name.upper(),
                f"{n:,}",
                f"{used:,}",
                f"{seconds:.1f} s",
                f"{1000 * once:.0f} ms",
                f"{seconds / once:.0f} ×",
            )


if __name__ == "__main__":
    with threadpool_limits(1):
        on_the_line()
        comparisons()
