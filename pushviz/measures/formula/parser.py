"""A recursive-descent parser for formulas as people write them.

From the loosest to the tightest, the operations are: or; and; comparisons; + and −; products and quotients; a minus
sign; powers. Each has a method below, which reads its operands with the next one.
"""

from collections.abc import Callable
from functools import reduce

from pushviz.errors import InputError
from pushviz.measures.formula.tokens import FormulaError, Token, tokens_of
from pushviz.measures.formula.tree import COMPARISONS, CONSTANTS, FUNCTIONS, VARIABLES, Node

MAX_OPERATIONS = 120
MAX_DEPTH = 24  # of brackets, signs and exponents inside one another
CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}


def parse(text: str) -> Node:
    """Return the tree of a formula, or raise a FormulaError that points at the mistake.

    >>> parse("3(x + 1)") == parse("3 * (x + 1)")
    True
    """
    if not isinstance(text, str) or not text.strip():
        raise InputError("There is no formula. Type one, such as exp(-r^2 / 2).")
    tree = _Parser(tokens_of(text)).formula()
    if tree.operations > MAX_OPERATIONS:
        raise InputError(f"A formula may have at most {MAX_OPERATIONS} operations, and this one has {tree.operations}.")
    return tree


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.index, self.depth = tokens, 0, 0
        self.open_brackets: list[str] = []

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def take(self, *names: str) -> Token | None:
        """Move past the next token and return it, if it is one of these."""
        if self.next.name not in names:
            return None
        self.index += 1
        return self.tokens[self.index - 1]

    def formula(self) -> Node:
        tree = self.either()
        if self.next.name != "end":
            raise self.unexpected()
        return tree

    def either(self) -> Node:
        return self.chain(("or",), self.both)

    def both(self) -> Node:
        return self.chain(("and",), self.comparison)

    def comparison(self) -> Node:
        """A chain such as 1 < r < 2 holds where each of its comparisons does."""
        left, parts = self.sum(), []
        while sign := self.take(*COMPARISONS):
            right = self.sum()
            parts.append(Node(sign.name, (left, right)))
            if len(parts) > 1 and any(node.name in COMPARISONS for node in left.walk()):
                raise FormulaError("The middle of a chain of comparisons cannot hold another comparison.", sign.place)
            left = right
        return reduce(lambda first, second: Node("and", (first, second)), parts) if parts else left

    def sum(self) -> Node:
        return self.chain(("+", "-"), self.product)

    def chain(self, signs: tuple[str, ...], operand: Callable[[], Node]) -> Node:
        tree = operand()
        while sign := self.take(*signs):
            tree = Node(sign.name, (tree, operand()))
        return tree

    def product(self) -> Node:
        """Two factors with no sign between them are multiplied, unless people would read that in two ways."""
        tree, has_divided = self.signed(), False
        while True:
            if sign := self.take("*", "/"):
                tree, has_divided = Node(sign.name, (tree, self.signed())), sign.name == "/"
            elif not self.is_at_factor():
                return tree
            elif has_divided and not tree.is_constant:  # In 1/2 x, the 1/2 is a coefficient.
                problem = "It is not clear whether this belongs to the denominator. Write a/(b c) or a/b * c."
                raise FormulaError(problem, self.next.place)
            else:
                tree, has_divided = Node("*", (tree, self.power())), False

    def is_at_factor(self) -> bool:
        """Say whether a factor starts here. Between bars, a bar after a factor is the closing one."""
        if self.next.name == "|":
            return self.open_brackets[-1:] != ["|"]
        if self.next.name == "number":
            return self.tokens[self.index - 1].name in (")", "]", "}")
        return self.next.name in (*VARIABLES, *CONSTANTS, *FUNCTIONS, *CLOSING)

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise FormulaError(f"Brackets, signs and powers may be nested at most {MAX_DEPTH} deep.", self.next.place)
        sign = self.take("+", "-")
        tree = self.signed() if sign else self.power()
        self.depth -= 1
        return Node("negate", (tree,)) if sign and sign.name == "-" else tree

    def power(self) -> Node:
        base = self.atom()
        if not self.take("^"):
            return base
        exponent = self.signed()
        is_closed = self.tokens[self.index - 1].name in CLOSING.values()
        if base.name == "e" and exponent.is_constant and not is_closed and self.is_at_factor():
            raise FormulaError("Put the whole exponent in brackets, as in e^(-2x).", self.next.place)
        return Node("^", (base, exponent))

    def atom(self) -> Node:
        if token := self.take("number", *VARIABLES, *CONSTANTS):
            return Node(token.name, value=token.value)
        if function := self.take(*FUNCTIONS):
            return self.call(function)
        if opening := self.take(*CLOSING):
            (inside,) = self.bracketed(opening, 1)
            return Node("abs", (inside,)) if opening.name == "|" else inside
        if self.next.name == "end":
            raise FormulaError("The formula ends too early. A number or a variable is missing.", self.next.place)
        raise FormulaError(f"A number or a variable is missing before “{self.next.name}”.", self.next.place)

    def call(self, function: Token) -> Node:
        """The square in sin^2(x) is that of the function's value."""
        exponent = self.take("number") if self.take("^") else Token("number", function.place, 1)
        opening = self.take("(", "[", "{")
        count = FUNCTIONS[function.name].arguments
        if not (opening and exponent):
            example = f"{function.name}({'x' if count == 1 else 'y, x'})"
            raise FormulaError(f"The function {function.name} needs brackets, as in {example}.", self.next.place)
        value = Node(function.name, self.bracketed(opening, count))
        return value if exponent.value == 1 else Node("^", (value, Node("number", value=exponent.value)))

    def bracketed(self, opening: Token, count: int) -> tuple[Node, ...]:
        """Read `count` formulas with commas between them, and the closing bracket."""
        self.open_brackets.append(opening.name)
        parts = [self.either()]
        while len(parts) < count and self.take(","):
            parts.append(self.either())
        if self.next.name == "end":
            raise FormulaError(f"This “{opening.name}” is never closed.", opening.place)
        if len(parts) < count:
            raise FormulaError(f"This function needs {count} arguments, with a comma between them.", self.next.place)
        if not self.take(CLOSING[opening.name]):
            raise self.unexpected()
        self.open_brackets.pop()
        return tuple(parts)

    def unexpected(self) -> FormulaError:
        problems = {
            "number": "A sign is missing before this number. Write * for a product, or ^ for a power.",
            ",": "A comma cannot stand here. Write decimals with a point, as in 0.5.",
        }
        return FormulaError(problems.get(self.next.name, f"This “{self.next.name}” closes nothing."), self.next.place)
