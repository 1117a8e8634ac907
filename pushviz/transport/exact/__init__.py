"""The exact solver applies Newton's method to cell masses that are known in closed form.

`triangulation.py` and `diagram.py` find the cells for given offsets, and `masses.py` measures them. `problem.py` joins
these two steps. `newton.py` then improves the offsets, beginning from one of the guesses in `starts.py`.
"""
