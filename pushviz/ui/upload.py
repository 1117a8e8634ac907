"""The form with which a visitor brings a table or a picture. It lives in their session and nowhere else."""

import hashlib
from functools import partial
from typing import Any

import streamlit as st

from pushviz.board.edits import UseData
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Json
from pushviz.measures.fit import MAX_AUTOMATIC
from pushviz.measures.picture import MAX_PIXELS, read_picture
from pushviz.pipeline.data import data_fields, distinct_rows
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import MAX_ATOMS
from pushviz.scenario.target import as_picture
from pushviz.tables.points import Points
from pushviz.ui import table_form
from pushviz.ui.live import POOL

FIT, ROWS = "A Gaussian mixture fitted to the rows", "The rows themselves"
PICTURE_TYPES = ["png", "jpg", "jpeg"]
PREVIEW_WIDTH = 128  # pixels


def show() -> Json | None:
    """Returns the edit that makes the table or picture the target, in the run in which the user asks for that."""
    st.subheader("Bring your own target", anchor=False)
    upload_side, paste_side = st.columns(2)
    # The uploader is empty again after a visit to another page, so its file is kept beside it.
    in_box = upload_side.file_uploader(
        f"Upload a table (text or spreadsheet) or a picture (PNG or JPEG, up to {MAX_PIXELS // 10**6} megapixels)",
        type=[*table_form.FILE_TYPES, *PICTURE_TYPES],
        key="uploader",
        on_change=lambda: st.session_state.update(upload=st.session_state["uploader"]),
    )
    upload = in_box or st.session_state.get("upload")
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
    if upload is None and not pasted.strip():
        table_form.forget()
        return None
    if upload and upload.name.rpartition(".")[2].lower() in PICTURE_TYPES:
        table_form.forget()
        return _offer_picture(upload.getvalue())
    content = upload.getvalue() if upload else pasted.encode()
    identity = upload.file_id if upload else hashlib.sha256(content).hexdigest()
    points = table_form.choose_points(content, identity)
    return _configure(points, identity) if points else None


def _offer_picture(content: bytes) -> Json | None:
    try:
        pixels = read_picture(content)
    except InputError as error:
        st.error(str(error))
        return None
    height, width = pixels.darkness.shape
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.image(255 - pixels.darkness, width=max(PREVIEW_WIDTH * width // max(width, height), 1), output_format="PNG")
        is_asked = st.button("Use this picture", type="primary")
        st.caption(f"The darker a part, the more likely. It is read in grey, as {width} × {height} pixels.")
    fields = {"target": "picture", "picture": as_picture(pixels)}
    return UseData(fields=fields).model_dump(mode="json") if is_asked else None


def _configure(points: Points, identity: str) -> Json | None:
    def kept(name: str) -> dict[str, Any]:
        return {"key": f"{name}_{identity}", "persist_state": "session"}

    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        as_rows = st.radio("The target is", [ROWS, FIT], horizontal=True, **kept("use")) == ROWS
        components = st.selectbox(
            "Components of the fit",
            [None, *range(1, MAX_AUTOMATIC + 1)],
            format_func=lambda k: "Automatic" if k is None else str(k),
            **kept("components"),
        )
        standardise = st.toggle(
            "Standardise the columns",
            value=True,
            **kept("standardise"),
            help="Centre each column and divide it by its standard deviation. Distances and σ are then in those units.",
        )
    if (distinct := len(distinct_rows(points)[0])) > MAX_ATOMS:
        st.warning(
            f"A scenario holds at most {MAX_ATOMS:,} rows, so a random {MAX_ATOMS:,} of these {distinct:,} points "
            "are kept. The mixture is fitted before that."
        )
    if not st.button("Use this table", type="primary"):
        return None
    fitted = partial(data_fields, points, components=components, as_rows=as_rows, standardise=standardise)
    try:
        with st.spinner("Fitting the table"):
            return UseData(fields=Batch(POOL).finish([fitted])[0]).model_dump(mode="json")
    except InputError as error:
        st.error(str(error))
        return None
