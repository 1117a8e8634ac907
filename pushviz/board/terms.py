"""The terms of the glossary. `web/board/glossary.js` finds the first use of each on a screen."""

from dataclasses import dataclass

from pushviz.board.prose import to_html


@dataclass(frozen=True)
class Definition:
    """A term as the browser gets it."""

    names: tuple[str, ...]
    html: str


@dataclass(frozen=True)
class Term:
    name: str
    other_names: tuple[str, ...]  # abbreviations, synonyms, and plurals that do not simply add an s
    definition: str  # two sentences of Markdown
    link: str  # to the screen that shows it

    @property
    def markdown(self) -> str:
        return f"**{self.name}.** {self.definition} · [See it]({self.link})"

    def for_the_browser(self) -> Definition:
        return Definition((self.name, *self.other_names), to_html(self.markdown))
