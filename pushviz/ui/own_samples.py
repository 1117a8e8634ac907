"""The form with which a visitor brings their own model's samples, to be scored on the Compare page."""

import streamlit as st

from pushviz.board.edits import Set
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Json
from pushviz.pipeline.data import own_samples
from pushviz.scenario.model import MAX_OWN_SAMPLES
from pushviz.ui.form_state import Input, note_upload
from pushviz.ui.table_form import choose_points


def show() -> Json | None:
    """Return the edit that adds the samples and shows their scores, in the run in which the user asks for that."""
    with st.container(key="own_samples_form"), st.expander("Score your own model’s samples"):
        st.caption(
            f"Give one sample in each row, in the units of the target’s axes. At most {MAX_OWN_SAMPLES:,} are scored."
        )
        upload_side, paste_side = st.columns(2)
        upload = upload_side.file_uploader("Upload samples (text or spreadsheet)")
        note_upload(upload, "samples")
        pasted = paste_side.text_area(
            "Or paste them", height=96, placeholder="x,y\n1.2,3.4\n…", disabled=upload is not None, key="own_samples"
        )
        given = Input.of(upload, pasted)
        points = choose_points(given, "samples") if given else None
        if points is None:
            return None
        try:
            samples = own_samples(points)
        except InputError as error:
            st.error(str(error))
            return None
        which = "these" if len(samples) == len(points.xy) else f"a random {len(samples):,} of these"
        if not st.button(f"Score {which} samples", type="primary"):
            return None
    return Set(fields={"own_samples": samples, "section": "copying"}).model_dump(mode="json")
