import pickle
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import pushviz as pv
from pushviz.generators import state, training
from pushviz.generators.mlp import MLP
from pushviz.generators.scores import length_over_chord
from pushviz.generators.state import SNAPSHOTS
from pushviz.generators.training import next_snapshot, start_training
from pushviz.measures.sources import sample_source
from tests.matrix import matrix

METHODS = ["paired", "minibatch", "independent", "direct", "adversarial"]
TARGET = pv.preset("three")
TRANSPORT = pv.solve(TARGET.sample(128))
NOISE = sample_source("gaussian", 512)
TIMES = np.linspace(0, 1, 65)


@cache
def trained(method):
    return pv.train(TRANSPORT, method)


def w1(samples):
    return pv.wasserstein1(TARGET, samples).value


def mean_distance(a, b):
    return np.linalg.norm(a - b, axis=-1).mean()


@pytest.fixture
def briefly(monkeypatch):
    def set_batches(count):
        monkeypatch.setattr(training, "BATCHES", dict.fromkeys(METHODS, count))

    return set_batches


@pytest.mark.slow
def test_transport_pairs_learn_the_transport_in_one_straight_step():
    generator = trained("paired")
    assert mean_distance(generator.push(NOISE, steps=1), TRANSPORT.push(NOISE)) < 0.2
    assert w1(generator.push(NOISE, steps=1)) < 1.1 * w1(TRANSPORT.push(NOISE))
    assert length_over_chord(generator.paths(NOISE, TIMES)) < 1.01


@pytest.mark.slow
@pytest.mark.exhaustive
def test_independent_pairs_learn_the_exact_flow_whose_first_step_aims_at_the_mean():
    generator, exact = trained("independent"), pv.exact_flow(TRANSPORT.points)
    assert mean_distance(generator.push(NOISE, steps=1), TRANSPORT.points.mean(axis=0)) < 0.2
    assert mean_distance(generator.paths(NOISE, [0.3, 0.6]), exact.paths(NOISE, [0.3, 0.6])) < 0.06
    assert w1(generator.push(NOISE)) < 1.15 * w1(TRANSPORT.push(NOISE))
    assert length_over_chord(generator.paths(NOISE, TIMES)) > 1.3


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_direct_generator_needs_and_takes_one_step():
    generator = trained("direct")
    assert (generator.push(NOISE, steps=1) == generator.push(NOISE, steps=32)).all()
    assert w1(generator.push(NOISE)) < 1.15 * w1(TRANSPORT.push(NOISE))


@pytest.mark.parametrize("steps", [1, 4, 32])
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.slow
def test_paths_run_from_the_noise_to_the_samples(method, steps, briefly):
    briefly(20)
    generator = pv.train(TRANSPORT, method)
    paths = generator.paths(NOISE, TIMES, steps)
    assert (paths[0] == NOISE).all()
    assert paths[-1] == pytest.approx(generator.push(NOISE, steps), abs=1e-5)
    assert (generator.push(NOISE, 1) == generator.push(NOISE, 2)).all() == (method in ("direct", "adversarial"))


def test_the_width_and_the_learning_rate_are_the_callers(briefly):
    briefly(1)
    generator = pv.train(TRANSPORT, learning_rate=0.25, width=5)
    assert generator.network.widths == (3, 5, 5, 5, 2)
    assert np.abs(generator.network.parameters[-2:]) == pytest.approx([0.25, 0.25], rel=1e-4)  # Adam's first step


@pytest.mark.slow
def test_one_step_is_a_straight_line_at_even_speed():
    generator = trained("independent")
    expected = 0.7 * NOISE + 0.3 * generator.push(NOISE, steps=1)
    assert generator.paths(NOISE, [0.3], steps=1)[0] == pytest.approx(expected, abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_pickled_snapshots_end_where_train_does_and_leave_earlier_ones_alone(method, briefly, monkeypatch):
    briefly(60)
    states = [start_training(TRANSPORT, method, seed=3)]
    while not states[-1].is_done:
        states.append(next_snapshot(pickle.loads(pickle.dumps(states[-1]))))
    assert len(states) == SNAPSHOTS + 1
    assert next_snapshot(states[-1]) is states[-1]
    assert (next_snapshot(states[12]).generator.push(NOISE) == states[13].generator.push(NOISE)).all()
    for module in (training, state):
        monkeypatch.setattr(module, "SNAPSHOTS", 1)
    whole, resumed = pv.train(TRANSPORT, method, seed=3), states[-1].generator
    assert len(whole.losses) == 60
    assert (whole.losses == resumed.losses).all()
    assert (whole.push(NOISE) == resumed.push(NOISE)).all()
    assert (whole.losses != pv.train(TRANSPORT, method, seed=4).losses).all()


@pytest.mark.slow
@pytest.mark.parametrize(("shift", "scale"), [(2000, 1), (0, 1e-6), (0, 1e90)])
@pytest.mark.parametrize("method", METHODS)
def test_units_change_nothing_but_the_units(method, shift, scale, briefly):
    briefly(30)
    moved = pv.train(pv.solve(shift + scale * TRANSPORT.points), method)
    assert mean_distance((moved.push(NOISE) - shift) / scale, pv.train(TRANSPORT, method).push(NOISE)) < 0.01


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "dim"), matrix([("cube", 2), ("ball", 2), ("gaussian", 1), ("gaussian", 6)], usual=[("gaussian", 6)])
)
@pytest.mark.parametrize("method", METHODS[:-1])  # a GAN promises no such thing
def test_any_source_and_dimension_gives_the_atoms_their_masses(method, source, dim, briefly):
    briefly(500)
    atoms = np.outer([-1, 1], np.ones(dim))
    samples = pv.train(pv.solve(atoms, [1, 3], source), method).push(sample_source(source, 2000, dim), steps=16)
    assert (samples.sum(axis=1) > 0).mean() == pytest.approx(0.75, abs=0.05)
    assert np.median(np.abs(np.abs(samples) - 1)) < 0.15


