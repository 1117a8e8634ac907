"""`pv.pairs` on data of MNIST's size, and a batch against POT's minibatch solve: python -m benchmarks.pairs

Everything runs on one thread and is timed by CPU time. The data are scikit-learn's digits, enlarged to 28 × 28, moved
by up to two pixels and given some noise, so that all 60,000 rows differ.
"""

import time
import tracemalloc

import numpy as np
import ot
from scipy.ndimage import zoom
from sklearn.datasets import load_digits
from threadpoolctl import threadpool_limits

import pushviz as pv
from benchmarks.report import heading, race, row, verdict

ROWS, COMPONENTS, TOLERANCE = 60_000, 64, 0.3
MAX_SECONDS, MAX_MEGABYTES = 60, 500


def large_digits(rng):
    digits = load_digits()
    large, chosen = zoom(digits.images / 8, (1, 3.5, 3.5), order=1) - 1, rng.integers(len(digits.images), size=ROWS)
    data = np.empty((ROWS, 28, 28), np.float32)
    for image, k in zip(data, chosen, strict=True):
        image[:] = np.roll(large[k], rng.integers(-2, 3, 2), (0, 1)) + rng.normal(0, 0.2, (28, 28))
    return data.reshape(ROWS, -1), digits.target[chosen]


def counted_error(pairs, labels, rng, samples_a_row=20):
    """The root-mean-square error of the rows of label 0, counted through `rows` and without the noise of counting."""
    own = labels == 0
    batches = [pairs.rows(rng.standard_normal((own.sum(), 784), np.float32), 0) for _ in range(samples_a_row)]
    hits = np.bincount(np.concatenate(batches), minlength=ROWS)[own]
    return max(np.mean((hits / samples_a_row - 1) ** 2) - 1 / samples_a_row, 0) ** 0.5


def one_batch(pairs, data, labels, size, rng):
    """POT gets the easier task: it matches the noise with a random batch of rows, and ignores their labels."""
    noise, batch = rng.standard_normal((size, 784), np.float32), rng.integers(ROWS, size=size)

    def minibatch():
        return batch[ot.emd([], [], ot.dist(noise, data[batch]), numItermax=10**7).argmax(axis=1)]

    (ours, rows), (theirs, matched) = race(lambda: pairs.rows(noise, labels[batch]), minibatch, clock=time.process_time)
    costs = [f"{((noise - data[chosen]) ** 2).sum(axis=1).mean():.0f}" for chosen in (rows, matched, batch)]
    row(size, f"{1000 * ours:.1f} ms", f"{1000 * theirs:.1f} ms", f"{ours / theirs:.2f}", *costs)


def main():
    rng = np.random.default_rng(0)
    data, labels = large_digits(rng)
    tracemalloc.start()
    start = time.process_time()
    pairs = pv.pairs(data, labels, TOLERANCE, COMPONENTS, progress=False)
    seconds, megabytes = time.process_time() - start, tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    heading("CPU time", "Peak memory beyond the data", "Error reported", "Error counted", "Aim")
    errors = f"{pairs.rms_mass_error:.2f}", f"{counted_error(pairs, labels, rng):.2f}"
    row(
        f"{seconds:.0f} s", f"{megabytes:.0f} MB", *errors, verdict(seconds < MAX_SECONDS and megabytes < MAX_MEGABYTES)
    )
    heading("Batch", "pairs.rows", "POT", "Ratio", "Cost of pairs.rows", "Cost of POT", "Cost of random pairs")
    for size in (256, 1024):
        one_batch(pairs, data, labels, size, rng)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
