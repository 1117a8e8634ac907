"""Dividing a step's words among slides that do not move. The answer is on a slide of its own, after the question."""

from dataclasses import replace
from typing import NamedTuple

from pushviz.export.decks.lesson import LessonSlide
from pushviz.export.decks.markdown import Block, Paragraph, Span, blocks_of
from pushviz.export.decks.typesetting import block_height

LARGEST_SIZE, SMALLEST_SIZE = 20, 15  # of type above a figure, in points
USUAL_DEPTH, MAX_DEPTH = 130, 190  # the room that words may take from a figure


class Words(NamedTuple):
    """What one slide says."""

    blocks: list[Block]
    size: int = 0  # 0 on a slide without figures, whose words are as large as fits
    depth: float = 0  # the room that is kept for them above the figures
    is_answered: bool = False


def words_of(slide: LessonSlide, width: float, height: float) -> list[Words]:
    """Return the words of each slide in order. Words that would crowd the figures get slides without figures."""
    text, question = blocks_of(slide.text), _labelled("Question.", blocks_of(slide.question))
    answer = _labelled("Answer.", blocks_of(slide.answer))
    answered = [question + answer] if answer else []
    if not slide.figures:
        alone = _alone(text + question, width, height) or [Words([])]
        return alone + [words for blocks in answered for words in _alone(blocks, width, height)]
    if above := _above([text + question, *answered], width):
        return above
    if above := _above([question, *answered], width):
        return _alone(text, width, height) + above
    return [*_alone(text + question, width, height), Words([], LARGEST_SIZE), *_alone(answer, width, height)]


def _height(blocks: list[Block], size: int, width: float) -> float:
    return sum(block_height(block, size, width) for block in blocks)


def _above(versions: list[list[Block]], width: float) -> list[Words]:
    """Give the question's slide and the answer's one size and one depth, so that the figures hold still."""
    for size in range(LARGEST_SIZE, SMALLEST_SIZE - 1, -1):
        depth = max(_height(blocks, size, width) for blocks in versions)
        if depth <= (USUAL_DEPTH if size > SMALLEST_SIZE + 1 else MAX_DEPTH):
            return [Words(blocks, size, depth, is_answered=k > 0) for k, blocks in enumerate(versions)]
    return []


def _alone(blocks: list[Block], width: float, height: float) -> list[Words]:
    """Fill as many slides as the words need."""
    slides: list[list[Block]] = []
    for block in blocks:
        if slides and _height([*slides[-1], block], LARGEST_SIZE, width) <= height:
            slides[-1].append(block)
        else:
            slides.append([block])
    return [Words(each) for each in slides]


def _labelled(label: str, blocks: list[Block]) -> list[Block]:
    match blocks:
        case []:
            return []
        case [Paragraph(spans, "plain") as first, *rest]:
            return [replace(first, spans=[Span(label, is_bold=True), Span(" "), *spans]), *rest]
    return [Paragraph([Span(label, is_bold=True)]), *blocks]
