"""Divides a long list of cases between `make test` and `make test-all`."""

import pytest


def matrix(cases, usual):
    """Return the cases for `pytest.mark.parametrize`, marked `exhaustive` unless they are usual.

    `usual` is either a list of some of the cases, or a number k, which picks the first case and every k-th after it.
    """
    cases = list(cases)
    usual = cases[::usual] if isinstance(usual, int) else list(usual)
    assert all(case in cases for case in usual), "One of the usual cases is not among the cases."
    return [
        case if case in usual else pytest.param(*case if type(case) is tuple else [case], marks=pytest.mark.exhaustive)
        for case in cases
    ]
