"""The library's results as Plotly figures."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from plotly.graph_objects import Figure

from pushviz.arrays import as_points, column_names
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Chart, Json, Scene
from pushviz.figures.model.theme import THEMES, Theme
from pushviz.figures.render.plotly.axes import axes_figure
from pushviz.figures.render.still import heading, still
from pushviz.generators.flow import ExactFlow
from pushviz.generators.trained import TrainedGenerator
from pushviz.measures.foreign import TargetLike, as_distribution
from pushviz.measures.samples import Samples
from pushviz.measures.target import Distribution
from pushviz.network.network import Network
from pushviz.notebook.pictures import construction as library
from pushviz.notebook.pictures import curves as library_curves
from pushviz.notebook.pictures import images as library_images
from pushviz.notebook.pictures.comparison import comparison_chart
from pushviz.studies.comparison import Comparison
from pushviz.studies.rates import Rate
from pushviz.studies.sweeps import Sweep
from pushviz.transport.result import Transport

Generator = Transport | ExactFlow | TrainedGenerator
Curve = Rate | Sweep
HEIGHT = 420
TOOLBAR_HEIGHT = 24
ONE_PLANE, TWO_PLANES = 640, 820  # widths, in pixels


def plot(
    thing: Generator | Network | Comparison | Curve | Sequence[Curve] | Mapping[Any, Curve] | TargetLike,
    target: TargetLike | None = None,
    *,
    steps: int = 32,
    power: bool = False,
    image_shape: tuple[int, int] | None = None,
    theme: Literal["light", "dark"] = "light",
) -> Figure:
    """Draw a transport, samples, a target, a network, a rate, a sweep, an exact flow or a trained generator.

    The result of `compare` is drawn with each distance beside the range that true samples would give.
    Several rates or sweeps share a chart: a dictionary names them, and a list is labelled by what differs.
    `power` draws a sweep's power in place of its distance.
    `target` is drawn under samples, a transport, a flow or a generator. `steps` is a generator's number of Euler steps.
    With `image_shape`, an array's rows or a generator's samples are drawn as a sheet of grey images. An array of
    shape (n, rows, columns) needs no `image_shape`.
    The axes are in the data's own units, and a trace that you add lands on the target's plane.

    >>> from pushviz import solve
    >>> figure = plot(solve([[1990, 5], [2010, 7]]))
    >>> sorted((trace.x.item(), trace.y.item()) for trace in figure.select_traces({"name": "atoms"}))
    [(1990.0, 5.0), (2010.0, 7.0)]
    """
    if theme not in THEMES:
        raise InputError(f"theme must be 'light' or 'dark', not {theme!r}.")
    colours = THEMES[theme]
    curves = {} if isinstance(thing, Comparison) else _named_curves(thing)
    if power and not any(isinstance(curve, Sweep) for curve in curves.values()):
        raise InputError("Only a sweep has a power.")
    shape: Any = getattr(thing, "shape", ())
    if image_shape is None and target is None and hasattr(thing, "__array__") and len(shape) == 3:
        image_shape = shape[1], shape[2]
    if image_shape is not None:
        picture: Scene | Chart = _of_images(thing, target, image_shape, colours, steps)
    elif isinstance(thing, Generator):
        picture = _of_generator(thing, None if target is None else as_distribution(target), colours, steps)
    elif target is not None:
        picture = _of_samples(thing, as_distribution(target), colours, is_curve=bool(curves))
    elif curves:
        picture = _of_curves(curves, colours, power)
    else:
        picture = _of_other(thing, colours)
    figure = still(picture, colours, ONE_PLANE, HEIGHT) if isinstance(picture, Chart) else _with_axes(picture, colours)
    figure["layout"]["template"] = "none"
    _make_room_for_toolbar(figure["layout"])
    return Figure(figure)


def _of_generator(thing: Generator, target: Distribution | None, theme: Theme, steps: int) -> Scene | Chart:
    dim = thing.points.shape[1] if isinstance(thing, Transport) else thing.dim
    _check_drawable(dim, "pv.plot(thing.push(noise)[:, :2])")
    if target and target.dim != dim:
        raise InputError(f"target has dimension {target.dim}, but what it is to be drawn under has {dim}.")
    target = target and target.in_order_of(thing.columns, "target")
    if isinstance(thing, Transport):
        return library.transport_picture(thing, target, theme)
    if isinstance(thing, ExactFlow):
        return library.flow_picture(thing, target, theme)
    return library.generator_picture(thing, target, theme, steps)


def _of_samples(thing: Any, target: Distribution, theme: Theme, *, is_curve: bool) -> Scene | Chart:
    if is_curve or not (isinstance(thing, list | tuple | Samples) or hasattr(thing, "__array__")):
        raise InputError("A target can be drawn only under samples, a transport, an exact flow or a trained generator.")
    samples = thing if isinstance(thing, Samples) else Samples(as_points(thing, "samples"), columns=column_names(thing))
    _check_drawable(samples.dim, "pv.plot(samples[:, :2])")
    if target.dim != samples.dim:
        raise InputError(f"target has dimension {target.dim}, but the samples have dimension {samples.dim}.")
    return library.samples_picture(samples, target.in_order_of(samples.columns, "target"), theme)


def _of_images(thing: Any, target: object, image_shape: object, theme: Theme, steps: int) -> Scene:
    shape = library_images.as_image_shape(image_shape)
    if target is not None:
        raise InputError("A sheet of images has no room for a target; plot its samples as a sheet of their own.")
    if isinstance(thing, Generator):
        return library_images.generator_sheet(thing, shape, theme, steps)
    return library_images.array_sheet(thing, shape, theme)


def _named_curves(thing: object) -> dict[str, Any]:
    """Empty if `thing` is no rate or sweep, and holds none."""
    if isinstance(thing, Curve):
        return {"": thing}
    items = list(thing.values()) if isinstance(thing, Mapping) else thing if isinstance(thing, list | tuple) else []
    if not isinstance(thing, Mapping) and not any(isinstance(item, Curve) for item in items):
        return {}
    if {type(item) for item in items} not in ({Rate}, {Sweep}):
        raise InputError("To share a chart, the curves must be all rates or all sweeps.")
    return dict(
        zip(map(str, thing) if isinstance(thing, Mapping) else library_curves.labels(items), items, strict=True)
    )


def _of_curves(curves: dict[str, Any], theme: Theme, power: bool) -> Chart:
    if all(isinstance(curve, Rate) for curve in curves.values()):
        return library_curves.rates_chart(curves)
    return library_curves.sweeps_chart(curves, theme, power=power)


def _of_other(thing: Any, theme: Theme) -> Scene | Chart:
    if isinstance(thing, Comparison):
        return comparison_chart(thing, theme)
    if isinstance(thing, Network):
        return library.network_picture(thing, theme)
    try:
        target = as_distribution(thing)
    except InputError as error:
        kinds = "a transport, a network, a rate, a sweep, a comparison, an exact flow, a trained generator or a target"
        raise InputError(f"plot draws {kinds}. As a target, this was refused: {error}") from None
    _check_drawable(target.dim, "pv.plot(samples[:, :2])")
    return library.target_picture(target, theme)


def _check_drawable(dim: int, instead: str) -> None:
    if dim > 2:
        raise InputError(
            f"This has {dim} dimensions, and a picture has room for two. Plot two coordinates of its samples, as in "
            f"{instead}, or give an image_shape. Networks and rates are drawn in any dimension."
        )


def _with_axes(scene: Scene, theme: Theme) -> Json:
    figure, width = axes_figure(scene, theme), ONE_PLANE if len(scene.planes) == 1 else TWO_PLANES
    figure["layout"] |= {
        "width": width,
        "height": HEIGHT,
        "margin": {"l": 12, "r": 40, "t": 66, "b": 48},
        "paper_bgcolor": theme.paper,
        "title": heading(scene.title, [], theme, width, HEIGHT),
    }
    return figure


def _make_room_for_toolbar(layout: Json) -> None:
    """Plotly lays its toolbar over the top of a figure, where the title would be."""
    layout["title"]["y"] *= layout["height"] / (layout["height"] + TOOLBAR_HEIGHT)
    layout["height"] += TOOLBAR_HEIGHT
    layout["margin"]["t"] += TOOLBAR_HEIGHT
