"""The form with which a visitor brings a table. The table lives in their session and nowhere else."""

import hashlib
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from pushviz.errors import InputError
from pushviz.export import Progress
from pushviz.pipeline.data import data_fields, distinct_rows, with_data
from pushviz.pipeline.pool import POOL
from pushviz.scenario.model import MOST_ATOMS, Scenario
from pushviz.tables.points import Points, points_from
from pushviz.tables.table import Table, cell_of, read_table
from pushviz.ui.panels.common import plain, task_button
from pushviz.ui.session import current

T = TypeVar("T")
PREVIEW_ROWS, PREVIEW_COLUMNS = 5, 30
MARKS = {None: "As the table shows", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
FIT, ROWS = "A Gaussian mixture fitted to the rows", "The rows themselves, as atoms"


def show() -> None:
    upload_side, paste_side = st.columns(2)
    # The uploader is empty again after a visit to another page, so its file is kept beside it.
    in_box = upload_side.file_uploader(
        "Upload a table (CSV, TSV or xlsx)",
        type=["csv", "tsv", "txt", "dat", "xlsx"],
        key="uploader",
        on_change=lambda: st.session_state.update(upload=st.session_state["uploader"]),
    )
    upload = in_box or st.session_state.get("upload")
    if upload and not in_box:
        upload_side.button(f"Forget {plain(upload.name)}", on_click=st.session_state.pop, args=("upload",))
    pasted = paste_side.text_area(
        "Or paste one",
        height=96,
        placeholder="x,y\n1.2,3.4\n…",
        disabled=upload is not None,
        key="pasted",
        persist_state="session",
    )
    if upload is None and not pasted.strip():
        current().scratch.clear()
        return
    content = upload.getvalue() if upload else pasted.encode()
    identity = upload.file_id if upload else hashlib.sha256(content).hexdigest()
    try:
        _configure(_once("table", identity, lambda: read_table(content)), identity)
    except InputError as error:
        st.error(plain(str(error)))


def _configure(table: Table, identity: str) -> None:
    def kept(name: str) -> dict[str, Any]:
        return {"key": f"{name}_{identity}", "persist_state": "session"}

    names, shown = table.names, range(min(len(table.names), PREVIEW_COLUMNS))
    preview = {f"{k + 1}. {names[k]}": [str(cell_of(row, k)) for row in table.rows[:PREVIEW_ROWS]] for k in shown}
    st.dataframe(preview, hide_index=True, row_height=26)
    columns, likely = (
        list(range(len(names))),
        [*(k for k in table.numeric if k < len(names)), 0, min(1, len(names) - 1)],
    )
    with st.container(horizontal=True):
        x, y = (
            st.selectbox(f"{side} column", columns, likely[k], names.__getitem__, **kept(side))
            for k, side in enumerate("xy")
        )
        mass = st.selectbox(
            "Mass column",
            [None, *columns],
            format_func=lambda k: "Equal masses" if k is None else names[k],
            **kept("mass"),
        )
        decimal = st.selectbox("Decimal mark", list(MARKS), format_func=MARKS.__getitem__, **kept("decimal"))
        components = st.selectbox(
            "Components",
            [None, *range(1, 33)],
            format_func=lambda k: "Automatic" if k is None else str(k),
            **kept("components"),
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        as_atoms = st.radio("Use", [FIT, ROWS], horizontal=True, label_visibility="collapsed", **kept("use")) == ROWS
        standardise = st.toggle(
            "Standardise the columns",
            value=True,
            **kept("standardise"),
            help="Centre each column and divide it by its standard deviation. Distances and σ are then in those units.",
        )
    points = _once("points", (identity, x, y, mass, decimal), lambda: points_from(table, x, y, mass, decimal))
    distinct = _once("distinct", (identity, x, y, mass, decimal), lambda: len(distinct_rows(points)[0]))
    st.text(" ".join([f"{len(points.xy):,} rows, at {distinct:,} distinct points.", *points.notes]))
    is_agreed = (
        not as_atoms
        or distinct <= MOST_ATOMS
        or st.checkbox(f"The limit is {MOST_ATOMS:,} atoms. Use a random {MOST_ATOMS:,} of the {distinct:,} points.")
    )
    work = partial(_fitted, points, {"components": components, "as_atoms": as_atoms, "standardise": standardise})
    task_button(current(), "Use this table", "Fitting the table", work, type="primary", disabled=not is_agreed)


def _fitted(points: Points, options: dict[str, Any], progress: Progress) -> Callable[[Scenario], Scenario]:
    fields = POOL.settle(partial(data_fields, points, **options), progress)
    assert fields is not None
    return partial(with_data, fields=fields)


def _once(name: str, key: object, compute: Callable[[], T]) -> T:
    """The page reruns with each choice, and a large table takes seconds to read."""
    parsed = current().scratch
    if name not in parsed or parsed[name][0] != key:
        try:
            parsed[name] = (key, compute())
        except InputError as error:
            parsed[name] = (key, str(error))
    if isinstance(parsed[name][1], str):
        raise InputError(parsed[name][1])
    return parsed[name][1]
