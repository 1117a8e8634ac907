"""A page as data. The app, a notebook, the decks and the course site all read this one description."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pushviz.figures.catalog import Rows
from pushviz.figures.model.pictures import Json, View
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
    extras: tuple[str, ...] = ()  # controls below the notes
    in_the_app: str = ""  # ends the last note, but not on the course site, which lacks what it speaks of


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
        return self.sections[self.place(chosen)]

    def start(self, chosen: Scenario) -> Json:
        start = self.section(chosen).start
        return start(chosen) if callable(start) else start

    def shown(self, chosen: Scenario) -> Scenario:
        """The user's choices, laid over the section's starting values."""
        under = {name: value for name, value in self.start(chosen).items() if name not in chosen.model_fields_set}
        return chosen.changed(**under) if under else chosen
