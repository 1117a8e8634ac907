"""One figure at the size of a slide or of a paper's column, and the flow as a looping GIF."""

import io
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np
from PIL import Image

from pushviz.errors import InputError
from pushviz.export.chrome import RenderRequest, render, require_chrome
from pushviz.figures.catalog import draw
from pushviz.figures.model.layout import LINE, SMALL, TITLE_BAND, frames
from pushviz.figures.model.pictures import Chart, Picture, Scene, TextTable
from pushviz.figures.model.theme import THEMES, Theme
from pushviz.figures.render.still import still
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Scenario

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


def finished(wanted: list[tuple[str, Scenario]], theme: Theme, batch: Batch) -> list[Picture]:
    """The named figures, once every measurement in them is in."""
    return batch.finish([partial(draw, name, scenario, theme) for name, scenario in wanted])


def sized(picture: Picture, format: str, style: ExportStyle) -> RenderRequest:
    if isinstance(style.width, str):
        return _paper_sized(picture, format, style, PAPER_INCHES[style.width])
    return _slide_sized(picture, format, style, style.width)


def without_annotations(picture: Picture) -> Picture:
    """For a narrow place, where the planes need the room of the words between them."""
    if isinstance(picture, Scene) and picture.map:
        return replace(picture, map=replace(picture.map, notes=("", "")))
    return picture


def _paper_sized(picture: Picture, format: str, style: ExportStyle, inches: float) -> RenderRequest:
    """Laid out so narrow that its smallest type prints at 8 pt. It has no title, as a paper gives it a caption."""
    width, picture = int(72 * inches * SMALL / MIN_TYPE_POINTS), without_annotations(picture)
    height = _natural_height(picture, width)
    figure = still(picture, style.theme, width, height, titled=False, opaque=not style.is_transparent)
    return RenderRequest(figure, format, PAPER_DPI[format] * inches / width)


def _natural_height(picture: Picture, width: int) -> int:
    if isinstance(picture, Chart):
        return 100 + width // 2
    if isinstance(picture, TextTable):
        return 20 + 3 * LINE * (len(picture.rows) + 2)
    spare = frames(picture, width, 2 * width)[0].top - TITLE_BAND  # above its planes, and as much below
    return round(2 * width - 2 * spare)


def _slide_sized(picture: Picture, format: str, style: ExportStyle, pixels: int) -> RenderRequest:
    """Laid out small and then magnified, so that type and lines are in proportion to a slide."""
    width = 640 if isinstance(picture, Chart) else 960
    figure = still(picture, style.theme, width, width * 9 // 16, opaque=not style.is_transparent)
    return RenderRequest(figure, format, {"png": pixels, "svg": 1920, "pdf": 1280}[format] / width)


def flow_gif(scenario: Scenario, style: ExportStyle, batch: Batch) -> bytes:
    require_chrome()
    (scene,) = finished(
        [("transport", scenario.changed(samples=min(scenario.samples, 3000)))], style.theme, batch.part(0, 0.1)
    )
    if not isinstance(scene, Scene) or scene.map is None:
        raise InputError("Only the transport figure has a flow.")
    times = (1 - np.cos(np.linspace(0, np.pi, GIF_FRAMES))) / 2
    moments = [replace(scene, map=replace(scene.map, t=t)) for t in times.tolist()]
    requests = [
        RenderRequest(still(one, style.theme, 960, 540, opaque=not style.is_transparent), "png", 4 / 3)
        for one in moments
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
