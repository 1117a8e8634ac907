"""The guided tour's steps, for its page and its deck alike."""

from dataclasses import dataclass, field

import numpy as np

from pushviz.figures.catalog import Rows
from pushviz.figures.pictures import Json
from pushviz.scenario.model import Scenario
from pushviz.scenario.target import target_of


@dataclass(frozen=True)
class Step:
    question: str
    answer: str
    attempt: str  # one thing to try
    figures: Rows
    controls: tuple[str, ...]
    start: Json = field(default_factory=dict)
    miscounts: bool = False  # whether it starts with wrong mode weights


STEPS = (
    Step(
        "Can a neural network turn noise into any distribution?",
        "A generator takes a random point from a simple source and moves it, so that the results look like samples "
        "of a target. Lu and Lu proved that the gradient of a ReLU network can come as close as you like. "
        "Their proof is a recipe with no training in it, and this tour follows it.",
        "Choose another target. The recipe works for all of them.",
        (("problem",),),
        ("target",),
    ),
    Step(
        "How can finitely many numbers hold a whole distribution?",
        "Draw n samples of the target, call them atoms, and give each the probability 1/n. "
        "They are a rough copy that improves as n grows. From here on we aim at the atoms, and hit them exactly.",
        "Raise n, and watch each mode’s share of the atoms settle near its weight.",
        (("atoms",),),
        ("target", "n"),
        {"n": 16},
    ),
    Step(
        "Why not send each point to its nearest atom?",
        "That splits the source into Voronoi cells. But every atom must receive the same share of the source, "
        "and these cells hold very unequal shares. Giving each atom a weight moves the walls between them.",
        "Raise the weight of a blue cell until its bar reaches the mark.",
        (("hand", "hand_masses"),),
        ("weights",),
        {"n": 5, "weights": ()},
    ),
    Step(
        "How are all the cells balanced at once?",
        "Each weight changes its neighbours’ shares too, so the weights must be found together. "
        "They are the maximum of one concave function, and Newton’s method reaches it in a few steps. "
        "The result is the optimal transport from the source to the atoms.",
        "Press play, or step forward until every cell is grey.",
        (("iterate", "iterate_masses"),),
        ("iterate", "n"),
        {"n": 16, "iterate": 0},
    ),
    Step(
        "Where is the gradient in this?",
        "Give each atom a tilted plane whose slope is the atom’s position and whose height comes from its weight. "
        "The highest plane at each point makes a bowl, the potential, with one facet above each cell. "
        "So the bowl’s gradient at any point is that cell’s atom.",
        "Drag the bowl to turn it.",
        (("surface",),),
        ("turn", "n"),
        {"n": 8},
    ),
    Step(
        "And where is the network?",
        "Four ReLU units compute the larger of two numbers exactly. Pair the planes, then pair the winners, and "
        "after log₂ n rounds the output is the potential. Back-propagation through this network is the generator.",
        "Drag the white probe across a wall, and watch another path win.",
        (("network",),),
        ("n",),
        {"n": 8},
    ),
    Step(
        "How close is close?",
        "W1, MMD and KSD are three ways to score the gap between the atoms and the target, and with honest atoms "
        "all three fall as n grows. Here the modes have the wrong shares of the atoms, on purpose. "
        "W1 and MMD stall above their grey bands, while KSD hardly notices.",
        "Tap the middle of a mode, and press “Match the target”.",
        (("transport",), ("w1", "mmd", "ksd")),
        ("n",),
        {"n": 256},
        miscounts=True,
    ),
    Step(
        "Does it still work in many dimensions?",
        "The recipe does, but the price depends on the score. In d > 2 dimensions W1 falls like n to the power −1/d, "
        "so the network must grow exponentially with d. MMD and KSD fall like 1/√n in every dimension.",
        "Ask for a smaller error, and compare the sizes of the networks.",
        (("dimension_w1", "dimension_mmd", "dimension_sizes"),),
        ("epsilon",),
    ),
)


def step_start(step: Step, scenario: Scenario) -> Json:
    """The settings with which a step opens, where the user has chosen none."""
    if not step.miscounts or scenario.placement == "rows":
        return step.start
    target = target_of(scenario)
    is_favoured = (
        np.array(target.groups) == target.groups[-1]
        if len(set(target.groups)) > 1
        else np.arange(len(target.groups)) < len(target.groups) / 2
    )
    return step.start | {
        "atom_weights": tuple((target.mixture.weights * np.where(is_favoured, 6, 1)).round(6).tolist())
    }
