"""The first step in reading a formula, which cuts its text into numbers, names and signs."""

import difflib
import math
import re
from typing import NamedTuple

from pushviz.errors import InputError
from pushviz.measures.formula.tree import CONSTANTS, FUNCTIONS, VARIABLES

MAX_LENGTH = 300  # characters
SPELLINGS = {
    "**": "^",
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "⋅": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "&": "and",
    "&&": "and",
    "π": "pi",
    "√": "sqrt",
    "ln": "log",
    "arctan": "atan",
    "arctan2": "atan2",
}
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NAMES = (*VARIABLES, *CONSTANTS, *FUNCTIONS, "and", "or")
SIGNS = (*"+-*/^()[]{}|,<>", "<=", ">=")
HINTS = {
    "=": "A formula has no “=”. Write only its right-hand side, and use < or > in a condition.",
    "\\": "A formula is plain text and not LaTeX. Write exp(-x^2/2), with no backslash.",
}

_FLAGS = re.ASCII | re.IGNORECASE
_LEFT_SIDE = re.compile(r"\s*(p|f|q|pi|π)\s*\(\s*x\s*(,\s*y\s*)?\)\s*[=∝]", _FLAGS)  # as in "p(x, y) = …"
_NUMBER = re.compile(r"(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", _FLAGS)
_RAISED = re.compile(f"[{RAISED_DIGITS}]+")
_KNOWN = re.compile("|".join(map(re.escape, sorted([*NAMES, *SIGNS, *SPELLINGS], key=len, reverse=True))), _FLAGS)


class FormulaError(InputError):
    """A mistake in a formula's text. `place` is the index of the character at which it was noticed."""

    def __init__(self, problem: str, place: int) -> None:
        super().__init__(problem, place)
        self.problem, self.place = problem, place

    def __str__(self) -> str:
        return f"The formula has a mistake at character {self.place + 1}. {self.problem}"


class Token(NamedTuple):
    name: str  # a sign or a name in its usual spelling, "number", or "end"
    place: int
    value: float = 0.0


def tokens_of(text: str) -> list[Token]:
    """Return the tokens of a formula, followed by "end". Names need no space between them, so "xy" is x and y."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"A formula may have at most {MAX_LENGTH} characters, and this one has {len(text):,}.")
    left_side = _LEFT_SIDE.match(text)
    place, tokens = left_side.end() if left_side else 0, list[Token]()
    while place < len(text):
        if text[place].isspace():
            place += 1
            continue
        if found := _NUMBER.match(text, place):
            tokens.append(_number(found[0], place))
        elif found := _RAISED.match(text, place):
            digits = "".join(str(RAISED_DIGITS.index(digit)) for digit in found[0])
            tokens += [Token("^", place), _number(digits, place)]
        elif found := _KNOWN.match(text, place):
            tokens.append(Token(SPELLINGS.get(found[0].lower(), found[0].lower()), place))
        else:
            raise _unknown(text, place)
        place = found.end()
    return [*tokens, Token("end", len(text.rstrip()))]


def _number(digits: str, place: int) -> Token:
    if math.isinf(float(digits)):
        raise FormulaError("This number is too large.", place)
    return Token("number", place, float(digits))


def _unknown(text: str, place: int) -> FormulaError:
    """Name the whole word in which a letter could not be read, and suggest a name that resembles it."""
    word = next((word for word in re.finditer(r"[^\W\d]+", text) if word.start() <= place < word.end()), None)
    if word is None:
        return FormulaError(HINTS.get(text[place], f"The character {text[place]!r} cannot be used."), place)
    similar = difflib.get_close_matches(word[0].lower(), FUNCTIONS, 1)
    advice = f"Did you mean {similar[0]}?" if similar else "Use x, y, r, pi, e and numbers."
    return FormulaError(f"The name “{word[0][:20]}” is not known. {advice}", word.start())
