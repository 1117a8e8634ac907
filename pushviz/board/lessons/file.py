"""A lesson as ordinary Markdown, and back.

`#` is the title and each `##` is a step. The first link that stands alone on a line is the step's view, and
`### Question`, `### Answer` and `### Notes` are optional.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pushviz.board.catalog import Catalog
from pushviz.board.lessons import links
from pushviz.board.lessons.checks import problems_in
from pushviz.board.prose import parser
from pushviz.errors import InputError
from pushviz.scenario.model import MAX_PINS, Scenario, build
from pushviz.scenario.values import MAX_TITLE, MAX_WORDS, Pin

MAX_BYTES = 2_000_000
SUFFIXES = (".md", ".markdown")
SUBSECTIONS = ("question", "answer", "notes")
# The app saves whatever was typed. This empty comment goes before lines that would otherwise be read as a heading or a
# view, or be refused for a mistake. Reading drops it again.
GUARD = "<!---->"
_BLOCKS, _INLINE = parser().disable("inline"), parser()


class LessonFile(NamedTuple):
    scenario: Scenario
    address: str  # of the app that its first view was copied from, if it says


@dataclass
class _Part:
    """A heading and the lines below it. Lines are counted from 0."""

    name: str  # "introduction", "text" or one of the subsections
    line: int
    title: str = ""
    lines: range = range(0)
    paragraph_lines: list[int] = field(default_factory=list)  # those on which a view could stand


def read_lesson(catalog: Catalog, content: bytes, read_beside: links.ReadBeside) -> LessonFile:
    """Read a lesson, or raise InputError with the line and the cause."""
    return _Reader(catalog, _decoded(content), read_beside).lesson()


def to_markdown(catalog: Catalog, scenario: Scenario, address: str) -> str:
    """Write a lesson whose views open the app at `address`."""
    title = _heading(catalog, "#", scenario.lesson, has_view=False) if scenario.lesson or not scenario.pins else ""
    blocks = [title, _guarded(catalog, scenario.introduction, has_view=False)]
    for pin in scenario.pins:
        blocks.append(_heading(catalog, "##", pin.caption, has_view=pin.has_view))
        blocks.append(f"[View]({links.link_of(catalog, pin, address)})" if pin.has_view else "")
        for name in ("text", *SUBSECTIONS):
            if words := getattr(pin, name):
                blocks += [
                    "" if name == "text" else f"### {name.title()}",
                    _guarded(catalog, words, has_view=pin.has_view),
                ]
    text = "\n\n".join(filter(None, blocks)) + "\n"
    if len(text.encode()) > MAX_BYTES:
        raise InputError(
            f"With the data in its views, the lesson is over {MAX_BYTES // 10**6} MB. Save a scenario file."
        )
    return text


class _Reader:
    def __init__(self, catalog: Catalog, text: str, read_beside: links.ReadBeside) -> None:
        self._catalog, self._lines, self._read_beside = catalog, text.split("\n"), read_beside
        self._environment: dict[str, Any] = {}  # it gets the definitions of reference links
        self._parts, self._address = _parts_of(text, self._environment), ""

    def lesson(self) -> LessonFile:
        cover, *parts = self._parts
        fields = {"lesson": self._title(cover, has_view=False), "introduction": self._words(cover, has_view=False)}
        steps: list[dict[str, Any]] = []
        for part in parts:
            if part.name == "text":
                if len(steps) == MAX_PINS:
                    raise _error(part.line, f"A lesson may have at most {MAX_PINS} steps.")
                steps.append(self._step(part))
            elif part.name in steps[-1]:
                raise _error(part.line, f"This step has a “### {part.name.title()}” already.")
            else:
                steps[-1][part.name] = self._words(part, has_view=bool(steps[-1]["settings"]))
        if not steps and not fields["lesson"]:
            raise _error(0, "This is not a lesson, which has a “# Title” and a “## Heading” for each step.")
        return LessonFile(
            build({name: value for name, value in (fields | {"pins": steps}).items() if value}), self._address
        )

    def _step(self, part: _Part) -> dict[str, Any]:
        pin = Pin(figures=())
        for line, link in _views_in(self._catalog, self._lines, part, self._environment):
            with _on_line(line):
                pin = links.view_of(self._catalog, link, self._read_beside)
            self._address = self._address or links.app_of(link)
            self._lines[line] = ""
            break
        words = {"caption": self._title(part, has_view=pin.has_view), "text": self._words(part, has_view=pin.has_view)}
        return {name: value for name, value in pin if name not in SUBSECTIONS} | words

    def _title(self, part: _Part, *, has_view: bool) -> str:
        title = part.title.removesuffix(GUARD)
        if len(title) > MAX_TITLE:
            raise _error(part.line, f"A title may have at most {MAX_TITLE} characters.")
        if title == part.title:
            self._check(title, part.line, has_view=has_view)
        return title

    def _words(self, part: _Part, *, has_view: bool) -> str:
        words = "\n".join(self._lines[line].removeprefix(GUARD) for line in part.lines)
        if len(words.strip()) > MAX_WORDS[part.name]:
            raise _error(part.line, f"The {part.name} may have at most {MAX_WORDS[part.name]:,} characters.")
        if not any(self._lines[line].startswith(GUARD) for line in part.lines):
            self._check(words, part.lines.start, has_view=has_view)
        # Some editors move the addresses of links to the end of the file.
        for label, reference in self._environment.get("references", {}).items():
            if f"[{label}]" in words.upper() and reference["map"][0] not in part.lines:
                words = f"{words.rstrip()}\n\n[{label}]: <{reference['href']}>"
        return words

    def _check(self, words: str, first_line: int, *, has_view: bool) -> None:
        for line, cause in problems_in(words, self._catalog.pages, has_view=has_view):
            raise _error(first_line + line, cause)


def _parts_of(text: str, environment: dict[str, Any]) -> list[_Part]:
    """Cut the text at the headings that mean something. The first part is the cover."""
    if re.match(r"---\n\w+:", text):
        raise _error(0, "A lesson has no front matter. Give its title as “# Title”.")
    tokens, end = _BLOCKS.parse(text, environment), text.count("\n") + 1
    parts = [_Part("introduction", 0, lines=range(end))]
    for place, token in enumerate(tokens):
        if token.level or not token.map:
            continue
        if token.type == "paragraph_open":
            parts[-1].paragraph_lines += range(*token.map)
        if token.type != "heading_open":
            continue
        (start, below), title = token.map, " ".join(tokens[place + 1].content.split("\n"))
        name = {"h1": "introduction", "h2": "text", "h3": title.lower().rstrip(":")}.get(token.tag)
        if token.tag == "h1":
            if "".join(text.split("\n", start)[:start]).strip():
                raise _error(start, "Only the lesson’s title, on its first line, has one #. A step starts with ##.")
            parts.clear()
        elif token.tag != "h2" and name not in SUBSECTIONS:
            continue
        elif token.tag != "h2" and len(parts) == 1:
            raise _error(start, f"“### {title}” must be inside a step, which starts with ##.")
        if parts:
            parts[-1].lines = range(parts[-1].lines.start, start)
        parts.append(_Part(str(name), start, title, range(below, end)))
    return parts


def _views_in(
    catalog: Catalog, lines: list[str], part: _Part, environment: dict[str, Any]
) -> Iterator[tuple[int, str]]:
    """Find the lines that hold nothing but the link to a view."""
    for line in part.paragraph_lines:
        text = lines[line].strip()
        link = text if re.fullmatch(r"https?://\S+", text) else ""
        if text.startswith(("[", "<h")):
            tokens = _INLINE.parseInline(text, environment)[0].children or []
            ends = [place for place, token in enumerate(tokens) if token.type in ("link_open", "link_close")]
            link = str(tokens[0].attrs["href"]) if ends == [0, len(tokens) - 1] else ""
        if link and links.is_a_view(catalog, link):
            yield line, link


def _heading(catalog: Catalog, marks: str, title: str, *, has_view: bool) -> str:
    """A # at the end of a heading would be read as a closing mark, so a guard follows it."""
    title = title.strip()
    needs_guard = title.endswith(("#", GUARD)) or problems_in(title, catalog.pages, has_view=has_view)
    return f"{marks} {title}{GUARD if needs_guard else ''}".rstrip()


