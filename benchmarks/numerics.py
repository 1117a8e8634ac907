"""The solver and the discrepancies against their peers: python -m benchmarks.numerics [PART ...]"""

import subprocess
import sys
import time
import tracemalloc
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_limits

import pushviz as pv
from benchmarks import peers, report
from benchmarks.report import heading, milliseconds, row, verdict
from pushviz.discrepancy.coupling import c_transform, couple

TARGETS = ("three", "ring")
SHAPES = (*TARGETS, "one", "grid", "spiral", "checkerboard")
COUNTS = (256, 1024, 4096, 16384)
PEAK = """
import resource, pushviz as pv
pv.solve(pv.preset("three").sample(100_000))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
race = partial(report.race, clock=time.process_time)  # all run on one thread, so a busy machine matters less


def against(module, peer, source, limits, targets=TARGETS):
    heading("Target", "n", f"pushviz, {source}", "Mass error", module, "Mass error", "Ratio", "Aim", "")
    if not peers.is_installed(module):
        return row(f"{module} is missing, so this was not measured")
    for name in targets:
        for n, limit in limits.items():
            points = pv.preset(name).sample(n)
            (ours, transport), (theirs, error) = race(
                partial(pv.solve, points, source=source), partial(peer, points), repeats=5 if n <= 4096 else 3
            )
            aim = (f"{limit} ×", verdict(ours <= limit * theirs)) if limit else ("", "")
            row(
                name,
                n,
                milliseconds(ours),
                f"{transport.mass_error:.0e}",
                milliseconds(theirs),
                f"{error:.1g}",
                f"{ours / theirs:.2f} ×",
                *aim,
            )
    return None


def resolve():
    heading("Target", "n", "Cold", "After one component moves by 0.05", "Ratio", "Aim", "")
    for name in TARGETS:
        target = pv.preset(name)
        means = target.means.copy()
        means[0, 0] += 0.05
        for n in COUNTS:
            before, points = (
                pv.solve(target.sample(n)),
                pv.GaussianMixture(target.weights, means, target.covariances).sample(n),
            )
            (cold, _), (warm, _) = race(
                partial(pv.solve, points), partial(pv.solve, points, start=before), repeats=9 if n <= 1024 else 5
            )
            row(
                name,
                n,
                milliseconds(cold),
                milliseconds(warm),
                f"{warm / cold:.2f} ×",
                "0.5 ×",
                verdict(warm <= cold / 2),
            )


def resize():
    heading("Target", "n", "From n", "Cold", "With start=", "Ratio")
    for name in TARGETS:
        target = pv.preset(name)
        for known in (600, 1023, 1025, 2000):
            solve = partial(pv.solve, target.sample(1024))
            (cold, _), (warm, _) = race(solve, partial(solve, start=pv.solve(target.sample(known))))
            row(name, 1024, known, milliseconds(cold), milliseconds(warm), f"{warm / cold:.2f} ×")


def sampled():
    """The floor only checks an answer: it counts enough random samples to know each mass to 0.8%."""
    heading("n = 256, d = 5", "Solve", "Floor", "Ratio", "Mass error, claimed", "By the floor's count")
    points, random = pv.in_dimension(pv.preset("three"), 5).sample(256), np.random.default_rng(1)
    solve = partial(pv.solve, points, tolerance=0.05)
    transport = solve()

    def count():
        return sum(np.bincount(transport.assign(random.standard_normal((2**16, 5))), minlength=256) for _ in range(64))

    (ours, _), (floor, counts) = race(solve, count)
    error = np.abs(counts / counts.mean() - 1).max()
    row(
        "three",
        f"{ours:.1f} s",
        f"{floor:.1f} s",
        f"{ours / floor:.2f} ×",
        f"{transport.mass_error:.3f}",
        f"{error:.3f}",
    )


def w1():
    import ot

    heading("Target", "pushviz, n = 1,024", "Error", "ot.emd2 on 4n samples", "Error", "Ratio", "Aim", "")
    for name in TARGETS:
        target, masses = pv.preset(name), np.full(1024, 1 / 1024)
        points, samples = target.sample(1024), target.sample(4096, seed=1)
        coupling = couple(*target.nodes(16_000, 1.5)[:2], points, masses)
        nodes, weights, _ = target.nodes(100_000, 1.5)
        truth = (coupling.cost + weights @ c_transform(nodes, points, coupling.duals)[0] + masses @ coupling.duals) / 2
        (ours, estimate), (theirs, value) = race(
            partial(pv.wasserstein1, target, points),
            partial(lambda x, y: ot.emd2([], [], cdist(x, y), numItermax=10**9), samples, points),
        )
        error = estimate.value / truth - 1
        is_met = ours <= theirs / 4 and abs(error) <= 0.01
        row(
            name,
            milliseconds(ours),
            f"{error:+.1%}",
            milliseconds(theirs),
            f"{value / truth - 1:+.1%}",
            f"{ours / theirs:.2f} ×",
            "0.25 ×, 1%",
            verdict(is_met),
        )


def scaling():
    heading("Target", "10,000 atoms", "100,000 atoms", "Ratio", "Aim", "")
    for name in TARGETS:
        (small, _), (large, _) = race(
            *(partial(pv.solve, pv.preset(name).sample(n)) for n in (10_000, 100_000)), repeats=3
        )
        row(name, f"{small:.2f} s", f"{large:.1f} s", f"{large / small:.1f} ×", "20 ×", verdict(large <= 20 * small))


def memory():
    heading("Work", "Peak memory", "Aim", "")
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK])) / (2**20 if sys.platform == "darwin" else 2**10)
    row("solve, 100,000 atoms (whole process)", f"{peak:.0f} MB", "1,000 MB", verdict(peak < 1000))
    target, kernel = pv.preset("three"), pv.Kernel("imq")
    points = target.sample(8192)
    network = pv.build_network(pv.solve(points))
    works = {
        "MMD": partial(pv.mmd, target, points, kernel),
        "KSD": partial(pv.ksd, target, points, kernel),
        "gradient at 8,192 points": partial(network.gradient, points),
    }
    for name, work in works.items():
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        row(f"{name}, 8,192 atoms (allocated)", f"{peak:.0f} MB", "300 MB", verdict(peak < 300))


PARTS = {
    "pysdot": partial(against, "pysdot", peers.pysdot_square, "cube", {256: 0.45, 1024: 0.3, 4096: 0.2}, SHAPES),
    "sdot": partial(against, "sdot", peers.sdot_gaussian, "gaussian", dict.fromkeys(COUNTS, 0.25)),
    "pot": partial(against, "ot", peers.pot_gaussian, "gaussian", {256: None, 1024: None}),
    "resolve": resolve,
    "resize": resize,
    "sampled": sampled,
    "w1": w1,
    "scaling": scaling,
    "memory": memory,
}

if __name__ == "__main__":
    with threadpool_limits(1):
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
