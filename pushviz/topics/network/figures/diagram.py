"""The network as a diagram, with a probe running through it."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import LegendEntry, Mark, Plane, Scene, SceneMap, View, count, number
from pushviz.figures.model.theme import Theme
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import (
    coloured_transport,
    is_standardised,
    probe_of,
    source_plane,
    target_plane,
)
from pushviz.network.build import parameter_count
from pushviz.network.network import Network, forward
from pushviz.pipeline.construction import network_job
from pushviz.scenario.units import units_of
from pushviz.scenario.wording import unbroken

MAX_DRAWN = 16
MAX_NAMED = 8  # atoms, up to which each match has room for its result
WIDTH, HEIGHT = 1.7, 1.0
UNIT_NAMES = ("ReLU(a + b)", "ReLU(−a − b)", "ReLU(a − b)", "ReLU(b − a)")
BYE_NAMES = ("ReLU(a)", "ReLU(−a)")


def network_scene(view: View) -> Scene:
    coloured = coloured_transport(view)
    result, network, probe = coloured.transport, view.results.need(network_job(view.scenario)), probe_of(view.scenario)
    gradient, winner, n = network.gradient([probe])[0], int(result.assign([probe])[0]), len(result.masses)
    cells = coloured.cell_mark()
    landing = Mark("dots", gradient[None], [view.theme.accent], size=15, opacity=0.35)
    planes = [
        source_plane(view, f"Noise x = {_pair(probe)}", [cells, *coloured.numbers(marks.middles(cells))]),
        network_plane(network, np.array(probe), view.theme, winner),
        target_plane(view, _output_title(view, gradient), [landing, *coloured.numbered_atoms(aspect=1)], small=True),
    ]
    facts = coloured.facts()
    caption = (
        f"Each group of four units compares two atoms, and passes the winner on. The probe lies in cell {winner + 1}, "
        f"so atom {winner + 1} wins every round, and back-propagation along the coloured lines returns that atom."
    )
    key = [LegendEntry("connections that carry the winner", view.theme.accent, "line")]
    if n == 1:
        caption = "One atom needs no hidden units, and back-propagation returns atom 1 for all the noise."
    elif n <= MAX_DRAWN:
        key += [
            LegendEntry("active unit", view.theme.ink),
            LegendEntry("unit that outputs 0", view.theme.muted, "ring"),
        ]
    else:
        key.append(LegendEntry("each bar is a layer, and its filled part is the active units", view.theme.muted))
    if is_standardised(view.scenario):
        caption += " The network computes on standardised axes, and its answer is shown in the data’s units."
    link = SceneMap(marks.middles(cells), facts, probe, winner, follows_probe=True)
    return Scene("The maximum is a tournament of ReLU units", caption, planes, link, key=key)


def network_plane(network: Network, probe: Floats, theme: Theme, winner: int | None = None) -> Plane:
    """Draw the network with the units that are active at `probe`. Without a `winner`, it is read from the units."""
    values = [probe, *(signal[:, 0] for signal in forward(network, probe[None]))]
    n = network.widths[0] // 2 if network.depth else 1
    draw = _units if n <= MAX_DRAWN and network.dim <= 2 else _summary
    content = draw(theme, network, values, _winner(values[1:-1]) if winner is None else winner)
    title = f"Depth {network.depth}, {count(parameter_count(n, network.dim))} parameters"
    return Plane(title, (-0.12, -0.17, WIDTH + 0.12, HEIGHT + 0.07), content, aspect=1.65)


def unit_name(width: int, unit: int) -> str:
    """Return what unit `unit`, counted from 0, computes from its match's two values."""
    return BYE_NAMES[unit % 4] if width % 4 and unit >= width - 2 else UNIT_NAMES[unit % 4]


def _winner(rounds: list[Floats]) -> int:
    """Trace the winner back from the last layer."""
    match = 0
    for units in reversed(rounds):
        match = 2 * match + _does_second_win(units, match)
    return match


