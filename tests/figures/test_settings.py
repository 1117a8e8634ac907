"""A figure's description names every setting that changes it."""

import pytest

from pushviz.figures.model.pictures import View
from pushviz.figures.model.theme import LIGHT
from pushviz.figures.render.wire import encode
from pushviz.pipeline.results import Batch
from pushviz.scenario.model import DEFAULTS, SETTINGS, TARGET, in_scope
from pushviz.scenario.setting import Scope
from pushviz.topics.catalog import FIGURES
from tests.figures.page import EVERY_FIGURE, USUAL

OTHER_VALUES = {
    "n": 7,
    "placement": "lloyd",
    "atom_weights": (1, 0, 5),
    "atoms_from": "shift",
    "share": 0.2,
    "shift": 1,
    "over": "spread",
    "by": "n",
    "y_axis": "power",
    "curves": ("v=1&seed=5",),
    "point": (1, 1),
    "moved": ((0, 1, 1),),
    "seed": 3,
    "source": "ball",
    "samples": 700,
    "kernel": "imq",
    "bandwidth": 1.5,
    "seeds": 3,
    "confidence": 0.6,
    "epsilon": 0.7,
    "x_axis": "depth",
    "temperature": 0.03,
    "offsets": "balanced",
    "partition": "swapped",
    "swaps": (0, 2),
    "overlap": 0.2,
    "sinkhorn_step": 1,
    "sampling_steps": 2,
    "learning_rate": 0.01,
    "critic_learning_rate": 0.01,
    "width": 8,
    "own_samples": ((0, 0), (1, 1), (2, 0)),
    "t": 0.5,
    "probe": (0.1, 0.2),
    "source_view": (-1, -1, 1, 1),
    "target_view": (-1, -1, 1, 1),
    "iterate": 2,
    "weights": (0.5, -0.5),
    "layer": 2,
    "unit": 1,
    "turn": 90,
    "plane": 60,
    "checkpoint": 3,
    "section": "error",
    "step": 4,
    "layers": ("counts",),
    "planes_only": True,
    "present": True,
    "controls": ("n",),
}


def test_every_setting_has_another_value_to_try():
    assert OTHER_VALUES.keys() == SETTINGS.keys() - {*TARGET, *in_scope(Scope.COLLECTION)}
    other = DEFAULTS.changed(**OTHER_VALUES)
    assert all(getattr(other, name) != getattr(DEFAULTS, name) for name in OTHER_VALUES)


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY_FIGURE)
def test_no_other_setting_changes_a_figure(name):
    figure = FIGURES[name]
    others = {key: value for key, value in OTHER_VALUES.items() if key not in figure.settings}
    if "target" not in figure.settings:
        others["target"] = "penguins"

    def digest(scenario):
        return encode(Batch().finish([lambda results: figure.build(View(scenario, LIGHT, results))])[0])[0]

    assert digest(USUAL.changed(**others)) == digest(USUAL)


def test_titles_are_words_and_tell_the_figures_apart():
    titles = [figure.title for figure in FIGURES.values()]
    assert len(set(titles)) == len(titles)
    assert not any("_" in title for title in titles)
