"""A deck as one HTML file that needs no server and no network. It is the app's own board, with recorded replies."""

import html
from dataclasses import dataclass, replace
from functools import partial

from pushviz.board.controls import N, described
from pushviz.board.messages import Reply
from pushviz.board.page_model import Page
from pushviz.board.prose import line_to_text
from pushviz.board.prose import to_html as prose_html
from pushviz.board.screen import Screen
from pushviz.board.state import State
from pushviz.board.widgets import Control, Option, visiting
from pushviz.export.decks.hypertext import folded_notes, open_links
from pushviz.export.decks.lesson import LessonSlide
from pushviz.export.decks.slide import Slide
from pushviz.export.images import ExportStyle
from pushviz.export.recording.controls import Route, recorded
from pushviz.export.recording.lesson import recorded_steps
from pushviz.export.recording.page import page_of
from pushviz.export.recording.recorder import Recordable, Recorder
from pushviz.export.recording.stops import ForkMaker, slider_fork
from pushviz.figures.figure import Tier, settings_of, tier_of
from pushviz.figures.model.pictures import Json, View
from pushviz.pipeline.results import Batch
from pushviz.topics.catalog import CATALOG

SLIDER_COUNTS = (1, 4, 16, 64, 256, 1024)


def to_html(slides: list[Slide], style: ExportStyle, address: str, batch: Batch) -> bytes:
    recorder, screens = Recorder(style.theme), list[Recordable]()
    if steps := [slide for slide in slides if isinstance(slide, LessonSlide)]:
        keys = [step.key for step in steps]
        screens += recorded_steps(steps, address, has_notes=True)
    else:
        keys = [str(k) for k in range(1, len(slides) + 1)]
        options = [Option(key, f"{key} / {len(slides)}", visiting(key)) for key in keys]
        screens += [
            _RecordedSlide(slide, Control("steps", "Slides", value=key, options=options), address)
            for key, slide in zip(keys, slides, strict=True)
        ]
    trees = [{"key": key, "tree": tree} for key, tree in zip(keys, recorder.trees(screens, batch), strict=True)]
    deck = recorder.packs.script_text({"screens": trees, "packs": recorder.packs.inline()})
    return page_of("deck", deck, line_to_text(slides[0].title) or "pushviz", "data: blob:")


@dataclass(frozen=True)
class _RecordedSlide:
    slide: Slide
    navigation: Control
    address: str

    @property
    def state(self) -> State:
        return State.opening(Page.of_one(self.slide.section()), self.slide.scenario)

    def forks(self, state: State, view: View) -> list[ForkMaker]:
        """A slider over n, where the figures are quick to draw. Two views side by side hold still."""
        figures = self.slide.described
        has_slider = (
            not self.slide.beside and tier_of(figures) == Tier.QUICK and "n" in settings_of(figures, state.shown)
        )
        return [partial(slider_fork, N, SLIDER_COUNTS)] if has_slider else []

    def frame(self, recorder: Recorder, route: Route, state: State, view: View) -> Json:
        slide = replace(self.slide, scenario=state.shown)
        # Here, unlike on a page, a figure that cannot be drawn stops the export.
        pictures = [
            view.results.poll(partial(CATALOG.figure(name).draw, side.scenario, view.theme))
            for side in slide.sides
            for name in side.names
        ]
        drawn = [picture.require() for picture in pictures]
        title, caption = slide.words(drawn[0] if drawn else None)
        rows, slots = recorder.figures([(side.figures, side.scenario) for side in slide.sides], view.results)
        controls = described(view, [*([N] if "n" in route else []), *state.section.controls])
        screen = Screen(
            "deck",
            f"{self.navigation.value}-{_kind(slide)}",
            title,
            view.theme,
            rows,
            _above(slide),
            (_below(slide, caption, self.address),),
            navigation=(self.navigation,),
            extras=tuple(offered for control in controls for offered in recorded(control, route, view)),
            is_presented=True,
        )
        return {"reply": Reply(screen, slots)}


def _kind(slide: Slide) -> str:
    """For the style sheets."""
    return "cover" if slide.is_cover else "text" if slide.text else "halves" if slide.beside else "figures"


def _above(slide: Slide) -> str:
    lead = prose_html(slide.text) + "".join(f"<h2>{html.escape(label)}</h2>" for label in slide.labels())
    if slide.formula:
        lead += f"{prose_html(f'$${slide.formula}$$')}<small>{html.escape(slide.result)}</small>"
    return lead


def _below(slide: Slide, caption: str, address: str) -> str:
    below = f"<p>{html.escape(caption)} {open_links(slide, address) if address and slide.figures else ''}</p>"
    return below + folded_notes([*slide.talking_points(), *slide.settings(address)])
