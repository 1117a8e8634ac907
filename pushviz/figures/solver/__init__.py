"""The Solver page's figures."""
