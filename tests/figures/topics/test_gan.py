"""What the GAN's figures show and say, against the library and against plain counts."""

import json
import re
from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
import pytest
from scipy.stats import multivariate_normal

import pushviz as pv
from pushviz.figures.model.theme import HUES, LIGHT
from pushviz.figures.render.still import still
from pushviz.figures.render.wire import encode
from pushviz.generators.training import next_snapshot, start_training
from pushviz.measures.presets import PRESETS
from pushviz.measures.sources import sample_source
from pushviz.scenario.links import from_query
from pushviz.scenario.model import MAX_RATE, MIN_RATE, Scenario
from pushviz.topics.gan.screens import COLLAPSE
from pushviz.topics.training.compute.checkpoints import Checkpoint, Options
from tests.figures.page import broken_numbers, draw
from tests.figures.topics.test_compare import covered, early
from tests.matrix import matrix
from tests.scenarios import drawn, own_data, random_scenario

pytestmark = pytest.mark.slow
TARGET = pv.preset("three")
TUNED = {"learning_rate": 0.003, "critic_learning_rate": 0.005, "width": 16}


@pytest.fixture(scope="module")
def training():
    """The library's, at the third checkpoint."""
    state = start_training(pv.solve(TARGET.sample(64, seed=2)), "adversarial", 2, **TUNED)
    for _ in range(6):
        state = next_snapshot(state)
    return state


def figure(name):
    return early(name, Scenario(n=64, seed=2, **TUNED), reached=3)


def modes_of(samples):
    """The likeliest, or −1 beyond three standard deviations of all."""
    normals = [multivariate_normal(*moments) for moments in zip(TARGET.means, TARGET.covariances, strict=True)]
    squares = [2 * (normal.logpdf(normal.mean) - normal.logpdf(samples)) for normal in normals]
    joint = TARGET.weights[:, None] * [normal.pdf(samples) for normal in normals]
    return np.where(np.min(squares, axis=0) > 9, -1, joint.argmax(axis=0))


def test_noise_has_the_colour_of_the_mode_that_it_reaches(training):
    noise = np.random.default_rng(0).uniform(-2.6, 2.6, (2000, 2))
    inside = covered(figure("gan").planes[1].marks[0], noise)
    shown = np.where(inside.any(axis=0), inside.argmax(axis=0), -1)
    assert len(set(shown)) == 4
    assert np.mean(shown == modes_of(training.generator.push(noise))) > 0.98


def test_the_words_the_bars_and_the_dots_are_counted_from_the_librarys_samples(training):
    samples = training.generator.push(sample_source("gaussian", 512, seed=2))
    modes, scene = modes_of(samples), figure("gan")
    assert scene.caption.startswith("After 187 of 3,000 batches")
    assert f"and {np.mean(modes < 0):.0%} of its samples are off target" in scene.caption
    log_odds = training.critic.network((samples - training.generator.centre) / training.generator.scale)
    assert f" {np.mean(1 / (1 + np.exp(-log_odds))):.0%} real" in scene.planes[3].title
    (off_target, dots), is_off = scene.planes[2].marks[-2:], modes[:256] < 0
    assert off_target.xy == pytest.approx(samples[:256][is_off])
    assert dots.xy == pytest.approx(samples[:256][~is_off])
    assert (np.array(dots.palette)[dots.colour_of] == np.array(HUES)[modes[:256][~is_off]]).all()
    assert figure("gan_shares").series[0].y == pytest.approx([100 * np.mean(modes == k) for k in range(3)])
    constructed = pv.solve(TARGET.sample(64, seed=2)).push(sample_source("gaussian", 512, seed=2))
    stated = map(float, re.findall(r"\d\.\d+", figure("gan_w1").title))
    assert list(stated) == pytest.approx([pv.wasserstein1(TARGET, x).value for x in (samples, constructed)], rel=0.04)


