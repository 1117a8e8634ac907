"""The least that a component can do: while `window.echoing` is set, answer each reply with a request."""

import streamlit as st

SCRIPT = """
export default function ({ setTriggerValue }) {
  window.trips = (window.trips ?? 0) + 1;
  window.ping = () => setTriggerValue("ping", window.trips);
  if (window.echoing) window.ping();
}
"""
st.session_state["runs"] = st.session_state.get("runs", 0) + 1
st.components.v2.component("echo", js=SCRIPT)(key="echo", data=st.session_state["runs"], on_ping_change=lambda: None)