def _does_second_win(units: Floats, match: int) -> bool:
    """The fourth unit of a match holds b − a. A value with no opponent has no such unit."""
    return bool(4 * match + 3 < len(units) and units[4 * match + 3] > 0)


def _units(theme: Theme, network: Network, values: list[Floats], winner: int) -> list[Mark]:
    depth = network.depth
    places = [_column(k, len(layer), depth) for k, layer in enumerate(values)]
    # The winner's match in round k is number winner >> k, and its units are that match's four.
    matches = [winner >> k if 0 < k <= depth else 0 for k in range(len(values))]
    on_path = [np.arange(len(layer)) // 4 == match for layer, match in zip(values, matches, strict=True)]
    # The input and the output have no ReLU, so they pass any value on.
    is_lit = [on_path[k] & ((layer > 0) | (k in (0, depth + 1))) for k, layer in enumerate(values)]
    wires, tips, is_traced = [], [], []
    for k, (weights, _) in enumerate(network.layers):
        entries = weights.tocoo()
        wires.append(np.stack([places[k][entries.col], places[k + 1][entries.row]], axis=1))
        tips += [f"weight {number(weight, 3)}" for weight in entries.data]
        is_traced.append(is_lit[k][entries.col] & is_lit[k + 1][entries.row])
    segments, traced = np.concatenate(wires), np.concatenate(is_traced)
    content = [
        marks.paths("lines", segments, [theme.muted], size=0.6, opacity=0.4, texts=tips),
        marks.paths("lines", segments[traced], [theme.accent], size=1.8),
    ]
    boxes, results = _matches(theme, places[1:-1], values[1:-1])
    content.append(boxes)
    radius = float(np.clip(95 / max(map(len, values)), 3.4, 8))
    for k in range(1, depth + 1):
        biases, width = network.layers[k - 1].biases, len(values[k])
        tips = [
            f"layer {k}, unit {u + 1}: {unit_name(width, u)}\nbias {number(biases[u], 3)}, "
            f"output {number(max(values[k][u], 0), 3)}"
            for u in range(width)
        ]
        state = np.select([is_lit[k], values[k] > 0], [2, 1])  # a place in the palette
        picks = [{"layer": k, "unit": u + 1, "section": "layers"} for u in range(width)]
        palette = [theme.paper, theme.ink, theme.accent]
        content.append(Mark("dots", places[k], palette, state, size=radius, edge=theme.muted, texts=tips, picks=picks))
    ends = np.vstack([places[0], places[-1]])
    inputs = ["x₁", "x₂"] if network.dim == 2 else ["x"]
    tips = [f"{name} = {number(at, 3)}" for name, at in zip([*inputs, "u(x)"], [*values[0], *values[-1]], strict=True)]
    content += [
        Mark("dots", ends, [theme.paper], size=13, edge=theme.ink, texts=tips),
        marks.text(ends, [*inputs, "u"], theme.ink),
    ]
    return [*content, results, _footer(theme, network, "{} units")]


def _matches(theme: Theme, places: list[Floats], rounds: list[Floats]) -> tuple[Mark, Mark]:
    """Return a box around the four units of each match, and the words that say which atom wins it."""
    players = list(range(1, len(rounds[0]) // 2 + 1)) if rounds else []
    is_named = len(players) <= MAX_NAMED
    boxes, positions, words = [], [], []
    for column, units in zip(places, rounds, strict=True):
        winners = []
        for match, (first, second) in enumerate(zip(players[::2], players[1::2], strict=False)):
            winner, loser = (second, first) if _does_second_win(units, match) else (first, second)
            (x, top), bottom = column[4 * match], column[4 * match + 3, 1]
            half = np.array([0.17 if is_named else 0.035, (top - bottom) / 2 + (0.035 if is_named else 0.015)])
            centre = np.array([x + half[0] - 0.035, (top + bottom) / 2])
            boxes.append(centre + half * marks.SQUARE)
            if is_named:
                positions.append(centre + (0.035, 0))
                words.append(f"{winner} beats {loser}")
            winners.append(winner)
        players = winners + players[2 * len(winners) :]  # An atom with no opponent goes on to the next round.
    return (
        marks.paths("polygons", boxes, [theme.tint(theme.muted, 0.12)], opacity=0.78),
        marks.text(np.reshape(positions, (-1, 2)), words, theme.ink, 12),
    )


def _summary(theme: Theme, network: Network, values: list[Floats], winner: int) -> list[Mark]:
    depth, widths = network.depth, np.array(network.widths)
    x = np.arange(1, depth + 1) * WIDTH / (depth + 1)
    half = np.column_stack(
        [np.full(depth, 0.26 * WIDTH / (depth + 1)), HEIGHT / 2 * np.log2(widths) / np.log2(widths.max(initial=2))]
    )
    boxes = np.column_stack([x, np.full(depth, HEIGHT / 2)])[:, None] + half[:, None] * marks.SQUARE
    active = np.array([(layer > 0).sum() for layer in values[1:-1]])
    filled = boxes.copy()
    filled[:, 2:4, 1] = (HEIGHT / 2 + half[:, 1] * (2 * active / widths - 1))[:, None]
    tips = [f"layer {k + 1}: {active[k]:,} of {widths[k]:,} units active" for k in range(depth)]
    shares = (4 * (winner >> np.arange(1, depth + 1)) + 2) / widths
    stops = np.column_stack([x, HEIGHT / 2 + half[:, 1] * (1 - 2 * np.minimum(shares, 1))])
    ends = np.array([[0, HEIGHT / 2], [WIDTH, HEIGHT / 2]])
    return [
        marks.paths("polygons", boxes, [theme.tint(theme.muted, 0.15)]),
        marks.paths("polygons", filled, [theme.tint(theme.muted, 0.55)]),
        marks.paths("lines", [np.vstack([ends[0], stops, ends[1]])], [theme.accent], size=2),
        Mark("dots", stops, [theme.accent], size=4.5, texts=tips),
        Mark("dots", ends, [theme.paper], size=12, edge=theme.ink),
        marks.text(ends, ["x", "u"], theme.ink),
        _footer(theme, network, "{}"),
    ]


def _footer(theme: Theme, network: Network, pattern: str) -> Mark:
    places = [[(k + 1) * WIDTH / (network.depth + 1), -0.11] for k in range(network.depth)]
    return marks.text(places, [pattern.format(width) for width in network.widths], theme.muted, 12)


def _column(k: int, width: int, depth: int) -> Floats:
    """Units from the top down, with a gap after each match of four."""
    slots = np.arange(width) + 0.8 * (np.arange(width) // 4)
    pitch = 0.3 if k == 0 else min(HEIGHT / max(slots[-1], 1), 0.11)
    return np.column_stack([np.full(width, k * WIDTH / (depth + 1)), HEIGHT / 2 - pitch * (slots - slots[-1] / 2)])


def _output_title(view: View, gradient: Floats) -> str:
    if not is_standardised(view.scenario):
        return f"∇u(x) = {_pair(gradient)}"
    units = units_of(view.scenario)
    # Values far from zero, as years are, need more digits to tell the atoms apart.
    digits = 3 + np.log10(np.maximum(np.abs(units.centre) / units.scale / 3, 1)).astype(int)
    values = map(number, units.to_data([gradient])[0], digits.tolist())
    # A comma parts the two values, so a space parts their thousands.
    return f"∇u(x) → ({', '.join(unbroken(value.replace(',', ' ')) for value in values)})"


def _pair(point: tuple[float, float] | Floats) -> str:
    return f"({number(point[0], 3)}, {number(point[1], 3)})"
