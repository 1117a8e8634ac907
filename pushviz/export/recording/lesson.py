"""A lesson's step as the offline deck and the course site record it. It is the app's own screen for that step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape

import numpy as np

from pushviz.board.controls import NamedControl
from pushviz.board.lessons.views import scenario_of
from pushviz.board.messages import Reply
from pushviz.board.prose import line_to_html, line_to_text, to_html
from pushviz.board.screen import Screen, ShownWords, screen_of
from pushviz.board.state import State
from pushviz.board.widgets import Control, Option, visiting
from pushviz.export.decks.hypertext import folded_notes, open_links
from pushviz.export.decks.lesson import LessonSlide
from pushviz.export.recording.controls import Route, recorded
from pushviz.export.recording.recorder import Recorder
from pushviz.export.recording.stops import Fork, ForkMaker, choice_fork, forks_of, slider_fork, target_fork
from pushviz.export.site.links import Links, parse
from pushviz.figures.figure import Tier, tier_of
from pushviz.figures.model.pictures import Json, View
from pushviz.scenario.model import SETTINGS

FRAMES = 36  # for all of a step's sliders together. Each has at least three stops
MOST_ATOMS = 1024


@dataclass(frozen=True)
class RecordedStep:
    slide: LessonSlide
    navigation: tuple[Control, ...]
    links: Links
    has_notes: bool

    @property
    def state(self) -> State:
        return self.slide.state

    def forks(self, state: State, view: View) -> list[ForkMaker]:
        """Record every control that the lecturer picked. If they picked none, record the sliders that are quick."""
        if self.slide.beside or self.slide.is_cover:
            return []
        is_picked = scenario_of(state.choices.pins[int(self.slide.key) - 1].settings).controls is not None
        is_slow = tier_of(state.section.figures) >= Tier.SLOW
        sliders, menus, others = list[ForkMaker](), list[ForkMaker](), list[NamedControl]()
        for named in state.section.controls:
            control = named.describe(view)
            if control is None or not control.field:
                continue
            if control.field == "n":
                sliders[:0] = [partial(slider_fork, named, _counts(state))] if is_picked or not is_slow else []
            elif control.kind in ("slider", "stepper"):
                is_costly = SETTINGS[control.field].is_costly
                sliders += [partial(slider_fork, named, _stops(control))] if is_picked or not is_costly else []
            elif control.kind == "select" and control.field == "target":
                menus += [lambda state, view: target_fork(state)] if is_picked else []
            elif control.kind == "select":
                menus += [partial(choice_fork, named)] if is_picked and control.value != "edited" else []
            else:
                others.append(named)
        rest = [partial(_probe_at, state.shown.n, maker) for maker in forks_of(state, view, controls=others)]
        count = max(round(FRAMES ** (1 / max(len(sliders) + len(menus), 1))), 3)
        return [*menus, *(partial(_thinned, maker, count) for maker in sliders), *rest]

    def frame(self, recorder: Recorder, route: Route, state: State, view: View) -> Json:
        slide, links = self.slide, self.links
        sides = [(state.section.rows, view.scenario)] + (
            [(slide.beside.figures, slide.beside.scenario)] if slide.beside else []
        )
        rows, slots = recorder.figures(sides, view.results)
        screen = self._of_a_pair(state, view) if slide.beside else screen_of(state, view)
        assert screen.own_words
        words = replace(
            screen.own_words,
            heading=links.in_prose(screen.own_words.heading) if slide.title or not slide.is_alone else "",
            question=links.in_prose(screen.own_words.question),
            answer=links.in_prose(screen.own_words.answer),
        )
        notes = [escape(slide.result)] if slide.is_cover else list(map(links.in_prose, screen.notes))
        screen = replace(
            screen,
            rows=rows,
            lead=links.in_prose(screen.lead),
            notes=tuple(filter(None, [*notes, self._notes(state, view) if self.has_notes else ""])),
            navigation=self.navigation,
            controls=tuple(offered for control in screen.controls for offered in recorded(control, route, view)),
            tools=(),
            is_presented=self.has_notes or slide.is_alone,
            own_words=words,
        )
        app = links.app_url and (slide.link(links.app_url) if slide.figures else links.app_url)
        return {"reply": Reply(screen, slots), "app": app}

    def _of_a_pair(self, state: State, view: View) -> Screen:
        """Two views side by side hold still, with both steps' words below them."""
        slide = self.slide.with_numbers(view.results)
        titles = {figure.name: figure.title for side in slide.sides for figure in side.described}
        heading = line_to_html(slide.pair_title or "Side by side")
        return replace(
            screen_of(state, view),
            place=f"{slide.key}-halves",
            lead="".join(f"<h2>{line_to_html(label)}</h2>" for label in slide.labels()),
            notes=(to_html(slide.text),),
            controls=(),
            own_words=ShownWords(heading, to_html(slide.question), to_html(slide.answer), slide.has_words, titles),
        )

    def _notes(self, state: State, view: View) -> str:
        slide, address = replace(self.slide, state=state).with_numbers(view.results), self.links.app_url
        links = open_links(slide, address) if address and slide.figures else ""
        notes = folded_notes([*slide.talking_points(), *slide.settings(address)])
        return f"<p>{links}</p>{notes}" if links or notes else ""


