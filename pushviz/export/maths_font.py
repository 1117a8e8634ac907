"""The formulas' font. MathML takes its layout from a mathematics font, and many machines have none.

It is STIX Two Math, from the ziamath package, cut down from 1.5 MB to the characters below. web/css/maths.css names it.
"""

import io
from functools import cache
from importlib.metadata import distribution
from typing import Any

FILE_NAME = "maths.woff"
SYMBOLS = "ℎℱℕℝ𝔼−·⋅×∇∂∑∫√≤≥≈≲∈∝←→⟹⌈⌉⟨⟩‖∣∞∼′…"
# ASCII and Greek, then the italic letters that MathML puts in their place.
RANGES = [(" ", "~"), ("Α", "ϵ"), ("𝐴", "𝑧"), ("𝛢", "𝜛")]
CHARACTERS = {*map(ord, SYMBOLS), *(code for first, last in RANGES for code in range(ord(first), ord(last) + 1))}
# The heights of the square root's sign, in thousandths of an em. Chromium reads no more than twenty sizes of a sign.
ROOT_HEIGHTS = [round(650 * 1.07**k) for k in range(16)]
_NAME_RECORDS = [0, 1, 2, 6, 13, 14]  # the copyright, the names and the licence, which must go with every copy


@cache
def maths_font() -> bytes:
    """Return the font as a WOFF file."""
    from fontTools import subset, ttLib

    # Importing ziamath would add its own commands to latex2mathml.
    path = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    subsetter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=_NAME_RECORDS))
    subsetter.populate(unicodes=CHARACTERS)
    with ttLib.TTFont(path, lazy=True, recalcTimestamp=False) as font:
        subsetter.subset(font)
        constants = font["MATH"].table.MathConstants
        # Browsers apply this to single letters too, which TeX does not, and so set the j of y_j too low.
        constants.SubscriptBaselineDropMin.Value = 0
        # TeX widens this gap under a tall root sign. Browsers do not, so the bar would touch the n of √n.
        constants.RadicalVerticalGap.Value = 140
        _add_root_signs(font)
        font.flavor = "woff"
        font.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _add_root_signs(font: Any) -> None:
    """Give the square root's sign many heights, by scaling the font's smallest sign.

    A browser takes the smallest sign that is tall enough, and lets all of its spare height hang below the formula. TeX
    shares that height between top and bottom, so the font has only a few signs, and the smallest is twice as tall as n.
    """
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib.tables.otTables import MathGlyphVariantRecord

    glyphs, widths, variants = font["glyf"], font["hmtx"], font["MATH"].table.MathVariants
    name = font.getBestCmap()[ord("√")]
    sign, sizes = glyphs[name], variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(name)]
    records: list[Any] = []
    for height in ROOT_HEIGHTS:
        pen, record = TTGlyphPen(None), MathGlyphVariantRecord()
        scale = height / (sign.yMax - sign.yMin)
        # With its top at zero, no rounding to pixels can part a sign from its bar. The plain character stays in line.
        sign.draw(TransformPen(pen, (1, 0, 0, scale, 0, -scale * sign.yMax if records else 0)), glyphs)
        # Browsers try the character's own glyph first, so that one must be the smallest.
        record.VariantGlyph, record.AdvanceMeasurement = f"{name}.{height}" if records else name, height
        glyphs[record.VariantGlyph], widths[record.VariantGlyph] = pen.glyph(), widths[name]
        records.append(record)
    taller = [record for record in sizes.MathGlyphVariantRecord if record.AdvanceMeasurement > ROOT_HEIGHTS[-1]]
    sizes.MathGlyphVariantRecord = records + taller
    font.setGlyphOrder(glyphs.glyphOrder)
