"""The tournament layer by layer: how each round splits the plane, and what one unit computes."""

import math
from dataclasses import replace

import numpy as np
import shapely

from pushviz.arrays import Floats, Window, chunks
from pushviz.figures.model.pictures import ColourBar, Mark, Plane, Scene, View, number
from pushviz.figures.model.theme import DIVERGING_STEPS, LIGHT, Theme, diverging
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import ColouredTransport, coloured_transport, source_plane
from pushviz.network.network import Layer, Network, forward
from pushviz.pipeline.cells import cells_of
from pushviz.pipeline.construction import network_job
from pushviz.scenario.target import source_window
from pushviz.topics.network.figures.diagram import BYE_NAMES, UNIT_NAMES, unit_name

MAX_ROUNDS = 4
GRID = 80
BRACKET_WIDTH = 9
MAX_NUMBERED = 8  # atoms in a match
NUMBERED_FROM = 55  # pixels along a match's side
UNIT_MEANINGS = dict(
    zip(
        (*UNIT_NAMES, *BYE_NAMES),
        (
            "passes on the sum of a and b where that sum is positive",
            "passes on the size of the sum of a and b where that sum is negative",
            "says by how much a wins, and it is zero where b wins",
            "says by how much b wins, and it is zero where a wins",
            "passes a on where a is positive, because a has no opponent",
            "passes on the size of a where a is negative, because a has no opponent",
        ),
        strict=True,
    )
)


