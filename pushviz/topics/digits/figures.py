"""Can it draw? A slice of the construction in 64 dimensions, and what four generators make of the same noise."""

from dataclasses import replace

import numpy as np
import shapely
from scipy.spatial.distance import cdist

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import LegendEntry, Mark, Plane, Scene, SceneMap, View, counted
from pushviz.figures.model.theme import CLASS_HUES, Theme
from pushviz.figures.parts import marks
from pushviz.figures.parts.images import grey_images
from pushviz.generators.trained import Method
from pushviz.measures.digits import CREDIT, SHAPE, labelled_digits
from pushviz.measures.sources import sample_source
from pushviz.network.build import values_per_layer
from pushviz.network.smooth import smoothed_gradient
from pushviz.pipeline.cells import cells_of
from pushviz.pipeline.jobs import Pending
from pushviz.scenario.model import Scenario
from pushviz.topics.digits.compute import ROUGH_TOLERANCE, digits_job, flow_job, images, principal_axes
from pushviz.transport.result import Transport

DIM = SHAPE[0] * SHAPE[1]
WINDOW = (-4.5, -3.0, 4.5, 3.0)
FIRST_ANGLE = 165  # degrees; with the default seed, this slice meets most of the ten digits
PROBE = (-1.1, 0.9)
MIN_TILE, MAX_TILE = 0.3, 1.0  # the width of a digit in its cell
TIMES = (0.2, 0.4, 0.6, 0.8)
COLUMNS = 6
ROWS = {"generated": 2.0, "nearest atom": 1.05, "distance": 0.35}  # the height of each
NAMES_WIDTH = 1.9  # in columns
FLOW_TITLES: dict[Method, str] = {"independent": "Trained on random pairs", "paired": "Trained on optimal pairs"}


def slice_scene(view: View) -> Scene:
    """On the plane z + s·a + t·b, piece j is s(a·y_j) + t(b·y_j) + (m_j + z·y_j): a power diagram."""
    scenario, theme = view.scenario, view.theme
    transport, is_rough = _solution(view)
    atoms, noise = transport.points, _probed_noise(scenario)
    classes, selected = labelled_digits()[1][: len(atoms)], int(transport.assign([noise])[0])
    projected = atoms @ principal_axes()
    cells = cells_of(projected, transport.offsets + atoms @ _plane_origin(scenario), WINDOW)
    anchors, room = _widest_points(cells)
    widths = np.minimum(np.sqrt(2) * room, MAX_TILE)
    roomy = widths >= MIN_TILE
    anchors[~roomy] = np.nan  # a sliver is no place for the probe to jump to
    content = [
        replace(marks.cell_mark(cells, CLASS_HUES, classes, theme), edge_width=1.5),
        _tiles(anchors[roomy], widths[roomy], atoms[roomy], theme),
    ]
    dots = marks.atom_mark(projected, transport.masses, CLASS_HUES, classes, theme)
    title = f"A slice of the noise: {int((room > 0).sum())} of {counted(len(atoms), 'cell')}"
    planes = [
        Plane(title, WINDOW, content, aspect=1.5),
        _probe_plane(noise, atoms[selected], CLASS_HUES[classes[selected]], theme),
        Plane("The atoms, projected onto a plane", _window_of_digits(), [dots]),
    ]
    link = SceneMap(anchors, [("Digit", classes.astype(float), "number")], _probe(scenario), selected, True)
    key = [LegendEntry(f"digit {digit}", CLASS_HUES[digit]) for digit in np.unique(classes)]
    caption = (
        f"The noise has {DIM} dimensions, so the left picture is a flat slice through it, which meets only some cells. "
        f"Each cell shows the digit that its noise becomes. {_network_words(len(atoms))} "
        f"{_error_words(transport, is_rough)} {CREDIT}"
    )
    return Scene("The construction draws a digit from noise in 64 dimensions", caption, planes, link, key=key)


def generators_scene(view: View) -> Scene:
    scenario, (transport, is_rough) = view.scenario, _solution(view)
    atoms, steps = transport.points, scenario.sampling_steps
    noise = np.vstack([_probed_noise(scenario), sample_source("gaussian", COLUMNS + 1, DIM, scenario.seed)[2:]])
    samples: dict[str, Floats | None] = {
        "The construction": transport.push(noise),
        f"Smoothed, τ = {scenario.temperature:g}": smoothed_gradient(transport, noise, scenario.temperature),
    }
    for method, title in FLOW_TITLES.items():
        flow = None if is_rough else view.results.poll(flow_job(len(atoms), method)).value_or(None)
        samples[f"{title}, {counted(steps, 'step')}"] = flow.push(noise, steps) if flow else None
    caption = "The four generators get the same noise, starting with the probe. A distance of 0.0 means a copy. "
    if steps == 1:
        caption += "In one step, random pairs give only the average digit, and optimal pairs a particular one. "
    first, *others = (_samples_plane(title, made, atoms, view.theme) for title, made in samples.items())
    planes = [_with_row_names(first, view.theme), *others]
    return Scene("The same noise, through four generators", caption + CREDIT, planes)


