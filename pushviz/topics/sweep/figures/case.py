"""The case that is pointed at on a sweep's curve: its target and atoms, and what each distance makes of them."""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Window
from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.model.pictures import LegendEntry, Plane, Scene, View, counted, number
from pushviz.figures.model.theme import HUES
from pushviz.figures.parts import marks
from pushviz.figures.parts.charts import is_defined
from pushviz.measures.presets import LabelledTarget
from pushviz.pipeline.construction import AtomSpec, atoms_job
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of
from pushviz.scenario.wording import listed
from pushviz.studies.cases import Case
from pushviz.topics.sweep.compute.cases import (
    VARIABLES,
    cases_along,
    curves_of,
    has_wrong_model,
    pointed_at,
    values_of,
    variable_of,
)
from pushviz.topics.sweep.compute.curves import sweep_of


def case_scene(view: View) -> Scene:
    scenario, theme = view.scenario, view.theme
    over, (label, curve, value) = variable_of(scenario), pointed_at(scenario)
    (case,) = cases_along(curve, over, (value,))
    spec = AtomSpec(case.model, case.method, scenario.seed, case.placer.kernel)
    points, masses, _ = view.results.need(atoms_job(spec, case.n))
    colour = HUES[list(curves_of(scenario)).index(label)]
    content = [
        *marks.density(_in_the_plane(case, curve), theme, is_grey=True),
        marks.atom_mark(points[:, :2], masses, [colour], np.zeros(len(points), dtype=np.intp), theme, scale=0.7),
    ]
    title = ", ".join(filter(None, [VARIABLES[over].words(value), label]))
    window = _union([_in_the_plane(case, curve).distribution.window, case.model.window])
    caption = "The picture shows the first two coordinates." if case.target.dim > 2 else ""
    caption = f"Point at a curve to see another case. {caption}".strip()
    key = [LegendEntry("target", theme.tint(theme.muted, 0.3)), LegendEntry(counted(case.n, "atom"), colour)]
    readings = _readings(view, curve, value)
    return Scene(
        f"One case: {title}", f"{caption} {readings}".strip(), [Plane(f"One case: {title}", window, content)], key=key
    )


def _in_the_plane(case: Case, curve: Scenario) -> LabelledTarget:
    labelled = target_of(curve)
    if case.target.dim > 2 or case.target == labelled.distribution:
        return labelled
    return replace(labelled, distribution=case.target, rows=None)


def _union(windows: list[Window]) -> Window:
    xmin, ymin, _, _ = np.min(windows, axis=0).tolist()
    _, _, xmax, ymax = np.max(windows, axis=0).tolist()
    return xmin, ymin, xmax, ymax


def _readings(view: View, curve: Scenario, value: float) -> str:
    """Say how often each distance detects the error in this case, or give its mean if the atoms have no error."""
    over, values, parts = variable_of(view.scenario), values_of(view.scenario), []
    is_wrong = has_wrong_model(view.scenario)
    for distance in [distance for distance in DISTANCES if is_defined(curve, distance)]:
        sweep = sweep_of(curve, distance, over, values, view.results)
        if view.results.waiting or not sweep or value not in sweep.values:
            continue
        name, k = distance.symbol, sweep.values.tolist().index(value)
        parts.append(f"{sweep.power[k]:.0%} for {name}" if is_wrong else f"{number(sweep.mean[k], 3)} for {name}")
    if not parts:
        return ""
    subject = "In this case, the percentage of runs that detect the error" if is_wrong else "The mean distance"
    return f"{subject} is {listed(parts)}."
