import ast
import html
import io
import re

from fontTools.ttLib import TTFont

from pushviz.board.prose import to_html
from pushviz.export.bundle import styles
from pushviz.export.maths_font import maths_font
from pushviz.topics.proof.screens import STEPS
from tests.harness import ROOT


def all_prose():
    """Every string in the pages' and the slides' source, and the steps' formulas."""
    content = ROOT / "pushviz" / "board" / "content"
    for file in [*content.glob("*.py"), *(ROOT / "pushviz" / "export" / "decks").glob("slide*.py")]:
        strings = (
            node.value for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Constant)
        )
        yield from (text for text in strings if isinstance(text, str) and text.count("$") % 2 == 0 and "$" in text)
    yield from (file.read_text("utf-8") for file in content.glob("*.md"))
    yield from (f"$${step.formula}$$" for step in STEPS)


def test_the_font_has_every_character_of_every_formula():
    formulas = "".join(re.findall("<math.*?</math>", "".join(map(to_html, all_prose())), re.DOTALL))
    used = set("".join(html.unescape(re.sub("<.*?>", "", formulas)).split()))
    assert used > set("ψ∇")
    assert not used - set(map(chr, TTFont(io.BytesIO(maths_font())).getBestCmap()))


def test_the_font_is_small_and_keeps_its_layout_table_and_its_licence():
    font = TTFont(io.BytesIO(maths_font()))
    assert font.getBestCmap()[ord("√")] in font["MATH"].table.MathVariants.VertGlyphCoverage.glyphs
    assert "Open Font License" in font["name"].getDebugName(13)
    assert len(maths_font()) < 50_000
    assert styles("site.css").count("data:font/woff") == 1
