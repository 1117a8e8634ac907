"""The words for settings' values that take more than a format."""

from collections.abc import Sequence, Sized
from typing import NamedTuple

SOURCE_TITLES = {"gaussian": "Gaussian", "cube": "Square", "ball": "Disc"}
PARTITION_TITLES = {"sectors": "Sectors", "strips": "Strips", "swapped": "Swapped"}
KERNEL_TITLES = {
    "gaussian": "Gaussian",
    "imq": "Inverse multiquadric",
    "matern32": "Matérn 3/2",
    "laplace": "Laplace",
    "linear": "Linear",
}
_PLACEMENTS = {  # on a control, and in a sentence
    "iid": ("Random samples", "random atoms"),
    "lloyd": ("Lloyd’s method", "Lloyd’s atoms"),
    "herding": ("Kernel herding", "atoms by kernel herding"),
    "stein": ("Stein points", "Stein points"),
    "rows": ("The table’s rows", "your rows as atoms"),
}
PLACEMENT_TITLES = {name: title for name, (title, _) in _PLACEMENTS.items()}
_MODELS = {  # what the atoms are drawn from: on a control, and in a sentence
    "target": ("The target", "atoms from the target"),
    "share": ("Wrong proportions", "wrong proportions"),
    "dropped": ("A dropped mode", "the first mode dropped"),
    "shift": ("A shift", "shifted atoms"),
    "gaussian": ("One Gaussian", "atoms from one Gaussian"),
}
MODEL_TITLES = {name: title for name, (title, _) in _MODELS.items()}
COMPARISON_TITLES = {
    "none": "One",
    "kernel": "By kernel",
    "placement": "By placement",
    "atoms_from": "By wrong model",
    "n": "By n",
    "bandwidth": "By bandwidth",
}
_SURNAMES = ("Gaussian", "Matérn", "Laplace")


class Swept(NamedTuple):
    """Something that a sweep varies."""

    title: str  # on the control
    noun: str  # in a chart's title
    axis: str


SWEPT = {
    "n": Swept("Atoms (n)", "n", "atoms n"),
    "bandwidth": Swept("Bandwidth", "the bandwidth", "bandwidth σ"),
    "separation": Swept("Gap between the modes", "the gap", "relative gap between the modes"),
    "spread": Swept("Width of the modes", "the width", "relative width of the modes"),
    "share": Swept("First mode’s proportion", "the proportion", "proportion of atoms in the first mode"),
    "shift": Swept("Shift of the atoms", "the shift", "shift of the atoms"),
    "dof": Swept("Tails (ν) of Student’s t", "ν", "degrees of freedom ν"),
    "dim": Swept("Dimension", "the dimension", "dimension d"),
}


def model_words(model: str) -> str:
    return _MODELS[model][1]


def source_words(source: str) -> str:
    return f"the {_in_a_sentence(SOURCE_TITLES[source])} source"


def kernel_words(kernel: str) -> str:
    return f"the {_in_a_sentence(KERNEL_TITLES[kernel])} kernel"


def placement_words(placement: str) -> str:
    return _PLACEMENTS[placement][1]


def bandwidth_words(bandwidth: float | str) -> str:
    return "σ = the median distance" if bandwidth == "median" else f"σ = {bandwidth:.3g}"


def shares_words(atom_weights: Sized) -> str:
    return "wrong proportions" if atom_weights else "the target’s proportions"


def moved_words(moved: Sized) -> str:
    return f"{len(moved) or 'no'} atom{'' if len(moved) == 1 else 's'} moved"


def layers_words(layers: Sequence[str]) -> str:
    return f"layers: {', '.join(layers) or 'none'}"


def listed(phrases: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def unbroken(phrase: str) -> str:
    """Kept on one line."""
    return phrase.replace(" ", "\N{NO-BREAK SPACE}")


def as_label(phrase: str) -> str:
    """A phrase as it stands alone. A symbol keeps its case.

    >>> as_label("the disc source"), as_label("n = 3")
    ('Disc source', 'n = 3')
    """
    phrase = phrase.removeprefix("the ")
    return phrase if " = " in phrase[:4] else phrase[:1].upper() + phrase[1:]


def _in_a_sentence(title: str) -> str:
    return title if title.startswith(_SURNAMES) else title.lower()
