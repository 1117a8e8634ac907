"""The user's own work as their browser stores it, which all of its tabs share.

A tab tells the store only which items it has added and removed. So it never undoes what another tab has done.
"""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from pushviz.errors import InputError
from pushviz.scenario import own_work
from pushviz.scenario.model import DEFAULTS, Scenario
from pushviz.scenario.own_work import KINDS, LESSONS, Kind, key_of
from pushviz.scenario.values import WorkItem

Stored = dict[Kind, dict[str, WorkItem]]  # by key, the most recent first


@dataclass(frozen=True)
class Patch:
    added: dict[str, str]  # the JSON text of each item, by its key
    removed: list[str]


def read(texts: dict[str, str]) -> Stored:
    """Items that cannot be read, or that are far beyond the limit, stay in the store untouched."""
    stored: Stored = {kind: {} for kind in KINDS.values()}
    for key, text in texts.items():
        kind = KINDS.get(key.partition("-")[0])
        if kind and len(stored[kind]) < 2 * kind.limit:
            with suppress(ValidationError):
                stored[kind][key] = WorkItem.model_validate_json(text)
    return stored


def with_stored(choices: Scenario, stored: Stored, lesson: str) -> Scenario:
    """Replace the work in `choices` by the store's. The lesson labelled `lesson` is opened, or else the latest."""
    choices = choices.without(*LESSONS.content)
    for item in sorted(stored[LESSONS].values(), key=lambda item: item.label != lesson)[:1]:
        with suppress(InputError):  # a lesson from a newer pushviz stays in the list
            choices = own_work.reused(choices.changed(unused_lessons=[item]), key_of(LESSONS, item))
    for kind, items in stored.items():
        choices = own_work.with_unused(kind, choices, items.values())
    return choices


def opened_over(stored: Stored, linked: Scenario) -> Scenario:
    """Return what a link shows, with the browser's work. A link that only names a lesson opens the stored one."""
    earlier = with_stored(DEFAULTS, stored, linked.lesson)
    return own_work.opened_over(earlier, linked if linked.pins else linked.without(*LESSONS.content))


class StoreWriter:
    """Works out what one tab must write to the store."""

    def __init__(self) -> None:
        self._listed: dict[str, int] = {}  # the hash of each of this tab's items when it last wrote
        self._stored: set[str] = set()  # the keys that it has read since then
        self._lesson = ""  # the key of the lesson that was open

    def has_read(self, stored: Stored) -> None:
        self._stored |= {key for items in stored.values() for key in items}

    def patch(self, choices: Scenario) -> Patch | None:
        """Return the changes since the last call. The open lesson is written last, which makes it the latest."""
        # A link can bring an item for which there is no room. It is shown, but not stored.
        listed = {
            key_of(kind, item): item
            for kind in KINDS.values()
            for item in (
                own_work.items(kind, choices)
                if len(own_work.unused(kind, choices)) < kind.limit
                else own_work.unused(kind, choices)
            )
        }
        current = [key_of(kind, item) for kind in KINDS.values() if (item := own_work.in_use(kind, choices))]
        added = {
            key: item
            for key, item in listed.items()
            if (self._listed[key] != hash(item) if key in self._listed else key not in self._stored)
        }
        lesson = next((key for key in current if key.startswith(LESSONS.name) and key in listed), "")
        if lesson and (lesson != self._lesson or added):
            added.pop(lesson, None)
            added[lesson] = listed[lesson]
        removed = sorted({*self._listed, *self._stored} - {*listed, *current})
        self._listed, self._stored, self._lesson = {key: hash(item) for key, item in listed.items()}, set(), lesson
        texts = {key: item.model_dump_json() for key, item in added.items()}
        return Patch(texts, removed) if texts or removed else None
