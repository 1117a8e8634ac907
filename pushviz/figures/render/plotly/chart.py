"""A chart as an ordinary Plotly figure, in the coordinates of its data. `web/draw/chart.js` draws it for the screen."""

import math
import textwrap

from pushviz.figures.model.pictures import Chart, Json
from pushviz.figures.model.series import BAND_OPACITY, Band, Bars, Dots, ErrorBars, Line, Scale, Series
from pushviz.figures.model.text import text_width
from pushviz.figures.model.theme import Theme, faded
from pushviz.figures.render.plotly.common import CLEAR, blank_layout, dash_style, markup

# Plotly clips a legend to the width that it measured. This is room for a viewer whose letters are wider.
LEGEND_PADDING = "\u00a0" * 3
LEGEND_SWATCH, LEGEND_LINE = 45, 19  # the width that Plotly adds to an entry's name, and the height of its row


def chart_figure(chart: Chart, theme: Theme) -> Json:
    layout = blank_layout(theme) | {
        "xaxis": _axis(chart.x, theme) | {"visible": not chart.message, "showgrid": False},
        "yaxis": _axis(chart.y, theme) | {"visible": not chart.message},
        "barmode": "overlay",
        "showlegend": any(series.in_legend for series in chart.series),
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 0,
            "xref": "container",
            "yref": "container",
            "yanchor": "bottom",
            "maxheight": 1000,  # so that it never scrolls
            "traceorder": "normal",
            "bgcolor": CLEAR,
        },
    }
    if chart.message:
        words = markup(textwrap.fill(chart.message, 32))
        place = {"x": 0.5, "y": 0.5, "xref": "paper", "yref": "paper", "showarrow": False}
        layout["annotations"] = [place | {"text": words, "font": {"size": 14, "color": theme.muted}}]
    return {"data": [_trace(series, theme) for series in chart.series], "layout": layout}


def legend_height(chart: Chart, width: float) -> float:
    return legend_height_of([one.name + LEGEND_PADDING for one in chart.series if one.in_legend], width)


def legend_height_of(names: list[str], width: float) -> float:
    """Plotly puts the entries in one row if they fit, and otherwise in columns as wide as the widest."""
    entries = [LEGEND_SWATCH + text_width(name) for name in names]
    if not entries:
        return 0
    per_row = len(entries) if sum(entries) <= width else max(width // max(entries), 1)
    return 10 + LEGEND_LINE * math.ceil(len(entries) / per_row)


def _axis(scale: Scale, theme: Theme) -> Json:
    title = f"{scale.title} ({scale.detail})" if scale.detail else scale.title
    return {
        "type": "log" if scale.is_log else "linear",
        "range": [math.log10(end) if scale.is_log else end for end in (scale.low, scale.high)],
        "tickmode": "array",
        "tickvals": [value for value, _ in scale.ticks],
        "ticktext": [markup(label) for _, label in scale.ticks],
        "title": {"text": markup(title), "standoff": 4, "font": {"size": 12, "color": theme.muted}},
        "tickfont": {"color": theme.muted},
        "tickangle": 0,
        "ticks": "outside",
        "ticklen": 3,
        "tickcolor": theme.muted,
        "linecolor": theme.muted,
        "gridcolor": theme.grid,
        "showline": True,
        "zeroline": False,
        "automargin": True,
    }


def _trace(series: Series, theme: Theme) -> Json:
    name = markup(series.name) + (LEGEND_PADDING if series.in_legend else "")
    trace = {"type": "scatter", "name": name, "showlegend": series.in_legend} | _shape(series, theme)
    # Plotly drops a trace without points, and its place in the legend with it.
    return trace if trace["x"] else trace | {"x": [None], "y": [None]}


def _shape(series: Series, theme: Theme) -> Json:
    colour, x = series.colour, list(series.x)
    match series:
        case Line():
            line = {"color": colour, "width": series.width, "dash": dash_style(tuple(series.dash))}
            return {"x": x, "y": series.y, "mode": "lines", "line": line}
        case Dots():
            marker: Json = {
                "symbol": "line-ew" if series.shape == "dash" else "circle",
                "size": 2 * series.radius / (1.4 if series.shape == "dash" else 1),  # Plotly draws dashes longer
                "color": theme.paper if series.shape == "ring" else colour,
                "line": {"color": colour, "width": 2},
            }
            return {"x": x, "y": series.y, "mode": "markers", "marker": marker, "cliponaxis": False}
        case Bars():
            marker = {"color": list(series.colours) or colour, "line": {"width": 0}}
            return {"type": "bar", "x": x, "y": series.y, "width": series.width, "marker": marker}
        case Band():
            outline = {"x": x + x[::-1], "y": [*series.low, *series.high[::-1]]}
            return outline | {"mode": "none", "fill": "toself", "fillcolor": faded(colour, BAND_OPACITY)}
        case ErrorBars():
            lengths = [high - low for low, high in zip(series.low, series.high, strict=True)]
            bars = {"array": lengths, "arrayminus": [0] * len(x), "color": colour, "width": 0, "thickness": 1.5}
            return {"x": x, "y": series.low, "mode": "none", "error_y": bars}
