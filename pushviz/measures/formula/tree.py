"""The tree of a parsed formula, and the names that a formula may use."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np


class Function(NamedTuple):
    compute: Callable[..., Any]
    latex: str
    arguments: int = 1


VARIABLES = ("x", "y", "r")
CONSTANTS = {"pi": np.pi, "e": np.e}
FUNCTIONS = {
    "exp": Function(np.exp, r"\exp"),
    "log": Function(np.log, r"\log"),
    "sqrt": Function(np.sqrt, r"\sqrt"),
    "abs": Function(np.abs, ""),
    "sin": Function(np.sin, r"\sin"),
    "cos": Function(np.cos, r"\cos"),
    "tan": Function(np.tan, r"\tan"),
    "sinh": Function(np.sinh, r"\sinh"),
    "cosh": Function(np.cosh, r"\cosh"),
    "tanh": Function(np.tanh, r"\tanh"),
    "atan": Function(np.arctan, r"\arctan"),
    "atan2": Function(np.arctan2, r"\mathrm{atan2}", 2),
    "min": Function(np.minimum, r"\min", 2),
    "max": Function(np.maximum, r"\max", 2),
}
COMPARISONS = ("<", "<=", ">", ">=")
CONDITIONS = (*COMPARISONS, "and", "or")


class Node(NamedTuple):
    """An operation and its operands. `name` is an operator, "negate", a function, a variable, a constant or "number".

    The formula 2x is Node("*", (Node("number", value=2.0), Node("x"))).
    """

    name: str
    operands: tuple["Node", ...] = ()
    value: float = 0.0

    def walk(self) -> Iterator["Node"]:
        """Yield this node and every node below it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            waiting += node.operands
            yield node

    @property
    def operations(self) -> int:
        """The number of operations that it takes to evaluate the formula."""
        return sum(bool(node.operands) for node in self.walk())

    @property
    def is_exponential(self) -> bool:
        return self.name == "exp" or (self.name == "^" and self.operands[0].name == "e")

    @property
    def is_constant(self) -> bool:
        return not any(node.name in VARIABLES for node in self.walk())
