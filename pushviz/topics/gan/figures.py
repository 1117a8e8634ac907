"""A GAN as it trains on the atoms, beside the construction. Every claim in the words is counted from the run."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from pushviz.arrays import Floats, Ints, Window
from pushviz.figures.model.pictures import Chart, ColourBar, LegendEntry, Mark, Plane, Scene, View, counted, number
from pushviz.figures.model.scales import linear_scale, whole_scale
from pushviz.figures.model.series import DOTTED, Bars, Dots, Line, Series
from pushviz.figures.model.theme import component_hues, mix
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import coloured_transport, small_plane, source_plane
from pushviz.measures.presets import RAMP
from pushviz.pipeline.construction import solution_job
from pushviz.scenario.target import source_window, squared, target_of, target_window
from pushviz.topics.gan.compute import OFF_TARGET, GanSamples, belief_job, destinations_job, samples_job
from pushviz.topics.training.compute.checkpoints import Checkpoint, checkpoints
from pushviz.topics.training.compute.scoring import constructed_job, distance_job
from pushviz.topics.training.figures.learning import SAMPLES, Run, batch_scale, error_chart, marked_curve

REACHED = 0.25  # a mode is reached once its proportion of the samples is this much of its proportion of the atoms
DOTS, ARROWS = 256, 8  # how many of the samples are drawn, and how many of those with an arrow
ARROW_LENGTH = 0.11  # the longest, as a fraction of the plane's width
NEAR = 0.07  # how far from a point the critic is drawn, as a fraction of the plane's height
BELIEF_STEPS = 9  # odd, so that an undecided critic is one even tone
MIN_BELIEF_RANGE = 1e-4  # on either side of ½
FOOLED_WITHIN = 0.05  # of ½, for the critic's mean belief about the samples
BLUR = 0.7  # in steps of the grid of noise, to smooth the outlines
DIVERGED = (
    "the training has diverged: most samples have moved far outside the atoms. "
    "Try a lower learning rate for the generator, or a higher one for the critic."
)


class Modes(NamedTuple):
    """A mode is a group of components. A target that is coloured along the ramp has a "part" for each hue instead."""

    noun: str
    hues: list[str]
    of_component: Ints
    masses: Floats  # of each one's atoms

    def of(self, components: Ints) -> Ints:
        return np.where(components == OFF_TARGET, OFF_TARGET, self.of_component[components])

    def proportions(self, samples: GanSamples) -> Floats:
        modes = self.of(samples.components)
        return np.bincount(modes[modes != OFF_TARGET], minlength=len(self.hues)) / len(modes)


def gan_scene(view: View) -> Scene:
    checkpoint, modes, theme = _run(view).shown(view), _modes(view), view.theme
    samples = view.results.need(samples_job(view.scenario, checkpoint, SAMPLES))
    coloured = coloured_transport(view)
    planes = [
        source_plane(view, "Noise: the construction’s cells", [replace(coloured.cell_mark(), role="")]),
        source_plane(view, "Noise: the GAN’s regions", _noise_marks(view, checkpoint, modes)),
        _samples_plane(view, samples, modes),
        _critic_plane(view, checkpoint, samples),
    ]
    off_target = np.mean(samples.components == OFF_TARGET)
    outside = 1 - shapely.contains_xy(shapely.box(*squared(target_window(view.scenario))), *samples.points.T).mean()
    caption = (
        f"{checkpoint.progress}, {_verdict(modes, samples)}, and {off_target:.0%} of its samples are off target. "
        f"Each point of noise has the colour of the {modes.noun} that it goes to, or is blank if that is off target. "
        "On the right, the critic rates how real each place looks, and 50% means that it can only guess."
    )
    if samples.has_diverged:
        caption = f"{checkpoint.progress}, {DIVERGED}"
    if outside >= 0.05:
        caption += f" At least {int(100 * outside)}% of the samples are out of view."
    key = [
        LegendEntry("the target", theme.tint(theme.muted, 0.3)),
        LegendEntry(f"GAN sample, coloured by {modes.noun}", modes.hues[0]),
        LegendEntry("off-target sample", theme.ink, "ring"),
        LegendEntry("training moves a sample this way", theme.ink, "line"),
    ]
    return Scene(
        f"A GAN, trained on the construction’s {counted(len(coloured.colour_of), 'atom')}", caption, planes, key=key
    )


def distance_chart(view: View) -> Chart:
    run, scenario = _run(view), view.scenario
    exact = view.results.poll(distance_job(scenario, constructed_job(scenario, SAMPLES))).require()
    distances, shown, x = run.distances(view, 1), run.shown(view).batches, batch_scale(run)
    series = [
        Line("the construction", [x.low, x.high], [exact] * 2, 1.8, DOTTED, colour=view.theme.ink, in_legend=True),
        *marked_curve(run, distances, shown),
    ]
    gan = f"{number(distances[shown])} for the GAN, " if shown in distances else ""
    caption = "Lower is better. Both generators know only the atoms, so they can be about equally good."
    if view.results.need(samples_job(scenario, run.shown(view), SAMPLES)).has_diverged:
        caption = f"{run.shown(view).progress}, {DIVERGED}"
    return error_chart(view, f"Error: {gan}{number(exact)} for the construction", caption, x, series)


def proportions_chart(view: View) -> Chart:
    run, modes, theme = _run(view), _modes(view), view.theme
    jobs = [samples_job(view.scenario, checkpoint, SAMPLES) for checkpoint in run.history]
    history = 100 * np.array([modes.proportions(view.results.need(job)) for job in jobs])
    shares = history[run.shown(view).number]
    goals, numbers = 100 * modes.masses, np.arange(1, len(shares) + 1, dtype=float)
    series: list[Series] = [
        Bars("GAN", numbers, shares, colours=modes.hues, colour=theme.muted),
        Dots(
            "goal: the proportion of the atoms",
            numbers,
            goals,
            min(24, 100 / len(goals)),
            "dash",
            colour=theme.ink,
            in_legend=True,
        ),
    ]
    highest = 1.05 * max(goals.max(), history.max())  # of the whole run, so that it holds still under scrubbing
    caption = f"A bar below {REACHED:.0%} of its goal means that the GAN has lost that {modes.noun}."
    x, y = whole_scale(modes.noun, 1, len(shares), 0.6), linear_scale("samples (%)", 0, highest)
    return Chart(f"How many of the GAN’s samples reach each {modes.noun}", caption, x, y, series)


def _run(view: View) -> Run:
    return Run("GAN", view.theme.ink, checkpoints(view.results, view.scenario, "adversarial"))


def _modes(view: View) -> Modes:
    groups, solution = target_of(view.scenario).groups, view.results.need(solution_job(view.scenario))
    kinds = list(zip(groups, component_hues(groups), strict=True))
    distinct = list(dict.fromkeys(kinds))
    of_component = np.array([distinct.index(kind) for kind in kinds])
    masses = np.bincount(of_component[solution.components], solution.transport.masses, len(distinct)).astype(float)
    return Modes("part" if RAMP in groups else "mode", [hue for _, hue in distinct], of_component, masses)


def _verdict(modes: Modes, samples: GanSamples) -> str:
    """Say how many modes the GAN reaches. A mode without atoms does not count, because the GAN never saw it."""
    has_atoms = modes.masses > 0
    reached, total = int((modes.proportions(samples) >= REACHED * modes.masses)[has_atoms].sum()), int(has_atoms.sum())
    if total == 1:
        return f"the GAN {'reaches' if reached else 'misses'} the only {modes.noun} that has atoms"
    return f"the GAN reaches {reached} of the {total} {modes.noun}s that have atoms"


def _noise_marks(view: View, checkpoint: Checkpoint, modes: Modes) -> list[Mark]:
    window, theme = source_window(view.scenario), view.theme
    reached = modes.of(view.results.need(destinations_job(view.scenario, checkpoint, window)))
    support = marks.within_source(np.array([shapely.box(*window)]), view.scenario.source)
    found = np.unique(reached[reached != OFF_TARGET])
    regions = [_region(window, reached == mode) & support[0] for mode in found]
    outlines, region_of = marks.rings(regions)
    palette = [mix(hue, "#ffffff", 0.2) for hue in modes.hues]  # as pale as the average cell
    return [
        marks.paths("polygons", outlines, palette, colour_of=found[region_of]),
        marks.paths("lines", outlines, [theme.paper]),
        marks.shapes("lines", support, [theme.muted], opacity=0.4),
    ]


def _region(window: Window, is_inside: np.ndarray) -> shapely.Geometry:
    (region,) = marks.regions_between(window, gaussian_filter(is_inside.astype(float), BLUR), [0.5, 2])
    return region.simplify(0.1 * (window[2] - window[0]) / len(is_inside))


def _samples_plane(view: View, samples: GanSamples, modes: Modes) -> Plane:
    theme, points, reached = view.theme, samples.points[:DOTS], modes.of(samples.components[:DOTS])
    is_off = reached == OFF_TARGET
    content = [
        *marks.density(target_of(view.scenario), theme, is_grey=True),
        Mark("dots", points[is_off], [theme.paper], size=2.6, edge=theme.ink, edge_width=0.7),
        Mark("dots", points[~is_off], modes.hues, reached[~is_off], size=2.6),
    ]
    return small_plane(view, "The GAN’s samples", content)


def _critic_plane(view: View, checkpoint: Checkpoint, samples: GanSamples) -> Plane:
    """Draw the critic in shades of one colour. Its scale is centred on ½, and stretched while it is unsure."""
    window, theme = squared(target_window(view.scenario)), view.theme
    belief = view.results.need(belief_job(checkpoint, window))
    furthest = max(float(np.abs(belief - 0.5).max()), MIN_BELIEF_RANGE)
    decimals = max(-math.floor(math.log10(100 * furthest)), 0)  # of the percentages on the bar
    reach = math.ceil(furthest * 10 ** (decimals + 2)) / 10 ** (decimals + 2)
    levels = 0.5 + 1.001 * np.linspace(-reach, reach, BELIEF_STEPS + 1)
    shades = [theme.tint(theme.accent, strength) for strength in np.linspace(0.04, 0.8, BELIEF_STEPS).tolist()]
    atoms = view.results.need(solution_job(view.scenario)).transport
    # Far from all points the critic has never been trained, so its opinion there means nothing.
    gaps, _ = KDTree(np.vstack([samples.points[:DOTS], atoms.points])).query(marks.grid_points(window, len(belief)))
    (near,) = marks.regions_between(window, gaps, [-1, NEAR * (window[3] - window[1])])
    bands, band_of = marks.rings([band & near for band in marks.regions_between(window, belief, levels)])
    content = [
        marks.paths("polygons", bands, shades, colour_of=band_of),
        _arrows(samples, ARROW_LENGTH * (window[2] - window[0]), theme.ink),
        Mark("dots", samples.points[:ARROWS], [theme.ink], size=2.4),
    ]
    verdict = "is fooled:" if abs(samples.belief - 0.5) < FOOLED_WITHIN else "finds them"
    bar = ColourBar(shades, f"{0.5 - reach:.{decimals}%} real", f"{0.5 + reach:.{decimals}%} real")
    return replace(small_plane(view, f"The critic {verdict} {samples.belief:.0%} real", content), bar=bar)


def _arrows(samples: GanSamples, longest: float, colour: str) -> Mark:
    """Lengths are in proportion, but for the strongest quarter, which would dwarf the rest."""
    tails, pulls = samples.points[:ARROWS], samples.pulls[:ARROWS]
    strengths = np.linalg.norm(pulls, axis=1)
    tails, pulls, strengths = tails[strengths > 0], pulls[strengths > 0], strengths[strengths > 0]
    if not len(tails):
        return marks.paths("lines", [], [colour])
    factors = longest / np.maximum(strengths, np.quantile(strengths, 0.75))
    return marks.arrows(tails, tails + factors[:, None] * pulls, 0.3 * factors * strengths, colour, 1.4)
