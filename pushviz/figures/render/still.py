"""Any picture as a Plotly figure of a given size, for export."""

from math import inf

from pushviz.figures.model.layout import LINE, MARGIN, MIN_SIDE, min_scene_height
from pushviz.figures.model.pictures import Chart, Json, Picture, TextTable
from pushviz.figures.model.text import LEADING, SMALL, text_width, wrapped
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.plotly.chart import chart_figure, legend_height
from pushviz.figures.render.plotly.common import markup
from pushviz.figures.render.plotly.scene import scene_figure
from pushviz.figures.render.plotly.table import table_figure, table_height

TITLE_MARGIN = 8  # above a title, and below it
MIN_TITLE_SIZE = 13  # a title that is too long for this takes more lines
CHART_MARGINS = {"l": 52, "r": 20, "t": 8, "b": 40}
MIN_CHART_WIDTH, MIN_PLOT_HEIGHT = 270, 100  # below which ticks would touch


def still(
    picture: Picture, theme: Theme, width: float, height: float, *, titled: bool = True, opaque: bool = True
) -> Json:
    """It has no caption, so a titled still names any unusual settings under its title."""
    top = _heading_height(picture, width) if titled else 0
    if isinstance(picture, Chart):
        figure = chart_figure(picture, theme)
        figure["layout"]["margin"] = CHART_MARGINS | {"t": top + CHART_MARGINS["t"]}
    elif isinstance(picture, TextTable):
        figure = table_figure(picture, theme, width, height, top)
    else:
        figure = scene_figure(picture, theme, width, height, top)
    figure["layout"] |= {"width": width, "height": height}
    if opaque:
        figure["layout"]["paper_bgcolor"] = theme.paper
    if titled:
        figure["layout"]["title"] = heading(picture.title, wrapped(picture.settings, width), theme, width, height)
    return figure


def min_height(picture: Picture, width: float, *, titled: bool = True, plane_side: float = MIN_SIDE) -> float:
    """The least height at which a still is whole and has no type below `SMALL`; infinite if it is too narrow."""
    top = _heading_height(picture, width) if titled else 0
    if isinstance(picture, Chart):
        around = CHART_MARGINS["t"] + CHART_MARGINS["b"] + legend_height(picture, width)
        return top + around + MIN_PLOT_HEIGHT if width >= MIN_CHART_WIDTH else inf
    if isinstance(picture, TextTable):
        return top + table_height(picture, width)
    return top + min_scene_height(picture, width, plane_side)


def heading(title: str, settings: list[str], theme: Theme, width: float, height: float) -> Json:
    lines, size = _title_lines(title, width)
    subtitle = {"text": markup("\n".join(settings)), "font": {"size": SMALL, "color": theme.muted}}
    # Anchored at its bottom, a title of any number of lines has its first baseline at y.
    place = {"x": 0.5, "xanchor": "center", "y": 1 - (TITLE_MARGIN + size) / height, "yanchor": "bottom"}
    text = markup("\n".join(lines))
    return {"text": text, "font": {"size": size, "weight": "bold"}, "subtitle": subtitle} | place


def _title_lines(title: str, width: float) -> tuple[list[str], int]:
    room = width - 2 * MARGIN
    size = max(min(19 if width > 700 else 15, int(room / text_width(title or " ", 1, is_bold=True))), MIN_TITLE_SIZE)
    return wrapped(title, room, size, is_bold=True), size


def _heading_height(picture: Picture, width: float) -> float:
    lines, size = _title_lines(picture.title, width)
    return 2 * TITLE_MARGIN + LEADING * size * len(lines) + LINE * len(wrapped(picture.settings, width))
