"""Scenes, charts and tables as Plotly figures in plain data, which needs no import of Plotly."""
