"""Undo. It takes back what was made, and leaves alone how the user has looked at it since."""

from collections import deque
from typing import NamedTuple

from pushviz.scenario.model import SETTINGS, Scenario, in_scope
from pushviz.scenario.setting import Scope

DEPTH = 50
NOT_UNDONE = frozenset(in_scope(Scope.DISPLAY, Scope.SECTION, Scope.POSITION))


class Entry(NamedTuple):
    before: Scenario
    after: Scenario
    gesture: int | None


class History:
    def __init__(self) -> None:
        self._entries: deque[Entry] = deque(maxlen=DEPTH)

    def __bool__(self) -> bool:
        return bool(self._entries)

    def record(self, before: Scenario, after: Scenario, gesture: int | None) -> None:
        if gesture is not None and self._entries and self._entries[-1].gesture == gesture:
            before = self._entries.pop().before
        if _differences(before, after) - NOT_UNDONE:
            self._entries.append(Entry(before, after, gesture))

    def undo(self, now: Scenario) -> Scenario:
        if not self._entries:
            return now
        before, after, _ = self._entries.pop()
        kept = _differences(after, now) & NOT_UNDONE
        kept = {name for name in kept if _all_equal(before, after, SETTINGS[name].depends_on)}
        return before.changed(**{name: now.chosen().get(name) for name in kept})


def _differences(first: Scenario, second: Scenario) -> set[str]:
    one, other = first.chosen(), second.chosen()
    return {name for name in one | other if one.get(name) != other.get(name)}


def _all_equal(first: Scenario, second: Scenario, names: tuple[str, ...]) -> bool:
    return all(getattr(first, name) == getattr(second, name) for name in names)
