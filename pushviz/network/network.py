"""A fully specified ReLU network, and its gradient by back-propagation."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from pushviz.arrays import Columns, Floats, as_points, chunks, whole_number
from pushviz.measures.sources import Source, sample_source


class Layer(NamedTuple):
    """The affine map z ↦ weights @ z + biases. `weights` is a SciPy sparse array."""

    weights: csr_array
    biases: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Affine `layers` with a ReLU after each but the last, which has one output. `source` is its noise."""

    layers: tuple[Layer, ...]
    source: Source = "gaussian"
    columns: Columns = None

    @property
    def depth(self) -> int:
        """The number of hidden layers."""
        return len(self.layers) - 1

    @property
    def widths(self) -> tuple[int, ...]:
        """The number of units in each hidden layer."""
        return tuple(len(layer.biases) for layer in self.layers[:-1])

    @property
    def dim(self) -> int:
        """The number of inputs."""
        return self.layers[0].weights.shape[1]

    def __repr__(self) -> str:
        return f"Network(depth={self.depth}, widths={self.widths})"

    def __call__(self, x: ArrayLike) -> Floats:
        """The potential u at each row of x."""
        x = self._checked(x)
        values = np.empty(len(x))
        for rows in self._chunks(x):
            values[rows] = forward(self, x[rows])[-1][0]
        return values

    def gradient(self, x: ArrayLike) -> Floats:
        """∇u at each row of x: the generator."""
        x = self._checked(x)
        gradients = np.empty_like(x)
        for rows in self._chunks(x):
            gradients[rows] = backward(self, forward(self, x[rows]))[0].T
        return gradients

    def sample(self, n: int, seed: int = 0) -> Floats:
        """n generated points: the gradient at n draws from the source."""
        return self.gradient(sample_source(self.source, whole_number(n, "n"), self.dim, seed))

    def _checked(self, x: ArrayLike) -> Floats:
        return as_points(x, "x", self.dim, empty=True, columns=self.columns)

    def _chunks(self, x: Floats) -> list[slice]:
        return list(chunks(len(x), len(self.layers[0].biases), 2**19))


def forward(network: Network, x: Floats) -> list[Floats]:
    """Every layer's pre-activations, of shape (units, samples)."""
    signals: list[Floats] = []
    for weights, biases in network.layers:
        signals.append(weights @ (np.maximum(signals[-1], 0) if signals else x.T) + biases[:, None])
    return signals


def backward(network: Network, signals: list[Floats]) -> list[Floats]:
    """The output's derivative in the input, in each hidden layer's pre-activations, and in itself."""
    derivatives = [np.ones_like(signals[-1])]
    for layer, signal in zip(network.layers[:0:-1], signals[-2::-1], strict=True):
        # A slope of ½ at zero keeps ReLU(z) − ReLU(−z) the identity there.
        derivatives.append(0.5 * (1 + np.sign(signal)) * (layer.weights.T @ derivatives[-1]))
    derivatives.append(network.layers[0].weights.T @ derivatives[-1])
    return derivatives[::-1]
