"""The pages' words, from Markdown with $formulas$ to HTML with MathML, which a browser typesets by itself."""

from functools import lru_cache

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

TEX_SPACING = {  # where the converter's MathML would be spaced otherwise
    "<mi>log</mi>": '<mo lspace="0.17em" rspace="0.17em">log</mo>',
    "<mo>&#x0002F;</mo>": '<mo lspace="0" rspace="0">/</mo>',
    "&#x00028;</mo><mo>&#x02212;": '(</mo><mo form="prefix">−',
}


@lru_cache(maxsize=512)
def _mathml(latex: str, is_displayed: bool) -> str:
    mathml = convert(latex, display="block" if is_displayed else "inline")
    for converted, spaced in TEX_SPACING.items():
        mathml = mathml.replace(converted, spaced)
    return mathml


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=lambda latex, options: _mathml(latex, options["display_mode"]))


@lru_cache(maxsize=256)
def to_html(markdown: str) -> str:
    """HTML in the Markdown stays text."""
    return _MARKDOWN.render(markdown)


def to_tree(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_MARKDOWN.parse(markdown))
