"""What the figures of networks in training share: a run's checkpoints, and the chart of its error."""

from typing import NamedTuple

from pushviz.arrays import Floats
from pushviz.figures.model.pictures import Chart, View
from pushviz.figures.model.scales import LOG_MARGIN, log_scale
from pushviz.figures.model.series import Band, Dots, Line, Scale, Series, heights
from pushviz.pipeline.jobs import Job
from pushviz.pipeline.results import postpone, ready_values
from pushviz.topics.training.compute.checkpoints import Checkpoint, trained_job
from pushviz.topics.training.compute.scoring import distance_job, true_job

SAMPLES = 512
NOISE_RUNS = 9  # so that one more set of true samples falls within their range 80% of the time


class Run(NamedTuple):
    name: str
    colour: str
    history: list[Checkpoint]  # those that are ready

    def shown(self, view: View) -> Checkpoint:
        return self.history[min(view.scenario.checkpoint, len(self.history) - 1)]

    def distances(self, view: View, steps: int) -> dict[int, float]:
        """Return W1 for each number of batches trained."""
        samples = {checkpoint.batches: trained_job(checkpoint, steps, SAMPLES) for checkpoint in self.history[1:]}
        return distances_of(view, samples)


def distances_of(view: View, samples: dict[int, Job[Floats]]) -> dict[int, float]:
    """Return W1 for each set of samples that has been measured so far."""
    return ready_values({x: view.results.poll(distance_job(view.scenario, job)) for x, job in samples.items()})


def marked_curve(run: Run, distances: dict[int, float], shown: int) -> list[Series]:
    name, colour = run.name, run.colour
    series: list[Series] = [Line(name, list(distances), list(distances.values()), colour=colour, in_legend=True)]
    if shown in distances:
        series.append(Dots(f"{name}, as shown", [shown], [distances[shown]], colour=colour))
    return series


def batch_scale(run: Run) -> Scale:
    ticks = [(count, f"{count:,}") for count in (30, 100, 300, 1000, 3000)]
    return Scale("batches trained", 16, LOG_MARGIN * run.history[0].training.batches, ticks, is_log=True)


def error_chart(view: View, title: str, caption: str, x: Scale, series: list[Series]) -> Chart:
    """Draw the series above the band of the sampling noise."""
    series = [noise_band(view, SAMPLES, x), *series]
    return Chart(title, caption, x, log_scale("error (W1)", heights(series)), series)


def true_distances(view: View, count: int) -> list[float]:
    """Return W1 for each of several sets of `count` true samples, as far as they have been measured."""
    runs = {run: true_job(view.scenario, count, run) for run in range(NOISE_RUNS)}
    return list(distances_of(view, runs).values())


def noise_band(view: View, count: int, x: Scale) -> Band:
    """Return a level band that holds the W1 of every set of true samples."""
    distances = true_distances(view, count) or postpone()
    low, high, name = [min(distances)] * 2, [max(distances)] * 2, f"true samples ({NOISE_RUNS} runs)"
    return Band(name, [x.low, x.high], low, high, colour=view.theme.muted, in_legend=True)
