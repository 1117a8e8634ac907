"""Words, from Markdown with $formulas$ to HTML with MathML, which a browser typesets by itself.

The Markdown may be a stranger's lesson. So HTML in it stays text, an image becomes its description, a link leads only
to the web or to a screen of pushviz, and a formula that cannot be used is shown as its source.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape, unescape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from pushviz.board.formulas import problem_of, to_mathml

WEB_LINK = re.compile(r"https?://[^/]")
SCREEN_LINK = re.compile(r"(\.?/)?(?P<path>[a-z]{0,32})(\?[^#]*)?")


def parser() -> MarkdownIt:
    """Return a parser that follows any link. With a digit after it, a $ is a price and does not end a formula."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return markdown.use(
        dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True, renderer=_formula
    )


def is_allowed_link(address: str) -> bool:
    return bool(WEB_LINK.match(address) or (address and SCREEN_LINK.fullmatch(address)))


def _formula(latex: str, options: dict[str, Any]) -> str:
    return f"<code>{escape(latex)}</code>" if problem_of(latex) else to_mathml(latex, options["display_mode"])


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: object, environment: object) -> str:
    return escape(tokens[index].content)


def _display_in_a_line(renderer: Any, tokens: Sequence[Token], index: int, options: object, environment: object) -> str:
    return f'<span class="math">{_formula(tokens[index].content, {"display_mode": True})}</span>'


_MARKDOWN = parser()
_MARKDOWN.validateLink = is_allowed_link  # type: ignore[method-assign, assignment]
_MARKDOWN.add_render_rule("image", _image)
_MARKDOWN.add_render_rule("math_inline_double", _display_in_a_line)


@lru_cache(maxsize=256)
def to_html(markdown: str) -> str:
    return _MARKDOWN.render(markdown)


@lru_cache(maxsize=256)
def line_to_html(markdown: str) -> str:
    """Convert one line, such as a title, in which a leading "1." or "#" is only text."""
    return _MARKDOWN.renderInline(markdown)


def line_to_text(markdown: str) -> str:
    r"""Return a title for a list, which can show neither formulas nor emphasis.

    >>> line_to_text(r"The *map* $T_\theta$ & <b>")
    'The map Tθ & <b>'
    """
    return unescape(re.sub("<[^>]*>", "", line_to_html(markdown)))


def to_tree(markdown: str, *, is_a_line: bool = False) -> SyntaxTreeNode:
    return SyntaxTreeNode(_MARKDOWN.parseInline(markdown) if is_a_line else _MARKDOWN.parse(markdown))
