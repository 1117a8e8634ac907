import math
import random

import numpy as np
import pytest

import pushviz as pv
from pushviz.board.formulas import to_mathml
from pushviz.measures.formula.evaluation import logarithms_at, values_at
from pushviz.measures.formula.parser import parse
from pushviz.measures.formula.tokens import FormulaError
from pushviz.measures.formula.typesetting import to_latex

X, Y, R = 0.3, -0.4, 0.5
POINT = np.array([[X, Y]])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2x", 2 * X),
        ("3(x+1)(y-1)", 3 * (X + 1) * (Y - 1)),
        ("-x^2", -(X**2)),
        ("2^3^2", 512),
        ("2**-x", 2**-X),
        ("x^2y", X**2 * Y),
        ("1 - x - y", 1 - X - Y),
        ("1/x/y", 1 / X / Y),
        ("2pi xy", 2 * math.pi * X * Y),
        ("1e-2x + 2e^x + .5", 0.01 * X + 2 * math.exp(X) + 0.5),
        ("EXP[-1/2 (X² + Y²)]", math.exp(-(R**2) / 2)),
        ("p(x, y) ∝ 1/√(2π) e^{−r·r}", math.exp(-(R**2)) / math.sqrt(2 * math.pi)),
        ("sin^2(x) + cos(x)^2", 1),
        ("||y| - 2*|x||", 0.2),
        ("|x||y|", 0.12),
        ("ln(max(x, y)) + atan2(y, x)", math.log(X) + math.atan2(Y, X)),
        ("(r < 1) + (r ≥ 1) + 2(0 < x <= 0.3) + (0 < y < 1)", 3),
        ("x > 0 or y > 0 and r > 1", 1),
        ("sqrt(y)(y > 0)", 0),
        ("(y > 0) 2 log(y) / sqrt(y) + y^3", Y**3),
    ],
)
def test_a_formula_is_read_as_people_write_it(text, value):
    assert values_at(parse(text), POINT) == pytest.approx([value])
    assert to_mathml(to_latex(parse(text))).startswith("<math")
    with np.errstate(all="ignore"):
        assert logarithms_at(parse(text), POINT) == pytest.approx([np.log(value)], nan_ok=True, abs=1e-12)


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("exp(-r^2", 3, "never closed"),
        ("exp(-r^2))", 9, "closes nothing"),
        ("x^^2", 2, "missing before “^”"),
        ("x + ", 3, "ends too early"),
        ("2 epx(x)", 2, "Did you mean exp"),
        ("x + z", 4, "“z” is not known"),
        ("sin x", 4, "needs brackets"),
        ("x2", 1, "sign is missing"),
        ("0,5x", 1, "decimals with a point"),
        ("max(x)", 5, "2 arguments"),
        ("r = 1", 2, "no “=”"),
        ("\\exp(x)", 0, "not LaTeX"),
        ("1/(1+x^2)(1+y^2)", 9, "denominator"),
        ("x^2/2y", 5, "denominator"),
        ("e^-2r^2", 4, "whole exponent"),
        ("1e999", 0, "too large"),
        ("__import__('os')", 0, "not known"),
        ("x.real", 1, "cannot be used"),
        ("(" * 99 + "x", 24, "nested at most"),
        ("0 < (0 < x < 1) < 1", 16, "chain of comparisons"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_typing_error_is_pointed_at(text, place, words):
    with pytest.raises(FormulaError) as caught:
        parse(text)
    assert caught.value.place == place and words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"), [(" ", "no formula"), ("1" * 301, "300 characters"), ("x" * 300, "120 operations")], ids=range(3)
)
def test_a_formulas_size_is_bounded(text, words):
    with pytest.raises(pv.InputError, match=words):
        parse(text)


def test_far_tails_neither_underflow_nor_overflow():
    tree, far = parse("exp(2000 - x^2)^2 / 2 + 3exp(-x^2)"), np.array([[0.0, 0], [100, 0]])
    assert logarithms_at(tree, far) == pytest.approx([4000 - math.log(2), math.log(3) - 10_000])


def random_formula(rng, depth):
    if not depth:
        return rng.choice(["x", "y", "r", "2.0", "0.5"])
    a, b = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    return rng.choice([f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"{a} / {b}", f"-{a}", f"({a})**3", f"sin({a})"])


@pytest.mark.slow
def test_random_formulas_have_the_values_that_python_gives_them():
    rng = random.Random(0)
    for _ in range(300):
        text = random_formula(rng, 4)
        value = eval(text, {"x": 0.31, "y": -0.77, "r": math.hypot(0.31, 0.77), "sin": math.sin})
        point = np.array([[0.31, -0.77]])
        assert values_at(parse(text), point) == pytest.approx([value]), text
        assert np.exp(logarithms_at(parse(f"({text})^2"), point)) == pytest.approx([value**2], rel=1e-9, abs=1e-9), text


def test_any_text_is_either_refused_with_a_message_or_evaluated_and_typeset():
    rng, read = random.Random(1), 0
    pieces = [*"xyre2()|^-+*/<,. $²", "exp(", "max(", "1e-9", " and ", ")"]
    for _ in range(3000):
        try:
            tree = parse("".join(rng.choices(pieces, k=rng.randint(1, 7))))
        except pv.InputError:
            continue
        read += 1
        assert logarithms_at(tree, POINT).shape == (1,) and to_mathml(to_latex(tree)).startswith("<math")
    assert read > 100


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("x - (y - 1)", r"x - \left(y - 1\right)"),
        ("(-x)^2 * -y", r"\left(-x\right)^{2}\,\left(-y\right)"),
        ("exp(-r^2/2)", r"\exp\left(-\frac{r^{2}}{2}\right)"),
        ("-(x + y) 2 * 1e-9", r"-\left(x + y\right) \cdot 2 \cdot 10^{-9}"),
        ("x(r <= 1)", r"x\,\mathbf{1}\left[r \le 1\right]"),
    ],
)
def test_typesetting_keeps_the_brackets_that_matter(text, latex):
    assert to_latex(parse(text)) == latex
