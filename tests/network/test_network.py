import math
import subprocess
import sys

import numpy as np
import pytest

import pushviz as pv
from pushviz.measures.sources import SOURCES
from pushviz.network.build import entrants, parameter_count
from pushviz.network.files import loading_code, to_npz
from pushviz.network.smooth import smoothed_gradient
from tests.oracles import source_samples
from tests.transport.hard_cases import HARD_CASES, cloud

X = source_samples("gaussian", 400)


@pytest.mark.parametrize("n", [*range(1, 20), 33, 100, 1000])
def test_network_is_the_potential_and_its_gradient_the_map(n):
    transport = pv.solve(pv.preset("three").sample(n, seed=n) + 5)  # so that often every piece is negative
    network = pv.build_network(transport)
    assert network.depth == math.ceil(math.log2(n))
    assert network.widths == tuple(2 * count for count in entrants(n))
    assert network(X) == pytest.approx((X @ transport.points.T + transport.offsets).max(axis=1), abs=1e-11)
    assert network.gradient(X) == pytest.approx(transport.push(X), abs=1e-11)
    biases = len(network.layers[0].biases)
    assert parameter_count(n, 2) == biases + sum(np.count_nonzero(layer.weights.toarray()) for layer in network.layers)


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
def test_plain_numpy_reproduces_the_map_from_the_file(source, n, tmp_path):
    transport = pv.solve(cloud[:n], source=source)
    (tmp_path / "network.npz").write_bytes(to_npz(pv.build_network(transport)))
    program = (
        "import sys; sys.modules['pushviz'] = sys.modules['scipy'] = "
        f"None\n{loading_code(source)}np.save('out', [x, samples])"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    x, samples = np.load(tmp_path / "out.npy")
    assert samples == pytest.approx(transport.push(x), abs=1e-12)
    assert np.load(tmp_path / "network.npz")["values0"].dtype == np.float64
