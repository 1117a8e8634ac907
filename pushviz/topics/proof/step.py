"""One step of the proof, as a screen and as slides."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pushviz.board.controls import OPEN_PLAYGROUND, NamedControl
from pushviz.board.page_model import Prose, Section
from pushviz.board.program import Program
from pushviz.figures.figure import Grid, SpeakerNotes
from pushviz.figures.model.pictures import Json, View
from pushviz.scenario.links import Example
from pushviz.scenario.model import Scenario


@dataclass(frozen=True)
class StepSlide:
    """A slide cannot be played or dragged, so a step may have other figures and words for a deck."""

    grid: Grid
    answer: str = ""  # the step's, if empty
    question: str = ""  # likewise. A slide with a question of its own does not repeat the step's formula
    settings: Json = field(default_factory=dict)  # over the step's starting values
    notes: SpeakerNotes | None = None  # the figures' own, if None
    explained: tuple[str, ...] = ()  # settings that the answer speaks of, so that the caption does not list them


@dataclass(frozen=True)
class Step:
    id: str  # in links, so kept for good. It says nothing of the step's position, even where it is a number
    question: str
    answer: str
    formula: str  # LaTeX
    result: str  # in the paper
    deeper: tuple[str, str]  # the words and the address of a link to the page that says more
    attempt: Prose  # one thing to try
    grid: Grid
    controls: tuple[NamedControl, ...]
    start: Json = field(default_factory=dict)
    slides: StepSlide | Callable[[Scenario], list[StepSlide]] | None = None  # one with its own figures, if None
    keywords: str = ""  # for the contents page
    method: tuple[Prose, ...] = ()
    example: Callable[[Scenario], Example | None] = lambda choices: None
    program: Program | None = field(kw_only=True)  # that of the screen whose figures it shows, if there is one

    def slides_for(self, scenario: Scenario) -> list[StepSlide]:
        return self.slides(scenario) if callable(self.slides) else [self.slides or StepSlide(self.grid)]

    def section(self, title: str) -> Section:
        return Section(
            title,
            self.question,
            self.grid,
            (*self.controls, OPEN_PLAYGROUND),
            self.lead,
            self.method,
            self.keywords,
            start=self.start,
            example=self.example,
            program=self.program,
        )

    def lead(self, view: View) -> str:
        attempt = self.attempt(view) if callable(self.attempt) else self.attempt
        words, address = self.deeper
        return f"{self.answer} **Try it.** {attempt}\n\n> $${self.formula}$$\n>\n> {self.result} · [{words}]({address})"
