"""The controls with which the user returns to their own work, or removes some of it."""

from collections.abc import Iterable

from pushviz.board.widgets import Control, Option, button
from pushviz.scenario import own_work
from pushviz.scenario.model import Scenario
from pushviz.scenario.own_work import Kind, key_of


def options(kind: Kind, scenario: Scenario) -> list[Option]:
    """Return an option for each of the user's items. The one in use comes first, and has the value "edited"."""
    current = [Option("edited", own_work.label_in_use(kind, scenario))] if kind.is_in_use(scenario) else []
    unused = {key_of(kind, item): item.label for item in own_work.unused(kind, scenario)}
    return [*current, *(Option(key, label, {"do": "reuse", "key": key}) for key, label in unused.items())]


def work_list(label: str, kinds: Iterable[Kind], choices: Scenario) -> list[Control]:
    """Return a list in which each item can be opened or removed, or nothing if there are no items."""
    rows = [
        {"key": key_of(kind, item), "label": item.label, "is_in_use": item not in own_work.unused(kind, choices)}
        for kind in kinds
        for item in sorted(own_work.items(kind, choices), key=lambda item: (item.title, item.number))
    ]
    return [Control("own_work", label, value=rows)] if rows else []


def question(kinds: Iterable[Kind], words: str, choices: Scenario) -> list[Control]:
    """Ask which item to remove. The edit that needed the room is then made."""
    return [*work_list(words, kinds, choices), button("Cancel", {"do": "set", "fields": {}})]
