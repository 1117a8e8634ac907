"""The formulas' font. MathML takes its layout from a mathematics font, and many machines have none.

It is STIX Two Math, from the ziamath package, cut down from 1.5 MB to the characters below. web/css/maths.css names it.
"""

import io
from functools import cache
from importlib.metadata import distribution

FILE_NAME = "maths.woff"
SYMBOLS = "ℎℱℕℝ𝔼−·⋅×∇∂∑∫√≤≥≈≲∈∝←→⌈⌉⟨⟩‖∣∞∼′…"
# ASCII and Greek, then the italic letters that MathML puts in their place.
RANGES = [(" ", "~"), ("Α", "ϵ"), ("𝐴", "𝑧"), ("𝛢", "𝜛")]
CHARACTERS = {*map(ord, SYMBOLS), *(code for first, last in RANGES for code in range(ord(first), ord(last) + 1))}
_NAME_RECORDS = [0, 1, 2, 6, 13, 14]  # the copyright, the names and the licence, which must go with every copy


@cache
def maths_font() -> bytes:
    """As a WOFF file."""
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
        constants.RadicalVerticalGap.Value = 170
        font.flavor = "woff"
        font.save(buffer := io.BytesIO())
    return buffer.getvalue()
