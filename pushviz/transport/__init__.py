"""Semi-discrete optimal transport: the cheapest map from a source with a density to finitely many atoms.

Start with `textbook.py`, which is the whole method in 80 plain lines. `solve.py` chooses a solver, and every solver
returns the `Transport` of `result.py`. The three folders hold the solvers:

- `exact/` works on the line and in the plane, where the mass of a cell has a closed form.
- `sampled/` works in three or more dimensions, where the mass of a cell must be counted from samples.
- `entropic/` solves the entropic problem, in which the cells overlap.
"""
