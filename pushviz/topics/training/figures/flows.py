"""Three flow-matching networks as they learn: on independent pairs, on minibatch pairs and on the transport's."""

from dataclasses import replace

from pushviz.figures.model.pictures import Chart, Mark, Scene, View, counted, number
from pushviz.figures.model.scales import power_scale
from pushviz.figures.model.series import Series
from pushviz.figures.model.theme import HUES
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import TARGET_ASPECT
from pushviz.generators.scores import length_over_chord
from pushviz.generators.trained import Method
from pushviz.pipeline.results import postpone
from pushviz.scenario.model import CHECKPOINTS, MAX_SAMPLING_STEPS
from pushviz.scenario.target import target_of
from pushviz.topics.diffusion.figures import paths_plane
from pushviz.topics.training.compute.checkpoints import checkpoints, paths_job, trained_job
from pushviz.topics.training.figures.learning import (
    SAMPLES,
    Run,
    batch_scale,
    chart_above_floor,
    distances_of,
    marked_curve,
)

PATHS = 48
STEP_COUNTS = (1, 2, 4, 8, 16, MAX_SAMPLING_STEPS)


def training_scene(view: View) -> Scene:
    steps, target = view.scenario.sampling_steps, target_of(view.scenario).distribution
    runs, planes, lengths = _runs(view), [], []
    for run in runs:
        checkpoint, colour = run.shown(view), [run.colour]
        paths = view.results.need(paths_job(checkpoint, target, steps, PATHS))
        content = [
            marks.paths("lines", paths, colour, size=1.1, opacity=0.55),
            Mark("dots", paths[:, 0], [view.theme.ink], size=1.5),
            Mark("dots", view.results.need(trained_job(checkpoint, steps, SAMPLES)), colour, size=1.9, opacity=0.85),
        ]
        plane = paths_plane(view, f"{run.name.capitalize()}, {counted(steps, 'step')}", content, is_grey=True)
        planes.append(replace(plane, aspect=TARGET_ASPECT))
        lengths.append(f"{length_over_chord(paths.transpose(1, 0, 2)):.2f}")
    caption = (
        f"{runs[0].shown(view).progress}: {SAMPLES} samples over the grey target, and {PATHS} paths from their noise. "
        f"Those are {lengths[0]}, {lengths[1]} and {lengths[2]} times as long as straight lines."
    )
    return Scene("Flow matching, with three ways to pair noise and atoms", caption, planes)


def learning_chart(view: View) -> Chart:
    steps, runs = view.scenario.sampling_steps, _runs(view)
    series = [one for run in runs for one in marked_curve(run, run.distances(view, steps), run.shown(view).batches)]
    caption = f"From {SAMPLES} samples to the target. The floor is what as many true samples reach."
    title = f"W1 while training, sampled in {counted(steps, 'step')}"
    return chart_above_floor(view, title, caption, batch_scale(runs[0]), series)


def steps_chart(view: View) -> Chart:
    steps, runs = view.scenario.sampling_steps, _runs(view)
    if runs[0].history[-1].number < CHECKPOINTS:
        postpone()
    series: list[Series] = []
    at_one = []
    for run in runs:
        samples = {k: trained_job(run.history[-1], k, SAMPLES) for k in sorted({*STEP_COUNTS, steps})}
        distances = distances_of(view, samples)
        series += marked_curve(run, distances, steps)
        at_one.append(number(distances[1]) if 1 in distances else "…")
    caption = (
        f"One step gives {at_one[0]} with independent pairs, {at_one[1]} with minibatch pairs and {at_one[2]} with "
        "the transport’s."
    )
    x = power_scale("sampling steps", 1, MAX_SAMPLING_STEPS, 2)
    return chart_above_floor(view, "W1 after training, by the number of steps", caption, x, series)


def _runs(view: View) -> list[Run]:
    """As far as all three have come."""
    styles: dict[Method, tuple[str, str]] = {
        "independent": ("independent pairs", view.theme.surplus),
        "minibatch": ("minibatch pairs", HUES[2]),
        "paired": ("transport pairs", view.theme.deficit),
    }
    histories = {method: checkpoints(view.results, view.scenario, method) for method in styles}
    reached = min(map(len, histories.values()))
    return [Run(*styles[method], history[:reached]) for method, history in histories.items()]
