"""Write a maximum of n affine pieces as a knock-out tournament of ReLU layers.

    max(a, b) = ½ [ReLU(a + b) − ReLU(−a − b) + ReLU(a − b) + ReLU(b − a)]

An unpaired value passes through its round as ReLU(a) − ReLU(−a).
"""

import numpy as np
from scipy.sparse import block_diag, csr_array, eye_array, kron

from pushviz.errors import InputError
from pushviz.network.network import Layer, Network
from pushviz.transport.result import Transport

MATCH_IN, MATCH_OUT = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([[0.5, -0.5, 0.5, 0.5]])
BYE_IN, BYE_OUT = np.array([[1.0], [-1]]), np.array([[1.0, -1]])


def build_network(transport: Transport) -> Network:
    """The ReLU network that computes a transport's potential, with ⌈log₂ n⌉ hidden layers.

    >>> from pushviz import solve
    >>> network = build_network(solve([[-1, 0], [1, 0], [0, 2]]))
    >>> network.depth, network.widths
    (2, (6, 4))
    >>> network.gradient([[0.1, 3.0]]).tolist()
    [[0.0, 2.0]]
    """
    if not isinstance(transport, Transport):
        raise InputError(f"transport must be the result of solve, not {type(transport).__name__}.")
    # `values` maps the latest layer's outputs to the values that are still in the tournament.
    values, layers = Layer(csr_array(transport.points), transport.offsets), []
    while (count := len(values.biases)) > 1:
        units = _round(count, MATCH_IN, BYE_IN)
        layers.append(Layer(units @ values.weights, units @ values.biases))
        values = Layer(_round(count, MATCH_OUT, BYE_OUT), np.zeros((count + 1) // 2))
    return Network((*layers, values))


def entrants(n: int) -> list[int]:
    """How many values enter each round. A round has two units for each."""
    return [-(-n // 2**played) for played in range((n - 1).bit_length())]


def parameter_count(n: int, dim: int) -> int:
    """The weights and biases of the network for n atoms that are not zero by construction."""
    total, inputs, last_inputs = 0, dim + 1, dim + 1  # of each value, and of the last one
    for played, count in enumerate(entrants(n)):
        matches, bye = divmod(count, 2)
        if played == 0:
            total += 2 * count * inputs
        else:
            total += 8 * matches * inputs + (2 * last_inputs if bye else 4 * (last_inputs - inputs))
        inputs, last_inputs = 4, 2 if bye else 4
    return total + last_inputs


def _round(count: int, match: np.ndarray, bye: np.ndarray) -> csr_array:
    blocks = [kron(eye_array(count // 2), match, format="csr"), *[bye] * (count % 2)]
    return csr_array(block_diag(blocks, format="csr"))
