"""The scenario. Its field names are the URL parameters and the keys of a scenario file.

A link leaves out whatever is at its default, so the defaults of a released format version never change.
"""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from pushviz.discrepancy.kernels import NO_KSD, KernelName
from pushviz.errors import InputError
from pushviz.measures.presets import PRESET_TITLES, RAMP, preset_target
from pushviz.measures.sources import Source

VERSION = 1
MOST_ATOMS = 4096
MOST_COMPONENTS = 256
MOST_SAMPLES = 20_000
MOST_MOVED = 64
MOST_BY_HAND = 8
MOST_PINS = 40
LARGEST = 1e12
SMALLEST = 1e-12

Layer = Literal["cells", "samples", "density", "arrows", "voronoi", "counts"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
Placement = Literal["iid", "lloyd", "herding", "stein", "rows"]


def _ordered(view: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    if min(view[2] - view[0], view[3] - view[1]) <= 1e-12 * max(map(abs, (*view, SMALLEST))):
        raise ValueError("must be xmin, ymin, xmax, ymax, each minimum below its maximum")
    return view


def _printable(text: str) -> str:
    """Slides and figures are XML, which has no place for control characters."""
    return "".join(character if character.isprintable() else " " for character in text)


Coordinate = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
SourceCoordinate = Annotated[float, Field(ge=-1000, le=1000)]
Length = Annotated[float, Field(ge=SMALLEST, le=LARGEST)]
Weight = Annotated[float, Field(ge=0, le=LARGEST)]
Name = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,32}$")]
Text = Annotated[str, Field(max_length=300), AfterValidator(_printable)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Component(Frozen):
    """A Gaussian, with standard deviation `long` in the direction `angle` (degrees) and `short` across it."""

    weight: Weight
    x: Coordinate
    y: Coordinate
    long: Length
    short: Length
    angle: Annotated[float, Field(ge=-360, le=360)] = 0
    group: Annotated[int, Field(ge=RAMP, le=9999)] = 0

    @model_validator(mode="after")
    def _not_a_line(self) -> Self:
        if max(self.long, self.short) > 1e6 * min(self.long, self.short):
            raise ValueError("one standard deviation may be at most a million times the other")
        return self


class NamedAxis(Frozen):
    name: Text
    centre: Annotated[float, Field(ge=-1e100, le=1e100)] = 0
    scale: Annotated[float, Field(ge=1e-100, le=1e100)] = 1


class Pin(Frozen):
    """A slide to be: rows of figures, and the query string of the scenario that they show."""

    figures: Annotated[
        tuple[Annotated[tuple[Name, ...], Field(min_length=1, max_length=3)], ...], Field(min_length=1, max_length=2)
    ]
    page: Annotated[str, Field(pattern=r"^[a-z]{0,32}$")] = ""
    settings: Annotated[str, Field(max_length=400_000)] = ""
    caption: Text = ""


class Scenario(Frozen):
    # The target: a preset, which `components` replace once it is edited.
    target: str = "three"
    components: Annotated[tuple[Component, ...], Field(max_length=MOST_COMPONENTS)] = ()
    axes: tuple[NamedAxis, NamedAxis] | None = None
    # The atoms.
    n: Annotated[int, Field(ge=1, le=MOST_ATOMS)] = 128
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    placement: Placement = "iid"
    rows: Annotated[tuple[tuple[Coordinate, Coordinate, Length], ...], Field(max_length=MOST_ATOMS)] = ()
    atom_weights: Annotated[tuple[Weight, ...], Field(max_length=MOST_COMPONENTS)] = ()
    moved: Annotated[
        tuple[tuple[Annotated[int, Field(ge=0, lt=MOST_MOVED)], Coordinate, Coordinate], ...],
        Field(max_length=MOST_MOVED),
    ] = ()
    # The source and the discrepancies.
    source: Source = "gaussian"
    samples: Annotated[int, Field(ge=0, le=MOST_SAMPLES)] = 2000
    kernel: KernelName = "gaussian"
    bandwidth: Length | Literal["median"] = 0.5
    # The stage.
    layers: Annotated[tuple[Layer, ...], Field(max_length=len(LAYERS))] = ("cells", "samples", "density")
    t: Annotated[float, Field(ge=0, le=1)] = 0
    probe: tuple[SourceCoordinate, SourceCoordinate] | None = None
    source_view: (
        Annotated[
            tuple[SourceCoordinate, SourceCoordinate, SourceCoordinate, SourceCoordinate], AfterValidator(_ordered)
        ]
        | None
    ) = None
    target_view: Annotated[tuple[Coordinate, Coordinate, Coordinate, Coordinate], AfterValidator(_ordered)] | None = (
        None
    )
    # The other pages.
    section: Name | None = None
    seeds: Annotated[int, Field(ge=2, le=40)] = 10
    confidence: Annotated[float, Field(ge=0.5, le=0.999)] = 0.9
    epsilon: Length = 0.2
    x_axis: Literal["n", "depth", "parameters"] = "n"
    iterate: Annotated[int, Field(ge=0, le=1000)] = 0
    weights: Annotated[tuple[Annotated[float, Field(ge=-1e4, le=1e4)], ...], Field(max_length=MOST_BY_HAND)] = ()
    layer: Annotated[int, Field(ge=1, le=12)] = 1
    unit: Annotated[int, Field(ge=1, le=2 * MOST_ATOMS)] = 3
    turn: Annotated[float, Field(ge=-180, le=180)] = 25
    temperature: Annotated[float, Field(ge=0.001, le=10)] = 0.5
    step: Annotated[int, Field(ge=1, le=8)] = 1
    # The lecture.
    present: bool = False
    controls: Annotated[tuple[Name, ...], Field(max_length=32)] | None = None
    pins: Annotated[tuple[Pin, ...], Field(max_length=MOST_PINS)] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.target not in PRESET_TITLES and not (self.target in ("custom", "data") and self.components):
            raise ValueError(f"target must be one of {', '.join(PRESET_TITLES)}, or custom or data with components")
        if self.components and not any(component.weight for component in self.components):
            raise ValueError("at least one component needs a weight above zero")
        if self.atom_weights:
            if len(self.atom_weights) != len(self.components or preset_target(self.target).groups):
                raise ValueError("atom_weights must give one number for each component")
            if not any(self.atom_weights):
                raise ValueError("the atoms need at least one mode, so the last one cannot be dropped")
        if self.placement == "rows" and not self.rows:
            raise ValueError("rows as atoms need a table; load one on the Data page")
        if self.placement == "stein" and self.kernel == "laplace":
            raise ValueError(f"Stein points minimise the KSD. {NO_KSD}".rstrip("."))
        return self

    def chosen(self) -> dict[str, Any]:
        """The fields that someone set, as opposed to those that a page is free to start as it likes."""
        return {name: getattr(self, name) for name in Scenario.model_fields if name in self.model_fields_set}

    def changed(self, **changes: Any) -> "Scenario":
        return build(self.chosen() | changes)

    def without(self, *names: str) -> "Scenario":
        return build({name: value for name, value in self.chosen().items() if name not in names})


def build(fields: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(fields)
    except ValidationError as error:
        raise InputError(describe(error)) from None


def describe(error: ValidationError) -> str:
    """The first problem, as one plain sentence."""
    problem = error.errors()[0]
    steps = [str(part + 1) if isinstance(part, int) else part[:40] for part in problem["loc"]]
    place = " ".join(step for step in steps if step.isidentifier() or step.isdigit())
    reason = problem["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("Tuple ")
    if problem["type"] == "extra_forbidden":
        place, reason = steps[-1], "is not a setting that pushviz knows"
    sentence = f"{place}{' ' if reason.startswith(('should', 'must', 'is ')) else ': '}{reason}" if place else reason
    return f"{sentence}." if place else f"{sentence[0].upper()}{sentence[1:]}."
