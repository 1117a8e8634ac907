"""Three flow-matching networks as they learn: on random pairs, on minibatch pairs and on optimal pairs."""

from dataclasses import replace

from pushviz.figures.model.pictures import Chart, LegendEntry, Mark, Scene, View, counted, number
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
    distances_of,
    error_chart,
    marked_curve,
)

PATHS = 48
STEP_COUNTS = (1, 2, 4, 8, 16, MAX_SAMPLING_STEPS)
PLANE_TITLES = (
    "Trained on random pairs (the usual way)",
    "Trained on the cheapest pairs in each minibatch",
    "Trained on optimal pairs, from the cells",
)


def training_scene(view: View) -> Scene:
    steps, target = view.scenario.sampling_steps, target_of(view.scenario).distribution
    runs, planes, lengths = _runs(view), [], []
    for run, title in zip(runs, PLANE_TITLES, strict=True):
        checkpoint, colour = run.shown(view), [run.colour]
        paths = view.results.need(paths_job(checkpoint, target, steps, PATHS))
        content = [
            marks.paths("lines", paths, colour, size=1.1, opacity=0.55),
            Mark("dots", paths[:, 0], [view.theme.ink], size=1.5),
            Mark("dots", view.results.need(trained_job(checkpoint, steps, SAMPLES)), colour, size=1.9, opacity=0.85),
        ]
        plane = paths_plane(view, title, content, is_grey=True)
        planes.append(replace(plane, aspect=TARGET_ASPECT))
        lengths.append(f"{length_over_chord(paths.transpose(1, 0, 2)):.2f}")
    caption = (
        f"{runs[0].shown(view).progress}, the paths are {lengths[0]}, {lengths[1]} and {lengths[2]} times as long as "
        f"straight lines. A network has learnt well if its {SAMPLES} samples cover the grey target."
    )
    theme = view.theme
    key = [
        LegendEntry("noise (small dots)", theme.ink),
        LegendEntry(f"path, in {counted(steps, 'sampling step')}", runs[-1].colour, "line"),
        LegendEntry("generated sample (coloured dots)", runs[-1].colour),
        LegendEntry("target", theme.tint(theme.muted, 0.3)),
    ]
    return Scene("Flow matching, with three ways to pair noise and atoms", caption, planes, key=key)


def learning_chart(view: View) -> Chart:
    steps, runs = view.scenario.sampling_steps, _runs(view)
    series = [one for run in runs for one in marked_curve(run, run.distances(view, steps), run.shown(view).batches)]
    caption = f"Lower is better. No generator can do much better than {SAMPLES} true samples."
    title = f"Error during training, with {counted(steps, 'sampling step')}"
    return error_chart(view, title, caption, batch_scale(runs[0]), series)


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
        f"With one step, W1 is {at_one[0]} for random pairs, {at_one[1]} for minibatch pairs and {at_one[2]} for "
        "optimal pairs."
    )
    x = power_scale("sampling steps", 1, MAX_SAMPLING_STEPS, 2)
    return error_chart(view, "Error after training, for each number of sampling steps", caption, x, series)


def _runs(view: View) -> list[Run]:
    """Return the three runs, up to the last checkpoint that all of them have reached."""
    styles: dict[Method, tuple[str, str]] = {
        "independent": ("random pairs", view.theme.surplus),
        "minibatch": ("minibatch pairs", HUES[2]),
        "paired": ("optimal pairs", view.theme.deficit),
    }
    histories = {method: checkpoints(view.results, view.scenario, method) for method in styles}
    reached = min(map(len, histories.values()))
    return [Run(*styles[method], history[:reached]) for method, history in histories.items()]