def recorded_steps(slides: Sequence[LessonSlide], app_url: str, *, has_notes: bool) -> list[RecordedStep]:
    """`slides` are a cover and the steps, or one step alone."""
    labels = ["Cover", *(f"Step {k} of {len(slides) - 1}" for k in range(1, len(slides)))]
    options = [
        Option(slide.key, label, visiting(slide.key), line_to_text(slide.pair_title if slide.beside else slide.title))
        for slide, label in zip(slides, labels, strict=True)
    ]
    keys = {
        parse(f"lesson?step={side.key}"): slide.key
        for slide in slides
        for side in slide.sides
        if isinstance(side, LessonSlide)
    }
    return [
        RecordedStep(
            slide,
            (Control("steps", "Steps", value=slide.key, options=options),) if len(slides) > 1 else (),
            Links(keys, app_url),
            has_notes and not slide.is_alone,
        )
        for slide in slides
    ]


def _counts(state: State) -> list[int]:
    """Return values of n around the step's own, since large ones take the longest to record."""
    n = state.shown.n
    if tier_of(state.section.figures) > Tier.QUICK:
        return [max(n // 4, 1), min(4 * n, max(n, MOST_ATOMS))]
    return [stop for stop in (n // 4, n // 2, 2 * n, 4 * n) if 1 <= stop <= MOST_ATOMS]


def _stops(control: Control) -> list[float] | None:
    """Return None for the setting's own stops. A slider that has none there gets values around the step's own."""
    slider = SETTINGS[control.field].slider
    if slider is None or slider.stops != () or control.range is None:
        return None
    low, high = control.range.low, control.range.high
    stops = np.multiply(control.value, [0.25, 4]) if slider.is_log else np.linspace(low, high, 5)
    return [round(stop) if slider.is_whole else float(f"{stop:.2g}") for stop in stops.tolist()]


def _probe_at(n: int, maker: ForkMaker, state: State, view: View) -> Fork | None:
    """Record a probe's many places only at the step's own n. Any other fork is left as it is."""
    fork = maker(state, view)
    return None if fork and fork.field == "probe" and state.shown.n != n else fork


def _thinned(maker: ForkMaker, count: int, state: State, view: View) -> Fork | None:
    """Keep about `count` of a slider's stops: its ends, the step's own value, and others evenly spaced."""
    fork = maker(state, view)
    if fork is None or len(fork.stops) <= count:
        return fork
    kept = sorted({fork.start, *np.linspace(0, len(fork.stops) - 1, count).round().astype(int).tolist()})
    return Fork(fork.field, [fork.stops[k] for k in kept], [fork.states[k] for k in kept], kept.index(fork.start))
