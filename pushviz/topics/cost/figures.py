"""Why these cells: the power diagram beside other cells with the same masses, and what each costs."""

from dataclasses import replace

import numpy as np
import shapely

from pushviz.arrays import Window
from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.model.pictures import Chart, LegendEntry, Mark, Plane, Scene, SceneMap, TextTable, View, number
from pushviz.figures.model.scales import linear_scale
from pushviz.figures.model.series import DASHED, Bars, Line, Scale, Series
from pushviz.figures.parts import marks
from pushviz.figures.parts.charts import is_defined, reading_of
from pushviz.figures.parts.planes import ColouredTransport, coloured_transport
from pushviz.pipeline.cells import common_frame
from pushviz.pipeline.construction import atom_count
from pushviz.pipeline.curves import measured, measurement_of, resolution_of
from pushviz.pipeline.jobs import Priority
from pushviz.scenario.model import MAX_COMPARED, MAX_SWAPS, Scenario
from pushviz.scenario.target import target_of
from pushviz.scenario.wording import PARTITION_TITLES
from pushviz.topics.cost.compute import (
    CostedPartition,
    framed_job,
    independent_cost,
    partition_job,
    power_cells,
    swap_order,
)

POWER_CELLS = "Power cells"
SHOWN_MASS = 0.99  # of a Gaussian source
GAUSSIAN_RADIUS = float(np.sqrt(-2 * np.log(1 - SHOWN_MASS)))
SAME_COST = 1e-5  # a relative gap, which the solver's tolerance can explain


def partitions_scene(view: View) -> Scene:
    chosen = view.scenario
    name, coloured, (best, other) = chosen.partition, coloured_transport(view), _compared(view)
    planes = [_plane(coloured, POWER_CELLS, best), _plane(coloured, PARTITION_TITLES[name], other)]
    if name == "swapped":
        planes[1] = _swappable(view, planes[1])
    if _is_cheapest(other, best):
        title = "Here both cost the same, so they are the same cells"
    else:
        title = f"The distribution is the same, but the power cells cost {_saving(best, other)} less"
    caption = (
        "In both pictures every cell holds the mass of its atom. The transport cost is the mean squared distance "
        "that each point of noise travels to its atom."
    )
    key = [
        LegendEntry("atom", view.theme.muted),
        LegendEntry("from the centre of a cell to its atom", view.theme.ink, "line"),
    ]
    if chosen.source == "gaussian":
        caption += f" The disc holds {SHOWN_MASS:.0%} of the noise."
    link = SceneMap(best.centroids, [], t=chosen.t)
    return Scene(title, " ".join([caption, *departures(chosen)]), planes, link, key=key)


def cost_chart(view: View) -> Chart:
    theme, transport, costs = view.theme, view.results.need(framed_job(view.scenario)), _costs(view)
    shown = (POWER_CELLS, PARTITION_TITLES[view.scenario.partition])
    colours = [theme.ink if name in shown else theme.tint(theme.muted, 0.45) for name in costs]
    x = Scale("cells", -0.6, len(costs) - 0.4, [(k, name.split()[0].lower()) for k, name in enumerate(costs)])
    random = independent_cost(transport)
    series: list[Series] = [
        Bars("cost", range(len(costs)), list(costs.values()), 0.6, colours, colour=theme.ink),
        Line(
            "if each point chose a random atom",
            [x.low, x.high],
            [random] * 2,
            1.5,
            DASHED,
            colour=theme.muted,
            in_legend=True,
        ),
    ]
    caption = "No other cells with these masses cost less than the power cells."
    return Chart("Transport cost", caption, x, linear_scale("cost", 0, 1.1 * max(random, *costs.values())), series)


def score_table(view: View) -> TextTable:
    (best, other), distances = _compared(view), [_distance(view, distance) for distance in DISTANCES]
    rows = [
        [name, *distances, number(found.cost, 4), "yes" if _is_cheapest(found, best) else "no"]
        for name, found in ((POWER_CELLS, best), (PARTITION_TITLES[view.scenario.partition], other))
    ]
    header = ["Cells", *(distance.symbol for distance in DISTANCES), "Cost", "Gradient of a maximum of planes?"]
    caption = "Both kinds of cell give the same distribution, so their distances from the target are equal."
    unfinished = [0, 1] if "…" in distances else []
    return TextTable("W1, MMD and KSD cannot tell the cells apart", caption, header, rows, unfinished=unfinished)


