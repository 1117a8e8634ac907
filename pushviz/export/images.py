"""One figure at the size of a slide or of a paper's column, and the flow as a looping GIF."""

import io
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, isfinite
from typing import Literal

import numpy as np
from PIL import Image

from pushviz.errors import InputError
from pushviz.export.chrome import RenderRequest, render, require_chrome
from pushviz.figures.model.layout import MARGIN, natural_scene_height
from pushviz.figures.model.pictures import Chart, Picture, Scene, TextTable
from pushviz.figures.model.text import SMALL
from pushviz.figures.model.theme import THEMES, Theme
from pushviz.figures.render.still import min_height, still
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import CATALOG

GIF_FRAMES = 24
PAPER_INCHES = {"column": 3.25, "text": 5.5}  # one of two columns, and the whole of a single one
PAPER_DPI = {"png": 600, "svg": 96, "pdf": 96}
MIN_TYPE_POINTS = 8  # of type in a paper


@dataclass(frozen=True)
class ExportStyle:
    background: Literal["light", "dark"] = "light"
    is_transparent: bool = False
    width: int | str = 1920  # of a slide's PNG in pixels, or a name in PAPER_INCHES

    @property
    def theme(self) -> Theme:
        return THEMES[self.background]


def draw_figures(wanted: list[tuple[str, Scenario]], theme: Theme, batch: Batch) -> list[Picture]:
    """The named figures, once every measurement in them is in."""
    return batch.finish([partial(CATALOG.figure(name).draw, scenario, theme) for name, scenario in wanted])


def render_request(picture: Picture, format: str, style: ExportStyle) -> RenderRequest:
    if isinstance(style.width, str):
        return _for_a_paper(picture, format, style, style.width)
    return _for_a_slide(picture, format, style, style.width)


def without_annotations(picture: Picture) -> Picture:
    """For a narrow place, where the planes need the room of the words between them."""
    if isinstance(picture, Scene) and picture.map:
        return replace(picture, map=replace(picture.map, notes=("", "")))
    return picture


def paper_misfit(picture: Picture, style: ExportStyle) -> str:
    """Why the picture cannot have the paper's width that `style` asks for, or nothing. Only a table can fail to."""
    if not (isinstance(style.width, str) and isinstance(picture, TextTable)):
        return ""
    if isfinite(min_height(picture, paper_pixels(style.width))):
        return ""
    return (
        f"The table “{picture.title}” has too many columns for {PAPER_INCHES[style.width]} inches at "
        f"{MIN_TYPE_POINTS} pt. Choose a wider size, or typeset its CSV."
    )


def paper_pixels(paper: str) -> int:
    """So few that the smallest type prints at 8 pt."""
    return int(72 * PAPER_INCHES[paper] * SMALL / MIN_TYPE_POINTS)


def _for_a_paper(picture: Picture, format: str, style: ExportStyle, paper: str) -> RenderRequest:
    """It has no title, as a paper gives it a caption."""
    if reason := paper_misfit(picture, style):
        raise InputError(reason)
    width, picture = paper_pixels(paper), without_annotations(picture)
    height = ceil(_natural_height(picture, width))
    figure = still(picture, style.theme, width, height, titled=False, opaque=not style.is_transparent)
    return RenderRequest(figure, format, PAPER_DPI[format] * PAPER_INCHES[paper] / width)


def _natural_height(picture: Picture, width: int) -> float:
    if isinstance(picture, Scene):
        return natural_scene_height(picture, width) + MARGIN  # for a plane’s title of two lines
    return min_height(picture, width, titled=False) + (width / 4 if isinstance(picture, Chart) else 0)


def _for_a_slide(picture: Picture, format: str, style: ExportStyle, pixels: int) -> RenderRequest:
    """Laid out small and then magnified, so that type and lines are in proportion to a slide."""
    width = 640 if isinstance(picture, Chart) else 960
    figure = still(picture, style.theme, width, width * 9 // 16, opaque=not style.is_transparent)
    return RenderRequest(figure, format, {"png": pixels, "svg": 1920, "pdf": 1280}[format] / width)


def flow_gif(name: str, scenario: Scenario, style: ExportStyle, batch: Batch) -> bytes:
    require_chrome()
    (scene,) = draw_figures(
        [(name, scenario.changed(samples=min(scenario.samples, 3000)))], style.theme, batch.part(0, 0.1)
    )
    if not isinstance(scene, Scene) or scene.map is None or scene.map.t is None:
        raise InputError("This figure has no flow to save as a GIF.")
    times = (1 - np.cos(np.linspace(0, np.pi, GIF_FRAMES))) / 2
    moments = [replace(scene, map=replace(scene.map, t=t)) for t in times.tolist()]
    requests = [
        RenderRequest(still(moment, style.theme, 960, 540, opaque=not style.is_transparent), "png", 4 / 3)
        for moment in moments
    ]
    first, *rest = [_gif_frame(png, style) for png in render(requests, batch.part(0.1, 1))]
    buffer, durations = io.BytesIO(), [1400, *[90] * (GIF_FRAMES - 2), 1000]
    disposal = 2 if style.is_transparent else 0  # 2 wipes each frame before the next
    first.save(buffer, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, disposal=disposal)
    return buffer.getvalue()


def _gif_frame(png: bytes, style: ExportStyle) -> Image.Image:
    """A GIF's pixel is either clear or solid, so one that is partly clear is mixed with the theme's background."""
    drawn = Image.open(io.BytesIO(png)).convert("RGBA")
    frame = Image.alpha_composite(Image.new("RGBA", drawn.size, style.theme.paper), drawn).convert("RGB")
    if style.is_transparent:
        frame.putalpha(drawn.getchannel("A").point(lambda alpha: 255 if alpha else 0))
    return frame
