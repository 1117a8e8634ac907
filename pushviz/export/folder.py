"""Every figure as SVG, PDF and PNG, and writing files so that none is ever half-written."""

import os
from pathlib import Path

from pushviz.export.chrome import render, require_chrome
from pushviz.export.decks.slides import pinned
from pushviz.export.images import ExportStyle, draw_figures, paper_misfit, render_request
from pushviz.pipeline.results import Batch
from pushviz.scenario.migrations import FIGURES_NOW_SWEEPS, bandwidth_sweep
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES

FORMATS = ("svg", "pdf", "png")


def all_figures(
    scenario: Scenario, style: ExportStyle, names: list[str] | None, batch: Batch
) -> tuple[dict[str, bytes], list[str]]:
    """The files by name, and a sentence for each figure that was left out.

    They are of the named figures, or else of all that fit and then the pinned ones.
    """
    require_chrome()
    wanted = {name: figure_and_scenario(name, scenario) for name in names or FIGURES}
    if scenario.pins and not names:
        wanted |= {
            f"pin{k}-{name}": (name, slide.scenario)
            for k, slide in enumerate(pinned(scenario), 1)
            for name in slide.names
        }
    pictures = draw_figures(list(wanted.values()), style.theme, batch.part(0, 0.5))
    drawn = dict(zip(wanted, pictures, strict=True))
    misfits = {stem: reason for stem in drawn if not names and (reason := paper_misfit(drawn[stem], style))}
    requests = {
        f"{stem}.{format}": render_request(picture, format, style)
        for stem, picture in drawn.items()
        if stem not in misfits
        for format in FORMATS
    }
    files = dict(zip(requests, render(list(requests.values()), batch.part(0.5, 1)), strict=True))
    return files, [f"Left out {stem}. {reason}" for stem, reason in misfits.items()]


def figure_and_scenario(name: str, scenario: Scenario) -> tuple[str, Scenario]:
    if name in FIGURES_NOW_SWEEPS:
        return FIGURES_NOW_SWEEPS[name], scenario.changed(**bandwidth_sweep(scenario.n))
    return name, scenario


def write_atomically(path: Path, content: bytes) -> None:
    """`path` holds either what it held before or all of `content`."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        temporary.write_bytes(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
