"""This part of a form turns the bytes of a table into points."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st

from pushviz.errors import InputError
from pushviz.tables import text, workbook
from pushviz.tables.numbers import as_shown
from pushviz.tables.options import Options
from pushviz.tables.points import Points, points_from
from pushviz.tables.table import Table, read_table
from pushviz.ui.form_state import MAX_QUICK_BYTES, Input, cached, persistent
from pushviz.ui.table_options import choose_options, show_refusal

PREVIEW_ROWS, PREVIEW_COLUMNS = 5, 30
SHOWN_LINES, SHOWN_CHARACTERS = 200, 200  # of the file as it was written
MAX_NOTE_LENGTH = 600  # characters; longer notes scroll
EQUAL_MASSES = "Equal masses"


def choose_points(given: Input, form: str) -> Points | None:
    """Show the table and its controls. None if it is refused, in which case the form says why.

    The same object is returned until a choice changes. Each `form` remembers the columns that were chosen in it.
    """
    # The options stand below the table, but are drawn first, so that they remain when it is refused.
    result, expander = st.container(), st.expander("Read it differently")
    try:
        with expander:
            options = choose_options(given)
        with result:
            return _read(given, options, form)
    except InputError as error:
        with result:
            show_refusal(error, given)
        return None
    finally:
        with expander:
            _show_lines(given)


def _read(given: Input, options: Options, form: str) -> Points:
    table = cached(
        "table", (given.version, options), partial(read_table, given.content, options), is_slow=given.is_slow_table
    )
    table.check_header()
    _preview(table)
    columns = _columns(table, given.version, form)
    key, is_slow = (given.version, options, columns), len(table.csv) > MAX_QUICK_BYTES
    points = cached("points", key, partial(points_from, table, *columns), is_slow=is_slow)
    notes = " ".join([f"Read {len(points.xy):,} rows.", *points.notes])
    st.container(height=120 if len(notes) > MAX_NOTE_LENGTH else "content", border=False).text(notes)
    return points


def _show_lines(given: Input) -> None:
    """Show the top of a text file with line numbers, so that the user can choose the header and the data."""
    if workbook.is_workbook(given.content):
        return
    with suppress(InputError):
        read = partial(text.first_lines, given.content, SHOWN_LINES, SHOWN_CHARACTERS)
        lines = cached("lines", given.version, read, is_slow=given.is_slow_table)
        # Streamlit drops a first line that is empty, which would shift the numbers.
        st.code("\n".join(line or " " for line in lines), language=None, line_numbers=True, height=200)


def _preview(table: Table) -> None:
    shown = list(range(min(len(table.names), PREVIEW_COLUMNS)))
    frame = table.cells(shown, PREVIEW_ROWS).map(as_shown)
    frame.columns = [f"{k + 1}. {table.axis_name(k)}" for k in shown]
    st.dataframe(frame.set_index(pd.Index(table.lines[:PREVIEW_ROWS], name="Line")), row_height=26)


def _columns(table: Table, version: str, form: str) -> tuple[int, int, int | None]:
    """Return the positions of the columns chosen for x, y and the masses."""
    labels = table.names
    if len({*labels, EQUAL_MASSES}) <= len(labels):  # Streamlit tells a menu's options apart by their labels
        labels = [f"{k + 1}. {name}" for k, name in enumerate(labels)]
    likely = [*table.likely, *(k for k in range(len(labels)) if k not in table.likely), 0]
    with st.container(horizontal=True):
        x = _choose("x column", labels, likely[0], form, table, version)
        y = _choose("y column", labels, likely[1], form, table, version)
        mass = _choose("Mass column", [EQUAL_MASSES, *labels], 0, form, table, version)
    return x, y, mass - 1 if mass else None


class _Choice(NamedTuple):
    """This records the column that the user last chose in one menu, and the table in which it was last shown."""

    labels: frozenset[str]  # all that the column has been called
    position: int
    version: str
    rows: int  # a hash of the rows below the header


def _choose(title: str, labels: list[str], default: int, form: str, table: Table, version: str) -> int:
    """Show a menu of columns, and return the position of the chosen one.

    The user's last choice carries over to a column of the same name, or to the same position if the rows are unchanged.
    A label such as "column 3" is not a name, so a choice in a table with no header never passes to another table.
    """
    memory, widget = f"{form}_{title}", persistent(form, title, hash(tuple(labels)), version)
    rows = hash(table.csv)
    old: _Choice | None = st.session_state.get(memory)
    if old and any(table.ungrouped_names) and (named := old.labels.intersection(labels)):
        default = min(map(labels.index, named))
    elif old and (old.version == version or old.rows == rows) and old.position < len(labels):
        default = old.position
    else:
        old = None

    def remember(earlier: frozenset[str] = frozenset()) -> None:
        label = st.session_state[widget["key"]]
        st.session_state[memory] = _Choice(earlier | {label}, labels.index(label), version, rows)

    position = labels.index(st.selectbox(title, labels, default, on_change=remember, **widget))
    if old and position == default:
        remember(old.labels)
    return position
