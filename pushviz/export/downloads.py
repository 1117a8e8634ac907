"""The files that the board offers."""

import io
import threading
import zipfile
from collections.abc import Callable
from dataclasses import replace

from pushviz.board.edits import Export
from pushviz.board.exports import File, Format, Formats, Snapshot
from pushviz.board.lessons.file import to_markdown
from pushviz.errors import InputError
from pushviz.export.address import shareable, without_credentials
from pushviz.export.chrome import NO_CHROME, chrome_path, render
from pushviz.export.csv_files import atoms_csv, to_csv
from pushviz.export.decks import slides
from pushviz.export.decks.formats import FORMATS, deck_files
from pushviz.export.decks.lesson import one_step
from pushviz.export.decks.slide import Slide
from pushviz.export.images import ExportStyle, draw_figures, flow_gif, render_request
from pushviz.export.site.build import site_files
from pushviz.figures.model.pictures import Scene
from pushviz.network.build import build_network
from pushviz.network.files import to_npz
from pushviz.pipeline.construction import solution_job
from pushviz.pipeline.results import Batch, Executor, LowPriority
from pushviz.scenario.files import to_json
from pushviz.scenario.model import Scenario
from pushviz.scenario.units import units_of
from pushviz.topics.catalog import CATALOG, FIGURES

SLIDES: dict[str, Callable[[Scenario], list[Slide]]] = {
    "pins": slides.deck_of,
    "story": slides.story,
    "tour": slides.tour,
}
WITH_ATOMS = [name for name, figure in FIGURES.items() if figure.is_editable]  # whose CSV is of their atoms
DECK_LABELS = {"pptx": "PowerPoint", "html": "Offline HTML", "pdf": "PDF slides", "qmd": "Quarto", "tex": "Beamer"}
_SITES_AT_ONCE, _DECKS_AT_ONCE = threading.Semaphore(1), threading.Semaphore(2)  # for all visitors together


class Downloads:
    def __init__(self, site_executor: Executor | None = None) -> None:
        """A course site's jobs run on `site_executor`, if there is one, and not with those of the other files."""
        self._site_executor = site_executor

    def formats(self) -> Formats:
        no_chrome = "" if chrome_path() else NO_CHROME
        figure = [Format("svg", "SVG"), Format("png", "PNG"), Format("pdf", "PDF", no_chrome)]
        figure += [
            Format("gif", "GIF", no_chrome, only=tuple(name for name in FIGURES if FIGURES[name].has_flow)),
            Format("csv", "CSV", only=("chart", "table", *WITH_ATOMS)),
        ]
        deck = [Format(name, label, "" if name == "html" else no_chrome) for name, label in DECK_LABELS.items()]
        return Formats(figure, deck)

    def make(self, request: Export, snapshot: Snapshot, batch: Batch) -> File:
        is_transparent = request.background == "transparent"
        is_dark = (snapshot.theme.name if is_transparent else request.background) == "dark"
        style = ExportStyle("dark" if is_dark else "light", is_transparent, request.width)
        match request.what:
            case "scenario":
                return File("scenario.json", to_json(snapshot.chosen, snapshot.page).encode())
            case "lesson":
                return File(
                    "lesson.md", to_markdown(CATALOG, snapshot.chosen, without_credentials(snapshot.address)).encode()
                )
            case "weights":
                network = build_network(batch.finish([solution_job(snapshot.shown)])[0].transport)
                return File("network.npz", to_npz(network, units_of(snapshot.shown)))
            case "site":
                batch = replace(batch, executor=LowPriority(self._site_executor or batch.executor))
                with batch.turn(_SITES_AT_ONCE):
                    files = site_files(snapshot.chosen, style.theme, shareable(snapshot.address), batch)
                    return File("pushviz-site.zip", _zipped(files))
            case "figure":
                return _figure(request.figure, request.format, snapshot.shown, style, batch)
        with batch.turn(_DECKS_AT_ONCE):
            if request.step is None:
                name, deck = "pushviz-deck", SLIDES[request.slides](snapshot.chosen)
            else:
                name, deck = f"pushviz-step-{request.step}", [one_step(snapshot.chosen, request.step)]
            return _deck(name, deck, request.format, style, shareable(snapshot.address), batch)


def _deck(stem: str, deck: list[Slide], format: str, style: ExportStyle, address: str, batch: Batch) -> File:
    if format not in FORMATS:
        raise InputError(f"A deck cannot be saved as {format}.")
    name = f"{stem}.{format}"
    files = deck_files(name, deck, style, address, batch)
    return File(name, files[name]) if len(files) == 1 else File(f"{stem}-{format}.zip", _zipped(files))


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def _figure(name: str, format: str, scenario: Scenario, style: ExportStyle, batch: Batch) -> File:
    """The browser draws an SVG or a PNG itself, so that those need no Chrome on the server."""
    file_name = f"pushviz-{name}.{format}"
    if format == "gif":
        return File(file_name, flow_gif(name, scenario, style, batch))
    if format == "csv" and name in WITH_ATOMS:
        return File(
            "pushviz-atoms.csv", atoms_csv(batch.finish([solution_job(scenario)])[0].transport, units_of(scenario))
        )
    (picture,) = draw_figures([(name, scenario)], style.theme, batch.part(0, 0.7))
    if format == "csv" and not isinstance(picture, Scene):
        return File(file_name, to_csv(picture))
    if format == "pdf":
        return File(file_name, render([render_request(picture, format, style)], batch.part(0.7, 1))[0])
    if format in ("svg", "png"):
        return File(file_name, drawing=render_request(picture, format, style)._asdict())
    raise InputError(f"This figure cannot be saved as {format}.")
