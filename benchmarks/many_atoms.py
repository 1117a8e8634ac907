"""The solver in many dimensions, against its peers and at its limit: python -m benchmarks.many_atoms [PART ...]

All run on one core, and are timed by CPU time. A peer is given the best settings that a grid search found, is not
charged for compiling, and is stopped by our own count, off its clock, as soon as it is as close as pushviz.
"""

import os
import resource
import sys
import time
from itertools import count

import numpy as np
from threadpoolctl import threadpool_limits

import pushviz as pv
from benchmarks.peers import is_installed
from benchmarks.report import heading, race, row, verdict

GIVE_UP = 1000  # samples an atom


def standardised(points):
    """Centred, with a root-mean-square length of 1. That changes no cell, and the peers' rates are tuned for it."""
    centred = points - points.mean(axis=0)
    return centred / np.sqrt((centred**2).sum(axis=1).mean())


def counted_error(points, offsets, samples_an_atom=100):
    """The root-mean-square mass error, by a count that shares no code with any of the solvers."""
    random, (n, dim) = np.random.default_rng(1), points.shape
    slopes, offsets, hits = points.T.astype(np.float32), np.asarray(offsets, np.float32), np.zeros(n)
    for _ in range(samples_an_atom * n // 256):
        hits += np.bincount((random.standard_normal((256, dim), np.float32) @ slopes + offsets).argmax(1), minlength=n)
    return max(np.mean((hits / hits.mean() - 1) ** 2) - 1 / hits.mean(), 0) ** 0.5


def ott_jax(points, rate=0.12, batch=256):
    """Yields samples an atom, CPU seconds and offsets, ever further on. AdaGrad, with an average of the iterates."""
    import jax
    import optax
    from ott.geometry.costs import NegDotProduct
    from ott.geometry.semidiscrete_pointcloud import SemidiscretePointCloud
    from ott.problems.linear.semidiscrete_linear_problem import SemidiscreteLinearProblem
    from ott.solvers.linear.semidiscrete import SemidiscreteSolver

    cloud = SemidiscretePointCloud(jax.random.normal, jax.numpy.asarray(points), NegDotProduct(), epsilon=0.0)
    problem = SemidiscreteLinearProblem(cloud)
    for samples in budgets():
        steps = samples * len(points) // batch
        solver = SemidiscreteSolver(
            num_iterations=steps,
            batch_size=batch,
            optimizer=optax.adagrad(rate, initial_accumulator_value=0.0, eps=1e-12),
            error_eval_every=steps,
            error_num_repeats=1,
            potential_ema=6 / steps,  # the weight of the newest iterate
        )
        compiled = jax.jit(solver).lower(jax.random.key(0), problem).compile()
        start = time.process_time()
        offsets = np.asarray(compiled(jax.random.key(0), problem).g)
        yield samples, time.process_time() - start, offsets


def pot(points, rate=150.0, batch=256, exponent=0.5):
    """The same for POT's averaged stochastic gradient, with the cost −x·y in single precision."""
    from ot.semidiscrete import solve_semidiscrete

    for samples in budgets():
        random, start = np.random.default_rng(0), time.process_time()
        offsets = solve_semidiscrete(
            points.astype(np.float32),
            lambda size, random=random: random.standard_normal((size, points.shape[1]), np.float32),
            metric=lambda x, y: -x @ y.T,
            max_iter=samples * len(points) // batch,
            batch_size=batch,
            lr0=rate,
            lr_exponent=exponent,
            decreasing_reg=False,
        )
        yield samples, time.process_time() - start, offsets


def budgets():
    for k in count():
        if (samples := round(130 * 1.15**k)) > GIVE_UP:
            return
        yield samples


def digits():
    points = standardised(pv.digits())
    transport, noise = pv.solve(points, progress=False), np.random.default_rng(2).standard_normal((30 * 1797, 64))
    (ours, _), (floor, _) = race(
        lambda: pv.solve(points, progress=False),
        lambda: [transport.assign(noise) for _ in range(10)],
        repeats=3,
        clock=time.process_time,
    )
    goal = counted_error(points, transport.offsets)
    heading("The 1,797 digits", "Samples an atom", "CPU time", "RMS mass error", "pushviz takes", "")
    row("pushviz", "", f"{ours:.2f} s", f"{goal:.3f}", "", verdict(goal <= 0.1))
    row("`assign` alone", 300, f"{floor:.2f} s", "", f"{ours / floor:.2f} ×", verdict(ours <= floor))
    for name, module, peer in (("OTT-JAX", "ott", ott_jax), ("POT", "ot", pot)):
        if not is_installed(module):
            row(f"{name} is missing, so this was not measured")
            continue
        for samples, seconds, offsets in peer(points):  # noqa: B007
            if (error := counted_error(points, offsets)) <= goal:
                break
        row(name, samples, f"{seconds:.2f} s", f"{error:.3f}", f"{ours / seconds:.2f} ×", verdict(ours <= seconds))


def largest(tolerance=0.1):
    """Digits enlarged to 28 × 28 pixels, with noise. Run it alone: the peak is the whole process's."""
    random, nearest = np.random.default_rng(0), np.arange(28) * 8 // 28
    images = pv.digits().reshape(-1, 8, 8)[:, nearest][:, :, nearest].reshape(-1, 784)
    points = images[np.arange(20_000) % len(images)]
    for image in points:
        image += 2 * random.standard_normal(784)
    before, start = peak_megabytes(), time.process_time()
    transport = pv.solve(points, tolerance=tolerance)
    seconds, added = time.process_time() - start, peak_megabytes() - before
    heading("20,000 atoms, d = 784", "CPU time", "RMS mass error", "By another count", "Beyond the data", "Aim", "")
    errors = transport.rms_mass_error, counted_error(points, transport.offsets, round(0.2 / tolerance**2))
    row(
        f"Tolerance {tolerance}",
        f"{seconds:.0f} s",
        *(f"{error:.3f}" for error in errors),
        f"{added:.0f} MB",
        "500 MB",
        verdict(added < 500),
    )


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


PARTS = {"digits": digits, "largest": largest, "largest-rough": lambda: largest(0.3)}

if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):  # JAX starts a thread for each core that it may use
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with threadpool_limits(1):
        for part in sys.argv[1:] or ["digits"]:
            PARTS[part]()
