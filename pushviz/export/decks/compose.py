"""Slides with their pictures computed and given their places. Every format that does not move starts from these."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from pushviz.export.chrome import RenderRequest
from pushviz.export.decks.lesson import LessonSlide
from pushviz.export.decks.lesson_words import Words, words_of
from pushviz.export.decks.markdown import Block, Paragraph, Span, blocks_of, line_of
from pushviz.export.decks.slide import Slide
from pushviz.export.decks.typesetting import LEADING, block_height, fitting_size, line_count, plain
from pushviz.export.images import draw_figures, without_annotations
from pushviz.figures.model.layout import MIN_SIDE, Box, frames
from pushviz.figures.model.pictures import Chart, Picture, Scene, TextTable
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.still import min_height, still
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import Scenario

WIDTH, HEIGHT = 960, 540  # in points, as are all lengths here
TITLE = Box(40, 18, 880, 54)
FORMULA = Box(TITLE.left, TITLE.bottom, TITLE.width, 62)
TEXT = Box(TITLE.left, TITLE.bottom + 10, TITLE.width, 432)
RESULT = Box(TITLE.left, TEXT.bottom + 2, TITLE.width / 2, 16)
LINKS = replace(RESULT, left=RESULT.right)
COVER_TITLE, COVER_CAPTION = Box(130, 150, 700, 130), Box(130, 296, 700, 40)
COVER_CREDIT = Box(TITLE.left, 490, TITLE.width, 32)
FIGURES_LEFT, FIGURES_WIDTH = 24, 912
LABEL_HEIGHT, HALVES_GAP = 44, 24
SIDE_CAPTION_WIDTH = 220
TITLE_SIZE, FORMULA_SIZE, CAPTION_SIZE, FOOTER_SIZE = 30, 23, 18, 12
MAX_TEXT_SIZE = 26
MAX_SUBTITLE = 140  # characters. A lesson's introduction that is longer gets a slide of its own
MIN_SIDE_IN_A_PAIR = 110  # planes may be crowded before a comparison is taken apart
# Points to a pixel. At 1 a picture's smallest type is 12 pt; a table enlarges its own.
MAGNIFICATIONS = (1.5, 1.35, 1.2, 1.1)
MAX_MAGNIFICATION = {Chart: 1.5, Scene: 1.2, TextTable: 1.0}
HEADROOM = 1.25  # pictures are magnified only while they have this many times the room that they need

Pictures = dict[tuple[str, Scenario], Picture]  # by the figure's name and the scenario that it shows


class TextBox(NamedTuple):
    """Plain text, at a size that fits its box."""

    text: str
    box: Box
    size: int
    spans: tuple[Span, ...] = ()  # the same words with their formulas, if they are a lesson's

    @property
    def line(self) -> list[Span]:
        return list(self.spans) or [Span(self.text)]


@dataclass(frozen=True)
class PlacedFigure:
    picture: Picture
    box: Box
    is_titled: bool  # or else the slide's words name it
    magnification: float

    @property
    def description(self) -> str:
        return f"{self.picture.title}. {self.picture.caption}"

    def fits(self, plane_side: float = MIN_SIDE) -> bool:
        width, height = self.box.width / self.magnification, self.box.height / self.magnification
        return min_height(self.picture, width, titled=self.is_titled, plane_side=plane_side) <= height

    def request(self, format: str, theme: Theme) -> RenderRequest:
        """Laid out small, and then magnified to fill its box."""
        width, height = round(self.box.width / self.magnification), round(self.box.height / self.magnification)
        figure = still(self.picture, theme, width, height, titled=self.is_titled)
        return RenderRequest(figure, format, self.magnification * (2.5 if format == "png" else 4 / 3))


@dataclass(frozen=True)
class ComposedSlide:
    slide: Slide
    title: TextBox
    caption: TextBox
    labels: list[TextBox]  # of the two halves, if it has them
    halves: list[list[list[PlacedFigure]]]  # one or two, each as rows of pictures
    text_size: int
    notes: list[str]
    blocks: list[Block]  # its text, which stands above any figures
    text_depth: float = 0  # the room that is kept for that text, if there are figures

    @property
    def has_side_caption(self) -> bool:
        return self.caption.box.width == SIDE_CAPTION_WIDTH

    @property
    def placed(self) -> list[PlacedFigure]:
        return [figure for half in self.halves for row in half for figure in row]


def compose_slides(slides: list[Slide], theme: Theme, address: str, batch: Batch) -> list[ComposedSlide]:
    """A slide whose figures would be too small to read becomes several."""
    wanted = list({(name, side.scenario): None for slide in slides for side in slide.sides for name in side.names})
    pictures = dict(zip(wanted, draw_figures(wanted, theme, batch), strict=True))
    pages = []
    for slide in slides:
        if isinstance(slide, LessonSlide):
            pages += _lesson_pages(batch.part(1, 1).finish([slide.with_numbers])[0], pictures, address)
        else:
            pages += _pages(slide, Words(blocks_of(slide.text)), pictures, address)
    return pages


def _lesson_pages(slide: LessonSlide, pictures: Pictures, address: str) -> list[ComposedSlide]:
    if slide.is_cover:
        return _lesson_cover(slide)
    pages = []
    for words in words_of(slide, TEXT.width, TEXT.height):
        if words.size:
            shown = {
                key: slide.shown(key[0], picture, is_answered=words.is_answered) for key, picture in pictures.items()
            }
            pages += _pages(slide, words, shown, address)[: 1 if words.is_answered else None]
        else:
            title = slide.pair_title if slide.beside else slide.title
            pages.append(_compose(replace(slide, figures=(), beside=None, title=title), words, {}, address))
    return pages


def _lesson_cover(slide: LessonSlide) -> list[ComposedSlide]:
    """A short introduction is the cover's subtitle."""
    title = _heading(slide, slide.title, COVER_TITLE, 44)
    match blocks_of(slide.text):
        case [Paragraph(spans)] if len(plain(spans)) <= MAX_SUBTITLE:
            caption, rest = _fitted(plain(spans), COVER_CAPTION, 20)._replace(spans=tuple(spans)), []
        case blocks:
            caption, rest = _fitted("", COVER_CAPTION, 20), words_of(slide, TEXT.width, TEXT.height) if blocks else []
    heading, no_caption = _heading(slide, slide.title, TITLE, TITLE_SIZE), TextBox("", TEXT, CAPTION_SIZE)
    of_words = Slide((), slide.scenario, text=slide.text)
    return [
        ComposedSlide(slide, title, caption, [], [], 0, [], []),
        *(ComposedSlide(of_words, heading, no_caption, [], [], _text_size(blocks), [], blocks) for blocks, *_ in rest),
    ]


