import numpy as np
import pytest

from pushviz.figures.model.theme import HUES, RAMP_STOPS, THEMES, diverging, ink_on, mix


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_text_has_enough_contrast_on_the_paper_and_on_a_formulas_box(theme):
    for text in (theme.ink, theme.muted, theme.accent):
        for background in (theme.paper, mix(theme.paper, theme.grid, 0.55)):
            dark, light = sorted(map(luminance, (text, background)))
            assert (light + 0.05) / (dark + 0.05) >= 4.5


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_number_can_be_read_on_any_cell(theme):
    for colour in (*HUES, *RAMP_STOPS, *diverging(theme)):
        dark, light = sorted(map(luminance, (colour, ink_on(colour))))
        assert (light + 0.05) / (dark + 0.05) >= 4
