"""The app's links, turned into the site's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from pushviz.board.screen import Screen
from pushviz.board.widgets import Control, visiting
from pushviz.figures.model.pictures import Json
from pushviz.topics.catalog import PAGES, PLAYGROUND

# A link to another page of the app, and the dot that sets it apart from its neighbour, if it has one.
LINK = re.compile(r'(?P<dot>\s·\s)?<a href="(?!https?:|#)(?P<href>[^"]*)">(?P<words>.*?)</a>', re.DOTALL)


class Address(NamedTuple):
    """Two links to the same screen have the same address."""

    path: str
    fields: tuple[tuple[str, str], ...]


def parse(link: str) -> Address:
    path, _, query = link.removeprefix("./").partition("?")
    path = path.removeprefix("/")
    page = PAGES.get(path, PLAYGROUND)  # a lesson may link to a page that does not exist
    fields = {page.section_field: next(iter(page.sections))} | dict(parse_qsl(query, keep_blank_values=True))
    return Address(path, tuple(sorted(fields.items())))


def links_in(screen: Screen) -> dict[Address, str]:
    """With the words of each."""
    links = LINK.finditer("".join([screen.lead, *screen.notes, *screen.method]))
    return {parse(unescape(link["href"])): unescape(re.sub("<.*?>", "", link["words"])) for link in links}


@dataclass(frozen=True)
class Links:
    keys: Mapping[Address, str]  # of the screens that the site has
    app_url: str  # empty if there is no app to link to

    def in_prose(self, html: str) -> str:
        return LINK.sub(self._relinked, html)

    def in_navigation(self, control: Control, path: str) -> Control | None:
        """With only the ways that lead somewhere, or None if that leaves no choice."""
        if control.kind == "button":
            edit = self._followed(control.value, path)
            return replace(control, value=edit) if edit else None
        options = [
            replace(option, edit=edit)
            for option in control.options
            if (edit := self._followed(option.edit or {}, path))
        ]
        is_a_choice = len(options) > 1 and any(option.value == control.value for option in options)
        return replace(control, options=options) if is_a_choice else None

    def _followed(self, edit: Json, path: str) -> Json | None:
        key = self.keys.get(parse(f"{edit.get('page', path)}?{urlencode(edit.get('fields', {}))}"))
        return visiting(key) if key else None

    def _relinked(self, link: re.Match[str]) -> str:
        """A link that leads nowhere goes whole if it stands apart, and leaves its words if it is in a sentence."""
        href = unescape(link["href"]).removeprefix("./").removeprefix("/")
        if key := self.keys.get(parse(href)):
            href = f"#{key}"
        elif self.app_url:
            href = self.app_url + href
        else:
            return "" if link["dot"] else link["words"]
        return f'{link["dot"] or ""}<a href="{escape(href)}">{link["words"]}</a>'
