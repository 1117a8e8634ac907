"""The table of components: the keyboard's route to everything that dragging does."""

from functools import partial
from typing import Any

import streamlit as st

from pushviz.errors import InputError
from pushviz.figures.pictures import View
from pushviz.scenario.edits import Row, free_group, set_components
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import components_of, target_of
from pushviz.ui.panels.common import heading
from pushviz.ui.session import Session

COLUMNS = {
    "weight": "The component's weight. Weights need not sum to one.",
    "x": "The mean.",
    "y": "The mean.",
    "long": "The standard deviation along the angle.",
    "short": "The standard deviation across it.",
    "angle": "In degrees, anticlockwise.",
    "group": "Components of one group share a colour and count as one mode; −1 colours them along a ramp.",
    "atoms": "Its weight among the atoms, where that should differ from the target's. 0 drops it.",
}


def show(session: Session, view: View, controls: list[str]) -> None:
    import pandas as pd

    heading(session, "The target mixture")
    # The editor keeps its own list of edits, so it starts afresh only when the mixture changes elsewhere.
    table, identity = st.session_state.setdefault("mixture_table", {"revision": 0}), _identity(view.scenario)
    key = f"mixture_{table['revision']}"
    if (table.get("shows") != identity and not session.is_dragging) or key not in st.session_state:
        table.update(revision=table["revision"] + 1, shows=identity, rows=_rows(view.scenario))
        key = f"mixture_{table['revision']}"
    st.data_editor(
        pd.DataFrame(table["rows"], columns=list(COLUMNS), dtype=float),
        key=key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        column_config={
            name: st.column_config.NumberColumn(help=about, format="%.3g", width=34 + 7 * max(len(name), 3))
            for name, about in COLUMNS.items()
        },
        on_change=partial(_on_edit, session, key),
    )
    st.caption(
        "Type in a cell, add a row at the bottom, or tick rows and press Delete. On the picture, drag a component or "
        "its square handles, tap it for its weight, and double-click to add one."
    )


def edited(scenario: Scenario, rows: list[Row], changes: dict[str, Any]) -> Scenario:
    """`changes` are the editor's, to `rows`. Blanks in an added row get sensible values."""
    mixture = target_of(scenario).mixture
    size, (x, y) = (
        float(f"{mixture.spread / 6:.1g}"),
        mixture.centre.tolist() if abs(mixture.centre).max() > mixture.spread else (0, 0),
    )
    usual = {
        "weight": sum(row["weight"] for row in rows) / len(rows),
        "x": x,
        "y": y,
        "long": size,
        "short": size,
        "angle": 0,
        "atoms": None,
    }
    edits = {int(index): values for index, values in changes["edited_rows"].items()}
    rows = [row | edits.get(index, {}) for index, row in enumerate(rows) if index not in changes["deleted_rows"]]
    for added in changes["added_rows"]:
        rows.append(
            usual
            | {"group": free_group(rows)}
            | {name: value for name, value in added.items() if name in COLUMNS and value is not None}
        )
    for index, row in enumerate(rows, start=1):
        if blank := [name for name in COLUMNS if name != "atoms" and row[name] is None]:
            raise InputError(f"Component {index} needs a number for {blank[0]}.")
    atoms = [row["weight"] if row["atoms"] is None else row["atoms"] for row in rows]
    components = [{name: value for name, value in row.items() if name != "atoms"} for row in rows]
    return set_components(scenario, components, atoms if any(row["atoms"] is not None for row in rows) else ())


def _on_edit(session: Session, key: str) -> None:
    table = st.session_state["mixture_table"]
    if session.edit(partial(edited, rows=table["rows"], changes=st.session_state[key])):
        table["shows"] = _identity(session.scenario)
    else:
        table["shows"] = None


def _rows(scenario: Scenario) -> list[Row]:
    components = components_of(scenario)
    atoms = scenario.atom_weights or [None] * len(components)
    return [component.model_dump() | {"atoms": weight} for component, weight in zip(components, atoms, strict=True)]


def _identity(scenario: Scenario) -> object:
    return components_of(scenario), scenario.atom_weights
