"""A visitor's state: their choices, an example laid over those, and their position in a figure.

Choices hold on every screen. The example and the position belong to one screen, and leaving it drops both.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import urlencode

from pushviz.board.page_model import Page, Section
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Json
from pushviz.scenario.changes import set_fields, tied_to_target, without_outdated
from pushviz.scenario.describe import differences
from pushviz.scenario.links import Example, Link, to_address
from pushviz.scenario.model import DEFAULTS, SETTINGS, Scenario, in_scope
from pushviz.scenario.own_work import LESSONS, UNUSED, label_in_use
from pushviz.scenario.setting import Scope

POSITION = frozenset(in_scope(Scope.POSITION))
DISMISSED = Example("", {})  # in an address, for a section whose own example the user has closed


@dataclass(frozen=True)
class State:
    page: Page
    choices: Scenario = DEFAULTS
    example: Example | None = None
    position: Json = field(default_factory=dict)
    # The controls that a presenter picked on the screens that they have left.
    controls_elsewhere: Mapping[tuple[str, str], tuple[str, ...] | None] = field(default_factory=dict)

    @classmethod
    def opening(cls, page: Page, scenario: Scenario) -> "State":
        """As a link or a file opens: at the position that it names, under the section's own example."""
        return cls(
            page, _choices_in(scenario), page.example(scenario), page.position(scenario) | _position_in(scenario)
        )

    @property
    def section(self) -> Section:
        return self.page.section(self.choices)

    @property
    def screen_key(self) -> tuple[str, str]:
        return self.page.path, self.page.place(self.choices)

    @cached_property
    def chosen(self) -> Scenario:
        """The choices and the position."""
        return self.choices.model_copy(update=self.position)

    @cached_property
    def with_example(self) -> Scenario:
        if self.example is None:
            return self.chosen
        return set_fields(self.choices, self.example.fields).model_copy(update=self.position)

    @cached_property
    def shown(self) -> Scenario:
        """All three parts, over the section's starting values."""
        return self.page.with_start(self.with_example)

    @property
    def covered(self) -> set[str]:
        """The settings that the example hides."""
        fields = self.example.fields if self.example else {}
        return {*fields, *(tied_to_target(self.choices) if "target" in fields else ())}

    def example_words(self) -> list[str]:
        """What the example changes."""
        yours = self.page.with_start(self.chosen)
        return list(differences(self.shown, yours, self.covered).values()) if self.example else []

    def address(self) -> Link:
        """All of it, for the user's own browser. A section's own example needs no mention."""
        is_usual = self.example == self.page.example(self.choices)
        link = to_address(self.chosen, None if is_usual else self.example or DISMISSED)
        if not (self.page.is_lesson and LESSONS.is_in_use(self.choices)):
            return link
        return link._replace(query=f"{link.query}&{urlencode({'lesson': label_in_use(LESSONS, self.choices)})}")

    def shared(self) -> Scenario:
        """Return the scenario for a link or a file, which opens on what is seen here and holds no unused work."""
        if self.page.is_lesson:  # the visitor's own choices are not seen here
            return self.shown.only((SETTINGS.keys() if self.example else {"step", *LESSONS.content}) - {*UNUSED})
        usual = self.page.example(self.choices)
        if self.example == usual:
            return self.chosen.without(*UNUSED)
        seen = self.keeping_example().chosen.without(*UNUSED)
        return seen.changed(**{name: getattr(seen, name) for name in usual.fields}) if usual else seen

    def without_unseen_samples(self, shared: Scenario) -> Scenario:
        """Leave out the user's own samples, unless this screen shows them to whoever shares it."""
        return shared if "own_samples" in self.section.settings_in(self.shown) else shared.without("own_samples")

    def with_work(self, choices: Scenario) -> "State":
        """Take choices in which the user's own work has changed. The example stays, if it still fits."""
        position = _position_in(without_outdated(self.chosen, choices.model_copy(update=self.position)))
        return replace(self, choices=choices, position=position).showing_if_it_fits(self.example)

    def changed(self, change: Callable[[Scenario], Scenario]) -> "State":
        """A change to what the example covers becomes part of the example. Any other is a choice."""
        seen = _applied(change, self.with_example)
        if self.example is None:
            return self._with_choices(seen)
        touched = changed_names(self.with_example, seen) - POSITION
        state = replace(self, position=_position_in(seen))
        if not touched <= self.covered:
            state = replace(self._with_choices(_applied(change, self.chosen)), position=state.position)
            if self.example == self.page.example(self.choices):
                return replace(state, example=self.page.example(state.choices))
        fields = {name: seen.chosen().get(name) for name in (*self.example.fields, *touched & self.covered)}
        return state.showing(Example(self.example.title, fields))

    def showing(self, example: Example | None) -> "State":
        """Raises InputError if the example does not fit the choices. One that would change nothing is left out."""
        if example is None:
            return replace(self, example=self.page.example(self.choices) if self.page.is_lesson else None)
        allowed = in_scope(Scope.CHOICE, Scope.DISPLAY)
        fields = {name: value for name, value in example.fields.items() if name in allowed}
        checked = set_fields(self.choices, fields).chosen()
        state = replace(self, example=Example(example.title, {name: checked.get(name) for name in fields}))
        return (
            state
            if self.page.is_lesson or changed_names(state.shown, self.page.with_start(self.chosen), by_value=True)
            else replace(self, example=None)
        )

    def showing_if_it_fits(self, example: Example | None) -> "State":
        """For an example from the past, as Back and Undo bring: the choices may have changed since."""
        with suppress(InputError):
            return self.showing(example)
        return self.showing(None)

    def at_its_start(self) -> "State":
        """Return to the section's own example and position."""
        return replace(self, example=self.page.example(self.choices), position=self.page.position(self.choices))

    def following_lesson(self, before: "State") -> "State":
        """Show a step's view afresh if the lesson now has another view in that place."""
        if (
            not self.page.is_lesson
            or self.screen_key[0] != before.screen_key[0]
            or self.choices.pins is before.choices.pins
        ):
            return self
        return self if self.at_its_start()._view() == before.at_its_start()._view() else self.at_its_start()

    def _view(self) -> tuple[Json | None, Json]:
        return self.example.fields if self.example else None, self.position

    @property
    def is_at_its_start(self) -> bool:
        return self._view() == self.at_its_start()._view()

    def without_example(self) -> "State":
        """A view of the example's target means nothing on the user's."""
        if self.page.is_lesson:
            return self
        return replace(self, example=None, position=_position_in(without_outdated(self.with_example, self.chosen)))

    def keeping_example(self) -> "State":
        return replace(self._with_choices(self.with_example), example=None)

    def at(self, page: Page, place: Json) -> "State":
        """On a page, at the section or step that `place` names. A new screen starts afresh."""
        if page.is_lesson != self.page.is_lesson:  # a lesson and the proof number their steps differently
            place = {"step": None} | place
        moved = replace(self, page=page, choices=self.choices.changed(**place) if place else self.choices)
        if moved.screen_key == self.screen_key:
            return moved
        picked = {**self.controls_elsewhere, self.screen_key: self.choices.controls}
        arrived = State.opening(page, moved.choices.changed(controls=picked.get(moved.screen_key)))
        return replace(arrived, controls_elsewhere=picked)

    def _with_choices(self, scenario: Scenario) -> "State":
        return replace(self, choices=_choices_in(scenario), position=_position_in(scenario))


def changed_names(first: Scenario, second: Scenario, *, by_value: bool = False) -> set[str]:
    """Unless `by_value`, a setting that is chosen at its default differs from one that is not chosen."""
    one, other = (dict(first), dict(second)) if by_value else (first.chosen(), second.chosen())
    return {name for name in one | other if one.get(name) != other.get(name)}


def _applied(change: Callable[[Scenario], Scenario], before: Scenario) -> Scenario:
    after = change(before)
    return without_outdated(before, after, keep=changed_names(before, after))


def _choices_in(scenario: Scenario) -> Scenario:
    return scenario.only(SETTINGS.keys() - POSITION)


def _position_in(scenario: Scenario) -> Json:
    return {name: value for name, value in scenario.chosen().items() if name in POSITION}
