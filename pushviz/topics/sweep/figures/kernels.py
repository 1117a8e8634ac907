"""The table of the assumptions that each kernel meets."""

from pushviz.discrepancy.kernels import KERNELS, Kernel
from pushviz.figures.model.pictures import TextTable, View
from pushviz.scenario.wording import KERNEL_TITLES

FORMULAS = {
    "gaussian": "exp(−r²/2σ²)",
    "imq": "1/√(1 + r²/σ²)",
    "matern32": "(1 + √3 r/σ) exp(−√3 r/σ)",
    "laplace": "exp(−r/σ)",
}


def kernel_table(view: View) -> TextTable:
    header = ["Kernel", "k at distance r", "K1: strictly positive definite", "K2: bounded", "K3: bounded derivatives"]
    rows = [
        [KERNEL_TITLES[name], FORMULAS[name], "yes", "yes", "yes" if Kernel(name).has_ksd else "no"] for name in KERNELS
    ]
    rows.append([KERNEL_TITLES["linear"], "x·x′, no function of r", "no", "no", "no"])
    caption = (
        "MMD’s rate needs K2 alone, and KSD’s needs K3. K1 makes both zero only for the target itself: "
        "the linear kernel is positive definite, but not strictly."
    )
    return TextTable("Which assumptions each kernel meets", caption, header, rows)