def _solution(view: View) -> tuple[Transport, bool]:
    """Return the transport, and whether it is the rough one that stands in until the other is ready."""
    n = view.scenario.n
    solved = view.results.poll(digits_job(n))
    if isinstance(solved, Pending):
        return view.results.need(digits_job(n, ROUGH_TOLERANCE)), True
    return solved.require(), False


def _plane_origin(scenario: Scenario) -> Floats:
    """Return the slice's origin. It goes round a circle through two draws of the noise, so it stays typical noise."""
    angle, axes = np.radians(FIRST_ANGLE + scenario.plane), principal_axes()
    point = np.array([np.cos(angle), np.sin(angle)]) @ sample_source("gaussian", 2, DIM, scenario.seed)
    return point - axes @ (point @ axes)


def _probe(scenario: Scenario) -> tuple[float, float]:
    s, t = np.clip(scenario.probe or PROBE, *0.99 * np.reshape(WINDOW, (2, 2))).tolist()
    return s, t


def _probed_noise(scenario: Scenario) -> Floats:
    return _plane_origin(scenario) + principal_axes() @ _probe(scenario)


def _widest_points(cells: marks.Shapes) -> tuple[Floats, Floats]:
    """Return the centre and the radius of the largest circle in each cell: NaN and 0 for an empty one."""
    centres, radii, met = np.full((len(cells), 2), np.nan), np.zeros(len(cells)), ~shapely.is_empty(cells)
    spokes = shapely.maximum_inscribed_circle(cells[met], 0.005)
    centres[met], radii[met] = shapely.get_coordinates(spokes)[::2], shapely.length(spokes)
    return centres, radii


def _window_of_digits() -> tuple[float, float, float, float]:
    """Return the window that holds all the digits, so that it does not move as n changes."""
    projected = images() @ principal_axes()
    xmin, ymin, xmax, ymax = np.concatenate([projected.min(axis=0) - 0.3, projected.max(axis=0) + 0.3]).tolist()
    return xmin, ymin, xmax, ymax


def _tiles(centres: Floats, widths: Floats | float, rows: Floats, theme: Theme) -> Mark:
    return grey_images(centres, widths, (rows.reshape(-1, *SHAPE) + 1) / 2, theme)


def _probe_plane(noise: Floats, digit: Floats, hue: str, theme: Theme) -> Plane:
    """Draw the noise and its digit, and below them the straight path from one to the other."""
    ends, t = np.array([[2.2, 6.9], [7.8, 6.9]]), np.array(TIMES)[:, None]
    frames = np.column_stack([np.linspace(1.4, 8.6, len(t)), np.full(len(t), 2.3)])
    content = [
        marks.paths("polygons", [ends[1] + 2.12 * marks.SQUARE], [hue]),
        _tiles(ends, 3.9, np.array([noise, digit]), theme),
        marks.arrows(np.array([[4.4, 6.9]]), np.array([[5.4, 6.9]]), 0.3, theme.ink, 2),
        _tiles(frames, 2.2, (1 - t) * noise + t * digit, theme),
        marks.text(ends - (0, 2.7), ["noise x", "digit ∇u(x)"], theme.ink),
        marks.text([5, 0.65], ["on the way from noise to digit"], theme.muted, 12),
    ]
    return Plane("The probe’s noise becomes a digit", (0, 0, 10, 9.2), content, aspect=1.1)


def _samples_plane(title: str, samples: Floats | None, atoms: Floats, theme: Theme) -> Plane:
    across = np.arange(COLUMNS) + 0.5
    top, middle, bottom = (np.column_stack([across, np.full(COLUMNS, up)]) for up in ROWS.values())
    if samples is None:
        content = [marks.text([COLUMNS / 2, 1.5], ["Training…"], theme.muted)]
    else:
        distances = cdist(samples, atoms)
        content = [
            _tiles(top, 0.94, samples, theme),
            _tiles(middle, 0.72, atoms[distances.argmin(axis=1)], theme),
            marks.text(bottom, [f"{distance:.1f}" for distance in distances.min(axis=1)], theme.muted, 12),
        ]
    return Plane(title, (0, 0, COLUMNS, 2.5), content, aspect=COLUMNS / 2.5)


def _with_row_names(plane: Plane, theme: Theme) -> Plane:
    names = marks.text([[-NAMES_WIDTH / 2, up] for up in ROWS.values()], list(ROWS), theme.ink, 12)
    _, bottom, right, top = plane.window
    window, aspect = (-NAMES_WIDTH, bottom, right, top), (NAMES_WIDTH + right) / (top - bottom)
    return replace(plane, window=window, marks=[*plane.marks, names], aspect=aspect)


def _network_words(n: int) -> str:
    values = values_per_layer(n)
    return f"The network has {DIM} inputs, depth {len(values)} and {counted(2 * sum(values), 'hidden unit')}."


def _error_words(transport: Transport, is_rough: bool) -> str:
    error = f"{transport.rms_mass_error:.0%}" if transport.rms_mass_error >= 0.01 else "too small to measure"
    ending = ", and they are still being balanced" if is_rough else ""
    return f"The typical mass error of its cells is {error}{ending}."
