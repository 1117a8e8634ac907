"""Building blocks for Plotly charts."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pushviz.figures.pictures import Json, number
from pushviz.figures.theme import FONT, Theme, faded

NAMES = {"w1": "W1", "mmd": "MMD", "ksd": "KSD"}
LEGENDS: dict[str, Json] = {
    "inside": {"x": 1, "y": 1.04, "xanchor": "right", "yanchor": "top"},
    "corner": {"x": 0.01, "y": 0, "xanchor": "left", "yanchor": "bottom", "maxheight": 200},
    "below": {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"},
    "right": {"x": 1, "y": 1, "xanchor": "left", "yanchor": "top"},
    "none": {},
}


def line(
    name: str, x: ArrayLike, y: ArrayLike, colour: str, width: float = 2.2, dash: str = "solid", **more: Any
) -> Json:
    style = {"color": colour, "width": width, "dash": dash}
    return _trace(name, x, y) | {"mode": "lines", "line": style} | more


def dots(name: str, x: ArrayLike, y: ArrayLike, colour: str, size: float = 11, **more: Any) -> Json:
    return (
        _trace(name, x, y)
        | {"mode": "markers", "marker": {"color": colour, "size": size}, "showlegend": False, "cliponaxis": False}
        | more
    )


def bars(name: str, x: ArrayLike, y: ArrayLike, colours: Sequence[str]) -> Json:
    return _trace(name, x, y) | {
        "type": "bar",
        "marker": {"color": list(colours), "line": {"width": 0}},
        "showlegend": False,
    }


def band(
    name: str, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, *, in_legend: bool = True
) -> list[Json]:
    """Two traces, so that each end is a series of its own in a CSV file."""
    lower = line(f"{name}: lower end", x, low, colour, 0, showlegend=False, hoverinfo="skip")
    fill = {"fill": "tonexty", "fillcolor": faded(colour, 0.22), "meta": f"{name}: upper end"}
    return [lower, line(name, x, high, colour, 0, showlegend=in_legend, hoverinfo="skip", **fill)]


def axis(theme: Theme, title: str = "", **more: Any) -> Json:
    style = {
        "linecolor": theme.muted,
        "tickcolor": theme.muted,
        "gridcolor": theme.grid,
        "tickfont": {"color": theme.muted},
    }
    label = {"text": title, "standoff": 4, "font": {"size": 12, "color": theme.muted}}
    frame = {
        "showline": True,
        "zeroline": False,
        "showgrid": False,
        "ticks": "outside",
        "ticklen": 3,
        "fixedrange": True,
    }
    return style | frame | {"title": label, "automargin": True} | more


def count_axis(theme: Theme, most: int, title: str = "atoms n") -> Json:
    values = [n for n in (1, 4, 16, 64, 256, 1024, 4096) if n <= most]
    limits = [-0.08, float(np.log10(max(most, 2))) + 0.08]
    return axis(theme, title, type="log", range=limits, tickvals=values, ticktext=[f"{n:,}" for n in values])


def log_axis(theme: Theme, values: Iterable[float], title: str = "", **more: Any) -> Json:
    """Its range moves in half decades, so it holds still under small changes."""
    logs = np.log10([value for value in values if value > 0] or [1.0])
    low, high = np.floor(2 * logs.min() - 0.05) / 2, np.ceil(2 * logs.max() + 0.05) / 2
    powers = np.arange(np.floor(low), high + 0.1, np.ceil((high - low) / 5))
    ticks = [factor * 10**power for power in powers.tolist() for factor in ((1, 3) if high - low < 2 else (1,))]
    labels = [number(tick, 1) for tick in ticks]
    return (
        axis(
            theme,
            title,
            type="log",
            range=[low - 0.02 * (high - low), high + 0.05 * (high - low)],
            tickvals=ticks,
            ticktext=labels,
            showgrid=True,
        )
        | more
    )


def heights(traces: list[Json]) -> list[float]:
    return [value for trace in traces for value in trace["y"]]


def layout(theme: Theme, x: Json, y: Json, legend: str = "inside") -> Json:
    return blank_layout(theme) | {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": 44, "r": 16, "t": 6, "b": 38},
        "showlegend": legend != "none",
        "legend": LEGENDS[legend] | {"bgcolor": "rgba(0,0,0,0)", "traceorder": "normal", "font": {"size": 12}},
        "hoverlabel": {"bgcolor": theme.paper, "bordercolor": theme.muted, "font": {"color": theme.ink}},
    }


def blank_layout(theme: Theme) -> Json:
    clear = "rgba(0,0,0,0)"
    return {"font": {"family": FONT, "size": 12, "color": theme.ink}, "paper_bgcolor": clear, "plot_bgcolor": clear}


def message_layout(theme: Theme, words: str) -> Json:
    note = {
        "text": words,
        "x": 0.5,
        "y": 0.5,
        "xref": "paper",
        "yref": "paper",
        "showarrow": False,
        "font": {"size": 14, "color": theme.muted},
    }
    return layout(theme, {"visible": False}, {"visible": False}, "none") | {"annotations": [note]}


def _trace(name: str, x: ArrayLike, y: ArrayLike) -> Json:
    hover = "%{x:,.4~g}: %{y:.3~g}<extra>%{fullData.name}</extra>"
    x, y = (np.asarray(values, dtype=float).tolist() for values in (x, y))
    return {"type": "scatter", "name": name, "x": x, "y": y, "hovertemplate": hover}