@pytest.mark.parametrize("method", METHODS)
def test_one_atom_is_every_sample(method, briefly):
    briefly(20)
    generator = pv.train(pv.solve([[2000, -3]]), method)
    assert np.isfinite(generator.losses).all()
    assert (generator.push(NOISE) == [2000, -3]).all()
    assert generator.paths(NOISE, [0.25])[0] == pytest.approx(0.75 * NOISE + [500, -0.75])


@pytest.mark.slow
def test_results_are_read_only_even_from_a_pickle():
    generator = pickle.loads(pickle.dumps(trained("paired"), protocol=4))
    for array in (trained("paired").losses, generator.losses, generator.network.parameters, generator.centre):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    with pytest.raises(AttributeError):
        generator.scale = 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: pv.train(TRANSPORT.points), "transport must be the result of pushviz.solve"),
        (lambda _: pv.train(TRANSPORT, "gan"), "method must be"),
        (lambda _: pv.train(TRANSPORT, seed=-1), "seed must be"),
        (lambda _: pv.train(TRANSPORT, learning_rate=0), "learning_rate must be a number above 0"),
        (lambda _: pv.train(TRANSPORT, learning_rate="0.1"), "learning_rate must be"),
        (lambda _: pv.train(TRANSPORT, "adversarial", critic_learning_rate=np.nan), "critic_learning_rate must be"),
        (lambda _: pv.train(TRANSPORT, critic_learning_rate=0.1), "'paired' has no critic"),
        (lambda _: pv.train(TRANSPORT, width=0), "width must be a whole number"),
        (lambda _: pv.train(TRANSPORT, width=10**6), "width must be at most 1,024"),
        (lambda generator: generator.push([[0, 0, 0]]), r"x must have shape \(n, 2\)"),
        (lambda generator: generator.push([[1e30, 0]]), "x is noise"),
        (lambda generator: generator.push(NOISE, steps=0), "steps must be a whole number"),
        (lambda generator: generator.push(NOISE, steps=2.5), "steps must be a whole number"),
        (lambda generator: generator.push(NOISE, steps=10**9), "steps must be at most 1,024"),
        (lambda generator: generator.paths(NOISE, [-0.1]), "times must be"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(pv.InputError, match=message):
        call(start_training(TRANSPORT).generator)


def test_a_training_that_overflows_says_so():
    with pytest.raises(pv.InputError, match="diverged"):
        next_snapshot(replace(start_training(TRANSPORT, "adversarial"), learning_rate=1e15))


def test_a_false_floating_point_flag_does_not_stop_training(monkeypatch):
    """Apple's Accelerate sets such flags in products whose results are right."""
    expected, forward = next_snapshot(start_training(TRANSPORT)).generator.losses, MLP.forward

    def with_flags(network, x):
        np.array([1e308, np.inf, 1]) * [10, 0, 1] / [1, 1, 0]
        return forward(network, x)

    monkeypatch.setattr(MLP, "forward", with_flags)
    assert np.array_equal(next_snapshot(start_training(TRANSPORT)).generator.losses, expected)


@pytest.mark.slow
def test_a_flow_that_predicts_atoms_ends_on_the_cells_atom_or_in_one_independent_step_on_the_mean():
    transport, noise = pv.solve([[-1], [1]]), [[-1], [1]]
    made = {}
    for method in ("paired", "independent"):
        run = start_training(transport, method, width=16, batches=300, predicts_atom=True)
        while not run.is_done:
            run = next_snapshot(run)
        assert run.generator.push(noise) == pytest.approx(np.array(noise), abs=0.15)
        made[method] = np.abs(run.generator.push(noise, steps=1))
    assert made["independent"].max() < 0.35 < 0.85 < made["paired"].min()
