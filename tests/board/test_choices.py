"""Whatever a user does, in any order, their choices are what they made them."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from pushviz.board.pages import PAGES
from tests.board.client import Client
from tests.strategies import SEEDED

SETTINGS = {"n": [1, 8, 128, 256], "seed": [0, 5], "kernel": ["gaussian", "imq"], "epsilon": [0.2, 0.7]}
LOOKS = {"step": [0, 3, 7], "section": ["hand", "critics"], "t": [0.0, 0.5], "source_view": [(0.0, 0.0, 1.0, 1.0)]}


def one_of(options):
    return st.sampled_from([(name, value) for name, values in options.items() for value in values])


class User(RuleBasedStateMachine):
    """Keeps its own account: what it has made, how it is looking, and what Undo should bring back."""

    def __init__(self):
        super().__init__()
        self.client, self.made, self.looks, self.past = Client(), {}, {}, []

    def make(self, **changes):
        if self.made | changes != self.made:
            self.past.append(self.made)
        self.made = self.made | changes

    @rule(setting=one_of(SETTINGS))
    def choose(self, setting):
        self.client.set(**dict([setting]))
        self.make(**dict([setting]))

    @rule(setting=one_of(LOOKS))
    def look(self, setting):
        self.client.set(**dict([setting]))
        self.looks |= dict([setting])

    @rule(x=st.integers(-3, 3))
    def add(self, x):
        self.client.send({"do": "add", "at": [x, 0]})
        self.make(added=(*self.made.get("added", ()), x))

    @rule()
    def pin(self):
        self.client.send({"do": "pin", "figure": "transport"})
        self.make(pinned=self.made.get("pinned", 0) + 1)

    @rule()
    def mistype(self):
        assert self.client.set(n="many").notices

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.client.undo()
        self.made = self.past.pop()

    @rule(page=st.sampled_from(list(PAGES)))
    def visit(self, page):
        self.client.visit(page)

    @rule()
    def reload_or_restart(self):
        """Either way a new Controller starts from what the browser has kept."""
        self.client, self.past = self.client.reloaded(), []

    @invariant()
    def the_choices_are_the_users(self):
        chosen = self.client.chosen.chosen()
        found = {name: chosen[name] for name in chosen.keys() - {"components", "target_view", "pins"}}
        if "components" in chosen:
            found["added"] = tuple(component.x for component in chosen["components"][3:])
        if "pins" in chosen:
            found["pinned"] = len(chosen["pins"])
        assert found == self.made | self.looks
        assert self.client.reply.can_undo == bool(self.past)


TestUser = User.TestCase
TestUser.settings = settings(SEEDED, max_examples=SEEDED.max_examples // 4, stateful_step_count=30)
