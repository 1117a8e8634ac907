"""Reading what users type and send, so that any refusal is quick and in plain words."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from pushviz.errors import InputError

MAX_VALUES = 80_000  # in one piece of JSON; the fullest scenario has a fifth of that
LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
GROUPED = re.compile(r"-?[1-9]\d{0,2}([, ]\d{3})+")
COMPONENT_NOUNS = {
    "weight": "the weight",
    "long": "the long axis",
    "short": "the short axis",
    "angle": "the angle",
    "mean_x": "the mean of x",
    "mean_y": "the mean of y",
    "sd_x": "the standard deviation of x",
    "sd_y": "the standard deviation of y",
    "correlation": "the correlation",
    "group": "the group",
}
ITEMS = {"components": "component", "rows": "row", "pins": "pin", "atom_weights": "the atoms’ weight of component"}
REASONS = {
    "greater_than_equal": "must be at least {ge:,.15g}",
    "less_than_equal": "must be at most {le:,.15g}",
    "less_than": "must be below {lt:,.15g}",
    "int": "must be a whole number",
    "float": "must be a number",
    "finite": "must be a finite number",
    "bool": "must be 1 or 0",
    "literal": "must be {expected}",
    "too_long": "may have at most {max_length:,} entries",
    "too_short": "needs at least {min_length} entries",
    "string_too_long": "may have at most {max_length:,} characters",
    "missing": "is missing",
    "value_error": "{error}",
}


class FrozenModel(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_names(cls, fields: Any) -> Any:
        """Stops at the first unknown name, where pydantic's own check would list them all."""
        for name in fields if isinstance(fields, dict) else ():
            if name not in cls.model_fields:
                raise FieldError(name, f"{str(name)[:40]} is not a setting that pushviz knows")
        return fields


class FieldError(ValueError):
    """A whole sentence about a model, and the field that is to blame."""

    def __init__(self, field: str, sentence: str) -> None:
        super().__init__(sentence)
        self.field = field


def load_json(content: bytes) -> Any:
    """Counts the values first, since a few bytes of JSON make hundreds of bytes of objects."""
    if content.count(b",") + content.count(b"[") // 2 + content.count(b"{") > MAX_VALUES:
        raise InputError("It holds far more values than any scenario can.")
    return _well_formed(json.loads(content))


def _well_formed(value: Any) -> Any:
    """JSON can hold half of a character, such as an emoji cut in two. No encoding can, so it becomes “�”."""
    match value:
        case str() if not value.isascii():
            return LONE_SURROGATE.sub("\N{REPLACEMENT CHARACTER}", value)
        case list():
            return [_well_formed(entry) for entry in value]
        case dict():
            return {_well_formed(name): _well_formed(entry) for name, entry in value.items()}
    return value


def typed_whole(value: Any) -> Any:
    """Takes "1,024", as the app prints it."""
    if not isinstance(value, str):
        return value
    text = value.strip().replace("−", "-")
    return re.sub("[, ]", "", text) if GROUPED.fullmatch(text) else text


def typed_number(value: Any) -> Any:
    """Takes a decimal comma, unless it could as well group thousands."""
    if not isinstance(value, str):
        return value
    text = value.strip().replace("−", "-")
    if GROUPED.fullmatch(text) and text.count(",") == 1:
        raise ValueError(f"could be {text.replace(',', '')} or {text.replace(',', '.')}, so type one of those")
    return typed_whole(text).replace(",", ".")


def field_of(problem: ErrorDetails) -> str:
    """The field that a problem lies in."""
    return str(problem["loc"][0]) if problem["loc"] else problem["ctx"]["error"].field


def describe(error: ValidationError, nouns: Mapping[str, str] | None = None) -> str:
    """`nouns` says what to call a field, where that is not its name."""
    return sentence(error.errors(include_input=False)[0], nouns or {})


def sentence(problem: ErrorDetails, nouns: Mapping[str, str]) -> str:
    """Such as "The short axis of component 2 must be above zero." """
    subject, context = _subject(problem["loc"], {**COMPONENT_NOUNS, **nouns}), problem.get("ctx", {})
    reason = next((words for kind, words in REASONS.items() if problem["type"].startswith(kind)), "has the wrong form")
    if 0 < context.get("ge", 0) < 1e-9:
        reason = "must be above zero (at least {ge:g})"
    text = f"{subject} {reason.format(**context)}."
    if isinstance(context.get("error"), FieldError):
        text = f"{subject}: {context['error']}." if subject else f"{context['error']}."
    return f"The{text[3:]}" if text.startswith("the ") else text


def _subject(place: tuple[int | str, ...], nouns: Mapping[str, str]) -> str:
    """Pydantic's path to a value, innermost part first."""
    parts: list[str] = []
    for step in place:
        if isinstance(step, int) and parts:
            parts[-1] = f"{ITEMS[parts[-1]]} {step + 1}" if parts[-1] in ITEMS else f"entry {step + 1} of {parts[-1]}"
        elif isinstance(step, str) and step.isidentifier():  # the others name a branch of a union
            parts.append(nouns.get(step, step))
    return " of ".join(reversed(parts))
