"""The network's weights as a file that plain NumPy can use."""

import io

import numpy as np

from pushviz.measures.sources import Source
from pushviz.measures.units import Units
from pushviz.network.network import Network

_DRAW: dict[Source, str] = {
    "gaussian": "x = rng.standard_normal((1000, 2))",
    "cube": "x = rng.uniform(-1, 1, (1000, 2))",
    "ball": "x = rng.standard_normal((1000, 2))\nx *= np.sqrt(rng.random((1000, 1)) / (x * x).sum(1, keepdims=True))",
}


def to_npz(network: Network, units: Units) -> bytes:
    """Layer k is `biases{k}` and the sparse weights `values{k}` at `rows{k}`, `columns{k}` of `shape{k}`.

    The network's gradient g is the point `centre` + `scale` · g on the axes called `names`.
    """
    arrays = {"layers": np.array(len(network.layers))}
    arrays |= {"names": np.array(units.labels), "centre": np.array(units.centre), "scale": np.array(units.scale)}
    for k, (weights, biases) in enumerate(network.layers):
        entries = weights.tocoo()
        arrays |= {f"shape{k}": np.array(weights.shape), f"rows{k}": entries.row, f"columns{k}": entries.col}
        arrays |= {f"values{k}": entries.data, f"biases{k}": biases}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def loading_code(source: Source) -> str:
    """A program that reads `network.npz` and leaves generated points in `samples`, in the units on the axes."""
    return f"""\
import numpy as np

file, rng = np.load("network.npz"), np.random.default_rng(0)
{_DRAW[source]}

signal, tape = x, []
for k in range(file["layers"]):  # forward
    W = np.zeros(file[f"shape{{k}}"])
    W[file[f"rows{{k}}"], file[f"columns{{k}}"]] = file[f"values{{k}}"]
    z = signal @ W.T + file[f"biases{{k}}"]
    tape.append((W, (1 + np.sign(z)) / 2))
    signal = np.maximum(z, 0)

samples = np.ones((len(x), 1)) @ tape.pop()[0]
for W, slope in reversed(tape):  # backward: the gradient is the sample
    samples = (samples * slope) @ W
samples = file.get("centre", 0) + file.get("scale", 1) * samples  # in the data's units
"""
