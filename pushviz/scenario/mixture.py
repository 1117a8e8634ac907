"""What a user can do to a mixture. Each function takes a scenario and returns another."""

import math
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from pushviz.arrays import as_points
from pushviz.errors import InputError
from pushviz.scenario.changes import set_fields
from pushviz.scenario.model import MAX_COMPONENTS, Scenario
from pushviz.scenario.target import components_of, target_window
from pushviz.scenario.units import standardised_changes, units_of

Row = dict[str, Any]  # a component's fields
MAX_PER_STROKE = 48
NO_COMPONENTS = "This target is not a Gaussian mixture, so it has no components to edit."


class StaleEditError(InputError):
    """An edit names something that an earlier edit has removed."""

    def __init__(self, what: str) -> None:
        super().__init__(f"That {what} is no longer there.")


def change_component(scenario: Scenario, index: int, values: Row) -> Scenario:
    rows = _rows(scenario, index)
    rows[index] |= standardised_changes(components_of(scenario)[index], values, units_of(scenario))
    return _with_rows(scenario, rows, range(len(rows)))


def move_mode(scenario: Scenario, index: int, at: tuple[float, float]) -> Scenario:
    """Put one component's mean at a point, and move the rest of its mode as far."""
    rows = _rows(scenario, index)
    dx, dy = at[0] - rows[index]["x"], at[1] - rows[index]["y"]
    for row in [rows[k] for k in _mode(rows, index)]:
        row |= {"x": _rounded(row["x"] + dx, row["short"]), "y": _rounded(row["y"] + dy, row["short"])}
    return _with_rows(scenario, rows, range(len(rows)))


def weigh_component(scenario: Scenario, index: int, share: float) -> Scenario:
    """Give the mode of one component this share of the target. The others keep their proportions."""
    rows = _rows(scenario, index)
    weights = _with_share([row["weight"] for row in rows], _mode(rows, index), share, _total(rows))
    weighed = [row | {"weight": weight} for row, weight in zip(rows, weights, strict=True)]
    return _with_rows(scenario, weighed, range(len(rows)))


def weigh_atoms(scenario: Scenario, index: int, share: float) -> Scenario:
    """Give the mode of one component this share of the atoms. 0 drops it."""
    rows, weights = _rows(scenario, index), _atom_weights(scenario)
    mode = _mode(rows, index)
    if share == 0:
        return scenario.changed(atom_weights=[0 if k in mode else weight for k, weight in enumerate(weights)])
    if not any(weights[k] for k in mode):
        weights = [rows[k]["weight"] if k in mode else weight for k, weight in enumerate(weights)]
    return scenario.changed(atom_weights=_with_share(weights, mode, share, _total(rows)))


def set_atom_weight(scenario: Scenario, index: int, weight: float | str | None) -> Scenario:
    """One component's weight among the atoms. None is its weight in the target."""
    rows = _rows(scenario, index)
    weights: list[Any] = _atom_weights(scenario)
    weights[index] = rows[index]["weight"] if weight is None else weight
    changed = scenario.changed(atom_weights=weights)
    return changed.changed(atom_weights=()) if _dropped(changed) == [] else changed


def typed_atom_weights(scenario: Scenario) -> list[float | None]:
    """Each component's weight among the atoms, or None where that simply follows its weight in the target."""
    weights = [component.weight for component in components_of(scenario)]
    pairs = zip(scenario.atom_weights or weights, weights, strict=True)
    return [None if math.isclose(among_atoms, weight, rel_tol=1e-6) else among_atoms for among_atoms, weight in pairs]


def add_component(scenario: Scenario, at: tuple[float, float] | None = None) -> Scenario:
    """By default in the middle of the view."""
    rows, (xmin, ymin, xmax, ymax) = _rows(scenario), target_window(scenario)
    size = _rounded((ymax - ymin) / 18, 100 * (ymax - ymin) / 18)
    x, y = at or (_rounded((xmin + xmax) / 2, 100 * size), _rounded((ymin + ymax) / 2, 100 * size))
    weight = max(0.25, 1 / len(rows)) * _total(rows)
    new = {"weight": weight, "x": x, "y": y, "long": size, "short": size, "group": _free_group(rows)}
    return _with_rows(scenario, [*rows, new], range(len(rows)))


def delete_component(scenario: Scenario, index: int, *, whole_mode: bool = False) -> Scenario:
    rows = _rows(scenario, index)
    deleted = _mode(rows, index) if whole_mode else [index]
    kept = [k for k in range(len(rows)) if k not in deleted]
    return _with_rows(scenario, [rows[k] for k in kept], kept)


def draw_stroke(scenario: Scenario, points: Sequence[Sequence[float]]) -> Scenario:
    """Lay Gaussians end to end along a freehand stroke. It adds to a drawing, and replaces any other target."""
    window = target_window(scenario)
    pen = min(window[2] - window[0], window[3] - window[1]) / 45
    earlier = _rows(scenario) if scenario.target == "custom" else []
    drawn = [row | {"group": _free_group(earlier)} for row in _along(points, pen)]
    if earlier:
        return _with_rows(scenario, [*earlier, *drawn], range(len(earlier)))
    in_its_units = {name: value for name, value in scenario.chosen().items() if name in ("bandwidth", "epsilon")}
    return set_fields(scenario, in_its_units | {"target": "custom", "components": drawn, "target_view": window})


