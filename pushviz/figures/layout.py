"""Where a scene's planes go in an export: the same rules as `web/layout.js` has for the screen."""

from dataclasses import dataclass

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.pictures import Scene

TITLE_BAND = 26
GAP, NOTE_GAP, STRETCH = 20, 170, 1.3


@dataclass(frozen=True)
class Frame:
    """A plane's rectangle, in pixels from the top left, and its camera."""

    left: float
    top: float
    width: float
    height: float
    centre: Floats
    scale: float

    def place(self, xy: Floats) -> Floats:
        return (xy - self.centre) * (self.scale, -self.scale) + (self.left + self.width / 2, self.top + self.height / 2)


def frames(scene: Scene, width: float, height: float, top: float = 0) -> list[Frame]:
    gap = NOTE_GAP if scene.map and any(scene.map.notes) else GAP
    aspects = np.array([plane.aspect for plane in scene.planes])
    room = width - 2 * 8 - gap * (len(aspects) - 1)
    side = min(height - top - TITLE_BAND - 6, room / aspects.sum())
    wide = side * aspects[aspects > 1].sum()
    widths = side * aspects * np.where(aspects > 1, min(STRETCH, 1 + (room - side * aspects.sum()) / (wide or 1)), 1)
    lefts = 8 + (room - widths.sum()) / 2 + np.cumsum(widths + gap) - widths - gap
    top += TITLE_BAND + (height - top - TITLE_BAND - side) / 2
    windows = [np.reshape(plane.window, (2, 2)) for plane in scene.planes]
    return [
        Frame(left, top, own, side, window.mean(axis=0), float(((own, side) / (window[1] - window[0])).min()))
        for left, own, window in zip(lefts.tolist(), widths.tolist(), windows, strict=True)
    ]
