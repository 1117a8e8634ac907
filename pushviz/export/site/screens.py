"""Which screens the site has: the main pages' sections, the screens that they link to, the exercises and the pins."""

from dataclasses import dataclass, replace
from html import escape

from pushviz.board.controls import TARGET
from pushviz.board.navigation import restored, visited
from pushviz.board.page_model import Page, Section
from pushviz.board.prose import line_to_text, to_html
from pushviz.board.screen import screen_of
from pushviz.board.state import State
from pushviz.board.widgets import Control, Option, visiting
from pushviz.errors import InputError
from pushviz.export.decks.lesson import lesson_slides
from pushviz.export.decks.markdown import literal
from pushviz.export.decks.slide import Slide
from pushviz.export.decks.slides import pinned_slides
from pushviz.export.site.links import Address, links_in, parse
from pushviz.figures.figure import Tier, tier_of
from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Results
from pushviz.scenario.links import from_texts
from pushviz.scenario.model import Scenario, in_scope
from pushviz.scenario.setting import Scope
from pushviz.topics.catalog import CATALOG, DATA, MAIN_PAGES, PLAYGROUND
from pushviz.topics.exercises import EXERCISES, Exercise


@dataclass(frozen=True)
class SiteScreen:
    key: str  # in the site's address, after the #
    menu_entry: str  # that it is under
    state: State
    address: Address | None = None  # the link of the app that it stands for
    with_costly: bool = False  # whether it is recorded for every preset and bandwidth, if it has those controls
    counts: tuple[int, ...] = ()  # values of n that it must have
    preface: str = ""  # HTML
    navigation: tuple[Control, ...] | None = None  # in place of the page's own
    beside: Slide | None = None  # the pinned view in its right half

    @property
    def is_entry(self) -> bool:
        """Whether the app's menu opens its page on this screen."""
        return self.address == parse(self.state.page.link_to(self.state.page.entry)) if self.state.page.entry else False

    @property
    def has_every_target(self) -> bool:
        return self.with_costly and TARGET in self.state.section.controls


def screens_of(scenario: Scenario) -> list[SiteScreen]:
    """The playground comes first. A lesson's site has its cover and its steps, and nothing else."""
    if scenario.is_lesson:
        cover, *steps = lesson_slides(scenario)
        return [SiteScreen(slide.key, line_to_text(cover.title), slide.state) for slide in (cover, *steps)]
    lecture = scenario.without("present", "controls", *in_scope(Scope.SECTION, Scope.POSITION, Scope.COLLECTION))
    main = [screen for page in MAIN_PAGES for screen in _sections(page, lecture)]
    screens = [*main, *_linked_from(main, lecture), *_exercises()]
    return [screen for screen in screens if tier_of(screen.state.section.figures) < Tier.LIVE_ONLY] + _pins(scenario)


def _as_written(page: Page, lecture: Scenario) -> Scenario:
    """A section starts as it was written, as its words may rely on that. The lecturer chooses the rest."""
    example = page.section(lecture).example(lecture)
    written = {*page.start(lecture), *(example.fields if example else ())} - {page.section_field}
    return lecture.without(*written)


def _sections(page: Page, lecture: Scenario) -> list[SiteScreen]:
    screens = []
    for name, section in page.sections.items():
        state = State.opening(page, _as_written(page, lecture.changed(**{page.section_field: name})))
        key, address = f"{page.path}-{name}" if page.path else name, parse(f"{page.path}?{page.section_field}={name}")
        screens.append(SiteScreen(key, page.title, state, address, tier_of(section.figures) == Tier.QUICK))
    return screens


def _linked_from(origins: list[SiteScreen], lecture: Scenario) -> list[SiteScreen]:
    screens, known = [], {origin.address for origin in origins}
    for origin in origins:
        unmeasured = Results(Pool(workers=0), picture_seconds=-1, curve_seconds=-1)  # links need no numbers
        links = links_in(screen_of(origin.state, View(origin.state.shown, LIGHT, unmeasured)))
        for count, address in enumerate(
            [address for address in links if address not in known and address.path != DATA.path], start=1
        ):
            known.add(address)
            try:
                state = _followed(address, links[address], lecture)
            except InputError:  # its settings conflict with the lecturer's, so the site leaves that link out
                continue
            screens.append(SiteScreen(f"{origin.key}-more-{count}", origin.menu_entry, state, address))
    return screens


def _followed(address: Address, title: str, lecture: Scenario) -> State:
    fields = from_texts(dict(address.fields))
    there = visited(CATALOG, State(PLAYGROUND, lecture), address.path, fields, title)
    return visited(
        CATALOG, State.opening(there.page, _as_written(there.page, there.choices)), address.path, fields, title
    )


def _exercises() -> list[SiteScreen]:
    """The sheet, and then each exercise above the screen that it is about."""
    items, screens = [], []
    for number, exercise in enumerate(EXERCISES, start=1):
        key, (path, _, query) = f"exercise-{number}", exercise.link.partition("?")
        items.append(_posed(exercise, f'<a href="#{key}">{number}. {escape(exercise.title)}</a>'))
        preface, (state, _) = (
            _posed(exercise, f"Exercise {number}. {escape(exercise.title)}"),
            restored(CATALOG, path, query),
        )
        screens.append(SiteScreen(key, "Exercises", state, counts=exercise.counts, preface=preface, navigation=()))
    sheet = Page.of_one(Section("Exercises", "Exercises", (), ()))
    return [SiteScreen("exercises", "Exercises", State(sheet), preface="".join(items), navigation=()), *screens]


def _posed(exercise: Exercise, heading: str) -> str:
    answer = f"<details><summary>Answer</summary>{to_html(exercise.answer)}</details>"
    return f'<section class="pv-exercise"><h3>{heading}</h3>{to_html(exercise.question)}{answer}</section>'


def _pins(scenario: Scenario) -> list[SiteScreen]:
    """A pin's title may quote its numbers, so it has no control that would change them."""
    slides, screens = pinned_slides(scenario), []
    options = [Option(str(k), f"{k} of {len(slides)}", visiting(f"pin-{k}")) for k in range(1, len(slides) + 1)]
    for number, slide in enumerate(slides, start=1):
        title = (slide.pair_title if slide.beside else slide.title) or f"Pinned view {number}"
        notes = (literal(slide.words(None)[1]),) if slide.beside else ()  # the settings, which a lone view has as chips
        page = Page.of_one(slide.section(title, notes), slide.page)
        steps = Control("steps", "Pinned views", value=str(number), options=options)
        screen = SiteScreen(f"pin-{number}", "Pinned views", State.opening(page, slide.scenario.without("present")))
        labels = "".join(f"<h2>{escape(label)}</h2>" for label in slide.labels())
        screens.append(
            replace(screen, preface=labels, navigation=(steps,) if len(slides) > 1 else (), beside=slide.beside)
        )
    return screens