def _pages(slide: Slide, words: Words, pictures: Pictures, address: str) -> list[ComposedSlide]:
    """Where the figures are divided among slides, the words go on the first."""
    page = _compose(slide, words, pictures, address)
    side = MIN_SIDE_IN_A_PAIR if slide.beside else MIN_SIDE
    parts = [] if all(figure.fits(side) for figure in page.placed) else slide.parts()
    pages = [_pages(part, Words([]) if k else words, pictures, address) for k, part in enumerate(parts)]
    return [each for of_a_part in pages for each in of_a_part] or [page]


def _compose(slide: Slide, words: Words, pictures: Pictures, address: str) -> ComposedSlide:
    halves = [
        [[pictures[name, side.scenario] for name in row] for row in side.figures]
        for side in slide.sides
        if side.figures
    ]
    title, caption = slide.words(halves[0][0][0] if halves else None)
    notes = [*slide.talking_points(), *slide.settings(address)]
    if slide.is_cover:
        return ComposedSlide(
            slide, _fitted(title, COVER_TITLE, 44), _fitted(caption, COVER_CAPTION, 20), [], [], 0, notes, []
        )
    top = TEXT.top + words.depth if words.depth else FORMULA.bottom if slide.formula else TITLE.bottom
    top += LABEL_HEIGHT if slide.beside else 0
    only = halves[0][0][0] if len(slide.names) == 1 and not slide.beside else None
    whole, caption_box = _figures_and_caption(only, caption, top)
    width = (whole.width - HALVES_GAP) / 2 if slide.beside else whole.width
    rooms = [replace(whole, left=whole.left + k * (width + HALVES_GAP), width=width) for k in range(len(halves))]
    labels = [
        _heading(slide, label, Box(room.left, top - LABEL_HEIGHT, width, LABEL_HEIGHT), 20)
        for label, room in zip(slide.labels(), rooms, strict=False)
    ]
    arranged = _magnified([_arranged(slide, rows, room) for rows, room in zip(halves, rooms, strict=True)])
    texts = _heading(slide, title, TITLE, TITLE_SIZE), TextBox(caption, caption_box, CAPTION_SIZE)
    size = words.size or _text_size(words.blocks)
    return ComposedSlide(slide, *texts, labels, arranged, size, notes, words.blocks, words.depth)


