"""Results to pictures: scenes that the canvas and Plotly both draw, Plotly charts, and tables."""
