"""What a user can do to the target and the atoms. Each edit takes a scenario and returns another."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import numpy as np

from pushviz.arrays import as_points
from pushviz.errors import InputError
from pushviz.measures.presets import PRESET_TITLES
from pushviz.scenario.model import MOST_COMPONENTS, Scenario, build
from pushviz.scenario.target import components_of, target_window, usual_unit

Row = dict[str, Any]
OF_THE_TARGET = ("components", "axes", "rows", "atom_weights", "moved", "target_view", "weights")
MOST_PER_STROKE = 48


def set_fields(scenario: Scenario, **fields: Any) -> Scenario:
    """Choosing a preset also lets go of everything that belonged to the last target."""
    if fields.get("target") in PRESET_TITLES:
        in_own_units = ("bandwidth", "epsilon") if usual_unit(scenario) != 1 else ()
        from_rows = ("placement",) if scenario.placement == "rows" else ()
        dropped = (*OF_THE_TARGET, *in_own_units, *from_rows)
        return build({name: value for name, value in scenario.chosen().items() if name not in dropped} | fields)
    return scenario.changed(**fields)


def set_components(scenario: Scenario, rows: Sequence[Row], atom_weights: Sequence[float] = ()) -> Scenario:
    """The window stays as it is, so that the picture does not slide under the user's hand."""
    if not rows:
        raise InputError("The mixture needs at least one component.")
    if len(rows) > MOST_COMPONENTS:
        raise InputError(f"The mixture may have at most {MOST_COMPONENTS} components.")
    return scenario.changed(components=rows, atom_weights=atom_weights, target_view=target_window(scenario))


def change_component(scenario: Scenario, index: int, **values: float) -> Scenario:
    rows = _rows(scenario)
    rows[index] |= values
    return set_components(scenario, rows, scenario.atom_weights)


def weigh_component(scenario: Scenario, index: int, share: float) -> Scenario:
    """Give one component this share of the target. The others keep their proportions."""
    rows = _rows(scenario)
    weights = _with_share([row["weight"] for row in rows], [index], share)
    return set_components(
        scenario, [row | {"weight": w} for row, w in zip(rows, weights, strict=True)], scenario.atom_weights
    )


def weigh_atoms(scenario: Scenario, index: int, share: float | None) -> Scenario:
    """Give the mode of one component this share of the atoms: 0 drops it, and None puts all modes right."""
    if share is None:
        return scenario.changed(atom_weights=())
    if scenario.placement == "rows":
        raise InputError("The atoms are your table's rows, whose masses are fixed. Choose another placement first.")
    components = components_of(scenario)
    mode = [k for k, c in enumerate(components) if k == index or c.group == components[index].group >= 0]
    weights = list(scenario.atom_weights or [c.weight for c in components])
    if share == 0:
        return scenario.changed(atom_weights=[0 if k in mode else weight for k, weight in enumerate(weights)])
    if not any(weights[k] for k in mode):
        weights = [components[k].weight or 1 if k in mode else weight for k, weight in enumerate(weights)]
    return scenario.changed(atom_weights=_with_share(weights, mode, share))


def add_component(scenario: Scenario, x: float, y: float) -> Scenario:
    rows, (_, ymin, _, ymax) = _rows(scenario), target_window(scenario)
    size, weight = (ymax - ymin) / 18, max(0.25, 1 / len(rows)) * sum(row["weight"] for row in rows)
    new = {"weight": weight, "x": x, "y": y, "long": size, "short": size, "group": free_group(rows)}
    atom_weights = scenario.atom_weights and (
        *scenario.atom_weights,
        max(0.25, 1 / len(rows)) * sum(scenario.atom_weights),
    )
    return set_components(scenario, [*rows, new], atom_weights)


def delete_component(scenario: Scenario, index: int) -> Scenario:
    rows, atom_weights = _rows(scenario), list(scenario.atom_weights)
    del rows[index], atom_weights[index : index + 1]
    return set_components(scenario, rows, atom_weights if any(atom_weights) else ())


def draw_stroke(scenario: Scenario, points: Sequence[Sequence[float]], replace: bool) -> Scenario:
    """Lay Gaussians end to end along a freehand stroke. Strokes weigh as much as they are long."""
    window = target_window(scenario)
    path = as_points(points, "The stroke", 2) @ np.array([1, 1j])
    pen = min(window[2] - window[0], window[3] - window[1]) / 45
    travelled = np.append(0, np.cumsum(np.abs(np.diff(path))))
    pieces = int(np.clip(travelled[-1] / (3 * pen), 1, MOST_PER_STROKE))
    marks = np.interp(np.linspace(0, travelled[-1], 2 * pieces + 1), travelled, path)
    rows = [] if replace else _rows(scenario)
    weight, group = max(travelled[-1] / pieces / pen, 3), free_group(rows)
    for middle, chord in zip(marks[1::2], np.diff(marks[::2]), strict=True):
        shape = {"long": max(0.55 * abs(chord), pen), "short": pen, "angle": np.degrees(np.angle(chord))}
        values = {"weight": weight, "x": middle.real, "y": middle.imag} | shape
        rows.append(
            {name: _tidy(value, pen if name in ("x", "y") else value) for name, value in values.items()}
            | {"group": group}
        )
    if replace:
        bandwidth = scenario.bandwidth
        scenario = set_fields(scenario, target="three", target_view=window, bandwidth=bandwidth)
    return set_components(scenario, rows).changed(target="custom")


def move_atom(scenario: Scenario, index: int, x: float, y: float) -> Scenario:
    return scenario.changed(moved=[*(entry for entry in scenario.moved if entry[0] != index), (index, x, y)])


def reset(scenario: Scenario) -> Scenario:
    """Back to the preset, or the table's fit, with honest atoms and the whole picture in view."""
    scenario = scenario.without(
        "atom_weights", "moved", "source_view", "target_view", "probe", "t", "weights", "iterate"
    )
    if scenario.target == "data":
        return scenario
    return set_fields(scenario, target=scenario.target if scenario.target in PRESET_TITLES else "three")


def free_group(rows: Sequence[Row]) -> int:
    taken = {row.get("group") for row in rows}
    return next(group for group in count() if group not in taken)


def _rows(scenario: Scenario) -> list[Row]:
    return [component.model_dump() for component in components_of(scenario)]


def _with_share(weights: Sequence[float], chosen: list[int], share: float) -> list[float]:
    is_chosen = np.isin(np.arange(len(weights)), chosen)
    own, others = np.where(is_chosen, weights, 0), np.where(is_chosen, 0, weights)
    own = own if own.any() else is_chosen * 1.0
    if not others.any():
        return (own / own.sum()).tolist()
    return [_tidy(weight, weight) for weight in share * own / own.sum() + (1 - share) * others / others.sum()]


def _tidy(value: float, size: float) -> float:
    """Rounded to four digits of `size`, which keeps links short."""
    return round(float(value), 3 - int(np.floor(np.log10(abs(size) or 1))))


EDITS: dict[str, Callable[..., Scenario]] = {
    "set": set_fields,
    "component": change_component,
    "weigh": weigh_component,
    "weigh_atoms": weigh_atoms,
    "add": add_component,
    "delete": delete_component,
    "stroke": draw_stroke,
    "atom": move_atom,
    "reset": reset,
}
