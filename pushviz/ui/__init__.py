"""All that touches Streamlit: a visitor's state, the controls, the board and the panels."""
