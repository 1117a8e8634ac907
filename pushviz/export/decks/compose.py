"""Slides with their pictures computed and given their places. Every format that does not move starts from these."""

from dataclasses import dataclass
from typing import NamedTuple

from pushviz.export.chrome import RenderRequest
from pushviz.export.decks.markdown import blocks_of
from pushviz.export.decks.slides import Slide
from pushviz.export.decks.typesetting import LEADING, block_height, fitting_size, line_count
from pushviz.export.images import finished, without_annotations
from pushviz.figures.model.layout import Box
from pushviz.figures.model.pictures import Chart, Picture, Scene
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.still import still
from pushviz.pipeline.results import Batch

WIDTH, HEIGHT = 960, 540  # in points, as are all lengths here
TITLE = Box(40, 18, 880, 54)
FORMULA = Box(180, TITLE.bottom, 600, 62)
RESULT = Box(FORMULA.right, FORMULA.top, TITLE.right - FORMULA.right, FORMULA.height)
TEXT = Box(TITLE.left, TITLE.bottom + 10, TITLE.width, 436)
COVER_TITLE, COVER_CAPTION = Box(130, 150, 700, 130), Box(130, 296, 700, 40)
FIGURES_LEFT, FIGURES_WIDTH, BOTTOM = 24, 912, HEIGHT - 18
LABEL_HEIGHT, HALVES_GAP = 44, 24
MIN_CHART_WIDTH = 270  # pixels, below which its ticks would touch
TITLE_SIZE, FORMULA_SIZE, CAPTION_SIZE, RESULT_SIZE = 30, 23, 16, 13


class TextBox(NamedTuple):
    """Plain text, at a size that fits its box."""

    text: str
    box: Box
    size: int


@dataclass(frozen=True)
class PlacedFigure:
    picture: Picture
    box: Box
    is_alone: bool

    @property
    def description(self) -> str:
        return f"{self.picture.title}. {self.picture.caption}"

    def request(self, format: str, theme: Theme) -> RenderRequest:
        """Laid out at the size at which its type suits the box, and then magnified to fill it."""
        if isinstance(self.picture, Chart):
            usual = 1.5 if self.is_alone else 0.95 if self.box.height > 250 else 0.72
            magnified = min(usual, self.box.width / MIN_CHART_WIDTH)
        else:
            magnified = 1.0 if self.box.height > 300 else 0.8
        width, height = round(self.box.width / magnified), round(self.box.height / magnified)
        is_titled = not self.is_alone and not isinstance(self.picture, Scene)  # or else the slide's words name it
        figure = still(self.picture, theme, width, height, titled=is_titled)
        return RenderRequest(figure, format, magnified * (2.5 if format == "png" else 4 / 3))


@dataclass(frozen=True)
class ComposedSlide:
    slide: Slide
    title: TextBox
    caption: TextBox
    labels: list[TextBox]  # of the two halves, if it has them
    halves: list[list[list[PlacedFigure]]]  # one or two, each as rows of pictures
    text_size: int
    notes: list[str]

    @property
    def placed(self) -> list[PlacedFigure]:
        return [one for half in self.halves for row in half for one in row]


def composed(slides: list[Slide], theme: Theme, address: str, batch: Batch) -> list[ComposedSlide]:
    wanted = [(name, side.scenario) for slide in slides for side in slide.sides for name in side.names]
    pictures, pages = iter(finished(wanted, theme, batch)), []
    for slide in slides:
        halves = [[[next(pictures) for _ in row] for row in side.figures] for side in slide.sides if side.figures]
        pages.append(_compose(slide, halves, address))
    return pages


def _compose(slide: Slide, halves: list[list[list[Picture]]], address: str) -> ComposedSlide:
    title, caption = slide.words(halves[0][0][0] if halves else None)
    notes = [*slide.talking_points(), *slide.settings(address)]
    if slide.is_cover:
        return ComposedSlide(
            slide, _fitted(title, COVER_TITLE, 44), _fitted(caption, COVER_CAPTION, 20), [], [], 0, notes
        )
    if slide.formula and len(slide.figures) > 1:  # no room for it under a formula and two rows of figures
        notes, caption = [caption, *notes], ""
    depth = 8 + CAPTION_SIZE * LEADING * line_count(caption, CAPTION_SIZE, TITLE.width) if caption else 0
    below = TextBox(caption, Box(TITLE.left, BOTTOM - depth, TITLE.width, depth), CAPTION_SIZE)
    top = (FORMULA.bottom if slide.formula else TITLE.bottom) + (LABEL_HEIGHT if slide.beside else 0)
    width = (FIGURES_WIDTH - HALVES_GAP) / 2 if slide.beside else FIGURES_WIDTH
    rooms = [Box(FIGURES_LEFT + k * (width + HALVES_GAP), top, width, below.box.top - top) for k in range(len(halves))]
    labels = [
        _fitted(label, Box(room.left, top - LABEL_HEIGHT, width, LABEL_HEIGHT), 20)
        for label, room in zip(slide.labels(), rooms, strict=False)
    ]
    arranged = [_arranged(slide, rows, room) for rows, room in zip(halves, rooms, strict=True)]
    return ComposedSlide(
        slide, _fitted(title, TITLE, TITLE_SIZE), below, labels, arranged, _text_size(slide.text), notes
    )


def _fitted(text: str, box: Box, largest: int) -> TextBox:
    return TextBox(text, box, fitting_size(text, box.width, box.height, largest))


def _text_size(text: str) -> int:
    blocks, sizes = blocks_of(text), range(22, 9, -1)
    fitting = (size for size in sizes if sum(block_height(block, size, TEXT.width) for block in blocks) <= TEXT.height)
    return next(fitting, sizes[-1])


def _arranged(slide: Slide, rows: list[list[Picture]], room: Box) -> list[list[PlacedFigure]]:
    """A scene gets more room than a chart."""
    is_alone = len(slide.names) == 1 and not slide.beside
    heights = [1.35 if isinstance(row[0], Scene) else 1.0 for row in rows]
    top, arranged = room.top, []
    for row, share in zip(rows, heights, strict=True):
        widths = [2 if isinstance(picture, Scene) else 1 for picture in row]
        left, height, placed = room.left, room.height * share / sum(heights), []
        for picture, width in zip(row, widths, strict=True):
            box = Box(left, top, room.width * width / sum(widths), height)
            placed.append(PlacedFigure(without_annotations(picture) if slide.beside else picture, box, is_alone))
            left = box.right
        arranged.append(placed)
        top += height
    return arranged
