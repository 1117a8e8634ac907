"""A page and its sections as data. The app, a notebook, the decks and the course site all read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from pushviz.board.snippet import python_for
from pushviz.figures.catalog import FIGURES, Rows, figures_in, settings_of
from pushviz.figures.model.pictures import Json, View
from pushviz.scenario.changes import set_fields
from pushviz.scenario.links import Example
from pushviz.scenario.model import Scenario

Prose = str | Callable[[View], str]  # Markdown with $formulas$; a function where it depends on the scenario


@dataclass(frozen=True)
class Section:
    """One screen, which answers one question."""

    title: str  # on its tab
    question: str  # its heading
    figures: Rows
    controls: tuple[str, ...]
    lead: Prose = ""  # above the figures
    notes: tuple[Prose, ...] = ()  # below them, side by side
    start: Json | Callable[[Scenario], Json] = field(default_factory=dict)  # settings, where the user has chosen none
    example: Callable[[Scenario], Example | None] = lambda choices: None  # shown over the choices on arrival
    opens: Callable[[Scenario], Example | None] = lambda shown: None  # in the playground, if not all that is shown
    program: Callable[[Scenario], str] = python_for  # the Python that gives its numbers
    settings: tuple[str, ...] = ()  # those that its words depend on, beyond its figures'
    extras: tuple[str, ...] = ()  # controls below the notes
    in_the_app: str = ""  # ends the last note, but not on the course site, which lacks what it speaks of

    @property
    def planes(self) -> Rows:
        """Its figures without the charts and tables."""
        rows = (tuple(name for name in row if FIGURES[name].has_planes) for row in self.figures)
        return tuple(filter(None, rows))

    def settings_in(self, scenario: Scenario) -> set[str]:
        """All that it depends on."""
        return {*self.settings, *settings_of(self.figures, scenario)}

    def idle_settings(self, scenario: Scenario) -> set[str]:
        """Those that its figures can depend on, but do not now, as a sweep over n does not on n."""
        return {name for figure in figures_in(self.figures) for name in figure.settings} - self.settings_in(scenario)


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    sections: Mapping[str, Section]
    section_field: Literal["section", "step"] = "section"  # the scenario's field that says which section is shown

    def place(self, chosen: Scenario) -> str:
        """The key of the section that is shown."""
        key = str(chosen.chosen().get(self.section_field))
        return key if key in self.sections else next(iter(self.sections))

    def section(self, chosen: Scenario) -> Section:
        """A presenter may ask for its planes alone."""
        section = self.sections[self.place(chosen)]
        if chosen.present and chosen.planes_only and section.planes:
            return replace(section, figures=section.planes, lead="", notes=())
        return section

    def start(self, chosen: Scenario) -> Json:
        start = self.section(chosen).start
        return start(chosen) if callable(start) else start

    def example(self, chosen: Scenario) -> Example | None:
        """The section's own, unless the user has chosen what it would set."""
        example = self.section(chosen).example(chosen)
        return example if example and chosen.model_fields_set.isdisjoint(example.fields) else None

    def with_start(self, chosen: Scenario) -> Scenario:
        """The user's choices, laid over the section's starting values."""
        under = {name: value for name, value in self.start(chosen).items() if name not in chosen.model_fields_set}
        return chosen.changed(**under) if under else chosen

    def shown(self, chosen: Scenario) -> Scenario:
        """What a visitor with these choices sees on arrival."""
        example = self.example(chosen)
        return self.with_start(set_fields(chosen, example.fields) if example else chosen)
