"""These controls say how a table is read. When a table is refused, buttons offer to set them."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from pushviz.errors import InputError
from pushviz.tables import workbook
from pushviz.tables.options import LineRange, Options, Remedy, TableError, line_range
from pushviz.ui.form_state import Input, cached, persistent

DECIMAL_MARKS = {None: "Automatic", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
SEPARATORS = {
    None: "Automatic",
    "comma": "Comma",
    "semicolon": "Semicolon",
    "tab": "Tab",
    "bar": "Bar",
    "spaces": "Any spaces or tabs",
    "gaps": "Tabs, or two or more spaces",
    "aligned": "Aligned columns",
}
VALUE_LISTS = {"missing": "Values that mean missing", "keep": "Values to keep as data"}
SWITCHES = {
    "skip_bad_rows": "Leave out rows with text or the wrong number of cells",
    "ragged_rows": "Count each row’s cells from the left",
    "ignore_marks": "Ignore marks after numbers",
}
_FLAG = re.compile(r" \(--[^)]*\)")  # where a message names a flag of the command line


def choose_options(table: Input) -> Options:
    """Draw the controls and return their values. Raise `InputError` afterwards if the lines are not a range."""
    chosen: dict[str, Any] = {}
    with st.container(horizontal=True):
        lines = st.text_input("Lines of data", placeholder="All, or as in 3:120", **_widget("lines", table))
        chosen["header"] = st.number_input(
            "Header line (0 for none)", min_value=0, value=None, placeholder="Automatic", **_widget("header", table)
        )
        if workbook.is_workbook(table.content):
            sheets = []
            with suppress(InputError):  # reading the table gives the same refusal
                sheets = cached("sheets", table.version, partial(workbook.sheet_names, table.content), is_slow=True)
            chosen["sheet"] = st.selectbox("Sheet", sheets, None, placeholder="Automatic", **_widget("sheet", table))
        else:
            chosen["separator"] = _select("Separator", SEPARATORS, _widget("separator", table))
        chosen["decimal"] = _select("Decimal mark", DECIMAL_MARKS, _widget("decimal", table))
    with st.container(horizontal=True):
        for option, label in VALUE_LISTS.items():
            values = st.multiselect(
                label, [], accept_new_options=True, placeholder="Type a value, then Enter", **_widget(option, table)
            )
            chosen[option] = tuple(map(str.strip, values))
    with st.container(horizontal=True, gap="medium"):
        chosen |= {option: st.checkbox(label, **_widget(option, table)) for option, label in SWITCHES.items()}
    return Options(lines=line_range(lines) if lines.strip() else None, **chosen)


def show_refusal(error: InputError, table: Input) -> None:
    problem, remedies = (error.problem, error.remedies) if isinstance(error, TableError) else (str(error), ())
    (st.warning if remedies else st.error)(_verbatim(_FLAG.sub("", problem)))
    with st.container(horizontal=True):
        for k, remedy in enumerate(remedies):
            st.button(_verbatim(remedy.label), key=f"remedy_{k}", on_click=_apply, args=(remedy, table))


def _apply(remedy: Remedy, table: Input) -> None:
    key = _widget(remedy.option, table)["key"]
    match remedy.value:
        case LineRange():
            st.session_state[key] = str(remedy.value)
        case tuple():
            st.session_state[key] = [*st.session_state.get(key, []), *remedy.value]
        case _:
            st.session_state[key] = remedy.value


def _widget(option: str, table: Input) -> dict[str, Any]:
    """Tie a control to the table's contents. A choice that suits one table could silently misread the next one."""
    return persistent(option, table.version)


def _select(label: str, titles: dict[str | None, str], widget: dict[str, Any]) -> str | None:
    return st.selectbox(label, list(titles), format_func=titles.__getitem__, **widget)


def _verbatim(message: str) -> str:
    """Return Markdown that shows a message as it is. Quotations from the table become code, so none can be a link."""
    return re.sub(
        r"“(.+?)”(?!\w)|[!-/:-@\[-`{-~]",
        lambda found: f"`{found[1].replace('`', chr(39))}`" if found[1] else "\\" + found[0],
        " ".join(message.split()),
    )
