"""Undo. It takes back what was made, and leaves alone how the user has looked at it since."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from pushviz.board.state import State, changed_names
from pushviz.pipeline.cache import size_of
from pushviz.scenario.changes import without_outdated
from pushviz.scenario.model import in_scope
from pushviz.scenario.setting import Scope

DEPTH = 50
STATE_BYTES = 20_000  # of a state without its settings' values
MAX_BYTES = 8 * 2**20  # beyond which the oldest entries go, though never the newest
NOT_UNDONE = frozenset(in_scope(Scope.DISPLAY, Scope.SECTION, Scope.POSITION))


def size_of_state(state: State) -> int:
    return STATE_BYTES + sum(map(size_of, _values(state)))


def _values(state: State) -> list[object]:
    return [*state.choices.chosen().values(), *(state.example.fields.values() if state.example else ())]


class Entry(NamedTuple):
    before: State
    after: State
    gesture: int | None
    size: int  # in bytes, of what only this entry keeps

    @classmethod
    def of(cls, before: State, after: State, gesture: int | None) -> "Entry":
        shared = {id(value) for value in _values(after)}
        replaced = [value for value in _values(before) if id(value) not in shared]
        return cls(before, after, gesture, STATE_BYTES + sum(map(size_of, replaced)))

    @property
    def is_a_change(self) -> bool:
        made = changed_names(self.before.choices, self.after.choices) - NOT_UNDONE
        return bool(made) or self.before.example != self.after.example


class History:
    def __init__(self) -> None:
        self._entries: deque[Entry] = deque(maxlen=DEPTH)

    def __bool__(self) -> bool:
        return bool(self._entries)

    @property
    def size(self) -> int:
        return sum(entry.size for entry in self._entries)

    def record(self, before: State, after: State, gesture: int | None) -> None:
        if gesture is not None and self._entries and self._entries[-1].gesture == gesture:
            before = self._entries.pop().before
        if (entry := Entry.of(before, after, gesture)).is_a_change:
            self._entries.append(entry)
        while len(self._entries) > 1 and self.size > MAX_BYTES:
            self._entries.popleft()

    def leave_screen(self) -> None:
        """Its example and its position are gone, so Undo must not bring them back."""
        entries = [
            Entry.of(State(before.page, before.choices), State(after.page, after.choices), None)
            for before, after, *_ in self._entries
        ]
        self._entries = deque((entry for entry in entries if entry.is_a_change), maxlen=DEPTH)

    def undo(self, now: State) -> State:
        if not self._entries:
            return now
        before, after, *_ = self._entries.pop()
        since = changed_names(after.chosen, now.chosen) & NOT_UNDONE
        looks = {name: now.chosen.chosen().get(name) for name in since}
        # A view of one target means nothing on another.
        scenario = without_outdated(
            after.chosen, before.chosen.changed(**looks), keep=before.chosen.chosen().keys() - since
        )
        example = now.example if before.example == after.example else before.example
        undone = replace(State.opening(now.page, scenario), controls_elsewhere=now.controls_elsewhere)
        return undone.showing_if_it_fits(example)
