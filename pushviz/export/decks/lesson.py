"""A lesson's steps as slides, with the lecturer's words and none of the stock slides."""

from dataclasses import dataclass, field, replace
from typing import Self

from pushviz.board.lessons import numbers
from pushviz.board.lessons.page import COVER, CREDIT, UNTITLED, heading_of
from pushviz.board.state import State
from pushviz.errors import InputError
from pushviz.export.decks.markdown import blocks_of
from pushviz.export.decks.slide import Slide, scenario_of_pin
from pushviz.export.decks.typesetting import plain_lines
from pushviz.export.images import without_annotations
from pushviz.figures.model.pictures import Picture, Scene, View
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.results import Results
from pushviz.scenario.model import DEFAULTS, Scenario
from pushviz.scenario.own_work import LESSONS
from pushviz.scenario.pins import by_slide
from pushviz.scenario.target import target_of
from pushviz.topics.catalog import CATALOG, LESSON

WORDS = ("text", "question", "answer", "speaker_notes")


@dataclass(frozen=True, kw_only=True)
class LessonSlide(Slide):
    """Its title and its words are Markdown, which names live numbers until `with_numbers` puts them in."""

    state: State = field(compare=False)  # the step as the app plays it
    question: str = ""
    answer: str = ""
    speaker_notes: str = ""
    is_alone: bool = False  # whether it is the only slide, for an iframe

    @property
    def key(self) -> str:
        return self.state.screen_key[1]

    @property
    def is_cover(self) -> bool:
        return self.key == COVER

    @property
    def has_words(self) -> bool:
        return bool(self.text or self.question or self.answer)

    def with_numbers(self, results: Results) -> Self:
        """Put in the numbers of the step's own view. The left half of a pair also gets the right half's words."""
        view = View(self.state.shown, LIGHT, results)
        words = {name: getattr(self, name) for name in ("title", "pair_title", *WORDS)}
        if self.state.example:
            words = {name: numbers.filled(markdown, view) for name, markdown in words.items()}
        if not isinstance(self.beside, LessonSlide):
            return replace(self, **words)
        right = self.beside.with_numbers(results)
        words |= {name: f"{words[name]}\n\n{getattr(right, name)}".strip() for name in WORDS}
        return replace(self, beside=right, **words)

    def talking_points(self) -> list[str]:
        return plain_lines(blocks_of(self.speaker_notes))

    def shown(self, name: str, picture: Picture, *, is_answered: bool) -> Picture:
        """Take off the own words of the named figure's picture, as web/board/question.js does on screen."""
        if not self.has_words:
            return picture
        picture = replace(picture, caption="")
        if is_answered or not self.answer:
            return picture
        if not isinstance(picture, Scene):
            return picture if " = " in picture.title else replace(picture, title=CATALOG.figure(name).title)
        names = [plane.title.partition(":")[0] for plane in picture.planes]
        planes = [
            replace(plane, title=name) if names.count(name) == 1 else plane
            for plane, name in zip(picture.planes, names, strict=True)
        ]
        return without_annotations(replace(picture, planes=planes))


def lesson_slides(scenario: Scenario) -> list[LessonSlide]:
    """Return the cover, and a slide for each step or pair of steps."""
    steps, slides = _steps(scenario), []
    for first, *second in by_slide(scenario.pins):
        left, right = steps[first], steps[second[0]] if second else None
        if right and left.figures and right.figures:
            titles = [scenario.pins[k].caption.strip() for k in (first, *second)]
            pair_title = scenario.pins[second[0]].pair_title.strip()
            slides.append(replace(left, title=titles[0], beside=replace(right, title=titles[1]), pair_title=pair_title))
        else:
            slides += [left, right] if right else [left]
    credits = dict.fromkeys(credit for step in steps if step.figures and (credit := target_of(step.scenario).credit))
    title, result = scenario.lesson or UNTITLED, " ".join([CREDIT, *credits])
    cover = LessonSlide((), DEFAULTS, title, text=scenario.introduction, result=result, state=_state(scenario, COVER))
    return [cover, *slides]


def one_step(scenario: Scenario, number: int) -> LessonSlide:
    """Return a step for someone's own slides. It has a title only if they gave it one, and no notes."""
    if not scenario.pins:
        raise InputError("There are no steps to choose from. Give a lesson, or a scenario file with pins.")
    if not 1 <= number <= len(scenario.pins):
        raise InputError(f"The step must be between 1 and {len(scenario.pins)}, not {number}.")
    step = _steps(scenario)[number - 1]
    return replace(step, title=scenario.pins[number - 1].caption.strip(), speaker_notes="", is_alone=True)


def _steps(scenario: Scenario) -> list[LessonSlide]:
    return [
        LessonSlide(
            pin.figures,
            scenario_of_pin(pin, number),
            heading_of(CATALOG, pin),
            page=pin.page,
            text=pin.text,
            state=_state(scenario, str(number)),
            question=pin.question,
            answer=pin.answer,
            speaker_notes=pin.notes,
        )
        for number, pin in enumerate(scenario.pins, start=1)
    ]


def _state(scenario: Scenario, key: str) -> State:
    return State.opening(LESSON, scenario.only(LESSONS.content).changed(step=key))
