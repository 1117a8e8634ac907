"""The figures that show the cells being balanced: by Newton's method, by gradient ascent, and by hand.

Blue means too little mass and orange too much, so these figures do not use colour for the modes.
"""

from dataclasses import replace

import numpy as np

from pushviz.arrays import Floats, Ints
from pushviz.figures.model.pictures import Chart, ColourBar, Plane, Scene, SceneMap, View, counted, number, percent
from pushviz.figures.model.scales import fitted_scale, linear_scale, log_scale, whole_scale
from pushviz.figures.model.series import DASHED, Bars, Dots, Line, Scale, Series, heights
from pushviz.figures.model.theme import DIVERGING_STEPS, Theme, diverging
from pushviz.figures.parts import marks
from pushviz.figures.parts.planes import ColouredTransport, coloured_transport, source_key, source_plane, target_plane
from pushviz.pipeline.cells import cells_of
from pushviz.pipeline.jobs import Priority
from pushviz.scenario.target import source_window
from pushviz.scenario.wording import listed, unbroken
from pushviz.topics.newton.compute import Algorithm, SolverState, by_hand, iterates_job

MAX_BARS = 64
MAX_DOTTED_STEPS = 30
NEARLY_EMPTY = 1e-4  # of the source's mass
BALANCED = 1e-4  # a mass error
COLOUR_KEY = (
    "Orange cells hold too much of the noise, and blue cells too little. A grey cell is within 1% of the right mass."
)
ALGORITHMS: dict[Algorithm, str] = {"newton": "Newton", "ascent": "Gradient ascent"}


def iterate_scene(view: View) -> Scene:
    history = _history(view)
    step = _step(view, history)
    title = f"The cells after step {step} of {len(history) - 1}" if step else "The cells before the first step"
    return _scene(coloured_transport(view), history[step], "Newton’s method balances the cells", title, COLOUR_KEY)


def balancing_scene(view: View) -> Scene:
    """Draw the cells before Newton's first step beside the cells after the last step."""
    history, coloured = _history(view), coloured_transport(view)
    titles = [f"Before: the mass error is {history[0].error:.0%}"]
    titles.append(f"After {counted(len(history) - 1, 'Newton step')}: the error is {history[-1].error:.2%}")
    planes = [
        _balance_plane(_by_balance(coloured, state), state, title)
        for state, title in zip((history[0], history[-1]), titles, strict=True)
    ]
    return Scene("Newton’s method balances the cells", COLOUR_KEY, planes, key=source_key(view))


def race_scene(view: View) -> Scene:
    histories, coloured, planes = _histories(view, race=True), coloured_transport(view), []
    for name, history in histories.items():
        step = _step(view, history)
        planes.append(_balance_plane(_by_balance(coloured, history[step]), history[step], f"{name}, step {step}"))
    caption = f"Both methods start from the same cells, and the first to make them all grey wins. {COLOUR_KEY}"
    return Scene("Newton against gradient ascent", caption, planes, key=source_key(view))


def hand_scene(view: View) -> Scene:
    hand, caption = by_hand(view.scenario, view.results), COLOUR_KEY
    if empty := [str(j + 1) for j in np.flatnonzero(hand.state.masses < NEARLY_EMPTY)]:
        subject = f"Cell {empty[0]} is" if len(empty) == 1 else f"Cells {listed(empty)} are"
        caption += f" {subject} empty or nearly empty."
    title = "A larger weight ψ makes a larger cell" if len(hand.weights) > 1 else "One atom takes the whole source"
    plane_title = "The cells for your weights ψ" if hand.weights.any() else "The cells when every weight ψ is zero"
    return _scene(coloured_transport(view), hand.state, title, plane_title, caption)


def mass_bars(view: View, *, hand: bool) -> Chart:
    if hand:
        state, coloured = by_hand(view.scenario, view.results).state, coloured_transport(view)
    else:
        history = _history(view)
        state, coloured = history[_step(view, history)], coloured_transport(view)
    theme, goals = view.theme, coloured.transport.masses
    shown = np.arange(len(goals))
    caption = "The cells are balanced when every bar ends at its goal."
    x_scale = whole_scale("cell", 1, len(goals), margin=0.6)
    if len(goals) > MAX_BARS:
        shown = np.argsort(state.masses / goals)[np.linspace(0, len(goals) - 1, MAX_BARS).astype(int)]
        caption = f"The bars show {MAX_BARS} of the {len(goals):,} cells, from the emptiest to the fullest."
        x_scale = Scale("cells in order", 0.4, MAX_BARS + 0.6)
    x, palette = np.arange(1, len(shown) + 1, dtype=float), _solid_palette(theme)
    colours = [palette[k] for k in _balance(state, goals)[shown]]
    series: list[Series] = [
        Bars("mass", x, 100 * state.masses[shown], colours=colours, colour=theme.muted),
        Dots(
            "goal: the mass of the atom",
            x,
            100 * goals[shown],
            min(9, 100 / len(x)),
            "dash",
            colour=theme.ink,
            in_legend=True,
        ),
    ]
    y_scale = linear_scale("mass (%)", 0, 105 * min(max(2.1 * goals.max(), state.masses.max()), 1))
    return Chart(f"Mass of each cell: the worst is off by {percent(state.error)}", caption, x_scale, y_scale, series)


def dual_chart(view: View) -> Chart:
    history, ink = _history(view), view.theme.ink
    step, values = _step(view, history), [state.dual for state in history]
    series = [*_progress("dual", values, ink), Dots("this step", [step], [values[step]], 6, "ring", colour=ink)]
    title = f"Dual objective F = {number(values[step], 4)}"
    caption = "F is highest when the cells are balanced."
    return Chart(title, caption, _step_scale(len(values)), fitted_scale("F", values), series)


