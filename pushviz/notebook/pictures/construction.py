"""Pictures of the library's own results, which come with no scenario. They are made of the app's marks and planes."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pushviz.arrays import Floats, Window
from pushviz.figures.model.pictures import Chart, LegendEntry, Mark, Plane, Scene, View, counted
from pushviz.figures.model.scales import fitted_scale, linear_scale
from pushviz.figures.model.series import DASHED, Bars, Line, Series, heights
from pushviz.figures.model.theme import HUES, LIGHT, Theme, atom_colours, ramp
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import TARGET_ASPECT, ColouredTransport, source_key, source_plane
from pushviz.generators.basins import basins
from pushviz.generators.flow import ExactFlow
from pushviz.generators.trained import TrainedGenerator
from pushviz.measures.foreign import Sampler
from pushviz.measures.mixture import GaussianMixture
from pushviz.measures.presets import STRIPS, Axis, LabelledTarget, as_preset, preset_target
from pushviz.measures.samples import Samples
from pushviz.measures.sources import Source, line_cdf, sample_source
from pushviz.measures.stream import Stream, uniforms
from pushviz.measures.target import Distribution
from pushviz.network.network import Network
from pushviz.pipeline.construction import Solution, strips
from pushviz.pipeline.results import InlineExecutor, Results
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import source_window
from pushviz.topics.diffusion.compute import MAX_BASINS
from pushviz.topics.network.figures.diagram import network_plane
from pushviz.topics.network.figures.line import reach_of, staircase
from pushviz.topics.playground.figures.transport import NOISE_TITLES, cells_title
from pushviz.transport.result import Transport
from pushviz.transport.solve import solve

DOTS = 4000  # of noise, or of a target that is known only by its samples
BINS = 60
GRID = 801  # points along a curve
PROBE = (0.7, 0.1)


def target_picture(target: Distribution, theme: Theme) -> Scene | Chart:
    if target.dim == 1:
        return _density_chart(target, theme)
    labelled = _labelled(target)
    title = f"{counted(len(labelled.rows.points), 'sample')} of the target" if labelled.rows else "The target’s density"
    return Scene(title, "", [_target_plane("Target π", [], _around(np.reshape(target.window, (2, 2))), target, theme)])


def samples_picture(samples: Samples, target: Distribution, theme: Theme) -> Scene | Chart:
    """Draw samples over the target. If there are too many to draw, a random part of them is drawn."""
    count = len(samples.points)
    if samples.dim == 1:
        return _histogram_over_density(samples, target, theme)
    shown = samples.points[np.argsort(uniforms(count, 1, 0, Stream.ROWS)[:, 0])[:DOTS]]
    size, opacity = (2.4, 0.8) if count <= 1000 else (1.4, 0.4)  # many dots must let the target show through
    dots = Mark("dots", shown, [HUES[0]], size=size, opacity=opacity, role="samples")
    title = counted(count, "sample") if count <= DOTS else f"A random {DOTS:,} of {count:,} samples"
    plane = _target_plane(title, [dots], _around(shown, target), target, theme, is_grey=True)
    key = [LegendEntry("samples", HUES[0]), LegendEntry("target", theme.muted)]
    return Scene("The samples over the target", "", [plane], key=key)


def transport_picture(transport: Transport, target: Distribution | None, theme: Theme) -> Scene | Chart:
    if transport.points.shape[1] == 1:
        return _staircase_chart(transport, target, theme)
    coloured = _painted(transport, target, theme)
    cells = [coloured.cell_mark(), *marks.source_guides(transport.source, LIGHT.ink)]
    planes = [source_plane(coloured.view, cells_title(transport), cells), _atoms_plane(coloured, target)]
    return Scene("The network’s gradient carries each cell to one atom", "", planes, key=source_key(coloured.view))


def flow_picture(flow: ExactFlow, target: Distribution | None, theme: Theme) -> Scene | Chart:
    """Its atoms are numbered as the transport's are, so the two pictures have the same colours."""
    if flow.dim == 1:
        return _map_chart("Where the exact flow carries the noise", flow.push, "gaussian", target, theme)
    coloured = _painted(solve(flow.points, flow.masses), target, theme)
    if len(flow.points) <= MAX_BASINS:
        outlines, atom_of = marks.rings(basins(flow, source_window(coloured.view.scenario)))
        title, style = (
            counted(len(flow.points), "basin"),
            {"edge": theme.paper, "colour_of": coloured.colour_of[atom_of]},
        )
        regions = marks.paths("polygons", outlines, coloured.palette, **style)
    else:
        title, noise = "noise, in the colour of its atom", sample_source("gaussian", DOTS)
        regions = Mark("dots", noise, coloured.palette, coloured.colour_of[flow.assign(noise)], size=2)
    content = [regions, *marks.source_guides("gaussian", LIGHT.ink if regions.kind == "polygons" else theme.ink)]
    planes = [source_plane(coloured.view, f"Source μ: {title}", content), _atoms_plane(coloured, target)]
    return Scene("The exact flow carries each basin to one atom", "", planes, key=source_key(coloured.view))