def departures(chosen: Scenario) -> list[str]:
    """Return a sentence for each way in which a figure of costs departs from the chosen scenario."""
    sentences = []
    if atom_count(chosen) == MAX_COMPARED:
        sentences.append(f"This figure shows at most {MAX_COMPARED} atoms.")
    if common_frame(target_of(chosen).distribution)[1] != 1:
        sentences.append("For costs, the atoms are centred and scaled to the size of the noise.")
    return sentences


def _compared(view: View) -> tuple[CostedPartition, CostedPartition]:
    scenario, results = view.scenario, view.results
    return power_cells(results.need(framed_job(scenario))), results.need(partition_job(scenario, scenario.partition))


def _costs(view: View) -> dict[str, float]:
    others = {
        title: view.results.need(partition_job(view.scenario, name)).cost for name, title in PARTITION_TITLES.items()
    }
    return {POWER_CELLS: view.results.need(framed_job(view.scenario)).cost} | others


def _is_cheapest(found: CostedPartition, best: CostedPartition) -> bool:
    return found.cost <= best.cost * (1 + SAME_COST)


def _saving(best: CostedPartition, other: CostedPartition) -> str:
    return f"{number(100 * (1 - best.cost / other.cost))}%"


def _distance(view: View, distance: Distance) -> str:
    scenario, n = view.scenario, atom_count(view.scenario)
    if not is_defined(scenario, distance):
        return "none"
    measurement = measurement_of(scenario, distance)
    values = measured(view.results, measurement, [n], Priority.NUMBER)
    return reading_of(values[n], resolution_of(view.results, measurement), measurement.target.spread) if values else "…"


def _window(scenario: Scenario) -> Window:
    """Return a window that holds the source and the target, in the common frame."""
    target, reach = target_of(scenario).distribution, GAUSSIAN_RADIUS if scenario.source == "gaussian" else 1
    centre, scale = common_frame(target)
    low, high = (np.reshape(target.window, (2, 2)) - centre) / scale
    xmin, ymin, xmax, ymax = np.concatenate([np.minimum(low, -1.02 * reach), np.maximum(high, 1.02 * reach)]).tolist()
    return xmin, ymin, xmax, ymax


def _plane(coloured: ColouredTransport, name: str, found: CostedPartition) -> Plane:
    """Cells and atoms share the plane, so that a distance on screen is one that the cost counts."""
    scenario, theme = coloured.view.scenario, coloured.view.theme
    atoms, window = coloured.view.results.need(framed_job(scenario)).points, _window(scenario)
    reach = GAUSSIAN_RADIUS if scenario.source == "gaussian" else 1
    cells = found.partition.cells((-reach, -reach, reach, reach))
    cells = marks.within(cells, shapely.Polygon(marks.SQUARE if scenario.source == "cube" else reach * marks.CIRCLE))
    lengths = np.linalg.norm(atoms - found.centroids, axis=1)
    barbs = np.minimum(0.025 * (window[3] - window[1]), 0.4 * lengths)
    content = [
        replace(coloured.cell_mark(cells), opacity=0.7),
        replace(coloured.atom_mark(), xy=atoms, size=0.75 * marks.atom_radii(coloured.transport.masses)),
        marks.arrows(found.centroids, atoms, barbs, theme.ink, 1.4 if len(atoms) <= 24 else 0.8),
    ]
    return Plane(f"{name}: cost {number(found.cost, 4)}", window, content)


def _swappable(view: View, plane: Plane) -> Plane:
    """A tap on a cell adds its atom to the swaps. Cells that have changed hands are outlined, and so is a first tap."""
    cells, *others = plane.marks
    assert cells.starts is not None
    swaps, transport = view.scenario.swaps, view.results.need(framed_job(view.scenario))
    atoms, waiting = np.arange(len(transport.points)), swaps[len(swaps) // 2 * 2 :]
    kept = swaps if len(swaps) < 2 * MAX_SWAPS else ()
    words = [f"The cell of atom {j + 1}" for j in atoms]
    tappable = replace(cells, texts=words, picks=[{"swaps": [*kept, j]} for j in atoms.tolist()])
    outlines = np.split(cells.xy, cells.starts[1:-1])

    def outlined(is_chosen: np.ndarray, *, dashed: bool) -> Mark:
        chosen = np.flatnonzero(is_chosen)
        return marks.paths(
            "lines", [outlines[j] for j in chosen], [view.theme.ink], size=2, dashed=dashed, atom_of=chosen
        )

    is_waiting = np.isin(atoms, waiting)
    changed = outlined((swap_order(transport, swaps) != atoms) & ~is_waiting, dashed=False)
    return replace(plane, marks=[tappable, changed, outlined(is_waiting, dashed=True), *others])
