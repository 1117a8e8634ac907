"""All that touches Streamlit: the server, the route that the board posts to, and the upload forms."""
