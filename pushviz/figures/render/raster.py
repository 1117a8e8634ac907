"""A scene as a PNG, painted by Pillow. It is plainer than an export, but needs no browser and takes a moment."""

import html
import io
from functools import cache

import fontpkg
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import Json, Scene
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.plotly.scene import scene_figure

ZOOM = 2  # Pillow draws no smooth edges, so the picture is painted larger and reduced
ANCHORS = {"middle center": "mm", "middle right": "lm", "middle left": "rm"}


def scene_png(scene: Scene, theme: Theme, width: int, height: int) -> bytes:
    """Paints the traces of the scene's Plotly figure, whose coordinates are pixels."""
    figure = scene_figure(scene, theme, width, height)
    page, layout = Image.new("RGB", (ZOOM * width, ZOOM * height), theme.paper), figure["layout"]
    for trace in figure["data"]:
        left, right = layout["xaxis" + trace["xaxis"][1:]]["range"]
        bottom, top = layout["yaxis" + trace["yaxis"][1:]]["range"]
        box = tuple(round(ZOOM * side) for side in (left, top, right, bottom))
        _paint(_Clip(page, box, trace.get("opacity", 1)), trace)
    for note in layout["annotations"]:  # the upright axis names
        label = Image.new("L", (page.height, ZOOM * 2 * note["font"]["size"]))
        middle = (label.width / 2, label.height / 2)
        ImageDraw.Draw(label).text(middle, _plain(note["text"]), 255, _font(note["font"]["size"]), "mm")
        corner = (round(ZOOM * note["x"] - middle[1]), round(ZOOM * note["y"] - middle[0]))
        page.paste(note["font"]["color"], corner, label.transpose(Image.Transpose.ROTATE_90))
    page.reduce(ZOOM).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


class _Clip:
    """A box of the page. Shapes are drawn on its mask, and then painted in one colour."""

    def __init__(self, page: Image.Image, box: tuple[int, ...], opacity: float) -> None:
        self.page, self.corner, self.opacity = page, np.array(box[:2]), opacity
        self.mask = Image.new("L", (box[2] - box[0], box[3] - box[1]))
        self.draw = ImageDraw.Draw(self.mask)

    def paint(self, colour: str | Image.Image) -> None:
        """And clear the mask. An image as the colour is the size of the box."""
        if (drawn := self.mask.getbbox()) is None:
            return
        *rgb, alpha = _rgba(colour) if isinstance(colour, str) else (1.0,)
        mask = self.mask.crop(drawn).point(lambda level: round(level * alpha * self.opacity))
        fill = tuple(map(round, rgb)) if isinstance(colour, str) else colour.crop(drawn)
        self.page.paste(fill, tuple((self.corner + drawn[:2]).tolist()), mask)
        self.mask.paste(0, drawn)


def _paint(clip: _Clip, trace: Json) -> None:
    if trace["type"] == "heatmap":
        return _paint_image(clip, trace)
    xy = ZOOM * np.array([trace["x"], trace["y"]], dtype=float).T - clip.corner
    if trace["mode"] == "text":
        anchor, font = ANCHORS[trace.get("textposition", "middle center")], trace["textfont"]
        for place, words in zip(xy.tolist(), trace["text"], strict=True):
            clip.draw.text(place, _plain(words), 255, _font(font["size"]), anchor, align="center")
        return clip.paint(font["color"])
    if trace["mode"] == "markers":
        marker, edge = trace["marker"], ZOOM * trace["marker"]["line"]["width"] / 2
        for colour, extra in [(marker["line"]["color"], edge)] * bool(edge) + [(marker["color"], -edge)]:
            radii = (ZOOM * np.broadcast_to(marker["size"], len(xy)) / 2 + extra).clip(min=0)
            for centre, radius in zip(xy.tolist(), radii.tolist(), strict=True):
                clip.draw.circle(centre, radius, 255)
            clip.paint(colour)
        return None
    return _paint_paths(clip, trace, xy)


def _paint_paths(clip: _Clip, trace: Json, xy: Floats) -> None:
    pieces = (piece[~np.isnan(piece[:, 0])] for piece in np.split(xy, np.flatnonzero(np.isnan(xy[:, 0]))))
    paths = [path for path in pieces if len(path) > 1]
    if "fill" in trace:
        areas = [path[:, 0] @ np.roll(path[:, 1], 1) - path[:, 1] @ np.roll(path[:, 0], 1) for path in paths]
        order = np.argsort(-np.abs(areas))
        for k in order:  # a hole runs the other way round
            clip.draw.polygon(paths[k].ravel().tolist(), 255 if areas[k] * areas[order[0]] > 0 else 0)
        clip.paint(trace["fillcolor"])
    if width := round(ZOOM * trace.get("line", {}).get("width", 0)):
        for path in paths:
            clip.draw.line(path.ravel().tolist(), 255, width)
        clip.paint(trace["line"]["color"])


def _paint_image(clip: _Clip, trace: Json) -> None:
    palette = np.array([_rgba(colour)[:3] for _, colour in trace["colorscale"]], dtype=np.uint8)
    x, y = (ZOOM * np.array(trace[axis]) - start for axis, start in zip("xy", clip.corner, strict=True))
    columns, rows = (
        np.interp(np.arange(size), np.sort(edges), np.argsort(edges)).astype(int).clip(max=len(edges) - 2)
        for edges, size in zip((x, y), clip.mask.size, strict=True)
    )
    clip.draw.rectangle((x.min(), y.min(), x.max(), y.max()), 255)
    clip.paint(Image.fromarray(palette[np.array(trace["z"])][np.ix_(rows, columns)]))


def _rgba(colour: str) -> tuple[float, ...]:
    """The opacity is from 0 to 1."""
    if colour.startswith("rgba"):
        return tuple(map(float, colour[5:-1].split(",")))
    *rgb, alpha = (*ImageColor.getrgb(colour), 255)[:4]
    return (*rgb, alpha / 255)


def _plain(markup: str) -> str:
    """The font has no ∇."""
    return html.unescape(markup.replace("<br>", "\n").replace("<sub>j</sub>", "ⱼ")).replace("∇", "grad ")


@cache
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fontpkg.path("Arimo"), ZOOM * size)
