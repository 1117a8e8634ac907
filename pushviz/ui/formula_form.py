"""The part of the form in which a visitor types a density as a formula."""

import re
from urllib.parse import urlencode

import numpy as np
import streamlit as st
from PIL import ImageColor
from streamlit.delta_generator import DeltaGenerator

from pushviz.board.edits import UseData
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Json
from pushviz.figures.model.theme import HUES
from pushviz.measures.density.target import FormulaDensity
from pushviz.measures.formula.tokens import FormulaError
from pushviz.measures.formula.tree import FUNCTIONS
from pushviz.pipeline.data import formula_fields
from pushviz.scenario.links import from_query
from pushviz.scenario.model import DEFAULTS, SETTINGS, formula_target
from pushviz.topics.own_target.examples import EXAMPLES
from pushviz.ui.form_state import persistent

FIELDS = ("target", "formula", "formula_as", "box")  # of the scenario
SIDES = {"x from": 0, "x to": 2, "y from": 1, "y to": 3}  # Each has its place in the scenario's box.
KEYS = ("formula_text", "formula_as", *(f"formula_side_{place}" for place in range(4)))  # of the widgets
PREVIEW_SIZE = 132  # pixels, along the longer edge
HELP = (
    "Use x, y and r, the distance from the origin, with `+ - * / ^`, `pi`, `e` and the functions "
    f"{', '.join(FUNCTIONS)}. A condition such as `r < 1` is 1 where it holds and 0 elsewhere. "
    "The density need not integrate to 1."
)


def choose_formula(column: DeltaGenerator) -> Json | None:
    """Draw the formula's box in the column, and its settings and preview below. Return the edit if the user asks.

    The button stands beside the box at all times, so it can be pressed straight after typing, and it never moves.
    """
    _follow_address()
    with column.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input(
            "Or type a formula",
            placeholder="exp(-r^2 / 2)",
            help=HELP,
            autocomplete="off",
            live="400ms",
            **persistent("formula_text"),
        )
        is_asked = st.button("Use this formula", type="primary" if text else "secondary", key="formula_button")
    with column.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Start from", width="content")
        for title, (formula, formula_as) in EXAMPLES.items():
            st.button(title, on_click=_fill, args=(formula, formula_as, DEFAULTS.box))
    if not (text and text.strip()) and not is_asked:
        return None
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        formula_as, box = _settings()
        try:
            target = formula_target(text or "", formula_as, box)
        except InputError as error:
            _show_refusal(error, text or "")
            return None
        _preview(target)
    if not is_asked:
        return None
    st.session_state["formula_entries_in_use"] = _entries()
    return UseData(fields=formula_fields(target)).model_dump(mode="json")


def _follow_address() -> None:
    """Fill in the formula that a link or a reload has made the target, unless the visitor is working on another."""
    state = st.session_state
    linked = urlencode({name: st.query_params[name] for name in FIELDS if name in st.query_params})
    is_new, state["formula_in_address"] = linked != state.get("formula_in_address"), linked
    is_untouched = not state.get("formula_text") or _entries() == state.get("formula_entries_in_use")
    if is_new and is_untouched and not state.get("formula_button") and (scenario := from_query(linked)[0]).formula:
        _fill(scenario.formula, scenario.formula_as, scenario.box)
        state["formula_entries_in_use"] = _entries()


def _entries() -> list[object]:
    return [st.session_state.get(key) for key in KEYS]


def _fill(formula: str, formula_as: str, box: tuple[float, ...]) -> None:
    st.session_state.update(zip(KEYS, (formula, formula_as, *map(float, box)), strict=True))


def _settings() -> tuple[str, tuple[float, ...]]:
    """Draw the choice between a density and a log-density, and the four sides of the box."""
    setting, sides = SETTINGS["formula_as"], {}
    formula_as = st.radio(setting.title, setting.options, format_func=setting.options.get, **persistent("formula_as"))
    with st.container(horizontal=True, gap="xsmall", width="content"):
        for label, place in SIDES.items():
            st.session_state.setdefault(f"formula_side_{place}", float(DEFAULTS.box[place]))
            sides[place] = st.number_input(label, step=1.0, format="%g", width=76, **persistent("formula_side", place))
    return formula_as, tuple(sides[place] for place in sorted(sides))


def _show_refusal(error: InputError, text: str) -> None:
    """Show the message as plain text, and mark the place of a typing error under the formula."""
    with st.container(gap="xsmall"):
        st.error(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", str(error)))
        if isinstance(error, FormulaError):
            start = max(error.place - 40, 0)
            st.code(f"{text[start : error.place + 20]}\n{' ' * (error.place - start)}↑", language=None)


def _preview(target: FormulaDensity) -> None:
    """Show the density over its whole box, and the formula as it was read."""
    sides = np.ptp(target.bounds, axis=1)
    width, height = np.maximum(PREVIEW_SIZE * sides / sides.max(), 8).astype(int).tolist()
    (xmin, xmax), (ymin, ymax) = target.bounds
    xs, ys = np.linspace(xmin, xmax, 2 * width), np.linspace(ymin, ymax, 2 * height)
    logs = target.log_density(np.stack(np.meshgrid(xs, ys[::-1]), axis=-1).reshape(-1, 2)).reshape(len(ys), len(xs))
    opacity = 0.08 + 0.92 * np.exp(logs - max(logs.max(), -1e300))
    pixels = np.dstack([np.broadcast_to(ImageColor.getrgb(HUES[0]), (*logs.shape, 3)), 255 * opacity])
    st.image(pixels.astype(np.uint8), width=width, output_format="PNG")
    with st.container(gap="xsmall"):
        st.latex(target.latex, width="content")
        distances = "W1, MMD and KSD." if target.has_score else f"W1 and MMD, but no KSD: {target.why_no_score}."
        st.caption(f"The picture shows the density on its box. This target has {distances}")
