"""A small ReLU network, its back-propagation and the Adam optimiser.

All parameters live in one vector, so that the optimiser needs no loop. The network computes in the
precision of its inputs: training uses float32 for speed, and the finite-difference tests float64.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.special import ndtri

from pushviz.arrays import Floats
from pushviz.generators.frozen import FrozenArrays
from pushviz.measures.stream import Stream, uniforms

EPSILON = 1e-8  # Adam's usual ε


@dataclass(frozen=True, eq=False)
class MLP(FrozenArrays):
    widths: tuple[int, ...]  # the input, the hidden layers and the output
    parameters: Floats  # for each layer its weights, then its biases

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return self.forward(x)[-1]

    def layers(self, dtype: np.dtype) -> list[tuple[np.ndarray, np.ndarray]]:
        """Each layer's weights, of shape (inputs, outputs), and biases."""
        layers, rest = [], self.parameters.astype(dtype)
        for inputs, outputs in pairwise(self.widths):
            size = inputs * outputs
            layers.append((rest[:size].reshape(inputs, outputs), rest[size : size + outputs]))
            rest = rest[size + outputs :]
        return layers

    def forward(self, x: np.ndarray) -> list[np.ndarray]:
        """The input, each hidden layer's activations and the output, one row an example."""
        *hidden, (last_weights, last_biases) = self.layers(x.dtype)
        values = [x]
        for weights, biases in hidden:
            values.append(np.maximum(values[-1] @ weights + biases, 0))
        return [*values, values[-1] @ last_weights + last_biases]

    def backward(self, values: list[np.ndarray], slope: np.ndarray) -> Floats:
        """∂loss/∂parameters, from the `values` of a forward pass and `slope` = ∂loss/∂output."""
        gradient: list[np.ndarray] = []
        for (weights, _), inputs in zip(reversed(self.layers(slope.dtype)), reversed(values[:-1]), strict=True):
            gradient = [(inputs.T @ slope).ravel(), slope.sum(axis=0), *gradient]
            slope = (slope @ weights.T) * (inputs > 0)  # through this layer, and the ReLU before it
        return np.concatenate(gradient, dtype=np.float64)

    def input_gradient(self, values: list[np.ndarray], slope: np.ndarray) -> np.ndarray:
        """∂loss/∂input, one row an example, from the same arguments as `backward`."""
        (first_weights, _), *others = self.layers(slope.dtype)
        for (weights, _), inputs in zip(reversed(others), reversed(values[1:-1]), strict=True):
            slope = (slope @ weights.T) * (inputs > 0)
        return np.asarray(slope @ first_weights.T)


def random_mlp(widths: tuple[int, ...], seed: int, gain: float = 1) -> MLP:
    """Normal weights and biases of variance gain/inputs. The last layer is zero, so the first output is too."""
    deviations = [np.full((inputs + 1) * outputs, (inputs / gain) ** -0.5) for inputs, outputs in pairwise(widths)]
    deviations[-1][:] = 0
    deviation = np.concatenate(deviations)
    return MLP(widths, deviation * ndtri(uniforms(len(deviation), 1, seed, Stream.FRESH)[:, 0]))


@dataclass(frozen=True, eq=False)
class Adam(FrozenArrays):
    """Running means of the gradient and of its square."""

    mean: Floats | float = 0.0
    square: Floats | float = 0.0
    steps: int = 0
    mean_decay: float = 0.9  # β₁
    square_decay: float = 0.999  # β₂

    def step(self, network: MLP, gradient: Floats, rate: float) -> tuple[MLP, "Adam"]:
        """The network and the optimiser after one step down `gradient`."""
        steps, beta1, beta2 = self.steps + 1, self.mean_decay, self.square_decay
        mean = beta1 * self.mean + (1 - beta1) * gradient
        square = beta2 * self.square + (1 - beta2) * gradient**2
        # Both means start at zero, and the divisions undo that bias.
        direction = mean / (1 - beta1**steps) / (np.sqrt(square / (1 - beta2**steps)) + EPSILON)
        moved = MLP(network.widths, network.parameters - rate * direction)
        return moved, replace(self, mean=mean, square=square, steps=steps)
