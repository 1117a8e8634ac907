"""The tournament layer by layer: how each round splits the plane, and what one unit computes."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Window, chunks
from pushviz.figures import marks
from pushviz.figures.network import unit_name
from pushviz.figures.pictures import Mark, Plane, Scene, View
from pushviz.figures.planes import Painted, painted, source_plane
from pushviz.network.network import Layer, Network, forward
from pushviz.pipeline.solver import cells_of
from pushviz.pipeline.stages import network_of
from pushviz.scenario.target import source_window

MOST_ROUNDS = 4
GRID = 80


def rounds_scene(view: View) -> Scene | None:
    if not (paint := painted(view)):
        return None
    network, window = network_of(view.scenario), source_window(view.scenario)
    if network.depth == 0:
        plane = source_plane(view, "One piece wins everywhere", [paint.cell_mark()])
        return Scene("One atom needs no hidden layer", "Raise n to see a tournament.", [plane])
    layer = min(view.scenario.layer, network.depth)
    unit = min(view.scenario.unit, network.widths[layer - 1]) - 1
    walls = marks.shapes(
        "lines", _match_cells(paint, layer, unit // 4, window), [view.theme.ink], size=0.8, opacity=0.6
    )
    heat = marks.bands(window, np.maximum(_activation(paint, layer, unit, window), 0), view.theme)
    title = f"Layer {layer}, unit {unit + 1}: {unit_name(network.widths[layer - 1], unit)}"
    planes = [_bracket(paint, network, (layer, unit // 4), window), source_plane(view, title, [heat, walls])]
    caption = (
        "Each small square is the source’s plane, split by who wins one match; the final is the power diagram. "
        "The unit belongs to the outlined match, and is more orange where it is more active."
    )
    return Scene("Round by round, the winners merge into the power diagram", caption, planes)


def _match_cells(paint: Painted, played: int, match: int, window: Window) -> marks.Shapes:
    """The cells of just the atoms that meet in one match."""
    atoms = slice(match << played, (match + 1) << played)
    return cells_of(paint.transport.points[atoms], paint.transport.offsets[atoms], window)


def _activation(paint: Painted, layer: int, unit: int, window: Window) -> np.ndarray:
    """From the real weights, keeping only the units that feed this one."""
    network, x = network_of(paint.view.scenario), marks.grid_points(window, GRID if layer <= 8 else GRID // 2)
    wanted = np.array([unit])
    layers: list[Layer] = []
    for k in reversed(range(layer)):
        weights, biases = network.layers[k].weights[wanted], network.layers[k].biases[wanted]
        wanted = np.unique(weights.indices) if k else np.arange(2)
        layers.insert(0, Layer(weights[:, wanted], biases))
    part, points = Network(tuple(layers)), x.reshape(-1, 2)
    values = [forward(part, points[rows])[-1][0] for rows in chunks(len(points), len(layers[0].biases), 2**19)]
    return np.concatenate(values).reshape(x.shape[:2])


def _bracket(paint: Painted, network: Network, chosen: tuple[int, int], window: Window) -> Plane:
    theme, depth = paint.view.theme, network.depth
    shown = range(max(1, depth - MOST_ROUNDS + 1), depth + 1)
    corner, side = np.array(window[:2]), window[2] - window[0]
    content: list[Mark] = []
    wires, centres, picks = [], [], []
    for row, played in enumerate(shown):
        pitch, size = 2.0 ** (row - len(shown) + 1) * 9, _size(row, len(shown))
        for match in range(-(-network.widths[played - 1] // 4)):
            centre = np.array([(match + 0.5) * pitch, _level(row, len(shown))])
            cells = _match_cells(paint, played, match, window)
            mark = marks.cell_mark(cells, paint.palette, paint.colour_of[match << played :][: len(cells)], theme)
            mark = replace(
                mark, xy=centre + size * ((mark.xy - corner) / side - 0.5), role="", edge_width=min(mark.edge_width, 1)
            )
            content.append(mark)
            if len(cells) <= 8 and depth <= MOST_ROUNDS:
                middles = marks.middles(mark)
                there = np.flatnonzero(np.isfinite(middles[:, 0]))
                content.append(
                    marks.text(middles[there], [str((match << played) + j + 1) for j in there], "#1b1f27", 10)
                )
            if (played, match) == chosen:
                content.append(
                    marks.paths("lines", [centre + (size / 2 + 0.04) * marks.SQUARE], [theme.accent], size=2.5)
                )
            if played < depth:
                top = [(match // 2 * 2 + 1) * pitch, _level(row + 1, len(shown)) + _size(row + 1, len(shown)) / 2]
                wires.append(np.array([centre - (0, size / 2), top]))
            centres.append(centre)
            picks.append({"layer": played, "unit": min(4 * match + 3, network.widths[played - 1])})
        content.append(marks.text([-0.75, _level(row, len(shown))], [f"layer {played}"], theme.muted))
    tips = [f"layer {pick['layer']}: tap to see a unit of this match" for pick in picks]
    buttons = Mark("dots", np.array(centres), [theme.paper], size=26, opacity=0.0, texts=tips, picks=picks)
    bottom = _level(len(shown) - 1, len(shown)) - _size(len(shown) - 1, len(shown)) / 2
    title = "The winners of each round" if depth <= MOST_ROUNDS else f"The last {MOST_ROUNDS} of {depth} rounds"
    return Plane(
        title,
        (-1.4, bottom - 0.1, 9.1, 0.1),
        [marks.paths("lines", wires, [theme.muted]), *content, buttons],
        aspect=1.55,
    )


def _size(row: int, rows: int) -> float:
    return (1.0, 1.25, 1.55, 2.1)[row + MOST_ROUNDS - rows] * (1 + 0.3 * (MOST_ROUNDS - rows))


def _level(row: int, rows: int) -> float:
    return -sum(_size(above, rows) + 0.28 for above in range(row)) - _size(row, rows) / 2
