"""The site's files."""

import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, replace
from html import escape
from typing import Any, NamedTuple

import orjson

from pushviz.export.bundle import WEB
from pushviz.export.decks.lesson import lesson_slides
from pushviz.export.recording.controls import Stop
from pushviz.export.recording.lesson import recorded_steps
from pushviz.export.recording.page import page_of
from pushviz.export.recording.recorder import Recordable, Recorder
from pushviz.export.recording.stops import target_fork
from pushviz.export.site.frames import RecordedScreen
from pushviz.export.site.links import Links
from pushviz.export.site.screens import SiteScreen, screens_of
from pushviz.figures.figure import tier_of
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.jobs import NEVER_INLINE, Job
from pushviz.pipeline.results import Batch
from pushviz.scenario.links import from_query, to_query
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import CATALOG

INDEX = "index.html"
SIGNATURE = '<meta name="generator" content="pushviz site">'
BODY = """\
<nav class="pv-site">{logo}{menu}</nav>
<noscript>This site draws its figures with JavaScript, which is switched off.</noscript>
<main></main>"""


class Subtree(NamedTuple):
    """What one job can record: a screen, or one target's branch of it."""

    key: str
    target: str | None


def site_files(scenario: Scenario, theme: Theme, app_url: str, batch: Batch) -> dict[str, bytes]:
    """By path. `app_url` ends in a slash, or is empty for a site that links to no app."""
    return files_of(scenario, [screen.key for screen in screens_of(scenario)], theme, app_url, batch)


def files_of(scenario: Scenario, keys: Collection[str], theme: Theme, app_url: str, batch: Batch) -> dict[str, bytes]:
    """Of the screens with those keys. The index comes last, so that it is written after all that it names."""
    screens, recorder, trees = _screens(scenario, keys), Recorder(theme), dict[Subtree, Any]()
    groups = _groups(screens)
    jobs = [Job(_record, (to_query(scenario), tuple(keys), theme, app_url, group), NEVER_INLINE) for group in groups]
    for group, (subtrees, parts) in zip(groups, batch.finish(jobs), strict=True):
        trees |= zip(group, orjson.loads(subtrees), strict=True)
        recorder.packs.parts |= {digest: zlib.decompress(part) for digest, part in parts}
    recorded = []
    for screen in screens:
        fork = target_fork(screen.state) if screen.has_every_target else None
        tree = (
            recorder.node(fork, [trees[Subtree(screen.key, stop)] for stop in fork.stops])
            if fork
            else trees[Subtree(screen.key, None)]
        )
        recorded.append({"key": screen.key, "menu_entry": screen.menu_entry, "tree": tree})
    index, scripts = recorder.packs.files()
    links, terms = _links(screens, app_url), (term.for_the_browser() for term in CATALOG.glossary)
    glossary = [replace(term, html=links.in_prose(term.html)) for term in terms]
    site = recorder.packs.script_text(
        {"screens": recorded, "packs": index, "theme": asdict(theme), "glossary": glossary}
    )
    body = BODY.format(logo=(WEB / "logo.svg").read_text("utf-8"), menu=_menu(screens, app_url))
    return scripts | {INDEX: page_of("site", site, "pushviz", "'self' file: data:", SIGNATURE, body)}


def _screens(scenario: Scenario, keys: Collection[str]) -> list[SiteScreen]:
    return [screen for screen in screens_of(scenario) if screen.key in keys]


def _links(screens: Iterable[SiteScreen], app_url: str) -> Links:
    return Links({screen.address: screen.key for screen in screens if screen.address}, app_url)


def _groups(screens: Sequence[SiteScreen]) -> list[tuple[Subtree, ...]]:
    """Subtrees that need the same measurements go to one job: those of one target, or of the same first figure."""
    groups: dict[tuple[int, str], list[Subtree]] = {}
    for screen in screens:
        if screen.has_every_target:
            for stop in target_fork(screen.state).stops:
                groups.setdefault((0, stop), []).append(Subtree(screen.key, stop))
        else:
            figures = screen.state.section.figures
            groups.setdefault((tier_of(figures), figures[0].name if figures else ""), []).append(
                Subtree(screen.key, None)
            )
    return [tuple(groups[key]) for key in sorted(groups, key=lambda key: -key[0])]  # the slowest start first


def _record(
    query: str, keys: tuple[str, ...], theme: Theme, app_url: str, group: tuple[Subtree, ...]
) -> tuple[bytes, list[tuple[str, bytes]]]:
    """The subtrees, and the parts that they refer to, compressed to fit the cache."""
    scenario, screens = from_query(query)[0], dict[str, Recordable]()
    if scenario.is_lesson:
        screens |= {step.slide.key: step for step in recorded_steps(lesson_slides(scenario), app_url, has_notes=False)}
    else:
        links = _links(built_in := _screens(scenario, keys), app_url)
        screens |= {screen.key: RecordedScreen(screen, links) for screen in built_in}
    recorder, trees = Recorder(theme), []
    for key, target in group:
        state, route = screens[key].state, {}
        if target is not None:
            fork = target_fork(state)
            state, route = fork.states[fork.stops.index(target)], {fork.field: Stop(fork, target)}
        trees.append(recorder.tree(screens[key], state, route, Batch()))
    return orjson.dumps(trees), [(digest, zlib.compress(part, 1)) for digest, part in recorder.packs.parts.items()]


def _menu(screens: Sequence[SiteScreen], app_url: str) -> str:
    first: dict[str, str] = {}
    for screen in screens:
        if screen.is_entry or screen.menu_entry not in first:
            first[screen.menu_entry] = screen.key
    links = [f'<a href="#{key}">{escape(menu_entry)}</a>' for menu_entry, key in first.items()]
    if app_url:
        links.append(f'<a id="app" href="{escape(app_url)}" target="_blank">Open in the full app</a>')
    return "".join(links)
