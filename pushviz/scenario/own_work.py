"""The user's own work: the targets, the sets of samples and the lessons that they made.

One item of each kind can be in use, and then it is in the scenario's ordinary fields. The others wait in one list for
each kind. An item goes only when the user removes it, so a new one moves the one in use to that list.
"""

import hashlib
import threading
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count

from cachetools import LRUCache, cached

from pushviz.errors import InputError
from pushviz.scenario import pins
from pushviz.scenario.changes import set_fields, tied_to_target
from pushviz.scenario.links import fields_in, from_query, to_query
from pushviz.scenario.mixture import StaleEditError
from pushviz.scenario.model import MAX_PINS, SETTINGS, Scenario, in_scope, own_title
from pushviz.scenario.setting import Scope
from pushviz.scenario.target import is_users_own
from pushviz.scenario.values import MAX_WORK_LENGTH, WorkItem


@dataclass(frozen=True)
class Kind:
    name: str
    plural: str
    limit: int
    unused: str  # the field that lists the items which are not in use
    content: tuple[str, ...]  # the fields that tell one item from another
    is_in_use: Callable[[Scenario], bool]
    title: Callable[[Scenario], str]
    is_edited: Callable[[Scenario, Scenario], bool]  # whether a change from one to the other amends the same item
    fields: Callable[[Scenario], Iterable[str]] = lambda scenario: ()  # other settings that are put away with it


TARGETS = Kind(
    "target",
    "targets",
    20,
    "unused_targets",
    tuple(name for name, setting in SETTINGS.items() if setting.is_part_of_target and name != "data_as"),
    is_users_own,
    lambda scenario: own_title(scenario.target),
    lambda before, after: before.target == after.target and is_users_own(after),
    lambda scenario: set(tied_to_target(scenario)) - set(in_scope(Scope.POSITION)),
)
SAMPLES = Kind(
    "samples",
    "sets of samples",
    10,
    "unused_samples",
    ("own_samples",),
    lambda scenario: bool(scenario.own_samples),
    lambda scenario: "Your samples",
    lambda before, after: False,
)
LESSONS = Kind(
    "lesson",
    "lessons",
    30,
    "unused_lessons",
    ("lesson", "introduction", "pins"),
    lambda scenario: bool(scenario.pins) or scenario.is_lesson,
    lambda scenario: scenario.lesson or "Your pinned views",
    lambda before, after: True,
)
KINDS = {kind.name: kind for kind in (TARGETS, SAMPLES, LESSONS)}
UNUSED = tuple(kind.unused for kind in KINDS.values())


class NoRoomError(InputError):
    """The user must remove an item of one of these kinds first."""

    def __init__(self, message: str, *kinds: Kind) -> None:
        super().__init__(message)
        self.kinds = kinds


def unused(kind: Kind, scenario: Scenario) -> tuple[WorkItem, ...]:
    return tuple(getattr(scenario, kind.unused))


def in_use(kind: Kind, scenario: Scenario) -> WorkItem | None:
    """Return the item in use. It has the first number that no other item with its title has."""
    if not kind.is_in_use(scenario):
        return None
    settings = to_query(scenario.only({*kind.content, *kind.fields(scenario)}))
    return WorkItem(title=kind.title(scenario), settings=settings, number=_number_in_use(kind, scenario))


def label_in_use(kind: Kind, scenario: Scenario) -> str:
    return WorkItem(title=kind.title(scenario), settings="", number=_number_in_use(kind, scenario)).label


def items(kind: Kind, scenario: Scenario) -> list[WorkItem]:
    """Return all the items of one kind, starting with the one in use."""
    return [item for item in (in_use(kind, scenario), *unused(kind, scenario)) if item]


def key_of(kind: Kind, item: WorkItem) -> str:
    """Return a name for the item's content, by which edits and the browser's store refer to it."""
    return f"{kind.name}-{_digest(item.settings, kind.content)}"


def with_unused(kind: Kind, scenario: Scenario, wanted: Iterable[WorkItem]) -> Scenario:
    """Make these items the unused ones. Repeats and the item in use are left out, and no two get the same label."""
    current = in_use(kind, scenario)
    keys, listed = {key_of(kind, current)} if current else set(), list[WorkItem]()
    for item in wanted:
        if (key := key_of(kind, item)) not in keys:
            keys.add(key)
            is_taken = any(other.label == item.label for other in listed)
            listed.append(item.model_copy(update={"number": _free_number(item.title, listed)}) if is_taken else item)
    entries = tuple(sorted(listed, key=lambda item: (item.title, item.number)))
    return scenario if entries == unused(kind, scenario) else scenario.changed(**{kind.unused: entries or None})


def keeping_earlier(after: Scenario, before: Scenario, replaced: Collection[Kind] = ()) -> Scenario:
    """Return `after`, with each item that was in use in `before` put away, unless the change only amended it.

    For the kinds in `replaced`, the change is known to have brought another item.
    """
    for kind in KINDS.values():
        if _has_changed(kind, before, after) and (kind in replaced or not kind.is_edited(before, after)):
            after = with_unused(kind, after, [*items(kind, before), *unused(kind, after)])
    return after


