"""What the formats that are drawn by a browser share."""

from html import escape

from pushviz.export.decks.slide import Slide


def open_links(slide: Slide, address: str) -> str:
    """HTML links that open the slide's figures in the app at `address`."""
    names = ["Open the left in pushviz", "Open the right in pushviz"] if slide.beside else ["Open in pushviz"]
    links = zip(slide.sides, names, strict=True)
    return " · ".join(f'<a href="{escape(side.link(address))}">{name}</a>' for side, name in links)
