import pytest

import pushviz as pv
from pushviz.notebook.pictures.curves import labels

THREE = pv.preset("three")


def sweep(discrepancy="mmd", target=THREE, **options):
    return pv.sweep(target, discrepancy, **{"over": "n", "values": [16, 4, 64], "seeds": 3} | options)


def curves(figure):
    return [list(trace.y) for trace in figure.data if trace.y is not None]


def test_several_sweeps_are_drawn_under_their_names_with_their_floors():
    wrong = pv.WrongModel("shift", 0.5)
    narrow, wide = (sweep(kernel=pv.Kernel("gaussian", width), atoms_from=wrong) for width in (0.1, 2))
    figure = pv.plot({"narrow": narrow, "wide": wide})
    assert "narrow" in figure.to_json() and "wide" in figure.to_json()
    for heights in (narrow.mean, narrow.floor, wide.mean, wide.floor):
        assert pytest.approx(heights[[1, 0, 2]].tolist()) in curves(figure)
    assert pytest.approx(wide.power[[1, 0, 2]].tolist()) in curves(pv.plot(wide, power=True))
    assert "How often MMD detects" in pv.plot(wide, power=True).layout.title.text


def test_a_list_takes_its_labels_from_what_differs():
    assert labels([sweep(), sweep(kernel=pv.Kernel("gaussian", 2))]) == ["σ = 0.5", "σ = 2"]
    assert labels([sweep(), sweep("ksd", pv.preset("ring"))]) == ["MMD, Three modes", "KSD, Ring of 8"]
    assert labels([sweep(), sweep()]) == ["curve 1", "curve 2"]
    rates = [pv.measure_rate(pv.in_dimension(THREE, dim), "mmd", n=[4, 8], seeds=2) for dim in (1, 4)]
    assert labels(rates) == ["d = 1", "d = 4"]
    assert pytest.approx(rates[1].mean.tolist()) in curves(pv.plot(rates))


def test_what_cannot_share_a_chart_is_refused():
    rate = pv.measure_rate(THREE, "mmd", n=[4, 8], seeds=2)
    for thing, options, message in [
        ([sweep(), sweep(over="bandwidth", n=4)], {}, "different settings"),
        ([sweep(), rate], {}, "all rates or all sweeps"),
        ({}, {}, "all rates or all sweeps"),
        (rate, {"power": True}, "Only a sweep has a power"),
    ]:
        with pytest.raises(pv.InputError, match=message):
            pv.plot(thing, **options)
