"""The handwritten digits that come with scikit-learn."""

from functools import cache
from importlib.metadata import distribution

import numpy as np

from pushviz.arrays import Floats, Ints, freeze

SHAPE = (8, 8)
INK = 16  # the value of a pixel that is all ink
COUNT = 1797
CREDIT = "Digits: Alpaydin and Kaynak (1998), UCI Machine Learning Repository, through scikit-learn."


def digits() -> Floats:
    """1,797 handwritten digits of 8 × 8 pixels, one a row, from 0 (blank) to 16 (ink).

    They are the test set of "Optical Recognition of Handwritten Digits" (Alpaydin and Kaynak, 1998), from the
    UCI Machine Learning Repository, and are read from the scikit-learn package.

    >>> digits().shape
    (1797, 64)
    """
    return labelled_digits()[0].copy()


@cache
def labelled_digits() -> tuple[Floats, Ints]:
    """The images, and the digit that each shows. Importing scikit-learn would take a second, so its file is read."""
    table = np.loadtxt(
        str(distribution("scikit-learn").locate_file("sklearn/datasets/data/digits.csv.gz")), delimiter=","
    )
    images, classes = table[:, :-1].copy(), table[:, -1].astype(np.intp)
    freeze(images, classes)
    return images, classes