def _along(points: Sequence[Sequence[float]], pen: float) -> list[Row]:
    """Components as wide as the pen, which weigh as much as they are long."""
    path = as_points(points, "The stroke", 2)
    travelled = np.append(0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1)))
    pieces = int(np.clip(travelled[-1] / (3 * pen), 1, MAX_PER_STROKE))
    stops = np.linspace(0, travelled[-1], 2 * pieces + 1)  # each piece's start, middle and end
    marks = np.column_stack([np.interp(stops, travelled, coordinate) for coordinate in path.T])
    weight, rows = max(travelled[-1] / pieces / pen, 3), []
    for (x, y), (dx, dy) in zip(marks[1::2], np.diff(marks[::2], axis=0), strict=True):
        long, angle = max(0.55 * np.hypot(dx, dy), pen), np.degrees(np.arctan2(dy, dx))
        sizes = {"weight": weight, "long": long, "short": pen, "angle": angle}
        rows.append(
            {"x": _rounded(x, pen), "y": _rounded(y, pen)}
            | {name: _rounded(size, size) for name, size in sizes.items()}
        )
    return rows


def _with_rows(scenario: Scenario, rows: list[Row], origins: Sequence[int]) -> Scenario:
    """The first rows were the components `origins`, and the rest are new. The view stays as it is."""
    if not rows:
        raise InputError("The mixture needs at least one component.")
    if len(rows) > MAX_COMPONENTS:
        raise InputError(f"The mixture may have at most {MAX_COMPONENTS} components.")
    changes = {"components": rows, "target_view": target_window(scenario)}
    if not scenario.atom_weights:
        return scenario.changed(**changes)
    changed = scenario.changed(atom_weights=(), **changes)
    return changed.changed(atom_weights=_carried(scenario, [c.weight for c in changed.components], origins))


def _carried(before: Scenario, weights: list[float], origins: Sequence[int]) -> list[float]:
    """The atoms' weights once the target's are `weights`. Those that the user set stay, and the others follow."""
    dropped = _dropped(before)
    kept = dict(enumerate(typed_atom_weights(before))) if dropped is None else dict.fromkeys(dropped, 0.0)
    carried = list(weights)
    for place, origin in enumerate(origins):
        if (weight := kept.get(origin)) is not None:
            carried[place] = weight
    return [] if not any(carried) or _in_proportion(carried, weights) else carried


def _dropped(scenario: Scenario) -> list[int] | None:
    """The components that get no atoms, or None if the others' shares are not the target's either."""
    weights, atoms = np.array([c.weight for c in components_of(scenario)]), np.array(scenario.atom_weights)
    if not _in_proportion(atoms[atoms > 0].tolist(), weights[atoms > 0].tolist()):
        return None
    return np.flatnonzero((atoms == 0) & (weights > 0)).tolist()


def _in_proportion(first: list[float], second: list[float]) -> bool:
    return any(second) and np.allclose(np.divide(first, sum(first)), np.divide(second, sum(second)), 1e-6, 0)


def _rows(scenario: Scenario, needed: int = 0) -> list[Row]:
    if not scenario.is_mixture:
        raise InputError(NO_COMPONENTS)
    components = components_of(scenario)
    if needed >= len(components):
        raise StaleEditError("component")
    return [component.model_dump() for component in components]


def _atom_weights(scenario: Scenario) -> list[float]:
    if scenario.placement == "rows":
        raise InputError("The atoms are your table’s rows, whose masses are fixed. Choose another placement first.")
    return list(scenario.atom_weights or [c.weight for c in components_of(scenario)])


def _mode(rows: list[Row], index: int) -> list[int]:
    """The components of one group. Those along a ramp stand alone."""
    return [k for k, row in enumerate(rows) if k == index or row["group"] == rows[index]["group"] >= 0]


def _free_group(rows: Sequence[Row]) -> int:
    taken = {row["group"] for row in rows}
    return next(group for group in count() if group not in taken)


def _total(rows: Sequence[Row]) -> float:
    return sum(row["weight"] for row in rows)


def _with_share(weights: Sequence[float], chosen: list[int], share: float, total: float) -> list[float]:
    """Weights that sum to `total`, of which those `chosen` have this share."""
    is_chosen = np.isin(np.arange(len(weights)), chosen)
    mode, others = np.where(is_chosen, weights, 0), np.where(is_chosen, 0, weights)
    if not mode.any():
        mode = is_chosen.astype(float)
    if not others.any():
        return (total * mode / mode.sum()).tolist()
    shares = share * mode / mode.sum() + (1 - share) * others / others.sum()
    return [_rounded(weight, weight) for weight in total * shares]


def _rounded(value: float, size: float) -> float:
    """Rounded to four digits of `size`, which keeps links short."""
    return round(float(value), 3 - int(np.floor(np.log10(abs(size) or 1))))
