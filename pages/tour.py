"""Eight questions that lead to the theorem."""

from functools import partial

import streamlit as st

from pushviz.figures.tour import STEPS, step_start
from pushviz.ui import shell
from pushviz.ui.session import current

step = STEPS[current().chosen.step - 1]
with st.container(key="story"):
    st.markdown(f"### {step.question}\n\n{step.answer}\n\n:primary[**Try it.**] {step.attempt}", anchors=False)
section = shell.Section("Tour", step.figures, (), start=partial(step_start, step))
shell.show("tour", {"tour": section}, top=("steps", *step.controls))
