"""This is the entropic solver. `plan.py` holds its result, and `sinkhorn.py` holds the iteration that finds it."""
