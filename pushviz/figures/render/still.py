"""Any picture as a Plotly figure of a given size, for export."""

import textwrap

from pushviz.figures.model.layout import LETTER, LINE, SMALL
from pushviz.figures.model.pictures import Chart, Json, Picture, TextTable
from pushviz.figures.model.theme import Theme
from pushviz.figures.render.plotly.chart import chart_figure
from pushviz.figures.render.plotly.common import markup
from pushviz.figures.render.plotly.scene import scene_figure
from pushviz.figures.render.plotly.table import table_figure

TITLE_HEIGHT = 36
BOLD_LETTER = 0.58  # the width of an average letter, as a share of its height


def still(
    picture: Picture, theme: Theme, width: float, height: float, *, titled: bool = True, opaque: bool = True
) -> Json:
    """It has no caption, so a titled still names any unusual settings under its title."""
    settings = textwrap.wrap(picture.settings, int(width / (LETTER * SMALL))) if titled else []
    top = TITLE_HEIGHT + LINE * len(settings) if titled else 0
    if isinstance(picture, Chart):
        figure = chart_figure(picture, theme)
        figure["layout"]["margin"] = {"l": 52, "r": 20, "t": top + 8, "b": 40}
    elif isinstance(picture, TextTable):
        figure = table_figure(picture, theme, width, height, top + 8)
    else:
        figure = scene_figure(picture, theme, width, height, top)
    figure["layout"] |= {"width": width, "height": height}
    if opaque:
        figure["layout"]["paper_bgcolor"] = theme.paper
    if titled:
        figure["layout"]["title"] = heading(picture.title, settings, theme, width, height)
    return figure


def heading(title: str, settings: list[str], theme: Theme, width: float, height: float) -> Json:
    size = min(19 if width > 700 else 15, (width - 16) / (BOLD_LETTER * len(title)))
    subtitle = {"text": markup("\n".join(settings)), "font": {"size": SMALL, "color": theme.muted}}
    place = {"x": 0.5, "xanchor": "center", "y": 1 - 12 / height, "yanchor": "top"}
    return {"text": f"<b>{markup(title)}</b>", "font": {"size": size}, "subtitle": subtitle} | place
