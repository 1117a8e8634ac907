"""The words beside a target's modes, and where they go."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_edt

from pushviz.arrays import Floats, Ints, Window
from pushviz.figures.model.layout import ARROW_HEIGHT
from pushviz.figures.model.pictures import LegendEntry, Mark, View
from pushviz.figures.model.text import SMALL, text_size
from pushviz.figures.model.theme import component_hues, mix
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import surely_visible
from pushviz.measures.presets import RAMP, LabelledTarget
from pushviz.pipeline.construction import Solution
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of

MAX_LABELLED = 4
GRID = 72
# In pixels. Text keeps its size as a plane grows, so each of these widths has places of its own.
PLANE_WIDTHS = (520, 420, 340, 280)
PADDING = 3  # pixels
NEARER = 0.85  # a label is at most this many times as far from its own mode as from any other
REACH = marks.DENSITY_LEVELS[0][0]


class ModeLabels(NamedTuple):
    marks: list[Mark]
    key: list[LegendEntry]  # the same words, for when the plane has no room for them


def labelled_modes(scenario: Scenario) -> list[int]:
    """Return the modes whose proportions are written out, which is none if there is only one or there are many."""
    target = target_of(scenario)
    if not target.is_mixture:
        return []
    groups = np.unique(np.array(target.groups)[target.mixture.weights > 0]).tolist()
    return groups if 2 <= len(groups) <= MAX_LABELLED and RAMP not in groups else []


def mode_labels(view: View, solution: Solution | None, obstacles: Sequence[Mark] = ()) -> ModeLabels:
    """Write beside each mode its proportion of the target and of the atoms, clear of the points of `obstacles`."""
    scenario, modes = view.scenario, labelled_modes(view.scenario)
    if not modes:
        return ModeLabels([], [])
    window = surely_visible(scenario)
    spots, step = marks.grid_points(window, GRID), np.subtract(window[2:], window[:2]) / (GRID - 1)
    distances = _distances(target_of(scenario), tuple(modes), window)
    taken = np.any([*(distances == 0), *(_raster(mark.xy, window) for mark in obstacles)], axis=0)

    words, hues = [_words(scenario, solution, mode) for mode in modes], component_hues(tuple(modes))
    inks = [mix(hue, view.theme.ink, 0.45) for hue in hues]
    pixels = np.array([text_size(text, SMALL) for text in words]) + 2 * PADDING
    labels, least_scale = [], None
    for width in PLANE_WIDTHS:
        scale = width / (window[2] - window[0])
        cells = _free_cells(taken, distances, pixels / (scale * step))
        if cells is None:
            break
        places, scales = np.array([spots[cell] for cell in cells]), (scale, least_scale)
        labels.append(Mark("text", places, inks, np.arange(len(modes)), size=SMALL, scales=scales, texts=words))
        least_scale = scale
    key = [LegendEntry(text.replace("\n", ", "), hue, below=least_scale) for text, hue in zip(words, hues, strict=True)]
    return ModeLabels(labels, key)


def _words(scenario: Scenario, solution: Solution | None, mode: int) -> str:
    target = target_of(scenario)
    is_own = np.array(target.groups) == mode
    lines = [*target.group_names[mode : mode + 1], f"target {target.mixture.weights[is_own].sum():.0%}"]
    if solution and scenario.placement != "rows":  # rows belong to no one component
        lines.append(f"atoms {solution.transport.masses[is_own[_components(scenario, solution)]].sum():.0%}")
    return "\n".join(lines)


def _components(scenario: Scenario, solution: Solution) -> Ints:
    """An atom that was moved by hand keeps its colour, but counts where it now lies."""
    components, is_moved = solution.components.copy(), np.isin(solution.rows, [row for row, _, _ in scenario.moved])
    if is_moved.any():
        components[is_moved] = target_of(scenario).mixture.likeliest_component(solution.transport.points[is_moved])
    return components


@lru_cache(maxsize=16)
def _distances(target: LabelledTarget, modes: tuple[int, ...], window: Window) -> Floats:
    """Return the distance from each cell of the grid to each mode."""
    row_and_column = (window[3] - window[1]) / (GRID - 1), (window[2] - window[0]) / (GRID - 1)
    covered = [_covered_by(target, mode, window) for mode in modes]
    return np.array([distance_transform_edt(~cells, sampling=row_and_column) for cells in covered])


def _covered_by(target: LabelledTarget, mode: int, window: Window) -> np.ndarray:
    """Return the cells of the grid under a mode's outermost ellipses, and at its means, in case those are tiny."""
    spots = marks.grid_points(window, GRID)
    is_own = (np.array(target.groups) == mode) & (target.mixture.weights > 0)
    means, whiteners = target.mixture.means[is_own], np.linalg.inv(target.mixture.factors[is_own])
    standard = (spots.reshape(1, -1, 2) - means[:, None]) @ whiteners.transpose(0, 2, 1)
    is_inside = (standard[..., 0] ** 2 + standard[..., 1] ** 2 < REACH**2).any(axis=0)
    return is_inside.reshape(GRID, GRID) | _raster(means, window)


def _raster(points: Floats, window: Window) -> np.ndarray:
    """Return the cells of the grid that hold a point."""
    cells = np.round((GRID - 1) * (points - window[:2]) / np.subtract(window[2:], window[:2]))
    columns, rows = cells[((cells >= 0) & (cells < GRID)).all(axis=1)].astype(np.intp).T
    held = np.zeros((GRID, GRID), dtype=bool)
    held[rows, columns] = True
    return held


def _free_cells(taken: np.ndarray, distances: Floats, sizes: Floats) -> list[tuple[int, int]] | None:
    """Find a free row and column for each label, nearest to its own mode. Return None if a label has no room."""
    taken, cells = taken.copy(), []
    rows, columns = np.ogrid[:GRID, :GRID]
    for k, (across, up) in enumerate(np.round(sizes / 2).astype(int).tolist()):
        nearness, others = distances[k], np.delete(distances, k, axis=0).min(axis=0)
        is_free = ~_widened(_widened(taken.T, across).T, up) & (nearness < NEARER * others)
        if not is_free.any():
            return None
        is_on_arrow = (np.abs(rows - (1 - ARROW_HEIGHT) * GRID) <= up + 1) & (columns - across < 2 * GRID / 3)
        cost = nearness + np.maximum(2 * nearness - others, 0) + distances.max() * is_on_arrow
        row, column = divmod(int(np.where(is_free, cost, np.inf).argmin()), GRID)
        taken[row - up : row + up + 1, column - across : column + across + 1] = True
        cells.append((row, column))
    return cells


def _widened(taken: np.ndarray, reach: int) -> np.ndarray:
    """Return the taken cells, and those within `reach` rows of a taken one, or of the grid's end."""
    taken = np.ascontiguousarray(taken)
    wide = taken.copy()
    wide[:reach] = wide[len(wide) - reach :] = True
    for shift in range(1, reach + 1):
        wide[shift:] |= taken[:-shift]
        wide[:-shift] |= taken[shift:]
    return wide