def test_the_background_is_the_critics_belief_and_the_arrows_point_up_its_slope(training):
    def f(x):
        return training.critic.network((x - training.generator.centre) / training.generator.scale)[:, 0]

    plane = figure("gan").planes[3]
    (background, arrows), high = plane.marks[:2], float(plane.bar.high.removesuffix("% real")) / 100
    points = np.random.default_rng(0).uniform(-2, 2, (1000, 2))
    bands = np.floor(np.interp(1 / (1 + np.exp(-f(points))), [1 - high, high], [0, len(background.palette)]))
    inside = covered(background, points)
    is_drawn = inside.any(axis=0)
    assert is_drawn.mean() > 0.3
    assert np.mean((inside.argmax(axis=0) == bands)[is_drawn]) > 0.95
    tails, heads = arrows.xy[arrows.starts[:-1]], arrows.xy[arrows.starts[:-1] + 1]
    slopes = np.column_stack([f(tails + h) - f(tails - h) for h in 1e-7 * np.eye(2)])
    assert np.arctan2(*(heads - tails).T) == pytest.approx(np.arctan2(*slopes.T), abs=1e-4)


@pytest.mark.exhaustive
def test_the_example_loses_modes_without_diverging_and_the_caption_says_what_was_counted():
    """A small change to a rate stands for the rounding of another processor. A rare run keeps every mode."""
    example, counts = from_query(urlsplit(COLLAPSE).query)[0], []
    for seed, factor in [(0, 1), (0, 0.99), (1, 1)]:
        scenario = example.changed(seed=seed, learning_rate=factor * example.learning_rate)
        pictures = draw(["gan", "gan_shares"], scenario)
        bars, goals = (np.array(series.y) for series in pictures["gan_shares"].series)
        counts.append((bars >= goals / 4).sum())
        assert bars.sum() > 50  # Most samples lie on the modes that are left.
        assert f"reaches {counts[-1]} of the 8 modes" in pictures["gan"].caption
    assert min(counts) >= 1
    assert np.median(counts) < 8


@pytest.mark.parametrize(("shift", "has_diverged"), [(0, False), (2, False), (30, True)])
def test_a_run_whose_samples_are_far_outside_the_atoms_is_said_to_have_diverged(shift, has_diverged, monkeypatch):
    """Rounding decides which real runs diverge, so this test moves an untrained generator by hand."""
    state = start_training(pv.solve(TARGET.sample(8)), "adversarial", width=8)
    state = replace(state, generator=replace(state.generator, centre=state.generator.centre + shift))
    run = [Checkpoint(("moved", shift), "adversarial", 0, Options(), 0, state)]
    monkeypatch.setattr("pushviz.topics.gan.figures.checkpoints", lambda *arguments: run)
    assert ("has diverged" in draw(["gan"], Scenario(n=8))["gan"].caption) == has_diverged


def test_a_mode_without_atoms_is_not_held_against_the_gan():
    assert "of the 2 modes" in early("gan", Scenario(n=16, atom_weights=(1, 0, 1), width=8)).caption


@pytest.mark.parametrize(
    "scenario",
    matrix(
        [
            *(Scenario(target=name, n=24) for name in PRESETS),
            Scenario(n=1),
            Scenario(n=8, checkpoint=0, source="ball", source_view=(5, 5, 6, 6), target_view=(50, 50, 51, 51)),
            Scenario(n=8, learning_rate=MAX_RATE, critic_learning_rate=MIN_RATE, source="cube"),
            drawn(),
            own_data(rows=5, centre=(5e5, 5e6), scale=300),
            own_data(rows=3, scale=1e-8),
            *(random_scenario(seed).changed(n=4) for seed in range(3)),
        ],
        usual=5,
    ),
)
def test_every_target_gives_finite_pictures(scenario):
    for picture in (early(name, scenario.changed(width=8)) for name in ("gan", "gan_shares")):
        assert not broken_numbers(json.loads(encode(picture)[1]))
        assert all(np.isfinite(mark.xy).all() for plane in getattr(picture, "planes", []) for mark in plane.marks)
        json.dumps(still(picture, LIGHT, 960, 540), allow_nan=False)
