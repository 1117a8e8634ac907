"""`save_figure` writes a figure from `plot` as a file that is sized for a paper."""

import json
import textwrap
from math import ceil
from os import PathLike
from pathlib import Path
from typing import Literal

from plotly.graph_objects import Figure

from pushviz.errors import InputError
from pushviz.export.chrome import RenderRequest, render
from pushviz.export.folder import FORMATS
from pushviz.export.images import PAPER_DPI, PAPER_INCHES, paper_pixels
from pushviz.export.writing import write_atomically
from pushviz.figures.model.pictures import Json
from pushviz.figures.model.text import SMALL, text_width
from pushviz.figures.render.plotly.chart import legend_height_of
from pushviz.pipeline.results import Batch

EDGE, LINE = 8, 16  # in pixels: the least margin around a figure, and the height of a line of type


def save_figure(figure: Figure, path: str | PathLike[str], paper: Literal["column", "text"] = "column") -> None:
    """Save a figure from `plot`, with any changes that you have made to it, as SVG, PDF or PNG.

    The suffix of `path` chooses the format. `paper` is "column" for a width of 3.25 inches, or "text" for 5.5 inches.
    The smallest type is then 8 pt, and a PNG has 600 dots an inch. The title is left out, since a paper gives a figure
    a caption. The figure itself is not changed. Chrome or Chromium must be installed, because it draws the file.
    """
    if not isinstance(figure, Figure):
        raise InputError(f"figure must be a result of pushviz.plot, not {type(figure).__name__}.")
    if not isinstance(paper, str) or paper not in PAPER_INCHES:
        raise InputError(f"paper must be 'column' or 'text', not {paper!r}.")
    file = Path(path).expanduser()
    format = file.suffix.lower().removeprefix(".")
    if format not in FORMATS:
        raise InputError(f"The file's name must end in .svg, .pdf or .png, but it is '{file.name}'.")
    if not file.parent.is_dir():
        raise InputError(f"There is no folder '{file.parent}' to write to.")
    width = paper_pixels(paper)
    sized = _laid_out(json.loads(figure.to_json()), width)
    (image,) = render([RenderRequest(sized, format, PAPER_DPI[format] * PAPER_INCHES[paper] / width)], Batch())
    write_atomically(file, image)


def _laid_out(figure: Json, width: int) -> Json:
    """Lay a figure out again at a smaller width. Shrinking it as a picture would make its type too small to read."""
    layout = figure["layout"]
    margin = {"l": EDGE, "r": EDGE} | (layout.get("margin", {}) if layout.get("yaxis", {}).get("visible", True) else {})
    inner = width - margin["l"] - margin["r"]
    top = EDGE + LINE * _wrap_plane_titles(layout, inner)
    names = [trace["name"] for trace in figure["data"] if trace.get("name") and trace.get("showlegend", True)]
    bottom = _axis_room(layout.get("xaxis", {})) + (
        legend_height_of(names, width) if layout.get("showlegend", True) else 0
    )
    layout.pop("title", None)
    layout.setdefault("paper_bgcolor", "white")
    layout |= {
        "width": width,
        "height": ceil(top + _plot_height(layout, inner) + bottom),
        "margin": margin | {"t": top, "b": bottom},
    }
    return figure


def _axis_room(axis: Json) -> int:
    """Return the height that the ticks and the title of the horizontal axis need."""
    return EDGE + LINE * axis.get("visible", True) * (2 if axis.get("title", {}).get("text") else 1)


def _wrap_plane_titles(layout: Json, inner: float) -> int:
    """Set the title of each plane in small type, on lines no wider than the plane. Return the most lines in one."""
    most = 0
    for note in layout.get("annotations", []):
        if note.get("xref", "").endswith(" domain") and note.get("text"):
            left, right = layout[note["xref"].split()[0].replace("x", "xaxis")].get("domain", (0, 1))
            letters = int(len(note["text"]) * inner * (right - left) / text_width(note["text"]))
            lines = textwrap.wrap(note["text"], max(letters, 1), break_long_words=False)
            note |= {"text": "<br>".join(lines), "font": note.get("font", {}) | {"size": SMALL}}
            most = max(most, len(lines))
    return most


def _plot_height(layout: Json, inner: float) -> float:
    """Give a plane with equal scales about the shape of its window, and give a chart a shape of five by three."""
    x, y = layout.get("xaxis", {}), layout.get("yaxis", {})
    left, right = x.get("domain", (0, 1))
    shape = 0.6
    if "scaleanchor" in y and "range" in x and "range" in y:
        shape = abs((y["range"][1] - y["range"][0]) / (x["range"][1] - x["range"][0]))
    return float(min(max(inner * (right - left) * shape, 0.4 * inner), 0.9 * inner))
