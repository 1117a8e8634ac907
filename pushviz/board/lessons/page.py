"""The page that plays a lesson. Its sections are made from the pins, so it has the Back and Next of the proof."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from pushviz.board.catalog import Catalog
from pushviz.board.controls import NamedControl
from pushviz.board.lessons import numbers, views
from pushviz.board.page_model import OwnWords, Page, Section, Topic
from pushviz.board.prose import line_to_text
from pushviz.board.widgets import Control
from pushviz.figures.figure import settings_of
from pushviz.figures.model.pictures import Json, View
from pushviz.scenario.links import Example
from pushviz.scenario.model import Scenario
from pushviz.scenario.setting import Scope
from pushviz.scenario.values import Pin

COVER = "0"  # the key of the first screen. The steps are counted from 1
UNTITLED = "Lesson"
CREDIT = "The figures are made with pushviz, after Lu and Lu (NeurIPS 2020), arXiv:2004.08867."
HOW_TO_BEGIN = """
A lesson is a sequence of live figures, with your own words, formulas and questions.
Press **Lesson** to start from the proof, to add a step or to load a lesson from a file.
"""
EMPTY_COVER = Section(
    "Cover",
    "Your own lesson",
    (),
    (),
    HOW_TO_BEGIN,
    keywords="lecture, teaching, slides, questions, Markdown",
    notes=(CREDIT,),
    defines_terms=False,
    own_words=OwnWords("Your own lesson"),
)
TOPIC = Topic({COVER: EMPTY_COVER})


@dataclass(frozen=True, eq=False)
class LessonPage(Page):
    catalog: Catalog = field(kw_only=True)  # of the pages whose views the steps show
    proof: Callable[[Scenario], Scenario] = field(kw_only=True)  # returns the proof as a lesson, on the user's target
    is_lesson = True
    __hash__ = object.__hash__

    def sections_in(self, chosen: Scenario) -> Mapping[str, Section]:
        is_empty = not (chosen.pins or chosen.is_lesson)
        title = chosen.lesson or UNTITLED
        cover = replace(
            EMPTY_COVER, question=line_to_text(title), answer=chosen.introduction, own_words=OwnWords(title)
        )
        steps = {str(k): _section(self, pin, f"Step {k} of {len(chosen.pins)}") for k, pin in enumerate(chosen.pins, 1)}
        return {COVER: EMPTY_COVER if is_empty else cover} | steps

    def index(self, chosen: Scenario) -> int | None:
        """Return the position among the pins of the step that is shown, or None on the cover."""
        return None if self.place(chosen) == COVER else int(self.place(chosen)) - 1

    def example(self, chosen: Scenario) -> Example | None:
        """Return the step's view. It hides all of the visitor's own choices."""
        return self.section(chosen).example(chosen)

    def position(self, chosen: Scenario) -> Json:
        index = self.index(chosen)
        fields = {} if index is None else views.fields_of(chosen.pins[index], Scope.POSITION)
        return {name: value for name, value in fields.items() if value is not None}


def heading_of(catalog: Catalog, pin: Pin) -> str:
    """Return a step's title. Without one, a step that has words is named after its first figure."""
    if pin.caption.strip() or not pin.has_view:
        return pin.caption.strip()
    if pin.has_words and pin.figures:
        return catalog.figure(pin.figures[0][0]).title
    return views.origin_of(catalog, pin).section(views.scenario_of(pin.settings)).question


@lru_cache(maxsize=64)
def _section(page: LessonPage, pin: Pin, title: str) -> Section:
    catalog, scenario = page.catalog, views.scenario_of(pin.settings)
    grid = tuple(tuple(map(catalog.figure, row)) for row in pin.figures)
    settings = (
        numbers.settings_in("\n\n".join([pin.caption, pin.text, pin.question, pin.answer])) if pin.has_view else set()
    )
    figures = [figure for row in grid for figure in row]

    def if_it_acts(control: NamedControl, view: View) -> Control | None:
        """A pin may hold only some of its screen's figures, and then some of that screen's controls do nothing."""
        built = control.build(view)
        is_idle = built and built.field and built.field not in {*settings, *settings_of(figures, view.scenario)}
        return None if is_idle else built

    def words(markdown: str) -> str | Callable[[View], str]:
        return partial(numbers.filled, markdown) if pin.has_view else markdown

    offered = [replace(each, build=partial(if_it_acts, each)) for each in views.offered_controls(catalog, pin)]
    view = Example(title, views.fields_of(pin, Scope.CHOICE, Scope.DISPLAY)) if pin.has_view else None
    heading = heading_of(catalog, pin)
    return Section(
        title,
        line_to_text(heading),
        grid,
        tuple(each for each in offered if each.name in views.picked_controls(catalog, pin)),
        words(pin.text),
        defines_terms=False,
        example=lambda choices: view,
        program=views.origin_of(catalog, pin).section(scenario).program if pin.has_view else None,
        settings=tuple(settings),
        own_words=OwnWords(words(heading), words(pin.question), words(pin.answer), pin.has_words, tuple(offered)),
    )
