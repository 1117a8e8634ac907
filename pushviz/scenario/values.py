"""The kinds of value that a scenario's fields hold, each with its checks."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ModelWrapValidatorHandler, model_validator

from pushviz.measures.picture import GRID
from pushviz.measures.presets import RAMP
from pushviz.scenario.migrations import migrated_pin
from pushviz.scenario.parsing import FrozenModel, typed_number, typed_whole

MAX_MOVED = 64
MAX_TITLE = 300  # characters, as are the limits on a lesson's words
MAX_WORDS = {"introduction": 2000, "text": 4000, "question": 1000, "answer": 2000, "notes": 4000}
MAX_CURVES = 4
MAX_MAGNITUDE = 1e12
MIN_LENGTH = 1e-12
MAX_QUERY_IN_A_FIELD = 400_000  # characters
MAX_WORK_LENGTH = 20_000_000  # characters, of all that a user has saved


def _ordered(view: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    if min(view[2] - view[0], view[3] - view[1]) <= 1e-12 * max(map(abs, (*view, MIN_LENGTH))):
        raise ValueError("must be xmin, ymin, xmax, ymax, each minimum below its maximum")
    return view


def _without_controls(text: str) -> str:
    """Slides and figures are XML, which has no place for these. Joiners and marks of direction are part of a word."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]", " ", text)


def _tidied(markdown: Any) -> Any:
    """Give Markdown one kind of line end, no control characters and no blank lines at its ends."""
    if not isinstance(markdown, str):
        return markdown
    lines = [_without_controls(line.expandtabs(4)) for line in re.split(r"\r\n?|\n", markdown)]
    return "\n".join(line if line.strip() else "" for line in lines).rstrip().lstrip("\n")


def _words(name: str) -> Any:
    """Describe a step's optional words. They are saved only where there are some, so older releases read other pins."""
    return Field(default="", max_length=MAX_WORDS[name], exclude_if=lambda words: not words)


def at_most(count: int) -> Any:
    return Field(max_length=count, fail_fast=True)


TYPED, TYPED_WHOLE = BeforeValidator(typed_number), BeforeValidator(typed_whole)  # for what is typed into a box
Coordinate = Annotated[float, Field(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
SourceCoordinate = Annotated[float, Field(ge=-1000, le=1000)]
Length = Annotated[float, Field(ge=MIN_LENGTH, le=MAX_MAGNITUDE)]
Weight = Annotated[float, Field(ge=0, le=MAX_MAGNITUDE), TYPED]
Name = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,32}$")]
Text = Annotated[str, Field(max_length=MAX_TITLE), AfterValidator(_without_controls)]
CurveName = Annotated[str, Field(max_length=40), AfterValidator(_without_controls)]
Markdown = Annotated[str, BeforeValidator(_tidied)]
SourceView = Annotated[
    tuple[SourceCoordinate, SourceCoordinate, SourceCoordinate, SourceCoordinate], AfterValidator(_ordered)
]
TargetView = Annotated[tuple[Coordinate, Coordinate, Coordinate, Coordinate], AfterValidator(_ordered)]
MovedAtom = tuple[Annotated[int, Field(ge=0, lt=MAX_MOVED)], Coordinate, Coordinate]
PixelRow = Annotated[str, Field(max_length=2 * GRID, pattern=r"^([0-9a-f]{2})+$")]  # darkness, in hexadecimal
FigureRow = Annotated[tuple[Name, ...], Field(min_length=1), at_most(3)]


class Component(FrozenModel):
    """A Gaussian, with standard deviation `long` in the direction `angle` (degrees) and `short` across it."""

    weight: Weight
    x: Annotated[Coordinate, TYPED]
    y: Annotated[Coordinate, TYPED]
    long: Annotated[Length, TYPED]
    short: Annotated[Length, TYPED]
    angle: Annotated[float, Field(ge=-360, le=360), TYPED] = 0
    group: Annotated[int, Field(ge=RAMP, le=9999), TYPED_WHOLE] = 0

    @model_validator(mode="after")
    def _not_a_line(self) -> Self:
        if max(self.long, self.short) > 1e6 * min(self.long, self.short):
            raise ValueError("may have one axis at most a million times as long as the other")
        return self


class NamedAxis(FrozenModel):
    name: Text
    centre: Annotated[float, Field(ge=-1e100, le=1e100)] = 0
    scale: Annotated[float, Field(ge=1e-100, le=1e100)] = 1


class Pin(FrozenModel):
    """A slide, or a step of a lesson: rows of figures, the query string of the scenario that they show, and words."""

    figures: Annotated[tuple[FigureRow, ...], at_most(2)] = ()
    page: Annotated[str, Field(pattern=r"^[a-z]{0,32}$")] = ""
    settings: Annotated[str, Field(max_length=MAX_QUERY_IN_A_FIELD)] = ""
    caption: Text = ""
    # Whether it shares the slide of the pin before it. Saved only if so, which keeps links short.
    beside: bool = Field(default=False, exclude_if=lambda beside: not beside)
    pair_title: Text = Field(default="", exclude_if=lambda title: not title)  # of the slide that it shares
    text: Markdown = _words("text")
    question: Markdown = _words("question")
    answer: Markdown = _words("answer")
    notes: Markdown = _words("notes")  # for the speaker

    @property
    def has_view(self) -> bool:
        return bool(self.figures or self.settings)

    @property
    def has_words(self) -> bool:
        """Whether the audience gets the lecturer's words, in place of the stock ones."""
        return bool(self.text or self.question or self.answer)

    @model_validator(mode="wrap")
    @classmethod
    def _migrated(cls, fields: Any, check: ModelWrapValidatorHandler[Self]) -> Self:
        pin = check(fields)
        changes = migrated_pin(pin.figures, pin.settings)
        return pin.model_copy(update=changes) if changes else pin


class KeptCurves(FrozenModel):
    """The playground's three curves as the user kept them. `settings` is the query string that they were made with."""

    settings: Annotated[str, Field(max_length=MAX_QUERY_IN_A_FIELD)]
    colour: Annotated[int, Field(ge=0, lt=MAX_CURVES)]  # its place in the list of colours
    name: CurveName = Field(default="", exclude_if=lambda name: not name)


class WorkItem(FrozenModel):
    """A target, a set of samples or a lesson that the user made. `settings` is the query string of its fields."""

    title: Text
    settings: Annotated[str, Field(max_length=2 * MAX_WORK_LENGTH)]
    number: Annotated[int, Field(ge=1, le=999)] = 1  # among the items with the same title

    @property
    def label(self) -> str:
        return self.title if self.number == 1 else f"{self.title} ({self.number})"
