"""The room that words take in an export. `web/draw/text.js` measures the same way for the screen.

Exports are set in Helvetica or Arial. They are measured in Arimo, whose letters have the same widths.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

import fontpkg
import wcwidth
from PIL import ImageFont

SMALL, TITLE = 12, 16  # heights of text
LEADING = 1.3  # from one line of a text to the next, as a share of its height
UNITS_PER_EM = 2048  # measured at the font's own resolution, no width is rounded
WIDE = 1.25  # the width of an emoji, which Arimo lacks; Chinese and Japanese characters are a little narrower


def text_width(text: str, size: float = SMALL, *, is_bold: bool = False) -> float:
    """Of one line, without kerning."""
    return size * _ems(text, is_bold)


def text_size(text: str, size: float) -> tuple[float, float]:
    """The width and height of a text of several lines."""
    lines = text.split("\n")
    return max(text_width(line, size) for line in lines), size * (1 + LEADING * (len(lines) - 1))


def wrapped(text: str, width: float, size: float = SMALL, *, is_bold: bool = False) -> list[str]:
    """The text's lines. A word is broken only if it is longer than a whole line.

    >>> wrapped("a network of units", 60)
    ['a network', 'of units']
    """
    lines: list[str] = []
    for word in filter(None, text.replace("\n", " ").split(" ")):
        if lines and text_width(f"{lines[-1]} {word}", size, is_bold=is_bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines += _broken(word, width / size, is_bold)
    return lines


def shortened(text: str, width: float) -> str:
    """It ends in an ellipsis if it is too long, and no emoji or accented letter is cut in two."""
    if text_width(text) <= width:
        return text
    return next(_broken(text, (width - text_width("…")) / SMALL, False), "") + "…"


def fitted_title(title: str, width: float) -> tuple[str, float]:
    """The words and their size: smaller on a narrow plane, and then in two lines."""
    size = min(TITLE, width / text_width(title or " ", 1))
    if size >= SMALL:
        return title, size
    first, *rest = title.split(" ")
    while rest and text_width(f"{first} {rest[0]}") <= width:
        first += f" {rest.pop(0)}"
    return "\n".join(shortened(line, width) for line in (first, " ".join(rest)) if line), SMALL


def _broken(word: str, max_ems: float, is_bold: bool) -> Iterator[str]:
    piece, ems = "", 0.0
    for character in wcwidth.iter_graphemes(word):
        if piece and ems + _ems(character, is_bold) > max_ems:
            yield piece
            piece, ems = "", 0.0
        piece, ems = piece + character, ems + _ems(character, is_bold)
    yield piece


@lru_cache(maxsize=8192)
def _ems(text: str, is_bold: bool) -> float:
    characters = list(wcwidth.iter_graphemes(text))
    if len(characters) != 1:
        return sum(_ems(character, is_bold) for character in characters)
    return WIDE if wcwidth.wcswidth(text) == 2 else _font(is_bold).getlength(text) / UNITS_PER_EM


@cache
def _font(is_bold: bool) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(fontpkg.path("Arimo"), UNITS_PER_EM, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([700 if is_bold else 400])
    return font
