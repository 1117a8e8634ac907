"""What each of the three distances measures, and how each reacts to atoms with the wrong proportions."""

from dataclasses import replace

from pushviz.discrepancy.distances import DISTANCES, KSD, MMD, W1
from pushviz.figures.model.pictures import Chart, LegendEntry, Scene, View, number
from pushviz.figures.model.scales import linear_scale
from pushviz.figures.model.series import DASHED, Bars, Line, Scale, Series
from pushviz.figures.parts import marks
from pushviz.figures.parts.charts import error_of, error_words, is_defined
from pushviz.pipeline.construction import kernel_of
from pushviz.pipeline.results import postpone
from pushviz.scenario.wording import unbroken
from pushviz.topics.rates.figures.critics import witnesses


def three_distances(view: View) -> Scene:
    scenario, theme, found = view.scenario, view.theme, witnesses(view)
    lines = marks.paths("lines", found.moves, [theme.ink], size=0.6, opacity=0.45)
    planes = [
        found.over_target(W1, "how far mass moves", [lines]),
        found.coloured(MMD, "the blurred difference", found.mmd),
        found.ksd_plane("how much a small move helps"),
    ]
    key = found.key(LegendEntry("too many atoms", theme.surplus), LegendEntry("too few atoms", theme.deficit))
    caption = (
        "W1 is the average length of the lines, which carry the target’s mass to the atoms by the shortest routes. "
    )
    if kernel_of(scenario).is_radial:
        caption += "MMD blurs the target and the atoms, and measures how much the two pictures differ."
    else:
        caption += "With the linear kernel, MMD compares only the means of the target and the atoms."
    if is_defined(scenario, KSD):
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
