"""The lines of Python that measure the sweep on screen."""

from pushviz.board.program import model_code, opening
from pushviz.pipeline.construction import kernel_of, no_ksd
from pushviz.scenario.model import TARGET, Scenario
from pushviz.topics.sweep.compute.cases import comparison_of, curves_of, shows_power, values_of, variable_of


def sweep_program(scenario: Scenario) -> str:
    first = opening(scenario.only(TARGET), has_target=variable_of(scenario) != "dof")
    return "\n".join([*first, *_sweep_lines(scenario)]) + "\n"


def _sweep_lines(scenario: Scenario) -> list[str]:
    """They follow a definition of `target`."""
    over, curves = variable_of(scenario), curves_of(scenario)
    arguments = {label or "atoms": _arguments(curve, over) for label, curve in curves.items()}
    first = next(iter(arguments.values()))
    differing = [name for name in first if any(each[name] != first[name] for each in arguments.values())]
    shared = {"over": f'"{over}"', "values": str(list(values_of(scenario))), "seeds": str(scenario.seeds)}
    shared |= {name: text for name, text in first.items() if name not in differing}
    distances = ["w1", "mmd", *(["ksd"] if not all(map(no_ksd, curves.values())) else [])]
    target = 'lambda dof: pv.preset("student", dof=dof)' if over == "dof" else "target"
    lines = ["settings = dict(", *(f"    {name}={text}," for name, text in shared.items()), ")"]
    plot = "power=True" if shows_power(scenario) else ""
    if comparison_of(scenario) == "none":
        return [
            *lines,
            f"for distance in {distances}:",
            f"    sweep = pv.sweep({target}, distance, **settings)",
            '    print(distance, sweep.to_frame(), sep="\\n")',
            f"    # pv.plot({', '.join(filter(None, ['sweep', plot]))}).show()",
        ]
    rows = [
        f'    "{label}": dict({", ".join(f"{name}={each[name]}" for name in differing)}),'
        for label, each in arguments.items()
    ]
    without_ksd = [label for label, curve in curves.items() if no_ksd(curve)] if "ksd" in distances else []
    skip = [f'        if distance == "ksd" and label in {without_ksd}:', "            continue"] if without_ksd else []
    return [
        *lines,
        "curves = {",
        *rows,
        "}",
        f"for distance in {distances}:",
        "    sweeps = {}",
        "    for label, curve in curves.items():",
        *skip,
        f"        sweeps[label] = pv.sweep({target}, distance, **settings, **curve)",
        '        print(distance, label, sweeps[label].to_frame(), sep="\\n")',
        f"    # pv.plot({', '.join(filter(None, ['sweeps', plot]))}).show()",
    ]


def _arguments(curve: Scenario, over: str) -> dict[str, str]:
    kernel = kernel_of(curve)
    bandwidth = "" if over == "bandwidth" else f", bandwidth={kernel.bandwidth}"
    model = f"lambda {over}: {model_code(curve, over)}" if over == curve.atoms_from else model_code(curve)
    arguments = {"n": str(curve.n), "kernel": f'pv.Kernel("{kernel.name}"{bandwidth})', "atoms_from": model}
    return {name: text for name, text in arguments.items() if name != over} | {"method": f'"{curve.placement}"'}
