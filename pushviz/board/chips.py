"""What a screen says of the settings that act on it and that none of its controls shows."""

from collections.abc import Iterable

from pushviz.board.state import State
from pushviz.board.widgets import Control, Option, setting
from pushviz.scenario.describe import differences
from pushviz.scenario.model import DEFAULTS
from pushviz.scenario.wording import as_label


def chips(state: State, shown: Iterable[str]) -> list[Control]:
    """Return a chip for each changed setting not in `shown`. Outside presenter mode it resets the setting."""
    names = state.section.settings_in(state.shown) - {*shown, *state.covered}
    usual = DEFAULTS.model_copy(update=state.page.start(state.choices))
    return [
        Control("chip", as_label(words), name, None if state.shown.present else setting(**{name: None}))
        for name, words in differences(state.shown, usual, names).items()
    ]


def example_line(state: State) -> list[Control]:
    if state.example is None:
        return []
    title = state.example.title
    details = [words for words in state.example_words() if words.lower() != title.lower()]
    label = (f"Example: {title}" if title else "Example") + (f" ({', '.join(details)})" if details else "")
    ways_out = [
        Option("close", "Back to yours", {"do": "close_example"}),
        Option("keep", "Keep", {"do": "keep_example"}),
    ]
    return [Control("example", "Example", value=label, options=ways_out)]
