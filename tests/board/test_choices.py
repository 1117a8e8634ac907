"""Whatever a user does, in any order, their choices are what they made them, and no setting acts unseen."""

from urllib.parse import parse_qsl

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from pushviz.scenario.links import from_query
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES, PAGES
from tests.board.client import Client
from tests.strategies import SEEDED

CHOICES = {"n": [1, 8, 128, 256], "seed": [0, 5], "kernel": ["gaussian", "imq"], "epsilon": [0.2, 0.7]}
POSITIONS = {"t": [0.0, 0.5], "iterate": [0, 2], "source_view": [(0.0, 0.0, 1.0, 1.0)]}
EXAMPLES = [{"n": "3"}, {"kernel": "laplace", "seed": "9"}, {"target": "student", "dof": "1.2"}]
SCREENS = [(path, page.section_field, key) for path, page in PAGES.items() for key in page.sections]
USUAL = Scenario()


def one_of(options):
    return st.sampled_from([(name, value) for name, values in options.items() for value in values])


class User(RuleBasedStateMachine):
    """Keeps its own account of the three parts, of what Undo should bring back, and of the browser's history."""

    def __init__(self):
        super().__init__()
        self.client, self.made, self.position, self.example = Client(), {}, {}, {}
        self.past, self.addresses = [], []

    @property
    def screen(self):
        return self.client.reply.screen

    @property
    def line(self):
        return next((control for control in self.screen.controls if control.kind == "example"), None)

    def make(self, **changes):
        if self.made | changes != self.made:
            self.past.append(self.made)
        self.made = self.made | changes

    def go(self, edit):
        before = self.screen
        self.addresses.append((before.page, self.client.reply.query))
        self.client.send(edit)
        if (self.screen.page, self.screen.place) != (before.page, before.place):
            self.position, self.example = {}, {}

    def note_example(self):
        """For one that the product works out, as a step's wrong shares are."""
        example = self.client.controller.state.example
        self.example = dict(example.fields) if example else {}

    @rule(setting=one_of(CHOICES))
    def choose(self, setting):
        self.note_example()
        self.client.set(**dict([setting]))
        if setting[0] not in self.example:
            self.make(**dict([setting]))
        assert getattr(self.client.shown, setting[0]) == setting[1]

    @rule(setting=one_of(POSITIONS))
    def move_in_a_figure(self, setting):
        self.client.set(**dict([setting]))
        self.position |= dict([setting])

    @precondition(lambda self: not self.line)
    @rule(x=st.integers(-3, 3))
    def add_a_component(self, x):
        self.client.send({"do": "add", "at": [x, 0]})
        self.make(added=(*self.made.get("added", ()), x))

    @precondition(lambda self: "added" in self.made and not self.line)
    @rule()
    def try_a_preset_and_return(self):
        picker = self.client.send({"do": "set", "fields": {"target": "ring"}}, panel="more")
        controls = [*picker.screen.controls, *picker.panel[0].controls]
        (option,) = [one for control in controls for one in control.options if "(edited)" in one.label]
        assert "unused" not in self.client.send(panel="share").panel[0].controls[0].value
        self.client = self.client.reloaded()
        self.client.send(option.edit)
        self.client, self.past = self.client.reloaded(), []

    @rule()
    def pin(self):
        shown = self.client.shown
        self.client.send({"do": "pin", "figure": "transport"})
        self.make(pinned=self.made.get("pinned", 0) + 1)
        assert from_query(self.client.chosen.pins[-1].settings)[0].model_dump() == shown.without("pins").model_dump()

    @rule()
    def mistype(self):
        assert self.client.set(n="many").notices

    @precondition(lambda self: self.past and not self.line)
    @rule()
    def undo(self):
        """It may first take back what was done to an example."""
        while self.found() == self.made:
            self.client.undo()
        self.made = self.past.pop()
        self.position = {name: value for name, value in self.client.chosen.chosen().items() if name in POSITIONS}

    @rule(screen=st.sampled_from(SCREENS))
    def visit(self, screen):
        path, field, key = screen
        self.go({"do": "visit", "page": path, "fields": {field: key}})

    @rule(path=st.sampled_from(["", "network"]), fields=st.sampled_from(EXAMPLES))
    def follow_an_example(self, path, fields):
        self.go({"do": "visit", "page": path, "fields": fields, "title": "A link"})
        self.position = {}
        assert all(str(getattr(self.client.shown, name)) == text for name, text in fields.items())

    @precondition(lambda self: self.screen.page == "tour")
    @rule()
    def open_in_the_playground(self):
        shown = self.client.shown
        self.go({"do": "open"})
        assert (self.client.shown.n, self.client.shown.atom_weights) == (shown.n, shown.atom_weights)

    @precondition(lambda self: self.line)
    @rule()
    def back_to_yours(self):
        self.client.send(self.line.options[0].edit)
        assert not self.line

    @precondition(lambda self: self.line and self.client.controller.state.covered <= CHOICES.keys())
    @rule()
    def keep(self):
        self.note_example()
        self.client.send(self.line.options[1].edit)
        self.make(**self.example)
        assert not self.line

    @precondition(lambda self: self.addresses)
    @rule()
    def browser_back(self):
        page, query = self.addresses.pop()
        self.go({"do": "return", "page": page, "query": query})
        self.addresses.pop()
        assert self.screen.page == page

    @rule()
    def reload_or_restart(self):
        """Either way a new Controller starts from what the browser has kept."""
        shown, line = self.client.shown, self.line
        self.client, self.past = self.client.reloaded(), []
        assert (self.client.shown.model_dump(), self.line) == (shown.model_dump(), line)

    @rule()
    def share(self):
        """Whoever opens the link sees the same."""
        link = self.client.send(panel="share").panel[0].controls[0].value
        other = Client(self.screen.page, link.partition("?")[2])
        assert other.shown.model_dump() == self.client.shown.without("unused_targets", "pins").model_dump()
        assert "example" not in dict(parse_qsl(link))

    def found(self):
        chosen = self.client.chosen.chosen()
        found = {name: chosen[name] for name in chosen.keys() & {*CHOICES, "atom_weights", "dof"} if chosen[name] != ()}
        if "components" in chosen:
            found["added"] = tuple(component.x for component in chosen["components"][3:])
        return found | ({"pinned": len(chosen["pins"])} if "pins" in chosen else {})

    @invariant()
    def the_choices_and_the_position_are_the_users(self):
        assert (self.found(), self.client.chosen.target) == (self.made, "three")
        assert {
            name: value for name, value in self.client.chosen.chosen().items() if name in POSITIONS
        } == self.position
        assert self.client.reply.can_undo or not self.past

    @invariant()
    def an_example_is_announced(self):
        yours = self.client.controller.state.page.with_start(self.client.chosen)
        assert bool(self.line) == (self.client.shown.model_dump() != yours.model_dump())

    @invariant()
    def every_changed_setting_that_acts_is_shown(self):
        state = self.client.controller.state
        acting = {
            name for row in self.screen.rows for figure in row for name in FIGURES[figure].settings_in(state.shown)
        }
        visible = {control.field for control in (*self.screen.controls, *self.screen.extras)} | state.covered
        start = state.page.start(state.choices)
        for name in acting & {*CHOICES, "t", "iterate"}:
            assert name in visible or getattr(state.shown, name) == start.get(name, getattr(USUAL, name))
        assert "added" not in self.made or "target" in visible or "target" not in acting


TestUser = pytest.mark.slow(User.TestCase)
TestUser.settings = settings(  # shrinking a failure would take many minutes
    SEEDED, max_examples=SEEDED.max_examples // 4, stateful_step_count=40, phases=[Phase.generate]
)
