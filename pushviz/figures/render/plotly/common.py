"""What every Plotly figure shares."""

from html import escape

from pushviz.figures.model.pictures import Json
from pushviz.figures.model.theme import Theme

# No web font: an image cannot load one, and would be drawn with wider letters than it was laid out for.
FONT = "Helvetica, Arial, sans-serif"
CLEAR = "rgba(0,0,0,0)"


def blank_layout(theme: Theme) -> Json:
    return {"font": {"family": FONT, "size": 12, "color": theme.ink}, "paper_bgcolor": CLEAR, "plot_bgcolor": CLEAR}


def markup(words: str) -> str:
    """Plotly reads tags in text, and a user's column may be called anything."""
    return escape(words, quote=False).replace("\n", "<br>").replace("ⱼ", "<sub>j</sub>")


def dash_style(pattern: tuple[float, ...]) -> str:
    return ",".join(f"{length}px" for length in pattern) or "solid"
