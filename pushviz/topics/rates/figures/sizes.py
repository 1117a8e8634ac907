"""The table of the networks that reach a given error."""

from functools import partial
from typing import NamedTuple

from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.model.pictures import Json, TextTable, View, count, number
from pushviz.figures.parts.charts import is_defined
from pushviz.pipeline.jobs import Pending, Result
from pushviz.scenario.wording import PLACEMENT_TITLES
from pushviz.studies.placement import Method
from pushviz.studies.rates import NetworkSize
from pushviz.topics.rates.compute.rates import SizeEstimate, bound_of, bounded_size, methods_of, study_of

SIZE_HEADER = [
    "Distance",
    "Atoms",
    "n",
    "How n was found",
    "Depth",
    "Units in each layer",
    "Parameters",
    "Compared with random",
]
SIZE_CAPTION = "Each size is for the mean error over the random runs, and one run may do better or worse."


class _Row(NamedTuple):
    distance: Distance
    method: Method
    estimate: SizeEstimate | None
    is_finished: bool


def size_table(view: View) -> TextTable:
    """The table begins with the paper's own i.i.d. atoms, in one row for each distance."""
    scenario = view.scenario
    leading = {each: _measured_row(view, each, "iid") for each in DISTANCES if is_defined(scenario, each)}
    rows = list(leading.values())
    for distance in leading:
        if bound := bound_of(scenario, distance):
            bounded = view.results.poll(partial(bounded_size, scenario, distance=distance, bound=bound))
            rows.append(_row(distance, "iid", bounded))
        rows += [_measured_row(view, distance, method) for method in methods_of(scenario) if method != "iid"]
    caption = SIZE_CAPTION
    if scenario.placement == "rows" and scenario.is_mixture:
        caption += " These atoms come from the fitted mixture, and are not your rows."
    return TextTable(
        f"The atoms and the network needed for the error ε = {number(scenario.epsilon)}",
        caption,
        SIZE_HEADER,
        [_cells(row, leading[row.distance], scenario.confidence) for row in rows],
        opens=[_opening(row) for row in rows],
        unfinished=[k for k, row in enumerate(rows) if not row.is_finished],
        leading=len(leading),
        rest="theoretical bounds and better atoms",
    )


def _measured_row(view: View, distance: Distance, method: Method) -> _Row:
    study = study_of(view.scenario, distance, method)
    return _row(distance, method, view.results.poll(partial(study.size_for, error=view.scenario.epsilon)))


def _row(distance: Distance, method: Method, result: Result[SizeEstimate | None]) -> _Row:
    if isinstance(result, Pending):
        return _Row(distance, method, result.so_far, is_finished=False)
    return _Row(distance, method, result.require(), is_finished=True)


def _cells(row: _Row, iid: _Row, confidence: float) -> list[str]:
    names = [row.distance.title, PLACEMENT_TITLES[row.method]]
    size = row.estimate.size if row.estimate else None
    if size is None:
        return [*names, "–", "the curve is flat" if row.is_finished else "measuring…", "", "", "", ""]
    if size.basis == "bounded":
        basis = f"bounded, at {100 * confidence:g}%"
    else:
        basis = size.basis if row.is_finished else "measuring…"
    saving = "the baseline" if row is iid else ""
    if row.method != "iid" and iid.is_finished and iid.estimate and iid.estimate.size:
        saving = _saving(iid.estimate.size, size)
    return [*names, count(size.n), basis, str(size.depth), _widths(size), count(size.parameters), saving]


def _opening(row: _Row) -> Json | None:
    """Return the settings that show this row on the playground, if a seed was found that meets the error."""
    if not (row.is_finished and row.estimate and row.estimate.size) or row.estimate.seed is None:
        return None
    return {
        "placement": row.method,
        "n": row.estimate.size.n,
        "seed": row.estimate.seed,
        "atoms_from": "target",
        "atom_weights": [],
        "moved": [],
    }


def _widths(size: NetworkSize) -> str:
    shown = [count(width) for width in size.widths[:4]]
    return " → ".join(shown if size.depth <= 4 else [*shown[:2], "…", "4"]) or "none"


def _saving(baseline: NetworkSize, size: NetworkSize) -> str:
    ratio = baseline.parameters / size.parameters
    if 0.95 < ratio < 1.05:
        return "about the same"
    return f"{number(ratio)}× smaller" if ratio > 1 else f"{number(1 / ratio)}× larger"
