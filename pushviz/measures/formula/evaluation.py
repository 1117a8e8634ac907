"""The value of a formula's tree at many points at once."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from pushviz.arrays import Floats
from pushviz.measures.formula.tree import CONDITIONS, CONSTANTS, FUNCTIONS, Node

Variables = Mapping[str, Floats]

OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negate": np.negative,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "and": np.logical_and,
    "or": np.logical_or,
    **{name: function.compute for name, function in FUNCTIONS.items()},
}


class Logarithm(NamedTuple):
    """The number sign · exp(size). In this form exp(−1000) is not rounded to zero, nor exp(1000) to infinity."""

    sign: Any
    size: Any

    @property
    def is_negative(self) -> Any:
        return (self.sign < 0) & (self.size > -np.inf)

    @property
    def value(self) -> Any:
        """The logarithm itself is NaN for a negative number."""
        return np.where(self.is_negative, np.nan, self.size)


def values_at(tree: Node, points: Floats) -> Floats:
    """Return the formula's value at each row of `points`. It is NaN where the formula has none."""
    with np.errstate(all="ignore"):
        return np.broadcast_to(_value(tree, _variables(points)), len(points))


def logarithms_at(tree: Node, points: Floats) -> Floats:
    """Return the logarithm of the formula's value at each row of `points`. It is NaN where the value is negative."""
    with np.errstate(all="ignore"):
        return np.broadcast_to(_logarithm(tree, _variables(points)).value, len(points))


def is_negative_at(tree: Node, point: Floats) -> bool:
    with np.errstate(all="ignore"):
        return bool(np.all(_logarithm(tree, _variables(point[None])).is_negative))


def _variables(points: Floats) -> Variables:
    return dict(zip("xy", points.T, strict=False)) | {"r": np.sqrt(np.einsum("ij,ij->i", points, points))}


def _value(node: Node, variables: Variables) -> Any:
    if not node.operands:
        return variables[node.name] if node.name in variables else np.float64(CONSTANTS.get(node.name, node.value))
    if node.name == "log":
        return _logarithm(node.operands[0], variables).value
    operands = [_value(operand, variables) for operand in node.operands]
    result = np.asarray(OPERATIONS[node.name](*operands), dtype=np.float64)
    for place in _switches(node):
        result = np.where(operands[place] == 0, 0.0, result)
    return result


def _logarithm(node: Node, variables: Variables) -> Logarithm:
    """Work with logarithms through sums, products and powers, so that the far tails of a density keep their shape."""
    match node:
        case Node(_, (*_, exponent)) if node.is_exponential:
            return Logarithm(1.0, _value(exponent, variables))
        case Node("negate", (operand,)):
            sign, size = _logarithm(operand, variables)
            return Logarithm(-sign, size)
        case Node("^", (base, exponent)):
            (sign, size), power = _logarithm(base, variables), _value(exponent, variables)
            sign = np.where(size == -np.inf, 1.0, sign) ** power  # This is NaN for the root of a negative number.
            return Logarithm(sign, np.where(power == 0, 0, power * size) + 0 * sign)
        case Node("*" | "/", operands):
            left, right = parts = [_logarithm(operand, variables) for operand in operands]
            size = left.size + right.size if node.name == "*" else left.size - right.size
            for place in _switches(node):
                size = np.where(parts[place].size == -np.inf, -np.inf, size)
            return Logarithm(np.where(size == -np.inf, 1.0, left.sign * right.sign), size)
        case Node("+" | "-", operands):
            left, right = (_logarithm(operand, variables) for operand in operands)
            return _sum(left, right if node.name == "+" else Logarithm(-right.sign, right.size))
    value = _value(node, variables)
    return Logarithm(np.copysign(1.0, value), np.log(np.abs(value)))


def _sum(left: Logarithm, right: Logarithm) -> Logarithm:
    largest = np.maximum(left.size, right.size)
    largest = np.where(np.isfinite(largest), largest, 0)
    total = left.sign * np.exp(left.size - largest) + right.sign * np.exp(right.size - largest)
    return Logarithm(np.copysign(1.0, total), largest + np.log(np.abs(total)))


def _switches(node: Node) -> list[int]:
    """Return the places of the factors that hold a condition.

    Where such a factor is zero the product is zero, even if the rest has no value, as in sqrt(1 − r²)·(r < 1).
    """
    factors = {"*": node.operands, "/": node.operands[:1]}.get(node.name, ())
    return [place for place, factor in enumerate(factors) if factor.name in CONDITIONS or _switches(factor)]
