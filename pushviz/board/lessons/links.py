"""A step's view as the address in a lesson's file, and back.

What an address of the app cannot say follows a #, which the app ignores: `#figures=transport;w1,mmd&beside=Title`.
"""

from collections.abc import Callable
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from pydantic import ValidationError

from pushviz.board.catalog import Catalog
from pushviz.board.lessons import views
from pushviz.board.navigation import redirected, restored
from pushviz.board.page_model import Page
from pushviz.board.state import State
from pushviz.errors import InputError
from pushviz.scenario.files import read_file
from pushviz.scenario.links import read_address, to_query
from pushviz.scenario.model import SETTINGS
from pushviz.scenario.parsing import describe
from pushviz.scenario.values import Pin

ReadBeside = Callable[[str], bytes]  # returns the content of a file that lies beside the lesson
EXTRAS = ("figures", "beside", "exact")  # `exact` keeps the screen from adding its own starting values


def is_a_view(catalog: Catalog, link: str) -> bool:
    """Say whether a link is meant as a view, and not as a link to another site."""
    try:
        parts = urlsplit(link)
    except ValueError:
        return False
    if not parts.scheme and not parts.netloc:
        return bool(parts.path or parts.query) and ("." not in _last_part(parts.path) or _is_a_file(parts.path))
    has_settings = any(name in SETTINGS or (name, value) == ("v", "1") for name, value in parse_qsl(parts.query))
    page = _last_part(parts.path)
    is_an_app = page in catalog.pages and (has_settings or bool(page))
    is_own_machine = parts.hostname in ("localhost", "127.0.0.1")
    return parts.scheme in ("http", "https") and (is_an_app or is_own_machine or parts.query.startswith("v=1&"))


def app_of(link: str) -> str:
    """Return the address of the app that a view was copied from, or nothing."""
    parts = urlsplit(link)
    return f"{parts.scheme}://{parts.netloc}{parts.path.rpartition('/')[0]}/" if parts.netloc else ""


def view_of(catalog: Catalog, link: str, read_beside: ReadBeside) -> Pin:
    """Return a pin without words. A link that cannot be read whole raises InputError, and none is ever fetched."""
    parts = urlsplit(link)
    extras = dict(parse_qsl(parts.fragment, keep_blank_values=True))
    if unknown := extras.keys() - {*EXTRAS}:
        raise InputError(f"After the #, a view can have {', '.join(EXTRAS)}, but not {min(unknown)[:40]}.")
    if not parts.netloc and _is_a_file(parts.path):
        file = read_file(read_beside(unquote(parts.path)))
        state = redirected(catalog, State.opening(_page(catalog, file.page or ""), file.scenario))
    else:
        state = _state_at(catalog, _page(catalog, _last_part(parts.path)), parts.query)
    figures = state.section.rows
    if "figures" in extras:
        figures = tuple(tuple(row.split(",")) for row in extras["figures"].split(";") if row)
        if lacking := [name for row in figures for name in row if name not in catalog.figures]:
            raise InputError(f"There is no figure called {lacking[0]!r}. It may come from a newer pushviz.")
    try:
        pin = views.pin_of(catalog, state.page.path, state.shown, figures)
        exact = {"settings": to_query(views.scenario_of(parts.query))} if "exact" in extras else {}
        return Pin.model_validate(
            dict(pin) | exact | {"beside": "beside" in extras, "pair_title": extras.get("beside", "")}
        )
    except ValidationError as error:
        raise InputError(describe(error)) from None


def link_of(catalog: Catalog, pin: Pin, address: str) -> str:
    """Return the shortest link from which `view_of` makes the same view."""
    page, scenario = views.origin_of(catalog, pin), views.scenario_of(pin.settings)
    extras = {} if pin.figures == page.section(scenario).rows else {"figures": ";".join(map(",".join, pin.figures))}
    if pin.beside:
        extras["beside"] = pin.pair_title

    def link() -> str:
        return f"{address}{page.path}?{to_query(scenario)}#{urlencode(extras, safe=',;')}".removesuffix("#")

    if views.scenario_of(view_of(catalog, link(), lambda name: b"").settings).chosen() != scenario.chosen():
        extras["exact"] = "1"
    return link()


def _is_a_file(path: str) -> bool:
    return path.lower().endswith(".json")


def _last_part(path: str) -> str:
    name = path.removeprefix("./").rpartition("/")[2]
    return "" if name == "playground" else name


def _page(catalog: Catalog, path: str) -> Page:
    page = catalog.page(path)
    if page.is_lesson:
        raise InputError("A view cannot be a step of a lesson. Press Open on that step, and copy that address.")
    if not page.figures:
        raise InputError(f"The {page.title} page has no figures, so it cannot be a view.")
    return page


def _state_at(catalog: Catalog, page: Page, query: str) -> State:
    state, notes = restored(catalog, page.path, query)
    if notes:
        raise InputError(f"The view’s link cannot be read whole. {notes[0]}")
    # An address keeps the tab of the last page that had tabs, so only a place that no page has is a mistake.
    place = read_address(query)[0].chosen().get(page.section_field)
    known = {key for each in catalog.pages.values() for key in (*each.sections, *each.redirects)}
    if place is not None and len(page.sections) > 1 and str(place) not in known:
        raise InputError(f"The {page.section_field} must be one of {', '.join(page.sections)}, not {place}.")
    return state
