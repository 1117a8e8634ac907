"""Copy or generalise: the construction beside two continuous generators, and the visitor's own."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import Chart, LegendEntry, Mark, Scene, TextTable, View, counted, number
from pushviz.figures.model.scales import LOG_MARGIN, linear_scale
from pushviz.figures.model.series import DOTTED, Dots, Line, Scale, Series, heights
from pushviz.figures.parts.planes import strip_aspect, target_plane
from pushviz.pipeline.construction import solution_job
from pushviz.pipeline.jobs import Job, Pending, Priority, Result
from pushviz.pipeline.results import postpone, ready_values
from pushviz.scenario.model import CHECKPOINTS, MAX_OWN_SAMPLES, TEMPERATURES, Scenario
from pushviz.scenario.target import target_window
from pushviz.topics.entropic.compute import entropic_job
from pushviz.topics.training.compute.checkpoints import checkpoints, trained_job
from pushviz.topics.training.compute.scoring import (
    classified_job,
    constructed_job,
    distance_job,
    own_job,
    smoothed_job,
    true_job,
)
from pushviz.topics.training.figures.learning import NOISE_RUNS, noise_band, true_distances

TEMPERATURE_SCALE = Scale(
    "temperature τ",
    TEMPERATURES[0] / LOG_MARGIN,
    TEMPERATURES[-1] * LOG_MARGIN,
    [(tau, f"{tau:g}") for tau in TEMPERATURES[::2]],
    is_log=True,
)
CONSTRUCTED, NETWORK, OWN, TRUE = "The construction", "A trained network", "Your samples", "True samples"


def samples_scene(view: View) -> Scene:
    scenario, theme, planes = view.scenario, view.theme, []
    palette = [theme.ink, theme.deficit, theme.surplus]
    for name, samples in _generators(view, while_training=True).items():
        if name == TRUE and scenario.own_samples:
            continue  # four planes fill a row
        found = view.results.need(classified_job(scenario, samples))
        kind = np.select([found.is_on_atom, found.is_off_target], [1, 2], 0)
        dots = Mark("dots", found.samples, palette, kind, size=np.array([1.3, 2.6, 2])[kind], opacity=0.85)
        planes.append(
            replace(target_plane(view, name, [dots], small=True, is_grey=True), aspect=strip_aspect(view.scenario))
        )
    atoms = len(view.results.need(solution_job(scenario)).transport.points)
    caption = (
        f"Each picture has {sample_count(scenario):,} samples over the grey target. The three generators know only "
        f"{counted(atoms, 'atom')}, and the construction puts all of its samples on them."
    )
    if outside := _own_samples_outside(view):
        caption += (
            f" Zoom out to see all of your samples: {outside:,} {'lies' if outside == 1 else 'lie'} beyond this range."
        )
    if scenario.offsets == "balanced":
        error = view.results.need(entropic_job(scenario, scenario.temperature)).mass_error
        caption += f" With balanced offsets, the mass error is {error:.1%}."
    key = [
        LegendEntry("copy of an atom", theme.deficit),
        LegendEntry("new point, off target", theme.surplus),
        LegendEntry("new point, on target", theme.ink),
    ]
    return Scene("Copying the atoms, and filling the gaps between them", caption, planes, key=key)


def score_table(view: View) -> TextTable:
    scenario, rows = view.scenario, []
    for name, samples in _generators(view).items():
        found = view.results.need(classified_job(scenario, samples))
        proportions = [f"{flags.mean():.1%}" for flags in (found.is_on_atom, found.is_off_target)]
        rows.append([name, *proportions, _noise_range(view) if name == TRUE else _reading(view, samples)])
    caption = (
        f"A good generator has numbers like those of true samples, whose W1 is the range over {NOISE_RUNS} random runs."
    )
    unfinished = [k for k, row in enumerate(rows) if row[-1] == "…"]
    return TextTable(
        "How they compare", caption, ["Generator", "Copies", "Off target", "W1"], rows, unfinished=unfinished
    )


def landings_chart(view: View) -> Chart:
    scenario, theme = view.scenario, view.theme
    jobs = {tau: classified_job(scenario, samples) for tau, samples in _smoothed(view).items()}
    found = ready_values({tau: view.results.poll(job) for tau, job in jobs.items()})
    on_atom = {tau: 100 * float(landed.is_on_atom.mean()) for tau, landed in found.items()}
    off_target = {tau: 100 * float(landed.is_off_target.mean()) for tau, landed in found.items()}
    series = [*_curve(view, "copies", on_atom, theme.deficit), *_curve(view, "off target", off_target, theme.surplus)]
    caption = "Smoothing replaces copies by new points, which may be off target. Dots mark your τ."
    return Chart(
        f"Where {_smoothed_name(scenario)} samples land",
        caption,
        TEMPERATURE_SCALE,
        linear_scale("samples (%)", -4, 104),
        series,
    )


def distance_chart(view: View) -> Chart:
    scenario, theme = view.scenario, view.theme
    count, curve = sample_count(scenario), _smoothed(view)

    def distance(samples: Job[Floats]) -> Result[float]:
        return view.results.poll(distance_job(scenario, samples))

    constructed = distance(constructed_job(scenario, count))
    distances = ready_values({tau: distance(samples) for tau, samples in curve.items()}) or postpone()
    noise, exact = noise_band(view, count, TEMPERATURE_SCALE), constructed.require()
    ends = [TEMPERATURE_SCALE.low, TEMPERATURE_SCALE.high]
    series = [
        noise,
        *_curve(view, _smoothed_name(scenario), distances, theme.ink),
        Line("construction", ends, [exact] * 2, 1.5, DOTTED, colour=theme.ink, in_legend=True),
    ]
    best = min(distances, key=distances.__getitem__)
    caption = (
        f"Smoothing does best at τ = {best:g}, with {number(distances[best], 3)}. "
        f"The construction has {number(exact, 3)}."
    )
    highest = max(heights(series)) or 1
    y = linear_scale("W1", -0.04 * highest, 1.04 * highest)
    return Chart("Error (W1) at each temperature", caption, TEMPERATURE_SCALE, y, series)


def _reading(view: View, samples: Job[Floats]) -> str:
    distance = view.results.poll(distance_job(view.scenario, samples), Priority.NUMBER)
    return "…" if isinstance(distance, Pending) else number(distance.require(), 3)


def _noise_range(view: View) -> str:
    distances = true_distances(view, sample_count(view.scenario))
    return f"{number(min(distances))} to {number(max(distances))}" if len(distances) == NOISE_RUNS else "…"


def _own_samples_outside(view: View) -> int:
    if not view.scenario.own_samples:
        return 0
    samples, window = view.results.need(own_job(view.scenario)), target_window(view.scenario)
    return int(((samples < window[:2]) | (samples > window[2:])).any(axis=1).sum())


def sample_count(scenario: Scenario) -> int:
    """W1 falls with the number of samples, so all generators make as many as the visitor has brought."""
    return len(scenario.own_samples) or MAX_OWN_SAMPLES


def _smoothed_name(scenario: Scenario) -> str:
    return "balanced" if scenario.offsets == "balanced" else "smoothed"


def _generators(view: View, *, while_training: bool = False) -> dict[str, Job[Floats]]:
    """Return each generator's samples. The network is left out until it is trained, unless `while_training`."""
    scenario, count = view.scenario, sample_count(view.scenario)
    latest = checkpoints(view.results, scenario, "direct")[-1]
    generators = {
        CONSTRUCTED: constructed_job(scenario, count),
        f"{_smoothed_name(scenario).title()}, τ = {scenario.temperature:g}": smoothed_job(
            scenario, count, scenario.temperature
        ),
    }
    if latest.number == CHECKPOINTS:
        generators[NETWORK] = trained_job(latest, 1, count)
    elif while_training:
        generators[f"{NETWORK}, batch {latest.batches:,}"] = trained_job(latest, 1, count)
    if scenario.own_samples:
        generators[OWN] = own_job(scenario)
    return generators | {TRUE: true_job(scenario, count)}


def _smoothed(view: View) -> dict[float, Job[Floats]]:
    """Return the smoothed generator's samples for each temperature."""
    scenario = view.scenario
    view.results.need(solution_job(scenario))
    return {
        tau: smoothed_job(scenario, sample_count(scenario), tau)
        for tau in sorted({*TEMPERATURES, scenario.temperature})
    }


def _curve(view: View, name: str, values: dict[float, float], colour: str) -> list[Series]:
    chosen = view.scenario.temperature
    series: list[Series] = [Line(name, list(values), list(values.values()), colour=colour, in_legend=True)]
    if chosen in values:
        series.append(Dots(f"{name}, this τ", [chosen], [values[chosen]], colour=colour))
    return series
