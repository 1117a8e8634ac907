"""A slide's Markdown as plain data, for the formats that cannot show HTML."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from markdown_it.tree import SyntaxTreeNode

from pushviz.board.formulas import on_one_line, problem_of
from pushviz.board.prose import WEB_LINK, to_tree


@dataclass(frozen=True)
class Span:
    text: str  # LaTeX that `board/formulas.py` allows, if it is mathematics
    is_maths: bool = False
    is_bold: bool = False
    is_italic: bool = False
    link: str = ""
    is_code: bool = False


@dataclass(frozen=True)
class Paragraph:
    spans: list[Span]
    kind: Literal["plain", "heading", "bullet"] = "plain"


@dataclass(frozen=True)
class Formula:
    latex: str


@dataclass(frozen=True)
class MarkdownTable:
    rows: list[list[list[Span]]]  # the first is the header


Block = Paragraph | Formula | MarkdownTable


def blocks_of(markdown: str) -> list[Block]:
    """Quotations and nested lists are flattened."""
    return _blocks(to_tree(markdown))


def line_of(markdown: str) -> list[Span]:
    """Read one line, such as a title."""
    return _spans(to_tree(markdown, is_a_line=True))


def is_bullet(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.kind == "bullet"


def literal(text: str) -> str:
    r"""Markdown, CommonMark's or Pandoc's, that reads as exactly this text.

    >>> print(literal(r"1. 50% of $x_1$ <b> \input"))
    1\. 50% of \$x\_1\$ \<b\> \\input
    """
    anywhere = r"""[\\`*_{}\[\]<>#$@~^&|!"']"""
    typographic = r"-(?=-)|\.(?=\.)|:(?=\S)"  # dashes, ellipses, emoji and fences
    escaped = re.sub(f"{anywhere}|{typographic}", r"\\\g<0>", text)
    return re.sub(r"^([-+=:%(]|\w+[.)](?= |$))", lambda found: f"{found[0][:-1]}\\{found[0][-1]}", escaped)


def _blocks(node: SyntaxTreeNode) -> list[Block]:
    match node.type:
        case "math_block" if not problem_of(node.content):
            return [Formula(on_one_line(node.content))]
        case "math_block" | "fence" | "code_block":
            lines = node.content.strip("\n").replace("  ", 2 * "\N{NO-BREAK SPACE}").split("\n")
            return [Paragraph([Span(line, is_code=True)]) for line in lines if line]
        case "table":
            rows = [[_spans(cell) for cell in row.children] for part in node.children for row in part.children]
            return [MarkdownTable(rows)]
        case "heading":
            return [Paragraph([replace(span, is_bold=True) for span in _spans(node)], "heading")]
        case "paragraph":
            return [Paragraph(_spans(node))]
        case "bullet_list" | "ordered_list":
            numbered = enumerate(node.children, start=int(node.attrs.get("start", 1)))
            return [block for k, item in numbered for block in _item(item, k if node.type == "ordered_list" else None)]
    return [block for child in node.children for block in _blocks(child)]


def _item(item: SyntaxTreeNode, number: int | None) -> list[Block]:
    match _blocks(item):
        case [Paragraph(spans), *rest]:
            first = Paragraph(spans, "bullet") if number is None else Paragraph([Span(f"{number}. "), *spans])
            return [first, *rest]
        case blocks:
            return blocks


def _spans(node: SyntaxTreeNode) -> list[Span]:
    inner = [span for child in node.children for span in _spans(child)]
    match node.type:
        case "text":
            return [Span(node.content)] if node.content else []
        case "softbreak" | "hardbreak":
            return [Span(" ")]
        case "math_inline" | "math_inline_double" if not problem_of(node.content):
            return [Span(on_one_line(node.content), is_maths=True)]
        case "code_inline" | "math_inline" | "math_inline_double":
            return [Span(on_one_line(node.content), is_code=True)]
        case "strong":
            return [replace(span, is_bold=True) for span in inner]
        case "em":
            return [replace(span, is_italic=True) for span in inner]
        case "link" if WEB_LINK.match(str(node.attrs["href"])):  # a slide cannot follow one within the app
            return [replace(span, link=str(node.attrs["href"])) for span in inner]
    return inner
