"""Two flow-matching networks as they learn: one on independent pairs, and one on the transport's."""

from dataclasses import replace
from typing import NamedTuple

from pushviz.arrays import Floats
from pushviz.figures.compare.diffusion import paths_plane
from pushviz.figures.model.pictures import Chart, Mark, Plane, Scene, View, counted, number
from pushviz.figures.model.scales import log_scale, power_scale
from pushviz.figures.model.series import DASHED, Dots, Line, Scale, Series, heights
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import strip_aspect, target_plane
from pushviz.generators.scores import length_over_chord
from pushviz.generators.trained import Method
from pushviz.generators.training import BATCHES
from pushviz.pipeline.jobs import Job
from pushviz.pipeline.results import postpone, ready_values
from pushviz.pipeline.scoring import distance_job, true_job
from pushviz.pipeline.training import Checkpoint, checkpoints, paths_job, trained_job
from pushviz.scenario.model import CHECKPOINTS, MAX_SAMPLING_STEPS
from pushviz.scenario.target import target_of

SAMPLES, PATHS = 512, 64
STEP_COUNTS = (1, 2, 4, 8, 16, MAX_SAMPLING_STEPS)


class FlowModel(NamedTuple):
    name: str
    colour: str
    history: list[Checkpoint]  # as far as both networks have come

    def shown(self, view: View) -> Checkpoint:
        return self.history[min(view.scenario.checkpoint, len(self.history) - 1)]


def training_scene(view: View) -> Scene:
    steps, target = view.scenario.sampling_steps, target_of(view.scenario).distribution
    models, planes, lengths = _models(view), list[Plane](), []
    for model in models:
        checkpoint, colour = model.shown(view), [model.colour]
        paths = view.results.need(paths_job(checkpoint, target, steps, PATHS))
        samples = Mark(
            "dots", view.results.need(trained_job(checkpoint, steps, SAMPLES)), colour, size=1.9, opacity=0.8
        )
        lines = [
            marks.paths("lines", paths, colour, size=1.1, opacity=0.75),
            Mark("dots", paths[:, 0], [view.theme.ink], size=1.5),
            Mark("dots", paths[:, -1], colour, size=2.4),
        ]
        planes.append(paths_plane(view, f"{model.name}: paths", lines, is_grey=True))
        planes.append(
            target_plane(view, f"Its samples, in {counted(steps, 'step')}", [samples], small=True, is_grey=True)
        )
        lengths.append(length_over_chord(paths.transpose(1, 0, 2)))
    caption = (
        f"After {models[0].shown(view).batches:,} of {BATCHES['paired']:,} batches. Paths start at the small dots. "
        f"They are {lengths[0]:.2f} times as long as straight lines with independent pairs, and {lengths[1]:.2f} times "
        "with the transport’s. The target is grey."
    )
    return Scene(
        "Flow matching, with and without the transport’s pairs",
        caption,
        [replace(plane, aspect=strip_aspect(view.scenario)) for plane in planes],
    )


def learning_chart(view: View) -> Chart:
    steps, models = view.scenario.sampling_steps, _models(view)
    series: list[Series] = []
    for model in models:
        samples = {checkpoint.batches: trained_job(checkpoint, steps, SAMPLES) for checkpoint in model.history[1:]}
        series += _curve(model, _distances(view, samples), model.shown(view).batches)
    x = Scale("batches trained", 16, 1.2 * BATCHES["paired"], [(k, f"{k:,}") for k in (30, 100, 300, 1000, 3000)], True)
    caption = f"From {SAMPLES} samples to the target. The floor is what as many true samples reach."
    return _chart(view, f"W1 while training, sampled in {counted(steps, 'step')}", caption, x, series)


def steps_chart(view: View) -> Chart:
    steps, models = view.scenario.sampling_steps, _models(view)
    if models[0].history[-1].number < CHECKPOINTS:
        postpone()
    series: list[Series] = []
    at_one = []
    for model in models:
        samples = {k: trained_job(model.history[-1], k, SAMPLES) for k in sorted({*STEP_COUNTS, steps})}
        distances = _distances(view, samples)
        series += _curve(model, distances, steps)
        at_one.append(number(distances[1]) if 1 in distances else "…")
    caption = f"One step gives {at_one[0]} with independent pairs and {at_one[1]} with the transport’s."
    x = power_scale("sampling steps", 1, MAX_SAMPLING_STEPS, 2)
    return _chart(view, "W1 after training, by the number of steps", caption, x, series)


def _models(view: View) -> list[FlowModel]:
    styles: dict[Method, tuple[str, str]] = {
        "independent": ("Independent pairs", view.theme.surplus),
        "paired": ("Transport pairs", view.theme.deficit),
    }
    histories = {method: checkpoints(view.results, view.scenario, method) for method in styles}
    reached = min(map(len, histories.values()))
    return [FlowModel(*styles[method], history[:reached]) for method, history in histories.items()]


def _distances(view: View, samples: dict[int, Job[Floats]]) -> dict[int, float]:
    """Those that are ready."""
    return ready_values({x: view.results.poll(distance_job(view.scenario, job)) for x, job in samples.items()})


def _curve(model: FlowModel, distances: dict[int, float], shown: int) -> list[Series]:
    name, colour = model.name.lower(), model.colour
    series: list[Series] = [Line(name, list(distances), list(distances.values()), colour=colour, in_legend=True)]
    if shown in distances:
        series.append(Dots(f"{name}, as shown", [shown], [distances[shown]], colour=colour))
    return series


def _chart(view: View, title: str, caption: str, x: Scale, series: list[Series]) -> Chart:
    """The series above the floor."""
    floor = view.results.poll(distance_job(view.scenario, true_job(view.scenario, SAMPLES))).require()
    series = [
        Line("floor", [x.low, x.high], [floor] * 2, 1.5, DASHED, colour=view.theme.muted, in_legend=True),
        *series,
    ]
    return Chart(title, caption, x, log_scale("W1", heights(series)), series)
