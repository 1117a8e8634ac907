import math
import subprocess
import sys

import numpy as np
import pytest

import pushviz as pv
from pushviz.measures.sources import SOURCES
from pushviz.measures.units import Units
from pushviz.network.build import parameter_count, tournament, values_per_layer
from pushviz.network.files import loading_code, to_npz
from pushviz.network.smooth import smoothed_gradient
from tests.oracles import source_samples
from tests.transport.hard_cases import HARD_CASES, cloud

X = source_samples("gaussian", 400)


@pytest.mark.parametrize("n", [*range(1, 20), 33, 100, 1000])
@pytest.mark.slow
def test_network_is_the_potential_and_its_gradient_the_map(n):
    transport = pv.solve(pv.preset("three").sample(n, seed=n) + 5)  # so that often every piece is negative
    network = pv.build_network(transport)
    assert network.depth == math.ceil(math.log2(n))
    assert network.widths == tuple(2 * count for count in values_per_layer(n))
    assert network(X) == pytest.approx((X @ transport.points.T + transport.offsets).max(axis=1), abs=1e-11)
    assert network.gradient(X) == pytest.approx(transport.push(X), abs=1e-11)
    biases = len(network.layers[0].biases)
    weights = sum(np.count_nonzero(layer.weights.toarray()) for layer in tournament(transport).layers)
    assert parameter_count(n, 2) == biases + weights


def test_the_layers_alone_give_the_output():
    network, signal = pv.build_network(pv.solve(cloud[:16])), X
    assert network.widths == (32, 16, 8, 4)
    for weights, biases in network.layers:
        output = signal @ weights.toarray().T + biases
        signal = np.maximum(output, 0)
    assert output[:, 0] == pytest.approx(network(X))


@pytest.mark.parametrize("case", ["far from the origin", "tiny", "unequal axes", "lattice", "cauchy"])
def test_gradient_survives_awkward_units(case):
    transport = pv.solve(*HARD_CASES[case])
    gap = np.abs(pv.build_network(transport).gradient(X) - transport.push(X)).max()
    assert gap <= 1e-13 * np.abs(transport.points).max()


def test_at_a_zero_pre_activation_the_gradient_is_right():
    network = pv.build_network(pv.solve([[-1, 0], [1, 0]]))  # a + b = 0 everywhere
    assert network.gradient([[2, 1], [-2, 1], [0, 1]]).tolist() == [[1, 0], [-1, 0], [0, 0]]


def test_smoothed_gradient_is_the_gradient_of_log_sum_exp():
    transport = pv.solve(cloud[:9])

    def potential(x):
        return 0.3 * np.log(np.exp((x @ transport.points.T + transport.offsets) / 0.3).sum(axis=1))

    slopes = [(potential(X + step) - potential(X - step)) / 2e-6 for step in 1e-6 * np.eye(2)]
    assert smoothed_gradient(transport, X, 0.3) == pytest.approx(np.transpose(slopes), abs=1e-6)


@pytest.mark.parametrize(("source", "n"), [*zip(SOURCES, (13, 1, 64), strict=True)])
@pytest.mark.slow
def test_plain_numpy_reproduces_the_map_from_the_file(source, n, tmp_path):
    transport = pv.solve(cloud[:n], source=source)
    (tmp_path / "network.npz").write_bytes(to_npz(pv.build_network(transport), Units()))
    program = (
        "import sys; sys.modules['pushviz'] = sys.modules['scipy'] = "
        f"None\n{loading_code(source)}np.save('out', [x, samples])"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    x, samples = np.load(tmp_path / "out.npy")
    assert samples == pytest.approx(transport.push(x), abs=1e-12)
    assert np.load(tmp_path / "network.npz")["values0"].dtype == np.float64


def gradient_in_float32(network, x):
    signal, tape = x.astype(np.float32), []
    for weights, biases in network.layers:
        weights = weights.toarray().astype(np.float32)
        z = signal @ weights.T + biases.astype(np.float32)
        tape.append((weights, z > 0))
        signal = np.maximum(z, 0)
    gradient = tape.pop()[0]
    for weights, is_active in reversed(tape):
        gradient = (gradient * is_active) @ weights
    return gradient


@pytest.mark.parametrize(("n", "shift"), [(2, 2000), (3, 2000), (301, 0), (301, 5), (301, 2000), (256, 1e5)])
@pytest.mark.slow
def test_the_weights_work_in_float32_far_from_the_origin(n, shift):
    transport, x = pv.solve(pv.preset("three").sample(n) + shift), source_samples("gaussian", 4000)
    network = pv.build_network(transport)
    assert network.widths == tuple(2 * count for count in values_per_layer(n))
    assert network(x) == pytest.approx((x @ transport.points.T + transport.offsets).max(axis=1), abs=1e-9)
    errors = np.abs(gradient_in_float32(network, x) - transport.push(x)).max(axis=1)
    assert np.mean(errors > 1e-4 + 1e-6 * shift) < 0.002


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.slow
def test_samples_land_on_the_atoms_as_often_as_their_masses_say(source):
    network = pv.build_network(pv.solve([[0, 0], [1, 0], [0, 2]], [1, 3, 6], source))
    atoms, counts = np.unique(network.sample(200_000, seed=1).round(9), axis=0, return_counts=True)
    assert atoms.tolist() == [[0, 0], [0, 2], [1, 0]]
    assert counts / 200_000 == pytest.approx([0.1, 0.6, 0.3], abs=0.004)
    assert not np.array_equal(network.sample(50, seed=1), network.sample(50, seed=2))
