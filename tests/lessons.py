"""A short lesson with every kind of step."""

from pushviz.board import formulas
from pushviz.board.lessons.file import read_lesson
from pushviz.cli import main
from pushviz.topics.catalog import CATALOG

LESSON = r"""# Lecture 7: where do samples come from?

A first look at $g_\# \mu$.

## Four cells of $g_\theta$

[View](http://localhost:8501/?target=ring&n=4&controls=n,flow#figures=transport)

The generator $g_{n}$ is **constant** on each of the {n} cells, and its error is {w1}.

### Question

Are the four cells equal in area?

### Answer

No. All {n} are equal in probability.

### Notes

Ask for a show of hands first.

## In words

1. Sample the atoms.
2. Cut the source, as [the solver](solver?section=steps) does.

$$\min_T \mathbb{E} |x - T(x)|^2$$

## The network

[View](http://localhost:8501/tour?step=6)

It has {depth} hidden layers.
"""


def read(text=LESSON, **beside):
    content = text.encode() if isinstance(text, str) else text
    return read_lesson(CATALOG, content, lambda path: beside[path.removesuffix(".json")]).scenario


def every_command():
    """A formula for each LaTeX command that a lesson may use."""
    return [
        *(rf"a \{name} b" for name in formulas.SYMBOLS),
        *(rf"\{name}{{A}}" for name in (*formulas.WITH_ONE_ARGUMENT, *formulas.TEXTS)),
        *(rf"\{name}{{a}}{{b}}" for name in formulas.WITH_TWO_ARGUMENTS),
        *(rf"\{name}( a" for name in formulas.SIZES if name.lower().startswith("big")),
        *(rf"\begin{{{name}}} a & b \\ c & d \end{{{name}}}" for name in formulas.ENVIRONMENTS),
        r"\left\{ a \middle| \sum\limits_j b \right\} \, \: \; \! \ \| \# \% \& \_",
    ]


def exported(out, *flags, text=LESSON):
    (lesson := out.parent / "lesson.md").write_text(text, "utf-8")
    assert main(["export", str(lesson), "--out", str(out), *flags]) == 0
    return out
