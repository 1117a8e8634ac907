"""The contents page. It is made from the other pages, so a new screen appears on it with no further code."""

from collections.abc import Sequence

from pushviz.board.controls import NamedControl
from pushviz.board.page_model import Page, Section, Topic
from pushviz.board.terms import Term
from pushviz.board.widgets import Control

FILTER = NamedControl("filter", lambda view: Control("filter", "Find a screen or a term"))


def topic_of(pages: Sequence[Page], glossary: Sequence[Term]) -> Topic:
    contents = Section(
        "Contents",
        "Contents",
        (),
        (FILTER,),
        answer="The screens are listed in a suggested order of reading. The glossary follows them.",
        notes=("\n\n".join(map(_screens_of, pages)), "\n".join(["## Glossary", *map(_entry_of, glossary)])),
        defines_terms=False,
    )
    return Topic({"contents": contents})


def _screens_of(page: Page) -> str:
    lines = [f"## {page.title}"]
    for key, section in page.sections.items():
        label = f"{section.title}: " if page.section_field == "step" and len(page.sections) > 1 else ""
        lines.append(f"- [{label}{section.question}]({page.link_to(key)}) *{section.keywords}*")
    return "\n".join(lines)


def _entry_of(term: Term) -> str:
    """The abbreviations and synonyms are listed too, so that the filter finds them."""
    synonyms = [name for name in term.other_names if name.lower()[:4] not in term.name.lower()]
    return f"- {term.markdown}" + (f" *Also: {', '.join(synonyms)}*" if synonyms else "")
