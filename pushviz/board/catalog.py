"""The pages and figures that a board is given. `topics/catalog.py` has the list of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from pushviz.board.page_model import Page
from pushviz.board.terms import Term
from pushviz.errors import InputError
from pushviz.figures.figure import Figure, Rows
from pushviz.figures.model.pictures import Picture, View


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
        """A pin may name a figure of a newer pushviz. It then gets a figure that says so when it is drawn."""
        return self.figures.get(name) or Figure(name, "An unknown figure", partial(_unknown, name), ())

    def figures_in(self, rows: Rows) -> list[Figure]:
        return [self.figure(name) for row in rows for name in row]


def _unknown(name: str, view: View) -> Picture:
    raise InputError(f"There is no figure called {name!r}. It may come from a newer pushviz.")
