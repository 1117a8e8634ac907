"""The form with which a visitor brings a table, a picture or a formula. No other visitor can see it."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pushviz.arrays import as_complex
from pushviz.board.edits import UseData
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Json
from pushviz.measures.fit import MAX_AUTOMATIC
from pushviz.measures.picture import MAX_PIXELS
from pushviz.pipeline.data import data_fields
from pushviz.scenario.model import MAX_ATOMS
from pushviz.scenario.target import as_picture
from pushviz.tables.points import Points
from pushviz.ui.form_state import Input, in_worker, note_upload, persistent
from pushviz.ui.formula_form import choose_formula
from pushviz.ui.picture_form import choose_density
from pushviz.ui.table_form import choose_points

FIT, ROWS = "A Gaussian mixture fitted to the rows", "The rows themselves"
PICTURE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")


def show() -> Json | None:
    """Draw the form, and return the edit that makes a new target, in the run in which the user asks for one."""
    st.subheader("Bring your own target", anchor=False)
    upload_side, paste_side, formula_side = st.columns([3, 2, 4])
    from_formula = choose_formula(formula_side)
    return _choose_file(upload_side, paste_side) or from_formula


def _choose_file(upload_side: DeltaGenerator, paste_side: DeltaGenerator) -> Json | None:
    # The uploader is empty again after a visit to another page, so its file is kept beside it.
    in_box = upload_side.file_uploader(
        f"Upload a table (text or spreadsheet) or a picture (PNG or JPEG, up to {MAX_PIXELS // 10**6} megapixels)",
        key="uploader",
        on_change=lambda: st.session_state.update(upload=st.session_state["uploader"]),
    )
    upload = in_box or st.session_state.get("upload")
    note_upload(upload, "target")
    if upload and not in_box:
        upload_side.button("Forget the uploaded file", on_click=st.session_state.pop, args=("upload",))
    pasted = paste_side.text_area(
        "Or paste a table",
        height=96,
        placeholder="x,y\n1.2,3.4\n…",
        disabled=upload is not None,
        key="pasted",
        persist_state="session",
    )
    given = Input.of(upload, pasted)
    if given is None:
        return None
    if upload and (upload.type.startswith("image/") or given.content.startswith(PICTURE_SIGNATURES)):
        pixels = choose_density(given)
        if pixels is None or not st.button("Use this picture", type="primary"):
            return None
        return UseData(fields={"target": "picture", "picture": as_picture(pixels)}).model_dump(mode="json")
    points = choose_points(given, "target")
    return _use_table(points, given) if points else None


def _use_table(points: Points, given: Input) -> Json | None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        as_rows = st.radio("The target is", [ROWS, FIT], horizontal=True, **persistent("use")) == ROWS
        components = st.selectbox(
            "Components of the fit",
            [None, *range(1, MAX_AUTOMATIC + 1)],
            format_func=lambda k: "Automatic" if k is None else str(k),
            **persistent("components", given.version),
        )
        standardise = st.toggle(
            "Standardise the columns",
            value=True,
            **persistent("standardise", given.version),
            help="Centre each column and divide it by its standard deviation. Distances then use those units.",
        )
    if (distinct := len(np.unique(as_complex(points.xy)))) > MAX_ATOMS:
        st.warning(
            f"A scenario holds at most {MAX_ATOMS:,} rows, so {MAX_ATOMS:,} of these {distinct:,} points are kept, "
            "with masses that preserve the distribution. The mixture is fitted before that."
        )
    if not st.button("Use this table", type="primary"):
        return None
    fitted = partial(data_fields, points, components=components, as_rows=as_rows, standardise=standardise)
    try:
        with st.spinner("Fitting the table"):
            return UseData(fields=in_worker(fitted)).model_dump(mode="json")
    except InputError as error:
        st.error(str(error))
        return None
