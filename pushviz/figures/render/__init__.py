"""Pictures to what can be shown: JSON for the browser, and Plotly figures for exports and notebooks."""
