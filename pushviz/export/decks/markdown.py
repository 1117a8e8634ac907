"""A slide's Markdown as plain data, for the formats that cannot show HTML."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from markdown_it.tree import SyntaxTreeNode

from pushviz.board.prose import to_tree


@dataclass(frozen=True)
class Span:
    text: str  # LaTeX, if it is mathematics
    is_maths: bool = False
    is_bold: bool = False
    is_italic: bool = False
    link: str = ""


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
    blocks: list[Block] = []
    for node in to_tree(markdown).children:
        match node.type:
            case "math_block":
                blocks.append(Formula(node.content.strip()))
            case "table":
                blocks.append(
                    MarkdownTable(
                        [[_spans(cell) for cell in row.children] for part in node.children for row in part.children]
                    )
                )
            case "bullet_list":
                blocks += [Paragraph(_spans(item), "bullet") for item in node.children]
            case "heading":
                blocks.append(Paragraph([replace(span, is_bold=True) for span in _spans(node)], "heading"))
            case _:
                blocks.append(Paragraph(_spans(node)))
    return blocks


def literal(text: str) -> str:
    r"""Markdown, CommonMark's or Pandoc's, that reads as exactly this text.

    >>> print(literal(r"1. 50% of $x_1$ <b> \input"))
    1\. 50% of \$x\_1\$ \<b\> \\input
    """
    anywhere = r"""[\\`*_{}\[\]<>#$@~^&|!"']"""
    typographic = r"-(?=-)|\.(?=\.)|:(?=\S)"  # dashes, ellipses, emoji and fences
    escaped = re.sub(f"{anywhere}|{typographic}", r"\\\g<0>", text)
    return re.sub(r"^([-+=:%(]|\w+[.)](?= |$))", lambda found: f"{found[0][:-1]}\\{found[0][-1]}", escaped)


def _spans(node: SyntaxTreeNode) -> list[Span]:
    inner = [span for child in node.children for span in _spans(child)]
    match node.type:
        case "text" | "code_inline":
            return [Span(node.content)] if node.content else []
        case "softbreak":
            return [Span(" ")]
        case "math_inline":
            return [Span(node.content, is_maths=True)]
        case "strong":
            return [replace(span, is_bold=True) for span in inner]
        case "em":
            return [replace(span, is_italic=True) for span in inner]
        case "link" if str(node.attrs["href"]).startswith("https://"):  # a slide cannot follow one within the app
            return [replace(span, link=str(node.attrs["href"])) for span in inner]
    return inner
