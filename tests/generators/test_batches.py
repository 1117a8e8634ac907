from itertools import permutations

import numpy as np
import pytest

import pushviz as pv
from pushviz.generators import batches
from pushviz.generators.training import start_training

TRANSPORT = pv.solve(pv.preset("three").sample(128))


def pairs(method, batch, size):
    return batches.examples(start_training(TRANSPORT, method), batch, size)[:2]


def cost(z, y):
    return ((z - y) ** 2).sum(axis=1).mean()


@pytest.mark.parametrize("batch", range(3))
def test_each_minibatch_is_the_cheapest_matching_of_independent_draws(batch, monkeypatch):
    monkeypatch.setattr(batches, "MATCHED", 5)
    (z, drawn), (same_z, matched) = pairs("independent", batch, 10), pairs("minibatch", batch, 10)
    assert (z == same_z).all()
    for rows in (slice(0, None, 2), slice(1, None, 2)):
        best = min(map(np.array, permutations(drawn[rows])), key=lambda y, rows=rows: cost(z[rows], y))
        assert (matched[rows] == best).all()


def test_minibatch_pairs_cost_less_than_independent_ones_and_more_than_the_transports():
    paired, minibatch, independent = (
        np.mean([cost(*pairs(method, batch, 256)) for batch in range(20)])
        for method in ("paired", "minibatch", "independent")
    )
    assert 1.05 * paired < minibatch < independent / 3