def _figures_and_caption(only: Picture | None, caption: str, top: float) -> tuple[Box, Box]:
    """The caption stands below the figures, or to the right of a lone scene if that clearly enlarges its planes."""

    def caption_height(width: float) -> float:
        return 8 + CAPTION_SIZE * LEADING * line_count(caption, CAPTION_SIZE, width) if caption else 0

    height, depth = TEXT.bottom - top, caption_height(TEXT.width)
    below = Box(FIGURES_LEFT, top, FIGURES_WIDTH, height - depth), replace(TEXT, top=TEXT.bottom - depth, height=depth)
    if not isinstance(only, Scene) or caption_height(SIDE_CAPTION_WIDTH) > height:
        return below
    column = Box(TEXT.right - SIDE_CAPTION_WIDTH, top, SIDE_CAPTION_WIDTH, height)
    beside = Box(FIGURES_LEFT, top, column.left - FIGURES_LEFT - 8, height), column
    usual, placed = (frames(only, box.width, box.height) for box, _ in (below, beside))
    has_rows = placed[0].top != placed[-1].top  # then the width is spare anyway
    return beside if placed[0].height > (1 if has_rows else 1.15) * usual[0].height else below


def _fitted(text: str, box: Box, largest: int) -> TextBox:
    return TextBox(text, box, fitting_size(text, box.width, box.height, largest))


def _heading(slide: Slide, text: str, box: Box, largest: int) -> TextBox:
    """A lesson's titles are Markdown, and all others are plain text."""
    spans = tuple(line_of(text)) if isinstance(slide, LessonSlide) else ()
    return _fitted(plain(spans) if spans else text, box, largest)._replace(spans=spans)


def _text_size(blocks: list[Block]) -> int:
    sizes = range(MAX_TEXT_SIZE, 9, -1)
    fitting = (size for size in sizes if sum(block_height(block, size, TEXT.width) for block in blocks) <= TEXT.height)
    return next(fitting, sizes[-1])


def _arranged(slide: Slide, rows: list[list[Picture]], room: Box) -> list[list[PlacedFigure]]:
    """Each row gets the height that it needs, and an equal share of what is left."""
    placed = [_row(slide, row, room) for row in rows]
    needs = [
        min(max(min_height(figure.picture, figure.box.width, titled=figure.is_titled) for figure in row), room.height)
        for row in placed
    ]
    top, arranged = room.top, []
    for row, need in zip(placed, needs, strict=True):
        height = need + (room.height - sum(needs)) / len(rows)
        arranged.append([replace(figure, box=replace(figure.box, top=top, height=height)) for figure in row])
        top += height
    return arranged


def _row(slide: Slide, row: list[Picture], room: Box) -> list[PlacedFigure]:
    """A scene gets twice a chart's width. The slide's caption names the settings, so no picture does."""
    is_alone = len(slide.names) == 1 and not slide.beside
    shares = [2 if isinstance(picture, Scene) else 1 for picture in row]
    left, placed = room.left, []
    for picture, share in zip(row, shares, strict=True):
        box = replace(room, left=left, width=room.width * share / sum(shares))
        shown = replace(without_annotations(picture) if slide.beside else picture, settings="")
        placed.append(PlacedFigure(shown, box, not is_alone and not isinstance(picture, Scene), 1.0))
        left = box.right
    return placed


def _magnified(halves: list[list[list[PlacedFigure]]]) -> list[list[list[PlacedFigure]]]:
    """All by one factor, so that a slide's figures have type of one size."""
    figures = [figure for half in halves for row in half for figure in row]

    def suits(factor: float) -> bool:
        return all(
            factor <= MAX_MAGNIFICATION[type(figure.picture)]
            and replace(figure, magnification=HEADROOM * factor).fits()
            for figure in figures
        )

    factor = next(filter(suits, MAGNIFICATIONS), 1.0)
    return [[[replace(figure, magnification=factor) for figure in row] for row in half] for half in halves]
