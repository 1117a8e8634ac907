"""A deck as one HTML file that needs no server and no network. It is the app's own board, with recorded replies."""

import html
from dataclasses import replace

import orjson

from pushviz.board.messages import Reply, Slot, to_json
from pushviz.board.prose import to_html as prose_html
from pushviz.board.screen import Screen
from pushviz.board.widgets import Control, choice, slider
from pushviz.export.bundle import import_map, styles
from pushviz.export.decks.hypertext import open_links
from pushviz.export.decks.slide import Slide
from pushviz.export.images import ExportStyle, finished, without_annotations
from pushviz.figures.catalog import Rows
from pushviz.figures.model.pictures import Picture
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.wire import encode
from pushviz.pipeline.construction import atom_count, atom_spec_of
from pushviz.pipeline.results import Batch
from pushviz.scenario.describe import Range

WITH_SLIDER = {"atoms", "transport", "w1", "mmd", "ksd"}  # slides of only these figures get a slider over n
SLIDER_COUNTS = (1, 4, 16, 64, 256, 1024)
RIGHT = "@right"  # after the name of a figure in a slide's right half
PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'unsafe-inline' data: blob:">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{css}
</style>
<script type="importmap">{modules}</script>
<body>
<script type="application/json" id="deck">{deck}</script>
<script type="module">
import {{ present }} from "pushviz/hosts/recorded/deck.js";
present(JSON.parse(document.getElementById("deck").textContent));
</script>
</html>
"""


def to_html(slides: list[Slide], style: ExportStyle, address: str, batch: Batch) -> bytes:
    variants = [[replace(slide, scenario=slide.scenario.changed(n=n)) for n in _counts(slide)] for slide in slides]
    sides = [side for versions in variants for variant in versions for side in variant.sides]
    pictures = iter(finished([(name, side.scenario) for side in sides for name in side.names], style.theme, batch))
    places = {k: f"{k} / {len(slides)}" for k in range(1, len(slides) + 1)}
    encoded: dict[str, orjson.Fragment] = {}
    recorded = []
    for place, slide, versions in zip(places, slides, variants, strict=True):
        replies = []
        for variant in versions:
            drawn = {name: next(pictures) for row in _rows(slide) for name in row}
            wires = {name: encode(without_annotations(one) if slide.beside else one) for name, one in drawn.items()}
            encoded |= {digest: orjson.Fragment(wire) for digest, wire in wires.values()}
            screen = replace(
                _screen(variant, next(iter(drawn.values()), None), style.theme, address),
                navigation=(choice("slide", "Slides", places, place, "steps"),),
                extras=_controls(variant, _counts(slide)),
            )
            slots = {name: Slot(digest) for name, (digest, _) in wires.items()}
            replies.append({"n": atom_count(variant.scenario), "reply": Reply(screen, slots)})
        recorded.append({"n": atom_count(slide.scenario), "variants": replies})
    deck = to_json({"slides": recorded, "pictures": encoded}).decode().replace("<", "\\u003c")
    return PAGE.format(
        title=html.escape(slides[0].title), css=styles("deck.css"), modules=import_map(), deck=deck
    ).encode()


def _rows(slide: Slide) -> Rows:
    """Those of the left half, and then those of the right."""
    right = slide.beside.figures if slide.beside else ()
    return (*slide.figures, *(tuple(name + RIGHT for name in row) for row in right))


def _screen(slide: Slide, first: Picture | None, theme: Theme, address: str) -> Screen:
    """Its place names the kind of slide, for `web/css/deck.css`."""
    title, caption = slide.words(first)
    lead = prose_html(slide.text) + "".join(f"<h2>{html.escape(label)}</h2>" for label in slide.labels())
    if slide.formula:
        lead += f"{prose_html(f'$${slide.formula}$$')}<small>{html.escape(slide.result)}</small>"
    below = f"<p>{html.escape(caption)} {open_links(slide, address) if address and slide.figures else ''}</p>"
    if notes := [*slide.talking_points(), *slide.settings(address)]:
        below += (
            f"<details><summary>Notes</summary>{''.join(f'<p>{html.escape(line)}</p>' for line in notes)}</details>"
        )
    kind = "cover" if slide.is_cover else "text" if slide.text else "halves" if slide.beside else "figures"
    return Screen("deck", kind, title, theme, _rows(slide), lead, (below,), is_presented=True)


def _controls(slide: Slide, counts: list[int]) -> tuple[Control, ...]:
    controls = [Control("flow", "Flow")] if "transport" in slide.names and not slide.beside else []
    if len(counts) > 1:
        stops = Range(counts[0], counts[-1], is_whole=True, stops=counts)
        controls.insert(0, slider("n", "Atoms (n)", atom_count(slide.scenario), stops))
    return tuple(controls)


def _counts(slide: Slide) -> list[int]:
    """Two pins side by side hold still, as they may differ in n."""
    can_slide = slide.figures and not slide.beside and set(slide.names) <= WITH_SLIDER
    others = [n for n in SLIDER_COUNTS if can_slide and n <= atom_spec_of(slide.scenario).most]
    return sorted({atom_count(slide.scenario), *others})
