"""A formula's tree as LaTeX. It shows how the text was read, and holds none of the user's own characters."""

from pushviz.measures.formula.tree import COMPARISONS, CONDITIONS, FUNCTIONS, Node

SIGNS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "and": r"\ \text{and}\ ", "or": r"\ \text{or}\ "}
SUMS = ("+", "-", "negate")


def to_latex(node: Node) -> str:
    r"""Typeset a formula. A condition is written as an indicator, which is 1 where the condition holds.

    >>> from pushviz.measures.formula.parser import parse
    >>> print(to_latex(parse("2x^2 / (1 + |y|)")))
    \frac{2\,x^{2}}{1 + \left|y\right|}
    """
    match node:
        case Node("number", value=value):
            return _number(value)
        case Node(name, ()):
            return r"\pi" if name == "pi" else name
        case Node("negate", (operand,)):
            return f"-{_factor(operand, SUMS)}"
        case Node("+" | "-" as sign, (left, right)):
            return f"{to_latex(left)} {sign} {_factor(right, SUMS if sign == '-' else ())}"
        case Node("*", (left, right)):
            second = _factor(right, SUMS)
            times = r" \cdot " if second[0].isdigit() or second.startswith(r"\frac") else r"\,"
            return (_bracketed(to_latex(left)) if left.name in ("+", "-") else to_latex(left)) + times + second
        case Node("/", (Node("negate", (top,)), bottom)):
            return rf"-\frac{{{to_latex(top)}}}{{{to_latex(bottom)}}}"
        case Node("/", (top, bottom)):
            return rf"\frac{{{to_latex(top)}}}{{{to_latex(bottom)}}}"
        case Node("^", (base, exponent)):
            is_plain = base.name == "abs" or not (base.operands or "^" in to_latex(base))
            return f"{to_latex(base) if is_plain else _bracketed(to_latex(base))}^{{{to_latex(exponent)}}}"
        case Node("sqrt", (operand,)):
            return rf"\sqrt{{{to_latex(operand)}}}"
        case Node("abs", (operand,)):
            return rf"\left|{to_latex(operand)}\right|"
        case Node(name) if name in CONDITIONS:
            return rf"\mathbf{{1}}\left[{_condition(node)}\right]"
    return FUNCTIONS[node.name].latex + _bracketed(", ".join(map(to_latex, node.operands)))


def _condition(node: Node) -> str:
    if node.name not in CONDITIONS:
        return to_latex(node)
    if node.name in COMPARISONS:
        left, right = map(to_latex, node.operands)
    else:
        left, right = (
            _bracketed(_condition(part)) if (node.name, part.name) == ("and", "or") else _condition(part)
            for part in node.operands
        )
    return f"{left} {SIGNS[node.name]} {right}"


def _number(value: float) -> str:
    digits, _, exponent = f"{value:.12g}".partition("e")
    if not exponent:
        return digits
    return f"10^{{{int(exponent)}}}" if digits == "1" else rf"{digits} \cdot 10^{{{int(exponent)}}}"


def _factor(node: Node, names: tuple[str, ...]) -> str:
    """Typeset what follows a sign. It is put in brackets if it is one of these operations, or starts with a minus."""
    latex = to_latex(node)
    return _bracketed(latex) if node.name in names or latex.startswith("-") else latex


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)"
