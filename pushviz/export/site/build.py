"""The site's files."""

from collections.abc import Sequence
from dataclasses import asdict
from html import escape

from pushviz.board.messages import to_json
from pushviz.export.bundle import WEB, import_map, styles
from pushviz.export.site.frames import Frames
from pushviz.export.site.links import Links
from pushviz.export.site.packs import Packs
from pushviz.export.site.places import SiteScreen, screens_of
from pushviz.export.site.record import Recorder
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Scenario

INDEX = "index.html"
SIGNATURE = '<meta name="generator" content="pushviz site">'
PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
{signature}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'self' 'unsafe-inline' file: data:">
<title>pushviz</title>
<link rel="icon" href="data:,">
<style>
{css}
</style>
<script type="importmap">{modules}</script>
<body>
<nav class="pv-site">{logo}{menu}</nav>
<noscript>This site draws its figures with JavaScript, which is switched off.</noscript>
<main></main>
<script type="application/json" id="site">{site}</script>
<script type="module">
import {{ show }} from "pushviz/hosts/recorded/site.js";
show(JSON.parse(document.getElementById("site").textContent));
</script>
</html>
"""


def site_files(scenario: Scenario, theme: Theme, app_url: str, batch: Batch) -> dict[str, bytes]:
    """By path. `app_url` ends in a slash, or is empty for a site that links to no app."""
    return files_of(screens_of(scenario, batch.part(0, 0.02)), theme, app_url, batch.part(0.02, 1))


def files_of(places: Sequence[SiteScreen], theme: Theme, app_url: str, batch: Batch) -> dict[str, bytes]:
    """The index comes last, so that it is written after all that it names."""
    packs, links = Packs(), Links({place.address: place.key for place in places if place.address}, app_url)
    trees = Recorder(packs, Frames(packs, links), theme).trees(places, batch)
    index, scripts = packs.files()
    recorded = [
        {"key": place.key, "menu_entry": place.menu_entry, "tree": tree}
        for place, tree in zip(places, trees, strict=True)
    ]
    site = to_json({"places": recorded, "packs": index, "theme": asdict(theme)}).decode().replace("<", "\\u003c")
    page = PAGE.format(
        signature=SIGNATURE,
        css=styles("site.css"),
        modules=import_map(),
        logo=(WEB / "logo.svg").read_text("utf-8"),
        menu=_menu(places, app_url),
        site=site,
    )
    return scripts | {INDEX: page.encode()}


def _menu(places: Sequence[SiteScreen], app_url: str) -> str:
    first: dict[str, str] = {}
    for place in places:
        first.setdefault(place.menu_entry, place.key)
    links = [f'<a href="#{key}">{escape(menu_entry)}</a>' for menu_entry, key in first.items()]
    if app_url:
        links.append(f'<a id="app" href="{escape(app_url)}" target="_blank">Open in the full app</a>')
    return "".join(links)
