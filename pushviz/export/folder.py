"""This module makes every figure as SVG, PDF and PNG."""

import hashlib
import re
from pathlib import Path

from pushviz.export.chrome import render, require_chrome
from pushviz.export.decks.slide import Slide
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
    """Return the files by name, and a sentence for each figure that was left out.

    If `names` is empty, the files are of all the figures that fit, followed by the pinned figures.
    """
    require_chrome()
    wanted = {name: figure_and_scenario(name, scenario) for name in names or FIGURES}
    if scenario.pins and not names:
        wanted |= {
            f"{_pin_name(slide)}-{name}": (name, slide.scenario) for slide in pinned(scenario) for name in slide.names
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


def _pin_name(slide: Slide) -> str:
    """Name a pin by its title and a digest of its settings, so that reordering the pins renames no picture."""
    digest = hashlib.sha256(slide.scenario.changed(pins=()).model_dump_json(exclude_defaults=True).encode())
    return "-".join(["pin", *re.findall(r"\w+", slide.title[:32].lower()), digest.hexdigest()[:6]])


def figure_and_scenario(name: str, scenario: Scenario) -> tuple[str, Scenario]:
    if name in FIGURES_NOW_SWEEPS:
        return FIGURES_NOW_SWEEPS[name], scenario.changed(**bandwidth_sweep(scenario.n))
    return name, scenario


def earlier_files(folder: Path, names: list[str] | None) -> list[Path]:
    """Return the files in the folder that an export of these figures may replace."""
    stems = names or FIGURES
    return [
        path
        for format in FORMATS
        for path in folder.glob(f"*.{format}")
        if path.stem in stems or (not names and path.stem.startswith("pin-"))
    ]
