"""python-pptx's 4:3 template, made into a 16:9 one in a theme's colours."""

from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.util import Pt

from pushviz.export.decks.compose import HEIGHT, WIDTH
from pushviz.figures.model.theme import Theme

COVER, TITLE_AND_TEXT = 0, 1  # its layouts


def blank_deck(theme: Theme) -> Any:
    deck: Any = Presentation()
    _widen(deck)
    _list_notes_master(deck)
    # The template's own printer settings, thumbnail and statistics, which describe another file.
    _drop(deck.part, RELATIONSHIP_TYPE.PRINTER_SETTINGS)
    _drop(deck.part.package, RELATIONSHIP_TYPE.THUMBNAIL)
    _drop(deck.part.package, RELATIONSHIP_TYPE.EXTENDED_PROPERTIES)
    deck.slide_master.background.fill.solid()
    deck.slide_master.background.fill.fore_color.rgb = RGBColor.from_string(theme.paper[1:])
    if theme.name == "dark":
        colours = deck.slide_master.element.find(qn("p:clrMap"))
        colours.attrib.update({"bg1": "dk1", "tx1": "lt1", "bg2": "dk2", "tx2": "lt2"})
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    return deck


def _widen(deck: Any) -> None:
    """With the layouts, so that slides which the lecturer adds later are in proportion."""
    stretch = Pt(WIDTH) / deck.slide_width
    deck.slide_width, deck.slide_height = Pt(WIDTH), Pt(HEIGHT)
    del deck.element.find(qn("p:sldSz")).attrib["type"]
    boxes = [
        (shape, shape.left, shape.top, shape.width, shape.height)
        for page in (deck.slide_master, *deck.slide_layouts)
        for shape in page.placeholders
    ]
    for shape, left, top, width, height in boxes:
        shape.left, shape.top, shape.width, shape.height = round(left * stretch), top, round(width * stretch), height


def _list_notes_master(deck: Any) -> None:
    """python-pptx leaves this out, and Keynote is reported to refuse the file for it."""
    relation = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters = deck.element.makeelement(qn("p:notesMasterIdLst"))
    masters.append(masters.makeelement(qn("p:notesMasterId"), {qn("r:id"): relation}))
    deck.element.find(qn("p:sldMasterIdLst")).addnext(masters)


def _drop(owner: Any, kind: str) -> None:
    owner.drop_rel(owner.relate_to(owner.part_related_by(kind), kind))
