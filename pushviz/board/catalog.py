"""The pages and figures that a board is given. `topics/catalog.py` has the list of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pushviz.board.page_model import Page
from pushviz.board.terms import Term
from pushviz.errors import InputError
from pushviz.figures.figure import Figure, Rows


@dataclass(frozen=True)
class Catalog:
    pages: Mapping[str, Page]  # by path, in the order of reading. The playground's path is empty
    glossary: tuple[Term, ...] = ()

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return {figure.name: figure for page in self.pages.values() for figure in page.figures}

    def page(self, path: str) -> Page:
        if path not in self.pages:
            raise InputError(f"There is no page called {path!r}.")
        return self.pages[path]

    def figure(self, name: str) -> Figure:
        if name not in self.figures:
            raise InputError(f"There is no figure called {name!r}. It may come from a newer pushviz.")
        return self.figures[name]

    def figures_in(self, rows: Rows) -> list[Figure]:
        """Look the names up. A pin may name a figure of a newer pushviz, which is left out."""
        return [self.figures[name] for row in rows for name in row if name in self.figures]

    def figure_title(self, name: str) -> str:
        return self.figures[name].title if name in self.figures else "An unknown figure"