def keeping_drawing(choices: Scenario, before: Scenario, after: Scenario) -> Scenario:
    """Save a drawing that is being made in an example, which would otherwise go with the example."""
    earlier = in_use(TARGETS, before) if TARGETS.is_edited(before, after) else None
    others = [
        item for item in choices.unused_targets if not earlier or key_of(TARGETS, item) != key_of(TARGETS, earlier)
    ]
    taken = (*others, *filter(None, [in_use(TARGETS, choices)]))  # their numbers are not free
    drawing = items(TARGETS, after.model_copy(update={"unused_targets": taken}))[0]
    return with_unused(TARGETS, choices, [*others, drawing])


def opened_over(earlier: Scenario, loaded: Scenario) -> Scenario:
    """Return a link's or a file's scenario, with all of the user's earlier work still there.

    Bare pins join the user's own, if those are bare too and all of them fit. Others open as a lesson apart.
    """
    loaded = _with_own_notes(earlier, loaded)
    together = pins.merged(earlier.pins, loaded.pins) if loaded.pins else earlier.pins
    is_apart = loaded.is_lesson or earlier.is_lesson or len(together) > MAX_PINS
    is_one_lesson = not (LESSONS.is_in_use(loaded) and is_apart)
    if is_one_lesson:
        cover = {name: earlier.chosen().get(name) for name in LESSONS.content}
        loaded = loaded.changed(**cover | {"pins": together or None})
    for kind in KINDS.values():
        own = unused(kind, earlier) if kind is LESSONS and is_one_lesson else items(kind, earlier)
        loaded = with_unused(kind, loaded, [*own, *unused(kind, loaded)])
    return loaded


def reused(scenario: Scenario, key: str) -> Scenario:
    """Bring an item back into use. The caller puts away the one that it replaces."""
    kind, item = find(scenario, key)
    return set_fields(scenario, dict.fromkeys(kind.content) | fields_in(item.settings))


def removed(scenario: Scenario, key: str) -> Scenario:
    kind, item = find(scenario, key)
    if item in unused(kind, scenario):
        return with_unused(kind, scenario, [other for other in unused(kind, scenario) if other != item])
    return set_fields(scenario, dict.fromkeys(kind.content))


def find(scenario: Scenario, key: str) -> tuple[Kind, WorkItem]:
    for kind in KINDS.values():
        for item in items(kind, scenario):
            if key_of(kind, item) == key:
                return kind, item
    raise StaleEditError("item")


def check_room(before: Scenario, after: Scenario) -> None:
    """Raise NoRoomError if a change makes or amends an item for which the browser has no room."""
    for kind in KINDS.values():
        is_growing = len(unused(kind, after)) > len(unused(kind, before)) or _has_changed(kind, before, after)
        if is_growing and len(unused(kind, after)) + kind.is_in_use(after) > kind.limit:
            raise NoRoomError(f"You can keep at most {kind.limit} {kind.plural}. Choose one to remove.", kind)
    if _length(after) > max(MAX_WORK_LENGTH, _length(before)):
        message = f"Your saved work may take at most {MAX_WORK_LENGTH // 10**6} MB. Choose something to remove."
        raise NoRoomError(message, *KINDS.values())


def _with_own_notes(earlier: Scenario, loaded: Scenario) -> Scenario:
    """A lesson's link has no speaker notes. When its author follows it, their own copy opens, and not a second one."""
    for item in items(LESSONS, earlier) if loaded.is_lesson else ():
        own = from_query(item.settings)[0] if item.title == LESSONS.title(loaded) else None
        if own and (own.introduction, pins.without_notes(own.pins)) == (loaded.introduction, loaded.pins):
            return loaded.changed(pins=own.pins or None)
    return loaded


def _has_changed(kind: Kind, before: Scenario, after: Scenario) -> bool:
    return any(getattr(before, name) != getattr(after, name) for name in kind.content)


def _length(scenario: Scenario) -> int:
    """Count the characters of the parts that can add up: the pinned views, and the items that are not in use."""
    waiting = [item for kind in KINDS.values() for item in unused(kind, scenario)]
    return sum(len(item.settings) for item in waiting) + sum(len(pin.settings) for pin in scenario.pins)


def _number_in_use(kind: Kind, scenario: Scenario) -> int:
    return _free_number(kind.title(scenario), unused(kind, scenario))


def _free_number(title: str, others: Iterable[WorkItem]) -> int:
    taken = {item.number for item in others if item.title == title}
    return next(number for number in count(1) if number not in taken)


# A query can be megabytes long, so the cache holds its hash and not its text.
@cached(LRUCache(4096), key=lambda query, names: (hash(query), len(query), names), lock=threading.Lock())
def _digest(query: str, names: tuple[str, ...]) -> str:
    parameters = [parameter for parameter in query.split("&") if parameter.partition("=")[0] in names]
    return hashlib.blake2b("&".join(parameters).encode(), digest_size=8).hexdigest()
