"""Which screens the site has: the doors' sections, the screens that they link to, the exercises and the pins."""

from dataclasses import dataclass, replace
from functools import partial
from html import escape

from pushviz.board.content.exercises import EXERCISES, Exercise
from pushviz.board.content.playground import PLAYGROUND
from pushviz.board.page_model import Page, Section
from pushviz.board.pages import MAIN_PAGES, PAGES
from pushviz.board.prose import to_html
from pushviz.board.screen import Screen, screen_of
from pushviz.board.state import State
from pushviz.board.widgets import Control, Option
from pushviz.errors import InputError
from pushviz.export.site.links import Address, addresses_in, parse, visiting
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.results import Batch, Results
from pushviz.scenario.changes import set_fields
from pushviz.scenario.links import from_query, from_texts
from pushviz.scenario.model import Scenario

OF_THE_VISIT = ("pins", "present", "controls", "section", "step", "t")
OF_ONE_SCREEN = ("n", "atom_weights", "weights", "iterate")  # the other screens start as they were written
# Links to these figures are not followed. Two would take much of the build's time, and one has a picture for each unit.
LEFT_OUT = {"placements", "sizes", "rounds"}


@dataclass(frozen=True)
class SiteScreen:
    """One screen of the site."""

    key: str  # in the site's address, after the #
    menu_entry: str  # the entry of the menu that it is under
    page: Page
    chosen: Scenario
    address: Address | None = None  # the link of the app that it stands for
    is_central: bool = False  # whether it is recorded for every preset and bandwidth, if it has those controls
    preface: str = ""  # HTML
    navigation: tuple[Control, ...] | None = None  # in place of the page's own

    @property
    def section(self) -> Section:
        return self.page.section(self.chosen)

    @property
    def recorded_page(self) -> Page:
        """Without its words about what only the app can do."""
        section = {self.page.place(self.chosen): replace(self.section, in_the_app="")}
        return replace(self.page, sections={**self.page.sections, **section})

    @property
    def figures(self) -> list[str]:
        return [name for row in self.section.figures for name in row]


def screens_of(scenario: Scenario, batch: Batch) -> list[SiteScreen]:
    """The playground comes first."""
    pins, lecture = _pins(scenario), scenario.without(*OF_THE_VISIT)
    main_pages = [place for page in MAIN_PAGES for place in _sections(page, lecture)]
    return [*main_pages, *_linked_from(main_pages, lecture.without(*OF_ONE_SCREEN), batch), *_exercises(), *pins]


def _sections(page: Page, lecture: Scenario) -> list[SiteScreen]:
    base, places = lecture if page is PLAYGROUND else lecture.without(*OF_ONE_SCREEN), []
    for name in page.sections:
        key = f"{page.path}-{name}" if page.path else name
        address = parse(f"{page.path}?{page.section_field}={name}")
        is_central = page is PLAYGROUND or page.section_field == "step"
        places.append(
            SiteScreen(key, page.title, page, set_fields(base, {page.section_field: name}), address, is_central)
        )
    return places


def _linked_from(main_pages: list[SiteScreen], base: Scenario, batch: Batch) -> list[SiteScreen]:
    places, known = [], {place.address for place in main_pages}
    for origin, screen in zip(
        main_pages, batch.finish([partial(_first_screen, origin) for origin in main_pages]), strict=True
    ):
        addresses = [address for address in addresses_in(screen) if address not in known]
        for count, address in enumerate(addresses, start=1):
            known.add(address)
            try:
                chosen = set_fields(base, from_texts(dict(address.fields)))
            except InputError:  # its settings conflict with the lecturer's, so the site leaves that link out
                continue
            places.append(
                SiteScreen(f"{origin.key}-more-{count}", origin.menu_entry, PAGES[address.path], chosen, address)
            )
    return [place for place in places if not LEFT_OUT & set(place.figures)]


def _first_screen(place: SiteScreen, results: Results) -> Screen:
    return screen_of(State.opening(place.page, place.chosen), View(place.page.shown(place.chosen), LIGHT, results))


def _exercises() -> list[SiteScreen]:
    """The sheet, and then each exercise above the screen that it is about."""
    items, places = [], []
    for number, exercise in enumerate(EXERCISES, start=1):
        key, (path, _, query) = f"exercise-{number}", exercise.link.partition("?")
        items.append(_posed(exercise, f'<a href="#{key}">{number}. {escape(exercise.title)}</a>'))
        preface = _posed(exercise, f"Exercise {number}. {escape(exercise.title)}")
        places.append(SiteScreen(key, "Exercises", PAGES[path], from_query(query)[0], preface=preface, navigation=()))
    sheet = Page("", "Exercises", {"sheet": Section("Exercises", "Exercises", (), ())})
    return [SiteScreen("exercises", "Exercises", sheet, Scenario(), preface="".join(items), navigation=()), *places]


def _posed(exercise: Exercise, heading: str) -> str:
    answer = f"<details><summary>Answer</summary>{to_html(exercise.answer)}</details>"
    return f'<section class="pv-exercise"><h3>{heading}</h3>{to_html(exercise.question)}{answer}</section>'


def _pins(scenario: Scenario) -> list[SiteScreen]:
    """A pin's title may quote its numbers, so it has no control that would change them."""
    count, places = len(scenario.pins), []
    options = [Option(str(k), f"{k} of {count}", visiting(f"pin-{k}")) for k in range(1, count + 1)]
    for number, pin in enumerate(scenario.pins, start=1):
        pinned, problems = from_query(pin.settings)
        if problems:
            raise InputError(f"Pinned view {number} is damaged. {problems[0]}")
        controls = ("flow",) if any("transport" in row for row in pin.figures) else ()
        section = Section("", pin.caption or f"Pinned view {number}", pin.figures, controls)
        place = SiteScreen(
            f"pin-{number}", "Pinned views", Page(pin.page, "", {"pin": section}), pinned.without("present")
        )
        steps = Control("steps", "Pinned views", value=str(number), options=options)
        places.append(replace(place, navigation=(steps,) if count > 1 else ()))
    return places