def generator_picture(
    generator: TrainedGenerator, target: Distribution | None, theme: Theme, steps: int
) -> Scene | Chart:
    noise = sample_source(generator.source, DOTS, generator.dim)
    samples = generator.push(noise, steps)
    title = f"The “{generator.method}” generator, in {counted(steps if generator.is_flow else 1, 'step')}"
    if generator.dim == 1:
        return _map_chart(title, lambda x: generator.push(x, steps), generator.source, target, theme)
    view, made = _view(generator.source, theme), Samples(samples)
    palette, colour_of = _ramp(STRIPS), strips(made, samples)
    before = Mark("dots", noise, palette, colour_of, size=1.6, opacity=0.8)
    after = replace(before, xy=samples, role="samples")
    window = _around(np.reshape(made.window, (2, 2)), target)
    planes = [
        source_plane(view, f"Source μ: {NOISE_TITLES[generator.source]}", [before]),
        _target_plane("Samples, in the colours of their noise", [after], window, target, theme, is_grey=True),
    ]
    return Scene(title, "", planes)


def network_picture(network: Network, theme: Theme) -> Scene:
    plane = network_plane(network, np.resize(PROBE, network.dim), theme)
    plane = replace(plane, title=f"Depth {network.depth}, {counted(sum(network.widths), 'hidden unit')}")
    key = [
        LegendEntry("units that one input makes active", theme.muted),
        LegendEntry("path of the winning atom", theme.accent, "line"),
    ]
    return Scene("The maximum is a tournament of ReLU units", "", [plane], key=key)


def _view(source: Source, theme: Theme) -> View:
    """All that the source's plane reads of a scenario is its source."""
    return View(Scenario(source=source), theme, Results(InlineExecutor()))


def _labelled(target: Distribution) -> LabelledTarget:
    if isinstance(target, GaussianMixture):
        preset = as_preset(target)
        return preset_target(preset[0]) if preset else LabelledTarget(target, tuple(range(len(target.weights))))
    if isinstance(target, Samples) and len(target.points) <= DOTS:
        return LabelledTarget(target, rows=target)
    if isinstance(target, Samples | Sampler):
        return LabelledTarget(target, rows=Samples(target.sample(DOTS)))
    return LabelledTarget(target)


def _painted(transport: Transport, target: Distribution | None, theme: Theme) -> ColouredTransport:
    """Atoms take the hues of a mixture's components, and otherwise run along the ramp from left to right."""
    points, rows = transport.points, np.arange(len(transport.points))
    if isinstance(target, GaussianMixture):
        groups, components = _labelled(target).groups, target.likeliest_component(points)
    else:
        atoms = Samples(points, transport.masses)
        groups, components = LabelledTarget(atoms).groups, strips(atoms, points)
    solution = Solution(transport, components, rows)
    return ColouredTransport(_view(transport.source, theme), solution, *atom_colours(groups, components, rows))


def _atoms_plane(coloured: ColouredTransport, target: Distribution | None) -> Plane:
    points = coloured.transport.points
    title = f"{'Target π and ' if target else ''}{counted(len(points), 'atom')}"
    return _target_plane(title, [coloured.atom_mark()], _around(points, target), target, coloured.view.theme)


def _target_plane(
    title: str, content: list[Mark], window: Window, target: Distribution | None, theme: Theme, *, is_grey: bool = False
) -> Plane:
    labelled = target and _labelled(target)
    density = marks.density(labelled, theme, is_grey=is_grey) if labelled else []
    ticks = marks.ticks(window, 0, Axis("")), marks.ticks(window, 1, Axis(""))
    return Plane(title, window, [*density, *content], TARGET_ASPECT, ticks=ticks)


def _around(points: Floats, target: Distribution | None = None) -> Window:
    """A window that holds the points and the target, with some height and width even if they have none."""
    if target:
        points = np.vstack([points, np.reshape(target.window, (2, 2))])
    low, high = points.min(axis=0), points.max(axis=0)
    longest = (high - low).max() or np.abs(high).max() or 1
    margin = np.where(high > low, 0.06 * (high - low), 0.3 * longest)
    xmin, ymin, xmax, ymax = np.concatenate([low - margin, high + margin]).tolist()
    return xmin, ymin, xmax, ymax