def hand_dual(view: View) -> Chart:
    hand, theme = by_hand(view.scenario, view.results), view.theme
    values = [hand.state.dual, hand.best.dual]
    bars = Bars("dual", [0, 1], values, 0.5, [theme.ink, theme.tint(theme.muted, 0.45)], colour=theme.ink)
    caption = "F is at its maximum, so your cells are balanced."
    if hand.state.error > BALANCED:
        caption = f"F is highest for balanced cells. Yours is {number(max(hand.best.dual - hand.state.dual, 0))} lower."
    x = Scale("", -0.5, 1.5, [(0, "your cells"), (1, "balanced cells")])
    y = fitted_scale("F", [0, *values])
    return Chart(f"Dual objective F = {number(hand.state.dual, 4)}", caption, x, y, [bars])


def error_chart(view: View, *, race: bool) -> Chart:
    histories, theme = _histories(view, race=race), view.theme
    series: list[Series] = []
    endings = []
    for name, history in histories.items():
        errors, step = [100 * max(state.error, 1e-16) for state in history], _step(view, history)
        colour, dash = (theme.ink, ()) if name == "Newton" else (theme.muted, DASHED)
        series += _progress(name, errors, colour, dash, in_legend=race)
        series.append(Dots(f"{name}, this step", [step], [errors[step]], 6, "ring", colour=colour))
        endings.append(f"{name} reaches {unbroken(percent(history[-1].error))} in {counted(len(history) - 1, 'step')}.")
    x = _step_scale(max(map(len, histories.values())))
    return Chart(
        "Mass error of the worst cell", " ".join(endings), x, log_scale("mass error (%)", heights(series)), series
    )


def last_iterate(view: View, *, race: bool = False) -> int:
    """Return the last step that there is to show, or 0 while that is not known."""
    jobs = [iterates_job(view.scenario, algorithm) for algorithm in _algorithms(race)]
    histories = [view.results.poll(job, Priority.PICTURE).value_or([]) for job in jobs]
    return max((len(history) - 1 for history in histories if history), default=0)


def _algorithms(race: bool) -> list[Algorithm]:
    return list(ALGORITHMS) if race else ["newton"]


def _histories(view: View, *, race: bool) -> dict[str, list[SolverState]]:
    algorithms = _algorithms(race)
    histories = [view.results.poll(iterates_job(view.scenario, name), Priority.PICTURE) for name in algorithms]
    return {ALGORITHMS[algorithm]: history.require() for algorithm, history in zip(algorithms, histories, strict=True)}


def _history(view: View) -> list[SolverState]:
    return view.results.need(iterates_job(view.scenario, "newton"))


def _step(view: View, history: list[SolverState]) -> int:
    return min(view.scenario.iterate, len(history) - 1)


def _step_scale(steps: int) -> Scale:
    return whole_scale("step", 0, steps - 1, margin=0.04 * steps)


def _progress(
    name: str, values: list[float], colour: str, dash: tuple[float, ...] = (), *, in_legend: bool = False
) -> list[Series]:
    steps = list(range(len(values)))
    line = Line(name, steps, values, dash=dash, colour=colour, in_legend=in_legend)
    return [line, Dots(name, steps, values, 2.2, colour=colour)] if len(values) < MAX_DOTTED_STEPS else [line]


def _balance(state: SolverState, goals: Floats) -> Ints:
    """Return each cell's place in the diverging palette, whose middle means an error of at most 1%."""
    excess = np.clip(state.masses / goals - 1, -1, 1)
    strength = np.round(DIVERGING_STEPS * np.sqrt(np.abs(excess)) - 0.1)
    return DIVERGING_STEPS + (np.sign(excess) * strength).astype(np.intp)


def _solid_palette(theme: Theme) -> list[str]:
    """Return the diverging palette with a stronger grey, for shapes that have no outline."""
    palette = diverging(theme)
    palette[DIVERGING_STEPS] = theme.tint(theme.muted, 0.45)
    return palette


def _by_balance(coloured: ColouredTransport, state: SolverState) -> ColouredTransport:
    return replace(
        coloured, palette=diverging(coloured.view.theme), colour_of=_balance(state, coloured.transport.masses)
    )


def _balance_plane(coloured: ColouredTransport, state: SolverState, title: str) -> Plane:
    scenario, theme = coloured.view.scenario, coloured.view.theme
    cells = cells_of(coloured.transport.points, state.offsets, source_window(scenario))
    mark = replace(coloured.cell_mark(marks.within_source(cells, scenario.source)), edge=theme.muted)
    content = [
        mark,
        *marks.source_guides(scenario.source, theme.ink),
        *coloured.numbers(marks.middles(mark)),
    ]
    return replace(
        source_plane(coloured.view, title, content), bar=ColourBar(coloured.palette, "too little mass", "too much")
    )


def _scene(coloured: ColouredTransport, state: SolverState, title: str, plane_title: str, caption: str) -> Scene:
    coloured, view, transport = _by_balance(coloured, state), coloured.view, coloured.transport
    left = _balance_plane(coloured, state, plane_title)
    dots, *numbers = coloured.numbered_atoms(aspect=1)
    atoms = [replace(dots, edge=view.theme.ink), *numbers]
    right = target_plane(view, "The atom of each cell, over the grey target", atoms, small=True, is_grey=True)
    facts = [("cell mass", state.masses, "percent"), ("goal", transport.masses, "percent")]
    return Scene(title, caption, [left, right], SceneMap(marks.middles(left.marks[0]), facts), key=source_key(view))
