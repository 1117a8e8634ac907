import pickle

import numpy as np
import pytest
import shapely
from scipy import stats

import pushviz as pv
from pushviz.figures.parts.contours import SHARES, regions
from pushviz.topics.own_target.examples import EXAMPLES

formula = pv.Density.from_formula
NORMAL = pv.GaussianMixture([1], [[0, 0]], [np.eye(2)])
TILTED = pv.GaussianMixture([1], [[100, -3]], [[[2, 1], [1, 1]]])


def standard(x):
    return -(x**2).sum(axis=1) / 2


@pytest.mark.parametrize(
    ("written", "exact"),
    [
        (lambda: formula("exp(-r^2/2)"), NORMAL),
        (lambda: formula("5000 - (x-100)^2/2 + (x-100)(y+3) - (y+3)^2", [(90, 110), (-9, 3)], log=True), TILTED),
        (lambda: pv.Density(standard, bounds=[(-6, 6)]), pv.in_dimension(NORMAL, 1)),
    ],
    ids=["standard", "tilted", "line"],
)
@pytest.mark.slow
def test_a_gaussian_written_down_has_the_distances_of_the_closed_form(written, exact):
    target, points, kernel = written(), exact.sample(64, 1), pv.Kernel("gaussian", 0.5)
    assert pv.wasserstein1(target, points).value == pytest.approx(pv.wasserstein1(exact, points).value, rel=0.01)
    assert pv.mmd(target, points, kernel) == pytest.approx(pv.mmd(exact, points, kernel), rel=0.01)
    assert pv.ksd(target, points, kernel) == pytest.approx(pv.ksd(exact, points, kernel), rel=1e-6)
    assert target.log_density(points) == pytest.approx(exact.log_density(points), abs=1e-3)
    assert target.mean == pytest.approx(exact.mean, abs=1e-4)
    assert target.covariance == pytest.approx(exact.covariances[0], abs=3e-3)


def test_samples_follow_the_density_and_stay_inside_its_support():
    disc = formula("(x - 1)^2 + y^2 < 1")
    x, y = (disc.sample(20_000) - [1, 0]).T
    assert (x**2 + y**2).max() < 1
    assert stats.kstest(x**2 + y**2, "uniform").statistic < 0.015
    assert stats.kstest(np.arctan2(y, x), "uniform", (-np.pi, 2 * np.pi)).statistic < 0.015
    assert np.array_equal(disc.sample(5, 3), disc.sample(9, 3)[:5])
    assert stats.kstest(formula("x(1 - x)^4", [(0, 1)]).sample(5000)[:, 0], stats.beta(2, 5).cdf).pvalue > 0.01


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("exp(-3|x| - 3|y|)", ""),
        ("(1 - r^2)^2 (r < 1)", ""),
        ("exp(-r^2) / (1 + exp(-30x))", ""),
        ("sin(2x)^2 exp(-r^2)", ""),
        ("1", "the box cuts"),
        ("exp(-r^2/4)", "the box cuts"),
        ("r < 1", "jumps"),
        ("exp(-r^2) (1 + 0.05(x > 0.5))", "jumps near x = 0.5"),
    ],
)
def test_ksd_is_offered_just_where_steins_identity_holds(text, reason):
    target = formula(text)
    if reason:
        with pytest.raises(pv.InputError, match=reason):
            pv.ksd(target, [[0, 0], [0.1, 0.2]])
    else:
        x = target.nodes(20_000).nodes
        assert (x * target.score(x)).mean(axis=0) == pytest.approx([-1, -1], abs=0.06)


