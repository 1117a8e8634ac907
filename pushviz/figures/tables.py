"""The Convergence page's tables: the kernels' assumptions, and the network that an error needs."""

import math

from pushviz.discrepancy.kernels import KERNELS, Kernel
from pushviz.figures.charts import NAMES
from pushviz.figures.convergence import KERNEL_TITLES, bound_of, methods, rate_of
from pushviz.figures.pictures import Json, Table, View, count, number
from pushviz.placement import METHOD_TITLES
from pushviz.rates import DISCREPANCIES, NetworkSize
from pushviz.scenario.model import MOST_ATOMS

FORMULAS = {
    "gaussian": "exp(−r²/2σ²)",
    "imq": "1/√(1 + r²/σ²)",
    "matern32": "(1 + √3 r/σ) exp(−√3 r/σ)",
    "laplace": "exp(−r/σ)",
}


def kernel_table(view: View) -> Table:
    header = ["Kernel", "k at distance r", "K1: positive definite", "K2: bounded", "K3: bounded derivatives"]
    rows = [
        [KERNEL_TITLES[name], FORMULAS[name], "yes", "yes", "yes" if Kernel(name).has_ksd else "no"] for name in KERNELS
    ]
    return Table(
        "Which assumptions each kernel meets", "The MMD rate needs K1 and K2. The KSD rate needs K3 too.", header, rows
    )


def size_table(view: View) -> Table:
    scenario, rows, opens = view.scenario, [], []
    for discrepancy in DISCREPANCIES[: 2 if scenario.kernel == "laplace" else 3]:
        rates = {method: rate_of(view, discrepancy, method, every_n=True) for method in methods(view)}
        sizes = [(method, rate.size_for(scenario.epsilon) if rate else None) for method, rate in rates.items()]
        baseline = sizes[0][1]
        if discrepancy != "w1":
            bounded = math.ceil((bound_of(view, discrepancy) / scenario.epsilon) ** 2)
            sizes.insert(1, ("iid", NetworkSize(bounded, 2, "bounded")))
        for method, size in sizes:
            if size is None:
                cells = ["–", "not reached: the curve is flat" if rates[method] else "measuring…", "", "", "", ""]
            else:
                basis = f"bounded, at {100 * scenario.confidence:g}%" if size.basis == "bounded" else size.basis
                saving = _saving(baseline, size) if baseline and method != "iid" else ""
                cells = [count(size.n), basis, str(size.depth), _widths(size), count(size.parameters), saving]
            rows.append([NAMES[discrepancy], METHOD_TITLES[method], *cells])
            fields: Json = {"placement": method, "atom_weights": [], "moved": []}
            opens.append(fields | {"n": size.n} if size and size.n <= MOST_ATOMS else None)
    header = ["Error in", "Atoms", "n", "How found", "Depth", "Widths", "Parameters", "Against i.i.d."]
    caption = (
        "Measured: the mean over seeds reaches ε there (interpolated for W1 and Lloyd), so one seed may lie above it. "
        "Bounded: theory guarantees it. Extrapolated: along the fitted slope."
    )
    if scenario.placement == "rows":
        caption += " These atoms come from the fit, and are not your rows."
    return Table(
        f"The fewest atoms, and their network, for error ε = {number(scenario.epsilon)}", caption, header, rows, opens
    )


def _widths(size: NetworkSize) -> str:
    shown = [count(width) for width in size.widths[:4]]
    return " → ".join(shown if size.depth <= 4 else [*shown[:2], "…", "4"]) or "none"


def _saving(baseline: NetworkSize, size: NetworkSize) -> str:
    ratio = baseline.parameters / size.parameters
    return (
        "the same"
        if 0.95 < ratio < 1.05
        else f"{number(max(ratio, 1 / ratio))}× {'smaller' if ratio > 1 else 'larger'}"
    )
