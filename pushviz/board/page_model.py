"""Topics, pages and their sections as data. The app, a notebook, the decks and the course site all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from pushviz.board.controls import NamedControl
from pushviz.board.program import Program
from pushviz.figures.figure import Figure, Grid, Rows, atom_limit, capped, rows_of, settings_of
from pushviz.figures.model.pictures import Json, View
from pushviz.pipeline.results import Batch
from pushviz.scenario.changes import set_fields
from pushviz.scenario.links import Example
from pushviz.scenario.model import Scenario

Prose = str | Callable[[View], str]  # Markdown with $formulas$; a function where it depends on the scenario


@dataclass(frozen=True)
class OwnWords:
    """What a step of a lesson has beyond any other screen."""

    heading: Prose  # one line of Markdown. The section's question is the same as plain text
    question: Prose = ""
    answer: Prose = ""  # hidden until it is asked for
    hides_captions: bool = False
    offered: tuple[NamedControl, ...] = ()  # the controls from which the lecturer picks


@dataclass(frozen=True)
class Section:
    """One screen, which answers one question."""

    title: str  # on its tab
    question: str  # its heading
    grid: Grid
    controls: tuple[NamedControl, ...]
    answer: Prose = ""  # one or two sentences above the figures, which must be true for every setting
    method: tuple[Prose, ...] = ()  # the formulas and the credits, folded away under "How this is computed"
    keywords: str = ""  # what a student might look for on the contents page
    notes: tuple[Prose, ...] = ()  # words below the figures that are always shown, side by side
    way_back: str = ""  # a link to the step of the proof that it extends. `topics/catalog.py` fills it in
    defines_terms: bool = True  # whether the first use of each term opens its definition
    start: Json | Callable[[Scenario], Json] = field(default_factory=dict)  # settings, where the user has chosen none
    example: Callable[[Scenario], Example | None] = lambda choices: None  # shown over the choices on arrival
    opens: Callable[[Scenario], Example | None] = lambda shown: None  # in the playground, if not all that is shown
    program: Program | None = None  # writes the Python that gives its numbers. None on a slide, or a screen of words
    check: Callable[[Scenario, Batch], str] | None = None  # a slow test that a button starts, and its report
    settings: tuple[str, ...] = ()  # those that its words depend on, beyond its figures'
    extras: tuple[NamedControl, ...] = ()  # controls below the notes
    optional: tuple[tuple[Figure, Callable[[Scenario], bool]], ...] = ()  # each is a last row, when its test holds
    more: tuple[NamedControl, ...] = ()  # controls of its own that are folded away in the More panel
    in_the_app: str = ""  # ends the answer, but not on the course site, which lacks what it speaks of
    own_words: OwnWords | None = None

    @property
    def figures(self) -> list[Figure]:
        return [figure for row in self.grid for figure in row]

    @property
    def rows(self) -> Rows:
        return rows_of(self.grid)

    @property
    def planes(self) -> Grid:
        """The grid without its charts and tables."""
        return tuple(filter(None, (tuple(figure for figure in row if figure.has_planes) for row in self.grid)))

    def settings_in(self, scenario: Scenario) -> set[str]:
        """Return every setting that changes its figures or its words."""
        return {*self.settings, *settings_of(self.figures, scenario)}

    def atom_limit(self, scenario: Scenario) -> int:
        """Return the largest n that it shows."""
        return atom_limit(self.figures, scenario)

    def idle_settings(self, scenario: Scenario) -> set[str]:
        """Return the settings that have no effect for now, as n has none in a sweep over n."""
        return {name for figure in self.figures for name in figure.settings} - self.settings_in(scenario)


class Redirect(NamedTuple):
    """The screen that now does the job of a section which released links name."""

    path: str
    place: Json  # the section or the step on that page
    example: Callable[[Scenario], Example] | None = None  # the settings that make it show the same


@dataclass(frozen=True)
class Topic:
    """All that one folder of `topics/` gives to the app."""

    sections: Mapping[str, Section]  # by their keys in links, which are kept for good
    slide_figures: tuple[Figure, ...] = ()  # those that decks show, and no screen does
    redirects: Mapping[str, Redirect] = field(default_factory=dict)  # by the key that a released link holds


@dataclass(frozen=True)
class Page:
    path: str  # in links, so it is kept for good
    title: str
    topics: tuple[Topic, ...]
    menu: Literal["main", "inside", "hidden"] = "main"
    section_field: Literal["section", "step"] = "section"  # the scenario's field that says which section is shown
    entry: str = ""  # the section on which the menu opens the page, if that is not its first
    is_lesson: ClassVar[bool] = False  # whether its sections are the visitor's pins, each with a view of its own

    @classmethod
    def of_one(cls, section: Section, path: str = "") -> "Page":
        """Make a page that has only this section, for a slide or a pin."""
        return cls(path, section.title, (Topic({"only": section}),))

    @cached_property
    def sections(self) -> dict[str, Section]:
        return {key: section for topic in self.topics for key, section in topic.sections.items()}

    @cached_property
    def redirects(self) -> dict[str, Redirect]:
        return {key: redirect for topic in self.topics for key, redirect in topic.redirects.items()}

    @property
    def figures(self) -> list[Figure]:
        on_screens = [figure for section in self.sections.values() for figure in section.figures]
        optional = [figure for section in self.sections.values() for figure, _ in section.optional]
        return [*on_screens, *optional, *(figure for topic in self.topics for figure in topic.slide_figures)]

    def link_to(self, key: str) -> str:
        """Return the address of one section, relative to any other page."""
        return f"{self.path}?{self.section_field}={key}" if len(self.sections) > 1 else self.path or "./"

    def sections_in(self, chosen: Scenario) -> Mapping[str, Section]:
        """Return the sections that this visitor has. Only a lesson's differ from one visitor to another."""
        return self.sections

    def position(self, chosen: Scenario) -> Json:
        """Return where in its figures the section starts, if that is not their own beginning."""
        return {}

    def place(self, chosen: Scenario) -> str:
        """Return the key of the section that is shown."""
        key, sections = str(chosen.chosen().get(self.section_field)), self.sections_in(chosen)
        return key if key in sections else next(iter(sections))

    def section(self, chosen: Scenario) -> Section:
        """Return the section that is shown. A presenter may ask for its planes alone."""
        section = self.sections_in(chosen)[self.place(chosen)]
        if added := tuple((figure,) for figure, is_shown in section.optional if is_shown(chosen)):
            section = replace(section, grid=section.grid + added)
        if chosen.present and chosen.planes_only and section.planes:
            return replace(section, grid=section.planes, answer="", notes=(), own_words=None)
        return section

    def start(self, chosen: Scenario) -> Json:
        start = self.section(chosen).start
        return start(chosen) if callable(start) else start

    def example(self, chosen: Scenario) -> Example | None:
        """Return the section's own example, unless the user has chosen a setting that it would hide."""
        example = self.section(chosen).example(chosen)
        return example if example and chosen.model_fields_set.isdisjoint(example.fields) else None

    def with_start(self, chosen: Scenario) -> Scenario:
        """Lay the user's choices over the section's starting values, and lower n to what its figures draw."""
        under = {name: value for name, value in self.start(chosen).items() if name not in chosen.model_fields_set}
        return capped(chosen.changed(**under) if under else chosen, self.section(chosen).figures)

    def shown(self, chosen: Scenario) -> Scenario:
        """Return what a visitor with these choices sees on arrival."""
        example = self.example(chosen)
        return self.with_start(set_fields(chosen, example.fields) if example else chosen)