def test_there_is_no_score_where_the_density_is_zero():
    with pytest.raises(pv.InputError, match=r"zero or not finite at \(2, 0\)"):
        formula("(1 - r^2)^2 (r < 1)").score([[0, 0], [2, 0]])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 - r^2", "negative at x = −3.98"),
        ("sqrt(x)", "no value at"),
        ("1/r", "infinite near x = 0, y = 0"),
        ("1/|x - 0.3|", "infinite near x = 0.3"),
        ("r > 9", "zero at all"),
        ("exp(-((x - 1)^2 + y^2)/1e-6)", "too narrow near x = 1, y = 0"),
        ("exp(-r^2) + 1000exp(-((x - 1.01)^2 + y^2)/1e-5)", "too narrow near x = 1.01"),
    ],
)
@pytest.mark.slow
def test_a_formula_that_is_no_density_is_refused_with_the_cause(text, words):
    with pytest.raises(pv.InputError, match=words):
        formula(text)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: pv.Density(standard), "needs bounds"),
        (lambda: pv.Density("exp(-r^2)", dim=2), "from_formula"),
        (lambda: pv.Density(standard, [(0, 1)] * 3), "dim=3"),
        (lambda: pv.Density(standard, [(0, 1)], dim=2), "dim is 2"),
        (lambda: pv.Density(standard, [(0, 1), (2, 2)]), "lower y"),
        (lambda: pv.Density(standard, [(0, np.inf)]), "finite"),
        (lambda: pv.Density(lambda x: -(x**2).sum(), [(0, 1)]), "one number for each row"),
        (lambda: pv.Density(lambda x: np.log(x[:, 0]), [(-1, 1)]), "NaN at x = −1"),
        (lambda: pv.Density(standard, dim=2, score=standard).score([[1, 2]]), "shape of x"),
        (lambda: pv.Density(standard, dim=2).sample(3), "cannot be sampled"),
        (lambda: pv.mmd(pv.Density(standard, dim=2), NORMAL.sample(9)), "only KSD"),
        (lambda: pv.show(pv.Density(standard, dim=2)), "cannot be sampled"),
        (lambda: formula("y", [(0, 1)]), "uses y"),
    ],
)
def test_bad_arguments_are_named(make, words):
    with pytest.raises(pv.InputError, match=words):
        make()


@pytest.mark.parametrize(("centre", "scale"), [(0, 1e-6), (0, 1e5), (1e6, 1)])
@pytest.mark.parametrize(("precision", "error"), [(np.float64, 1e-7), (np.float32, 1e-3)])
def test_the_numerical_score_is_right_in_any_units(centre, scale, precision, error):
    x = centre + scale * np.random.default_rng(0).normal(size=(50, 7))
    z = (x - centre) / scale
    cauchy = pv.Density(lambda x: -np.log1p(((x - centre) / scale) ** 2).sum(axis=1).astype(precision), dim=7)
    assert scale * cauchy.score(x) == pytest.approx(-2 * z / (1 + z**2), abs=error)


def test_a_density_with_no_box_has_ksd_and_a_test():
    exact = pv.GaussianMixture([1], [np.zeros(7)], [np.eye(7)])
    points = exact.sample(100)
    for target in (pv.Density(standard, dim=7), pv.Density(standard, dim=7, score=np.negative)):
        assert pv.ksd(target, points, pv.Kernel("imq", 3)) == pytest.approx(pv.ksd(exact, points, pv.Kernel("imq", 3)))
    assert pv.compare(target, points)["ksd"].p_value > 0.05 > pv.compare(target, points + 0.5)["ksd"].p_value


def test_formulas_are_equal_by_their_reading_and_functions_only_to_themselves():
    target = formula("exp(-2r^2)")
    assert target == formula("EXP(-2 * r²)") == pickle.loads(pickle.dumps(target)) == eval(f"pv.{target!r}")
    assert target != formula("exp(-2r^2)", [(-4, 4), (-4, 5)]) and target != formula("exp(-2r^2)", log=True)
    assert pv.Density(standard, dim=2) != pv.Density(standard, dim=2)


@pytest.mark.parametrize("title", EXAMPLES)
def test_each_examples_contours_hold_their_share_of_samples(title):
    text, kind = EXAMPLES[title]
    target = formula(text, log=kind == "log")
    x, y = target.sample(5000).T
    areas = [shapely.build_area(shapely.MultiLineString(rings)) for rings in regions(target)]
    held = [shapely.contains_xy(area, x, y).mean() for area in areas]
    assert held == pytest.approx([1] * 6 if title == "Disc" else SHARES, abs=0.025)
    assert target.has_score == (title != "Disc")
