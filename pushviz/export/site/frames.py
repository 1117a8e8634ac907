"""One frame of the site: the app's screen and pictures, less what the site cannot do."""

from dataclasses import dataclass, replace

from pushviz.board.chips import chips
from pushviz.board.messages import Reply
from pushviz.board.page_model import Topic
from pushviz.board.screen import Screen, screen_of
from pushviz.board.state import State
from pushviz.board.widgets import Control
from pushviz.export.recording.controls import Route, recorded
from pushviz.export.recording.recorder import Recorder
from pushviz.export.recording.stops import ForkMaker, forks_of, target_stop
from pushviz.export.site.links import Links
from pushviz.export.site.screens import SiteScreen
from pushviz.figures.model.pictures import Json, View
from pushviz.scenario.links import to_link
from pushviz.scenario.target import title_of


@dataclass(frozen=True)
class RecordedScreen:
    screen: SiteScreen
    links: Links

    @property
    def state(self) -> State:
        return self.screen.state

    def forks(self, state: State, view: View) -> list[ForkMaker]:
        return forks_of(state, view, self.screen.counts, with_costly=self.screen.with_costly)

    def frame(self, recorder: Recorder, route: Route, state: State, view: View) -> Json:
        """It names its target, so that the browser can say when that is not the one that the student chose."""
        beside, app_url = self.screen.beside, self.links.app_url
        sides = [(state.section.rows, view.scenario), *([(beside.figures, beside.scenario)] if beside else [])]
        rows, slots = recorder.figures(sides, view.results)
        has_target = "target" in state.section.settings_in(view.scenario)
        return {
            "reply": Reply(replace(self._words_and_controls(route, state, view), rows=rows), slots),
            "app": app_url and f"{app_url}{state.page.path}?{to_link(state.shared()).query}",
            "target": {"stop": target_stop(state), "title": title_of(view.scenario)} if has_target else None,
        }

    def _words_and_controls(self, route: Route, state: State, view: View) -> Screen:
        key, page, links = state.screen_key[1], state.page, self.links
        page = replace(page, topics=(*page.topics, Topic({key: replace(state.section, in_the_app="")})))
        screen = screen_of(replace(state, page=page), view)
        ways = tuple(way for control in screen.navigation if (way := links.in_navigation(control, screen.page)))
        controls = [offered for control in screen.controls for offered in recorded(control, route, view)]
        return replace(
            screen,
            place=self.screen.key + ("-halves" if self.screen.beside else ""),
            lead=self.screen.preface + links.in_prose(screen.lead),
            notes=tuple(map(links.in_prose, screen.notes)),
            method=tuple(map(links.in_prose, screen.method)),
            way_back=links.in_prose(screen.way_back),
            navigation=ways if self.screen.navigation is None else self.screen.navigation,
            controls=() if self.screen.beside else (*controls, *_left_out(screen, state, route)),
            tools=(),
            extras=(),
        )


def _left_out(screen: Screen, state: State, route: Route) -> list[Control]:
    """The chips of the lecturer's settings whose controls the site leaves out."""
    shown = {*route, "t", "weights", *(control.field for control in screen.controls if control.kind == "chip")}
    return [replace(chip, value=None) for chip in chips(state, shown)]
