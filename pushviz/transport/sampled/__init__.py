"""In three or more dimensions, the two solvers here estimate cell masses by counting samples of the source.

`few_atoms.py` bounds the error of every cell, for up to 1,024 atoms. `many_atoms.py` bounds the root mean square of the
errors, which needs far fewer samples. They do their counting in `few_counts.py` and `many_counts.py`.
"""