def rounds_scene(view: View) -> Scene:
    coloured = coloured_transport(view)
    network, window = view.results.need(network_job(view.scenario)), source_window(view.scenario)
    if network.depth == 0:
        plane = source_plane(view, "One atom wins everywhere", [coloured.cell_mark()])
        return Scene("One atom needs no hidden layer", "Raise n to see a tournament.", [plane])
    layer = min(view.scenario.layer, network.depth)
    unit = min(view.scenario.unit, network.widths[layer - 1]) - 1
    cells = _match_cells(coloured, layer, unit // 4, window)
    boundaries = marks.shapes("lines", cells, [view.theme.ink], size=0.8, opacity=0.6)
    output = np.maximum(_activation(coloured, layer, unit, window), 0)
    name, first = unit_name(network.widths[layer - 1], unit), unit // 4 << layer
    content = [marks.bands(window, output, view.theme), boundaries, *_winners(cells, first, view.theme)]
    heat = source_plane(view, f"Output of layer {layer}, unit {unit + 1}: {name}", content)
    bar = ColourBar(diverging(view.theme)[DIVERGING_STEPS:], "output 0", number(output.max()))

    shown = range(max(1, network.depth - MAX_ROUNDS + 1), network.depth + 1)
    outlined = max(layer, shown[0])
    caption = (
        "Each square is the noise, coloured by the winner of one match, and the last square shows the finished cells. "
    )
    if layer in shown:
        caption += "The large picture shows one unit of the outlined match. "
    else:
        caption += f"Layer {layer} is too wide to draw, but the unit in the large picture feeds the outlined match. "
    caption += f"{_inputs(range(first, first + len(cells)), layer)} This unit {UNIT_MEANINGS[name]}."
    bracket = _bracket(coloured, network, shown, (outlined, unit // 4 >> (outlined - layer)))
    title = "Round by round, the winners merge into the cells"
    return Scene(title, caption, [bracket, replace(heat, bar=bar)])


def grid_size(layer: int) -> int:
    """Return the side of the grid on which a unit is evaluated. A deep unit costs more, so its grid is coarser."""
    return GRID if layer <= 8 else GRID // 2


def _inputs(atoms: range, layer: int) -> str:
    """Say what a and b stand for in the match of these atoms."""
    half = 2 ** (layer - 1)
    heights = [
        f"the height of plane {side.stop}" if len(side) == 1 else f"the highest of planes {side[0] + 1} to {side.stop}"
        for side in (atoms[:half], atoms[half:])
        if side
    ]
    return f"Here {', and '.join(f'{name} is {height}' for name, height in zip('ab', heights, strict=False))}."


def _winners(cells: marks.Shapes, first: int, theme: Theme) -> list[Mark]:
    """Write on each cell of a match which atom wins there, if the cells are few enough."""
    if len(cells) > MAX_NUMBERED:
        return []
    visible = np.flatnonzero(~shapely.is_empty(cells))
    middles = shapely.get_coordinates(shapely.centroid(cells[visible]))
    return [marks.text(middles, [f"atom {first + j + 1} wins" for j in visible], theme.ink)]


def _match_cells(coloured: ColouredTransport, played: int, match: int, window: Window) -> marks.Shapes:
    """Return the cells of only the atoms that meet in one match."""
    atoms = slice(match << played, (match + 1) << played)
    return cells_of(coloured.transport.points[atoms], coloured.transport.offsets[atoms], window)


def _activation(coloured: ColouredTransport, layer: int, unit: int, window: Window) -> np.ndarray:
    """Evaluate one unit on a grid with the real weights, and only the units that feed it."""
    network, x = (
        coloured.view.results.need(network_job(coloured.view.scenario)),
        marks.grid_points(window, grid_size(layer)),
    )
    wanted = np.array([unit])
    layers: list[Layer] = []
    for k in reversed(range(layer)):
        weights, biases = network.layers[k].weights[wanted], network.layers[k].biases[wanted]
        wanted = np.unique(weights.indices) if k else np.arange(2)
        layers.insert(0, Layer(weights[:, wanted], biases))
    part, points = Network(tuple(layers)), x.reshape(-1, 2)
    values = [forward(part, points[rows])[-1][0] for rows in chunks(len(points), len(layers[0].biases), 2**19)]
    return np.concatenate(values).reshape(x.shape[:2])


def _bracket(coloured: ColouredTransport, network: Network, shown: range, outlined: tuple[int, int]) -> Plane:
    """Draw a row of matches for each of the rounds `shown`. `outlined` is a round and a match of it."""
    theme, rows = coloured.view.theme, len(shown)
    content: list[Mark] = []
    wires, centres, picks = [], [], []
    for row, played in enumerate(shown):
        pitch, size = BRACKET_WIDTH / 2 ** (rows - 1 - row), _size(row, rows)
        width = network.widths[played - 1]
        for match in range(math.ceil(width / 4)):
            centre = np.array([(match + 0.5) * pitch, _level(row, rows)])
            content += _match_square(coloured, played, match, centre, size)
            if (played, match) == outlined:
                content.append(marks.paths("lines", [centre + (size / 2 + 0.04) * marks.SQUARE], [theme.ink], size=3))
            if played < network.depth:
                top = [(match // 2 * 2 + 1) * pitch, _level(row + 1, rows) + _size(row + 1, rows) / 2]
                wires.append(np.array([centre - (0, size / 2), top]))
            centres.append(centre)
            picks.append({"layer": played, "unit": min(4 * match + 3, width)})
        content.append(marks.text([-0.95, _level(row, rows)], [f"layer {played}"], theme.muted, 12))
    tips = [f"layer {pick['layer']}: tap to see a unit of this match" for pick in picks]
    buttons = Mark("dots", np.array(centres), [theme.paper], size=26, opacity=0.0, texts=tips, picks=picks)
    bottom = _level(rows - 1, rows) - _size(rows - 1, rows) / 2
    title = "The winners of each round" if rows == network.depth else f"The last {rows} of {network.depth} rounds"
    window = (-1.9, bottom - 0.1, BRACKET_WIDTH + 0.1, 0.1)
    return Plane(title, window, [marks.paths("lines", wires, [theme.muted]), *content, buttons], aspect=1.55)


def _match_square(coloured: ColouredTransport, played: int, match: int, centre: Floats, size: float) -> list[Mark]:
    """Draw a small copy of the source's plane, divided among the atoms of one match."""
    window, first = source_window(coloured.view.scenario), match << played
    cells = _match_cells(coloured, played, match, window)
    mark = marks.cell_mark(cells, coloured.palette, coloured.colour_of[first : first + len(cells)], coloured.view.theme)
    xy = centre + size * ((mark.xy - window[:2]) / (window[2] - window[0]) - 0.5)
    mark = replace(mark, xy=xy, role="", edge_width=min(mark.edge_width, 1))
    if len(cells) > MAX_NUMBERED or len(coloured.colour_of) > 2**MAX_ROUNDS:
        return [mark]
    middles = marks.middles(mark)
    there = np.flatnonzero(np.isfinite(middles[:, 0]))
    inside = np.clip(middles[there], centre - 0.38 * size, centre + 0.38 * size)
    numbers = marks.text(inside, [str(first + j + 1) for j in there], LIGHT.ink, 12)
    return [mark, replace(numbers, scales=(NUMBERED_FROM / size, None))]


def _size(row: int, rows: int) -> float:
    return (1.0, 1.25, 1.55, 2.1)[row + MAX_ROUNDS - rows] * (1 + 0.3 * (MAX_ROUNDS - rows))


def _level(row: int, rows: int) -> float:
    return -sum(_size(above, rows) + 0.28 for above in range(row)) - _size(row, rows) / 2
