"""The glossary, read from the Markdown file beside this one, so that the docs can link to the same definitions."""

import re
from pathlib import Path

from pushviz.board.terms import Term

ENTRY = re.compile(
    r"\*\*(?P<name>.+?)\.?\*\*(?: \((?P<others>.*?)\)\.)? (?P<definition>.+) \[See it\]\(http://[^/]*/(?P<link>.*)\)"
)


def _term(item: str) -> Term:
    entry = ENTRY.fullmatch(" ".join(item.split()))
    assert entry is not None, item
    other_names = tuple(entry["others"].split(", ")) if entry["others"] else ()
    return Term(entry["name"], other_names, entry["definition"], entry["link"] or "./")


GLOSSARY = tuple(map(_term, Path(__file__).with_suffix(".md").read_text("utf-8").split("\n- ")[1:]))
