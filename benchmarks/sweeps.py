"""A sweep over 50 bandwidths against one at a single bandwidth, which sums directly: python -m benchmarks.sweeps"""

import itertools
import time
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

import pushviz as pv
from benchmarks.report import heading, milliseconds, race, row, verdict

AIM = 5
BANDWIDTHS = np.geomspace(0.02, 20, 50)
CHECKED = slice(None, None, 7)
RUNS = itertools.count()


def sweep(discrepancy, kernel, n, bandwidths):
    """On a target that no cache has seen."""
    three = pv.preset("three")
    target = pv.GaussianMixture(three.weights, three.means + 1e-3 * next(RUNS), three.covariances)
    return pv.sweep(target, discrepancy, over="bandwidth", values=bandwidths, n=n, seeds=20, kernel=pv.Kernel(kernel))


def largest_error(found):
    measure = getattr(pv, found.discrepancy)
    direct = [measure(case.target, case.target.sample(case.n), case.kernel) for case in found.cases[CHECKED]]
    return np.abs(found.measured[0, CHECKED] - direct).max()


if __name__ == "__main__":
    heading("Distance", "Kernel", "n", "One bandwidth", "50 bandwidths", "Ratio", "Aim", "", "Largest error")
    with threadpool_limits(1):
        for discrepancy, kernel, n in itertools.product(("mmd", "ksd"), ("gaussian", "imq"), (256, 1024)):
            run = partial(sweep, discrepancy, kernel, n)
            (one, _), (many, found) = race(
                partial(run, [0.5]), partial(run, BANDWIDTHS), repeats=3, clock=time.process_time
            )
            times = milliseconds(one), milliseconds(many), f"{many / one:.1f} ×", f"{AIM} ×", verdict(many <= AIM * one)
            row(discrepancy.upper(), kernel, n, *times, f"{largest_error(found):.0e}")
