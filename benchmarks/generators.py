"""The exact flow and the trained generators: python -m benchmarks.generators [PART ...]"""

import sys
from functools import partial
from itertools import pairwise, product

import numpy as np
import shapely
from scipy.special import softmax
from threadpoolctl import threadpool_limits

import pushviz as pv
from benchmarks.report import heading, milliseconds, race, row
from pushviz.generators.basins import basins
from pushviz.generators.scores import agreement, length_over_chord
from pushviz.generators.trained import METHODS
from pushviz.generators.training import BATCH_SIZE, next_snapshot, start_training
from pushviz.measures.sources import sample_source

WINDOW = (-3.5, -3.5, 3.5, 3.5)
SEEDS = range(3)


def midpoint_sampler(atoms, x, steps):
    """The flow's formula as it stands, with 1 − t falling geometrically to 0.001."""

    def posterior(x, t):
        return softmax((t * x @ atoms.T - t**2 * (atoms**2).sum(axis=1) / 2) / (1 - t) ** 2, axis=1)

    def velocity(x, t):
        return (posterior(x, t) @ atoms - x) / (1 - t)

    for start, end in pairwise(1 - np.geomspace(1, 1e-3, steps + 1)):
        x = x + (end - start) * velocity(x + (end - start) / 2 * velocity(x, start), (start + end) / 2)
    return posterior(x, end).argmax(axis=1)


def flow():
    atoms, noise = pv.preset("three").sample(16), sample_source("gaussian", 20_000)
    truth = midpoint_sampler(atoms, noise, 600)
    (ours, assigned), (plain, stepped) = race(
        partial(pv.exact_flow(atoms).assign, noise), partial(midpoint_sampler, atoms, noise, 60), repeats=3
    )
    heading("assign", "Differs from 600 steps", "60 midpoint steps", "Differs", "Ratio")
    errors = [f"{(atom != truth).mean():.3%}" for atom in (assigned, stepped)]
    row(milliseconds(ours), errors[0], milliseconds(plain), errors[1], f"{ours / plain:.2f} ×")
    result = agreement(pv.solve(atoms), noise)
    heading("Agreeing noise", "Transport's cost", "Flow's cost")
    row(f"{result.share:.1%}", f"{result.transport_cost:.3f}", f"{result.flow_cost:.3f}")


def shapes():
    heading("n", "basins", "assign on 100 × 100 points", "Ratio", "Points in the wrong polygon")
    points = np.random.default_rng(0).uniform(WINDOW[:2], WINDOW[2:], (10_000, 2))
    for n in (16, 64, 128, 256):
        exact = pv.exact_flow(pv.preset("three").sample(n))
        (ours, polygons), (floor, atom) = race(partial(basins, exact, WINDOW), partial(exact.assign, points), repeats=1)
        wrong = 1 - shapely.contains_xy(np.array(polygons)[atom], points).mean()
        row(n, milliseconds(ours), milliseconds(floor), f"{ours / floor:.1f} ×", f"{wrong:.2%}")


def speed():
    heading("Method", "First snapshot", "Whole training", "Its matrix products alone", "Ratio")
    transport = pv.solve(pv.preset("three").sample(512))
    values, weights = np.ones((BATCH_SIZE, 64), np.float32), np.ones((64, 64), np.float32)

    def products(batches):
        """Forward, backward and the weights' gradient, for the two layers of 64 by 64."""
        for _ in range(2 * batches):
            values @ weights, values @ weights.T, values.T @ values

    for method in METHODS:
        first_snapshot = partial(next_snapshot, start_training(transport, method))
        (first, _), (whole, generator) = race(first_snapshot, partial(pv.train, transport, method), repeats=1)
        # A GAN's batch is half as large, but takes the work of eleven passes where the others take three.
        passes = 11 / 6 if method == "adversarial" else 1
        [(floor, _)] = race(partial(products, round(passes * len(generator.losses))), repeats=1)
        row(method, milliseconds(first), milliseconds(whole), milliseconds(floor), f"{whole / floor:.1f} ×")


def quality():
    """Medians over seeds, each of which fixes the atoms, the noise and the training."""
    for name in ("three", "ring"):
        heading(name, "W1 in 1, 4 and 32 steps", "Length over chord")
        runs = [scores(pv.preset(name), seed) for seed in SEEDS]
        for generator in runs[0]:
            *distances, ratio = np.median([run[generator] for run in runs], axis=0)
            row(generator, ", ".join(f"{w1:.3f}" for w1 in distances), "" if np.isnan(ratio) else f"{ratio:.2f}")


def scores(target, seed):
    def w1(samples):
        return pv.wasserstein1(target, samples).value

    transport, noise = pv.solve(target.sample(512, seed)), sample_source("gaussian", 1024, seed=seed)
    results = {
        "true samples": [w1(target.sample(1024, seed + len(SEEDS))), np.nan],
        "constructed": [w1(transport.push(noise)), np.nan],
    }
    for method in METHODS:
        generator = pv.train(transport, method, seed)
        distances = [w1(generator.push(noise, steps)) for steps in ((1, 4, 32) if generator.is_flow else (1,))]
        results[method] = [*distances, length_over_chord(generator.paths(noise, np.linspace(0, 1, 129)))]
    return results


def gan():
    """A mode is found if a quarter of its due lies within three standard deviations."""
    heading("Target", "Rates of generator and critic", "W1, by seed", "Modes found")
    for name, (rate, critic_rate) in product(("three", "ring"), ((0.001, 0.002), (0.01, 0.0001))):
        target, distances, found = pv.preset(name), [], []
        for seed in SEEDS:
            transport = pv.solve(target.sample(512, seed))
            generator = pv.train(transport, "adversarial", seed, learning_rate=rate, critic_learning_rate=critic_rate)
            samples = generator.push(sample_source("gaussian", 1024, seed=seed))
            modes = target.likeliest_component(samples)[target.nearest_distance(samples) <= 3]
            shares = np.bincount(modes, minlength=len(target.weights)) / len(samples)
            distances.append(f"{pv.wasserstein1(target, samples).value:.2f}")
            found.append(str((shares >= target.weights / 4).sum()))
        row(name, f"{rate}, {critic_rate}", ", ".join(distances), ", ".join(found))


PARTS = {"flow": flow, "basins": shapes, "speed": speed, "quality": quality, "gan": gan}

if __name__ == "__main__":
    with threadpool_limits(1):
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
