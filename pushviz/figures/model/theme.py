"""The one place where colours are chosen."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from pushviz.arrays import Ints
from pushviz.measures.presets import RAMP

# Okabe and Ito's colour-blind-safe set, then two of Paul Tol's.
HUES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8f7ad6", "#a8a832")
CLASS_HUES = (*HUES, "#a8325f", "#8c8c8c")  # one for each digit
KEPT_HUES = (HUES[3], HUES[6], HUES[7], HUES[4])  # of kept curves; a target of three modes has none of them
RAMP_STOPS = ("#5b3a9e", "#2f6db5", "#1f9e9a", "#6cc05a", "#e8b820")
SHADES = (0.06, 0.34, 0.17, 0.46, 0.26)  # how much white each adds
RAMP_STEPS = 12
DIVERGING_STEPS = 6  # on each side of balance


@dataclass(frozen=True)
class Theme:
    name: str
    paper: str
    ink: str
    muted: str
    grid: str
    accent: str  # also for text, so its contrast with the paper and the grid's tint is at least 4.5
    surplus: str
    deficit: str

    def tint(self, colour: str, strength: float) -> str:
        return mix(self.paper, colour, strength)


LIGHT = Theme("light", "#ffffff", "#1b1f27", "#5d6675", "#e6e9ee", "#b34c00", "#d55e00", "#0072b2")
DARK = Theme("dark", "#10141c", "#eef1f6", "#a3adbd", "#272e3b", "#ff9048", "#f07c2e", "#3d9be0")
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


@cache
def mix(first: str, second: str, share: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in channels).hex()


def ink_on(colour: str) -> str:
    """Dark or white, whichever has more contrast with the colour, by WCAG's relative luminance."""
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    luminance = ((channels + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722)
    return LIGHT.ink if luminance > 0.21 else LIGHT.paper


def faded(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{})".format(*bytes.fromhex(colour[1:]), opacity)


def ramp(position: float) -> str:
    step, share = divmod(min(position, 0.9999) * (len(RAMP_STOPS) - 1), 1)
    return mix(RAMP_STOPS[int(step)], RAMP_STOPS[int(step) + 1], share)


def component_hues(groups: tuple[int, ...]) -> list[str]:
    return [
        ramp(k * RAMP_STEPS // len(groups) / (RAMP_STEPS - 1)) if group == RAMP else HUES[group % len(HUES)]
        for k, group in enumerate(groups)
    ]


def atom_colours(groups: tuple[int, ...], components: Ints, rows: Ints) -> tuple[list[str], Ints]:
    """A palette and each atom's place in it: its group's hue, in a shade that stays with the atom."""
    hues, hue_of_component = np.unique(component_hues(groups), return_inverse=True)
    palette = [mix(hue, "#ffffff", shade) for hue in hues.tolist() for shade in SHADES]
    return palette, hue_of_component[components] * len(SHADES) + rows % len(SHADES)


def diverging(theme: Theme) -> list[str]:
    """From deficit, through balance in the middle, to surplus."""
    middle, steps = mix(theme.paper, theme.muted, 0.16), DIVERGING_STEPS
    return [mix(middle, theme.surplus if k > 0 else theme.deficit, abs(k) / steps) for k in range(-steps, steps + 1)]
