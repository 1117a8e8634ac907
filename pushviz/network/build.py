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
MAX_PLAIN_DISTANCE = 4  # atoms this many spreads from the origin would lose accuracy in float32 in the plain tournament


def build_network(transport: Transport) -> Network:
    """The ReLU network that computes a transport's potential, with ⌈log₂ n⌉ hidden layers.

    Its weights can be copied to float32, even for atoms far from the origin.

    >>> from pushviz import solve
    >>> network = build_network(solve([[-1, 0], [1, 0], [0, 2]]))
    >>> network.depth, network.widths
    (2, (6, 4))
    >>> network.gradient([[0.1, 3.0]]).tolist()
    [[0.0, 2.0]]
    """
    if not isinstance(transport, Transport):
        raise InputError(f"transport must be the result of solve, not {type(transport).__name__}.")
    centre = transport.masses @ transport.points
    variance = transport.masses @ ((transport.points - centre) ** 2).sum(axis=1)
    return tournament(transport, relative=bool(centre @ centre > MAX_PLAIN_DISTANCE**2 * variance))


def tournament(transport: Transport, relative: bool = False) -> Network:
    """Units compute ±(a + b) and ±(a − b). If `relative`, each round's sums are measured from its first."""
    # `values` maps the latest layer's outputs to the values that are still in the tournament.
    values, layers = Layer(csr_array(transport.points), transport.offsets), []
    while (count := len(values.biases)) > 1:
        units, winners = _round(count, MATCH_IN, BYE_IN), _round(count, MATCH_OUT, BYE_OUT)
        if relative:
            units, winners = _from_first_sum(units, winners)
        layers.append(Layer(units @ values.weights, units @ values.biases))
        values = Layer(winners, np.zeros((count + 1) // 2))
    return Network((*layers, values), transport.source, transport.columns)


def values_per_layer(n: int) -> list[int]:
    """How many values enter each round. A round has two units for each."""
    return [-(-n // 2**layer) for layer in range((n - 1).bit_length())]


def parameter_count(n: int, dim: int) -> int:
    """The weights and biases of the plain tournament for n atoms that are not zero by construction."""
    total, inputs, last_inputs = 0, dim + 1, dim + 1  # of each value, and of the last one
    for layer, count in enumerate(values_per_layer(n)):
        matches, bye = divmod(count, 2)
        if layer == 0:
            total += 2 * count * inputs
        else:
            total += 8 * matches * inputs + (2 * last_inputs if bye else 4 * (last_inputs - inputs))
        inputs, last_inputs = 4, 2 if bye else 4
    return total + last_inputs


def _from_first_sum(units: csr_array, winners: csr_array) -> tuple[csr_array, csr_array]:
    """The same round, with the first match's a + b taken out of every other unit and put back into the winners.

    Far from the origin all values share a large part, whose rounding would swamp their differences.
    Now only the first two units hold that part, and it cancels exactly in the next round's weights.
    """
    shares = units.sum(axis=1)[:, None] / 2
    shares[:4] = 0
    first_sum = csr_array(([1.0, -1.0], ([0, 0], [0, 1])), shape=(1, len(shares)))  # ReLU(a + b) − ReLU(−a − b)
    return units - csr_array(shares) @ units[[0]], winners + csr_array(winners @ shares / 2) @ first_sum


def _round(count: int, match: np.ndarray, bye: np.ndarray) -> csr_array:
    blocks = [kron(eye_array(count // 2), match, format="csr"), *[bye] * (count % 2)]
    return csr_array(block_diag(blocks, format="csr"))
