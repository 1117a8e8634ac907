"""Pins as slides. Every change is made to whole slides, so that no pin is ever paired with a stranger."""

from collections.abc import Sequence
from typing import Any

from pushviz.scenario.model import Pin


def by_slide(pins: Sequence[Pin]) -> list[list[int]]:
    """The pins' positions, one or two to a slide."""
    slides: list[list[int]] = []
    for position, pin in enumerate(pins):
        if pin.beside and slides and len(slides[-1]) == 1:
            slides[-1].append(position)
        else:
            slides.append([position])
    return slides


def updated(pins: Sequence[Pin], position: int, **fields: Any) -> list[Pin]:
    return [pin.model_copy(update=fields) if k == position else pin for k, pin in enumerate(pins)]


def set_beside(pins: Sequence[Pin], position: int, beside: bool) -> list[Pin]:
    """A pin that joins the one before it takes both out of any other pair."""
    pair, slides = [position - 1, position], by_slide(pins)
    if position == 0 or beside == (pair in slides):
        return list(pins)
    others = [[k for k in slide if k not in pair] for slide in slides]
    return _arranged(pins, sorted([*others, pair] if beside else [*others, pair[:1], pair[1:]]))


def moved(pins: Sequence[Pin], position: int, to: int) -> list[Pin]:
    """A pin that is moved onto its partner changes sides with it. Otherwise its whole slide moves."""
    slides = by_slide(pins)
    start, end = (next(n for n, slide in enumerate(slides) if k in slide) for k in (position, min(to, len(pins) - 1)))
    if start != end:
        slides.insert(end, slides.pop(start))
    elif position != min(to, len(pins) - 1):
        slides[start].reverse()
    return _arranged(pins, slides)


def position_after(pins: Sequence[Pin], position: int, to: int) -> int:
    """Return where `moved` puts the pin."""
    numbered = [pin.model_copy(update={"caption": str(k)}) for k, pin in enumerate(pins)]
    return [pin.caption for pin in moved(numbered, position, to)].index(str(position))


def removed(pins: Sequence[Pin], *positions: int) -> list[Pin]:
    """A partner stays, on a slide of its own."""
    return _arranged(pins, [[k for k in slide if k not in positions] for slide in by_slide(pins)])


def without_notes(pins: Sequence[Pin]) -> tuple[Pin, ...]:
    return tuple(pin.model_copy(update={"notes": ""}) if pin.notes else pin for pin in pins)


def merged(earlier: Sequence[Pin], loaded: Sequence[Pin]) -> list[Pin]:
    """Return the earlier pins that a file lacks, and then the file's.

    A pin of the same view is the same pin. It takes the file's title, if the file gives it one.
    """
    pins, unmatched, repeated = removed(loaded), list(range(len(loaded))), []
    for position, pin in enumerate(earlier):
        same = [k for k in unmatched if _view(loaded[k]) == _view(pin)]
        if same:
            match = min(same, key=lambda k: loaded[k].caption != pin.caption)
            pair_title = pins[match].pair_title or (pin.pair_title if pins[match].beside else "")
            pins = updated(pins, match, caption=pins[match].caption or pin.caption, pair_title=pair_title)
            unmatched.remove(match)
            repeated.append(position)
    return [*removed(earlier, *repeated), *pins]


def _view(pin: Pin) -> tuple[object, ...]:
    return pin.figures, pin.page, pin.settings


def _arranged(pins: Sequence[Pin], slides: list[list[int]]) -> list[Pin]:
    """The second of a pair holds the pair's title, which lasts as long as the pair does."""
    titles = {frozenset(slide): pins[slide[-1]].pair_title for slide in by_slide(pins)}
    return [
        pins[k].model_copy(
            update={"beside": bool(side), "pair_title": titles.get(frozenset(slide), "") if side else ""}
        )
        for slide in slides
        for side, k in enumerate(slide)
    ]
