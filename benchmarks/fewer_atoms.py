"""Fewer atoms must not take longer to solve: python -m benchmarks.fewer_atoms [LARGEST_N]

With no tolerance given, no n may take more than three times as long as any larger n, or two seconds if that is more.
"""

import sys
import time

import numpy as np

import pushviz as pv
from benchmarks.many_atoms import counted_error
from benchmarks.report import heading, row, verdict

AIM, ALWAYS_ALLOWED = 3, 2.0
COUNTS = (2, 8, 32, 64, 128, 256, 512, 1024, 1025, 1797)
DATA = {
    "Digits, d = 64": pv.digits(),
    "Three modes, d = 5": pv.in_dimension(pv.preset("three"), 5).sample(COUNTS[-1]),
    "Gaussian, d = 784": np.random.default_rng(0).normal(size=(COUNTS[-1], 784)),
}


def timed_solve(points):
    start = time.perf_counter()
    transport = pv.solve(points, progress=False)
    return time.perf_counter() - start, transport


def report(name, counts):
    solves = [timed_solve(DATA[name][:n]) for n in counts]
    for place, (n, (seconds, transport)) in enumerate(zip(counts, solves, strict=True)):
        ratio = seconds / min(later for later, _ in solves[place:])
        counted = counted_error(transport.points, transport.offsets, max(20, 40_000 // n))
        errors = (f"{error:.3f}" for error in (transport.mass_error, transport.rms_mass_error, counted))
        row(name, n, f"{seconds:.2f} s", f"{ratio:.1f} ×", *errors, verdict(ratio <= AIM or seconds <= ALWAYS_ALLOWED))


if __name__ == "__main__":
    largest = int(sys.argv[1]) if sys.argv[1:] else COUNTS[-1]
    pv.solve(np.eye(3))  # The first solve also imports its libraries.
    heading("Data", "n", "Time", "Against the quickest larger n", "mass_error", "rms_mass_error", "Counted again", "")
    for name in DATA:
        report(name, [n for n in COUNTS if n <= largest])
