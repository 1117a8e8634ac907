"""Mistakes in a lesson's words. A file that has one is refused, and the editor names it below the box."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from markdown_it.token import Token

from pushviz.board.formulas import on_one_line, problem_of
from pushviz.board.lessons.numbers import names_in
from pushviz.board.prose import SCREEN_LINK, parser

_MARKDOWN = parser()


class Problem(NamedTuple):
    line: int  # of the words, counted from 0
    cause: str


def problems_in(markdown: str, paths: Collection[str], *, has_view: bool) -> list[Problem]:
    """Return them in order. `paths` are those of the app's pages."""
    found = [problem for block in _MARKDOWN.parse(markdown) for problem in _in_block(block, paths)]
    for name in [] if has_view else names_in(markdown):
        cause = (
            f"{name[0]} is a live number, but these words have no view. For the braces themselves, write \\{name[0]}."
        )
        found.append(Problem(markdown.count("\n", 0, name.start()), cause))
    return sorted(found)


def _in_block(block: Token, paths: Collection[str]) -> Iterator[Problem]:
    line = block.map[0] if block.map else 0
    for token in block.children or [block]:
        if token.type.startswith("math") and (cause := problem_of(token.content)):
            yield Problem(line, f"The formula ${on_one_line(token.content):.40}$ cannot be used. {cause}")
        link = SCREEN_LINK.fullmatch(str(token.attrs["href"])) if token.type == "link_open" else None
        if link and link["path"] not in paths:
            yield Problem(line, f"The link leads to “{link['path']}”, and pushviz has no such page.")
        line += token.content.count("\n") + token.type.endswith("break")
