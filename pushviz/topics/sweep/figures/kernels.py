"""The kernels' shapes and slopes, and the table of the assumptions that each kernel meets."""

import numpy as np

from pushviz.arrays import Floats
from pushviz.discrepancy.kernels import KERNELS, Kernel, KernelName
from pushviz.figures.model.pictures import Chart, TextTable, View
from pushviz.figures.model.scales import linear_scale
from pushviz.figures.model.series import Dots, Line, Series
from pushviz.figures.model.theme import HUES
from pushviz.scenario.wording import KERNEL_TITLES

FORMULAS = {
    "gaussian": "exp(−r²/2σ²)",
    "imq": "1/√(1 + r²/σ²)",
    "matern32": "(1 + √3 r/σ) exp(−√3 r/σ)",
    "laplace": "exp(−r/σ)",
}
GAPS = np.linspace(0, 4, 161)  # between the two points, in bandwidths
GAP_SCALE = linear_scale("gap between two points, in bandwidths σ", -4, 4)
STEP = 1e-6  # of the finite difference that gives a slope


def shapes_chart(view: View) -> Chart:
    """Draw each radial kernel along a line, in the colour that it has in a sweep by kernel."""
    gaps = np.concatenate([-GAPS[:0:-1], GAPS])
    series = [
        Line(KERNEL_TITLES[name], gaps, _values(name, gaps), colour=colour, in_legend=True)
        for name, colour in zip(KERNELS, HUES, strict=False)
    ]
    caption = "A kernel says how alike two points are. Each of these lies between 0 and 1, so it is bounded."
    return Chart(
        "Each kernel falls as two points move apart", caption, GAP_SCALE, linear_scale("similarity k", 0, 1.05), series
    )


def slopes_chart(view: View) -> Chart:
    """Draw the two sides of zero separately, so that a slope which jumps there leaves a gap."""
    series: list[Series] = []
    for name, colour in zip(KERNELS, HUES, strict=False):
        title, slopes = KERNEL_TITLES[name], (_values(name, GAPS + STEP) - _values(name, GAPS)) / STEP
        series.append(Line(title, -GAPS[::-1], -slopes[::-1], colour=colour, in_legend=True))
        series.append(Line(title, GAPS, slopes, colour=colour))
        if not Kernel(name).has_ksd:
            series.append(Dots(title, [0, 0], [-slopes[0], slopes[0]], 3.5, "ring", colour=colour))
    caption = "The Laplace kernel has a corner, where its slope jumps. So it is not smooth, and it has no KSD."
    return Chart(
        "A smooth kernel has a slope with no jump", caption, GAP_SCALE, linear_scale("slope of k", -1.1, 1.1), series
    )


def _values(name: KernelName, gaps: Floats) -> Floats:
    return Kernel(name, bandwidth=1)(gaps[:, None], [[0]]).ravel()


def kernel_table(view: View) -> TextTable:
    header = [
        "Kernel",
        "k for points r apart",
        "Tells distributions apart (K1)",
        "Bounded (K2)",
        "Smooth (K3)",
    ]
    rows = [
        [KERNEL_TITLES[name], FORMULAS[name], "yes", "yes", "yes" if Kernel(name).has_ksd else "no"] for name in KERNELS
    ]
    rows.append([KERNEL_TITLES["linear"], "x·x′, which is not a function of r", "no", "no", "no"])
    caption = (
        "K1, K2 and K3 are the paper’s names for these assumptions. Smooth means that the first and second "
        "derivatives exist and are bounded."
    )
    return TextTable("Which assumptions each kernel meets", caption, header, rows)
