"""What a screen says of the settings that act on it and that none of its controls shows."""

from collections.abc import Iterable

from pushviz.board.state import State
from pushviz.board.widgets import Control, Option, button, setting
from pushviz.scenario.describe import differences
from pushviz.scenario.model import DEFAULTS, SETTINGS
from pushviz.scenario.wording import as_label


def chips(state: State, shown: Iterable[str]) -> list[Control]:
    """Return a chip for each changed setting not in `shown`. Outside presenter mode it resets the setting."""
    if state.page.is_lesson:
        return _of_a_step(state, shown)
    names = state.section.settings_in(state.shown) - {*shown, *state.covered}
    usual = DEFAULTS.model_copy(update=state.page.start(state.choices))
    return [
        Control("chip", as_label(words), name, None if state.shown.present else setting(**{name: None}))
        for name, words in differences(state.shown, usual, names).items()
    ]


def _of_a_step(state: State, shown: Iterable[str]) -> list[Control]:
    """Name a step's unusual settings, unless its figures show them, and offer to take back what was changed."""
    names = {name for name in state.section.settings_in(state.shown) - {*shown} if not SETTINGS[name].is_evident}
    named = [
        Control("chip", as_label(words), name) for name, words in differences(state.shown, DEFAULTS, names).items()
    ]
    return named if state.is_at_its_start else [*named, button("Reset this step", {"do": "show_example"})]


def example_line(state: State) -> list[Control]:
    if state.example is None or state.page.is_lesson:
        return []
    title = state.example.title
    details = [words for words in state.example_words() if words.lower() != title.lower()]
    label = (f"Example: {title}" if title else "Example") + (f" ({', '.join(details)})" if details else "")
    ways_out = [
        Option("close", "Back to yours", {"do": "close_example"}),
        Option("keep", "Keep", {"do": "keep_example"}),
    ]
    return [Control("example", "Example", value=label, options=ways_out)]
