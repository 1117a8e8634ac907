"""What each of the three distances measures, and how each reacts to atoms with the wrong proportions."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import DISTANCES, KSD, MMD, W1
from pushviz.figures.model.pictures import Chart, LegendEntry, Mark, Scene, View, number
from pushviz.figures.model.scales import linear_scale
from pushviz.figures.model.series import DASHED, Bars, Line, Scale, Series
from pushviz.figures.parts import marks
from pushviz.figures.parts.charts import error_of, error_words, is_defined
from pushviz.figures.parts.planes import small_plane
from pushviz.pipeline.construction import atom_count, atom_spec_of, atoms_job, kernel_of
from pushviz.pipeline.results import postpone
from pushviz.scenario.target import squared, target_of, target_window
from pushviz.scenario.wording import unbroken
from pushviz.topics.rates.compute.critics import kernel_critic_job, w1_critic_job
from pushviz.topics.rates.figures.critics import FIELD_COLOUR, FINE, occupied_region, witness_plane

MAX_ARROWS = 128
LONGEST_ARROW = 0.14  # as a fraction of the plane's width


def three_distances(view: View) -> Scene:
    scenario, theme, results = view.scenario, view.theme, view.results
    target, window = target_of(scenario), squared(target_window(scenario))
    grid = marks.grid_points(window, FINE).reshape(-1, 2)
    placed = results.need(atoms_job(atom_spec_of(scenario), atom_count(scenario)))
    _, moves = results.need(w1_critic_job(scenario, grid))
    difference = results.need(kernel_critic_job(scenario, MMD, grid))

    density = marks.density(target, theme, is_grey=True)
    dots = Mark("dots", placed.points, [theme.ink], size=0.7 * marks.atom_radii(placed.masses))
    lines = marks.paths("lines", moves, [theme.ink], size=0.6, opacity=0.45)
    region = occupied_region(window, target.distribution, placed.points)
    has_ksd = is_defined(scenario, KSD)
    arrows = [_move_arrows(view, placed.points[:MAX_ARROWS])] if has_ksd else []
    planes = [
        small_plane(view, _title(view, W1, "how far mass moves"), [*density, lines, dots]),
        replace(witness_plane(view, _title(view, MMD, "the blurred difference"), region, difference, [dots]), bar=None),
        small_plane(view, _title(view, KSD, "how much a small move helps"), [*density, *arrows, dots]),
    ]
    key = [
        LegendEntry("an atom", theme.ink),
        LegendEntry("the target", theme.tint(theme.muted, 0.3)),
        LegendEntry("too many atoms", theme.surplus),
        LegendEntry("too few atoms", theme.deficit),
        *[LegendEntry("the best small move", FIELD_COLOUR, "line")] * has_ksd,
    ]
    caption = (
        "W1 is the average length of the lines, which carry the target’s mass to the atoms by the shortest routes. "
    )
    if kernel_of(scenario).is_radial:
        caption += "MMD blurs the target and the atoms, and measures how much the two pictures differ."
    else:
        caption += "With the linear kernel, MMD compares only the means of the target and the atoms."
    if has_ksd:
        caption += (
            " KSD asks whether moving the atoms a little would make them fit the target better. The arrows show the "
            "best such move, which is found from the score. If no small move helps much, KSD is small."
        )
    return Scene("Three ways to measure the distance from the atoms to the target", caption, planes, key=key)


def error_ratios(view: View) -> Chart:
    """Divide each distance by its value for atoms with the target's own proportions."""
    theme, right = view.theme, replace(view, scenario=view.scenario.changed(atom_weights=()))
    distances = [distance for distance in DISTANCES if is_defined(view.scenario, distance)]
    errors = [(error_of(view, distance), error_of(right, distance)) for distance in distances]
    ratios = [_ratio(*pair) for pair in errors]
    ends = [-0.5, len(distances) - 0.5]
    series: list[Series] = [
        Bars("these atoms", range(len(ratios)), ratios, 0.6, colour=theme.accent),
        Line("with the right proportions", ends, [1, 1], 1.6, DASHED, colour=theme.ink, in_legend=True),
    ]
    labels = [f"{distance.symbol} × {number(ratio)}" for distance, ratio in zip(distances, ratios, strict=True)]
    readings = ", ".join(unbroken(f"{distance.symbol} = {error_words(view, distance)}") for distance in distances)
    return Chart(
        "How much does each distance grow?",
        f"A bar near the dashed line has noticed nothing. These atoms have {readings}.",
        Scale("", ends[0], ends[1], list(enumerate(labels))),
        linear_scale("factor", 0, 1.1 * max(4, *ratios)),
        series,
    )


def _ratio(error: float | None, usual: float | None) -> float:
    if error is None or usual is None:
        postpone()
    return error / usual if usual else 1.0


def _title(view: View, distance: Distance, subject: str) -> str:
    if not is_defined(view.scenario, distance):
        return f"{distance.symbol} is not defined here"
    return f"{distance.symbol} = {error_words(view, distance)}: {subject}"


def _move_arrows(view: View, atoms: Floats) -> Mark:
    """Draw KSD's witness field at the atoms. KSD is the norm of that field before it is normalised."""
    xmin, _, xmax, _ = squared(target_window(view.scenario))
    field = view.results.need(kernel_critic_job(view.scenario, KSD, atoms))
    steps = field * LONGEST_ARROW * (xmax - xmin) / (np.linalg.norm(field, axis=1).max() or 1)
    return marks.arrows(atoms, atoms + steps, 0.35 * np.linalg.norm(steps, axis=1), FIELD_COLOUR, 1.8)