def _guarded(catalog: Catalog, words: str, *, has_view: bool) -> str:
    """Return the words as they are or, if they would not be read back as they are, with a guard before each line."""
    text = f"## Before\n\n{words}\n\n## After\n"
    environment: dict[str, Any] = {}
    try:
        _, part, after = _parts_of(text, environment)
        is_safe = after.title == "After" and not any(_views_in(catalog, text.split("\n"), part, environment))
    except ValueError:  # InputError is one, and so is any other number of parts
        is_safe = False
    if is_safe and GUARD not in words and not problems_in(words, catalog.pages, has_view=has_view):
        return words
    return "\n".join(GUARD + line if line else "" for line in words.split("\n"))


def _decoded(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise InputError(f"A lesson’s file may be at most {MAX_BYTES // 10**6} MB.")
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = re.sub(r"\r\n?", "\n", content.decode(encoding))
    except UnicodeDecodeError as error:
        raise _error(content.count(b"\n", 0, error.start), "This is not UTF-8 text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise _error(text.count("\n", 0, text.index("\0")), "This is not UTF-8 text. Save the file as UTF-8.")
    return text


def _error(line: int, cause: str) -> InputError:
    return InputError(f"Line {line + 1} of the lesson: {cause}")


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _error(line, str(error)) from None