def _ramp(count: int) -> list[str]:
    return [ramp(k / max(count - 1, 1)) for k in range(count)]


def _density_chart(target: Distribution, theme: Theme) -> Chart:
    """A user's own density may lack its constant, so only a mixture's is drawn as a curve."""
    x_scale = fitted_scale("y", [target.bulk.low[0], target.bulk.high[0]])
    series: Line | Bars
    if isinstance(target, GaussianMixture):
        near_means = target.means + np.sqrt(target.covariances[:, 0]) * np.linspace(-4, 4, 41)  # for narrow modes
        x = np.union1d(np.linspace(x_scale.low, x_scale.high, GRID), near_means)
        title, series = (
            "The target’s density",
            Line("density", x, np.exp(target.log_density(x[:, None])), colour=HUES[0]),
        )
    else:
        nodes, weights, _ = target.nodes(target.reference_size)
        masses, edges = np.histogram(nodes[:, 0], BINS, (x_scale.low, x_scale.high), weights=weights)
        width, colour = edges[1] - edges[0], theme.tint(HUES[0], 0.7)
        title = f"A histogram of {counted(len(nodes), 'sample')} of the target"
        series = Bars("density", edges[:-1] + width / 2, masses / width, 0.92 * width, colour=colour)
    return Chart(title, "", x_scale, linear_scale("density", 0, 1.08 * max(series.y)), [series])


def _histogram_over_density(samples: Samples, target: Distribution, theme: Theme) -> Chart:
    """Draw a histogram of the samples, and a line through the target's mean density in each bin."""
    ends = [[bulk.low[0], bulk.high[0]] for bulk in (samples.bulk, target.bulk)]
    x_scale = fitted_scale("y", np.ravel(ends).tolist())
    edges = np.linspace(x_scale.low, x_scale.high, int(np.clip(2 * len(samples.points) ** 0.5, 16, BINS)) + 1)
    width, centres = edges[1] - edges[0], (edges[1:] + edges[:-1]) / 2
    nodes, weights, _ = target.nodes(2**14)
    own, expected = (
        np.histogram(y[:, 0], edges, weights=w)[0] / width
        for y, w in ((samples.points, samples.masses), (nodes, weights))
    )
    bars = Bars("samples", centres, own, 0.92 * width, colour=theme.tint(HUES[0], 0.7), in_legend=True)
    line = Line("target", centres, expected, colour=theme.ink, in_legend=True)
    y_scale = linear_scale("density", 0, 1.08 * max(own.max(), expected.max()))
    return Chart(f"{counted(len(samples.points), 'sample')} over the target", "", x_scale, y_scale, [bars, line])


def _staircase_chart(transport: Transport, target: Distribution | None, theme: Theme) -> Chart:
    order = np.argsort(transport.points[:, 0])
    atoms = transport.points[order, 0]
    inner = -np.diff(transport.offsets[order]) / np.diff(atoms)  # where one piece overtakes the last
    reach = reach_of(transport.source)
    if transport.source == "gaussian":
        reach = max(reach, 1.05 * np.abs(inner).max(initial=0))
    series = staircase(atoms, np.concatenate([[-reach], inner, [reach]]), _ramp(len(atoms)), theme)
    title = f"The gradient is a staircase of {counted(len(atoms), 'atom')}"
    return _line_chart(title, "u′(x)", series, transport.source, reach, target, theme)


def _map_chart(
    title: str, push: Callable[[Floats], Floats], source: Source, target: Distribution | None, theme: Theme
) -> Chart:
    x = reach_of(source) * np.linspace(-1, 1, GRID)
    curve = Line("sample", x, push(x[:, None])[:, 0], colour=HUES[0])
    return _line_chart(title, "generated sample", [curve], source, x[-1], target, theme)


def _line_chart(
    title: str, name: str, curves: list[Line], source: Source, reach: float, target: Distribution | None, theme: Theme
) -> Chart:
    """Maps of the line, over the increasing map that carries the source to the target itself."""
    series: list[Series] = [*curves]
    y_scale = fitted_scale(name, heights(series))
    if target:
        x, (nodes, weights, _) = np.linspace(-reach, reach, GRID), target.nodes(2**14)
        y = np.quantile(nodes[:, 0], line_cdf(source, x), weights=weights, method="inverted_cdf")
        series.insert(0, Line("the map to the target", x, y, 1.5, DASHED, colour=theme.muted, in_legend=True))
    return Chart(title, "", linear_scale("noise x", -reach, reach), y_scale, series)
