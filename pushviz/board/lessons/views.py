"""A step's view: the figures, the page and the settings that its pin holds."""

from functools import lru_cache

from pushviz.board.catalog import Catalog
from pushviz.board.controls import OPEN_PLAYGROUND, NamedControl
from pushviz.board.page_model import Page
from pushviz.board.screen import offered
from pushviz.figures.figure import Rows, settings_of
from pushviz.figures.model.pictures import Json
from pushviz.scenario.changes import tied_to_target
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import MAX_PINS, Scenario, in_scope
from pushviz.scenario.setting import Scope
from pushviz.scenario.values import Pin

OF_THE_PRESENTER = ("present", "planes_only")


@lru_cache(maxsize=MAX_PINS)
def scenario_of(settings: str) -> Scenario:
    return from_query(settings)[0]


def pin_of(catalog: Catalog, path: str, shown: Scenario, figures: Rows) -> Pin:
    """Pin some figures. A pin is passed on to others, so it holds none of the user's data that they do not show."""
    acting = settings_of(catalog.figures_in(figures), shown) if figures else {"target"}
    unseen = [name for name in ("own_samples", "curves") if name not in acting]
    if "target" not in acting:
        unseen += tied_to_target(shown)
    settings = to_query(shown.without(*OF_THE_PRESENTER, *unseen, *in_scope(Scope.COLLECTION)))
    return Pin(figures=figures, page=path, settings=settings)


def fields_of(pin: Pin, *scopes: Scope) -> Json:
    """Return the pin's settings of these scopes, with None for those that it leaves at their defaults."""
    chosen = scenario_of(pin.settings).chosen()
    return {name: chosen.get(name) for name in in_scope(*scopes) if name not in (*OF_THE_PRESENTER, "controls")}


def origin_of(catalog: Catalog, pin: Pin) -> Page:
    """Return the page on which a view was pinned. The playground stands in for a page that has no such views."""
    page = catalog.pages.get(pin.page)
    return page if page and not page.is_lesson else catalog.page("")


def offered_controls(catalog: Catalog, pin: Pin) -> list[NamedControl]:
    return offered(origin_of(catalog, pin), scenario_of(pin.settings)) if pin.has_view else []


def picked_controls(catalog: Catalog, pin: Pin) -> tuple[str, ...]:
    """Return the names of the step's controls. They are those of its screen, until the lecturer picks others."""
    scenario = scenario_of(pin.settings)
    own = origin_of(catalog, pin).section(scenario).controls
    return (
        tuple(each.name for each in own if each != OPEN_PLAYGROUND) if scenario.controls is None else scenario.controls
    )
