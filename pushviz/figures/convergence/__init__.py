"""The figures of the Convergence and Dimension pages."""
