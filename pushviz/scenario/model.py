"""The scenario. Its field names are the URL parameters and the keys of a scenario file.

A link leaves out whatever is at its default, so the defaults of a released format version never change.
"""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from pushviz.discrepancy.kernels import AnyKernelName, Kernel
from pushviz.errors import InputError
from pushviz.measures.picture import GRID
from pushviz.measures.presets import PRESET_TITLES, RAMP, SHAPE_TITLES, preset_target
from pushviz.measures.sources import Source
from pushviz.scenario.parsing import FieldError, FrozenModel, describe, typed_number, typed_whole

VERSION = 1
MAX_ATOMS = 4096
MAX_COMPONENTS = 256
MAX_SAMPLES = 20_000
MAX_MOVED = 64
MAX_BY_HAND = 8
MAX_PINS = 40
MAX_OWN_SAMPLES = 1024
MAX_SAMPLING_STEPS = 32
CHECKPOINTS = 12  # of a training
MAX_MAGNITUDE = 1e12
MIN_LENGTH = 1e-12
MIN_DOF, MAX_DOF = 1.1, 30
WITHOUT_SCORE = ("checkerboard", "picture")

Layer = Literal["cells", "samples", "density", "arrows", "voronoi", "counts"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
Placement = Literal["iid", "lloyd", "herding", "stein", "rows"]


def _ordered(view: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    if min(view[2] - view[0], view[3] - view[1]) <= 1e-12 * max(map(abs, (*view, MIN_LENGTH))):
        raise ValueError("must be xmin, ymin, xmax, ymax, each minimum below its maximum")
    return view


def _printable(text: str) -> str:
    """Slides and figures are XML, which has no place for control characters."""
    return "".join(character if character.isprintable() else " " for character in text)


def _at_most(count: int) -> Any:
    return Field(max_length=count, fail_fast=True)


TYPED, TYPED_WHOLE = BeforeValidator(typed_number), BeforeValidator(typed_whole)  # for what is typed into a box
Coordinate = Annotated[float, Field(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
SourceCoordinate = Annotated[float, Field(ge=-1000, le=1000)]
Length = Annotated[float, Field(ge=MIN_LENGTH, le=MAX_MAGNITUDE)]
Weight = Annotated[float, Field(ge=0, le=MAX_MAGNITUDE), TYPED]
Name = Annotated[str, Field(pattern=r"^[a-z0-9_]{1,32}$")]
Text = Annotated[str, Field(max_length=300), AfterValidator(_printable)]
SourceView = Annotated[
    tuple[SourceCoordinate, SourceCoordinate, SourceCoordinate, SourceCoordinate], AfterValidator(_ordered)
]
TargetView = Annotated[tuple[Coordinate, Coordinate, Coordinate, Coordinate], AfterValidator(_ordered)]
MovedAtom = tuple[Annotated[int, Field(ge=0, lt=MAX_MOVED)], Coordinate, Coordinate]
PixelRow = Annotated[str, Field(max_length=2 * GRID, pattern=r"^([0-9a-f]{2})+$")]  # darkness, in hexadecimal
FigureRow = Annotated[tuple[Name, ...], Field(min_length=1), _at_most(3)]


class Component(FrozenModel):
    """A Gaussian, with standard deviation `long` in the direction `angle` (degrees) and `short` across it."""

    weight: Weight
    x: Annotated[Coordinate, TYPED]
    y: Annotated[Coordinate, TYPED]
    long: Annotated[Length, TYPED]
    short: Annotated[Length, TYPED]
    angle: Annotated[float, Field(ge=-360, le=360), TYPED] = 0
    group: Annotated[int, Field(ge=RAMP, le=9999), TYPED_WHOLE] = 0

    @model_validator(mode="after")
    def _not_a_line(self) -> Self:
        if max(self.long, self.short) > 1e6 * min(self.long, self.short):
            raise ValueError("may have one axis at most a million times as long as the other")
        return self


class NamedAxis(FrozenModel):
    name: Text
    centre: Annotated[float, Field(ge=-1e100, le=1e100)] = 0
    scale: Annotated[float, Field(ge=1e-100, le=1e100)] = 1


class Pin(FrozenModel):
    """A slide to be: rows of figures, and the query string of the scenario that they show."""

    figures: Annotated[tuple[FigureRow, ...], Field(min_length=1), _at_most(2)]
    page: Annotated[str, Field(pattern=r"^[a-z]{0,32}$")] = ""
    settings: Annotated[str, Field(max_length=400_000)] = ""
    caption: Text = ""
    # Whether it shares the slide of the pin before it. Saved only if so, which keeps links short.
    beside: bool = Field(default=False, exclude_if=lambda beside: not beside)


class Scenario(FrozenModel):
    # The target: a preset, which `components` replace once it is edited; or the user's table or picture.
    target: str = "three"
    components: Annotated[tuple[Component, ...], _at_most(MAX_COMPONENTS)] = ()
    axes: tuple[NamedAxis, NamedAxis] | None = None
    dof: Annotated[float, Field(ge=MIN_DOF, le=MAX_DOF), TYPED] = 4  # of Student's t
    data_as: Literal["fit", "rows"] = "fit"  # whether a table's target is `components` or `rows`
    picture: Annotated[tuple[PixelRow, ...], _at_most(GRID)] = ()
    # The atoms.
    n: Annotated[int, Field(ge=1, le=MAX_ATOMS), TYPED_WHOLE] = 128
    seed: Annotated[int, Field(ge=0, lt=2**32), TYPED_WHOLE] = 0
    placement: Placement = "iid"
    rows: Annotated[tuple[tuple[Coordinate, Coordinate, Length], ...], _at_most(MAX_ATOMS)] = ()
    atom_weights: Annotated[tuple[Weight, ...], _at_most(MAX_COMPONENTS)] = ()
    moved: Annotated[tuple[MovedAtom, ...], _at_most(MAX_MOVED)] = ()
    # The source and the discrepancies.
    source: Source = "gaussian"
    samples: Annotated[int, Field(ge=0, le=MAX_SAMPLES), TYPED_WHOLE] = 2000
    kernel: AnyKernelName = "gaussian"
    bandwidth: Annotated[Length | Literal["median"], TYPED] = 0.5
    # The stage.
    layers: Annotated[tuple[Layer, ...], _at_most(len(LAYERS))] = ("cells", "samples", "density")
    t: Annotated[float, Field(ge=0, le=1)] = 0
    probe: tuple[SourceCoordinate, SourceCoordinate] | None = None
    source_view: SourceView | None = None
    target_view: TargetView | None = None
    # The other pages.
    section: Name | None = None
    seeds: Annotated[int, Field(ge=2, le=40)] = 10
    confidence: Annotated[float, Field(ge=0.5, le=0.999)] = 0.9
    epsilon: Annotated[Length, TYPED] = 0.2
    x_axis: Literal["n", "depth", "parameters"] = "n"
    iterate: Annotated[int, Field(ge=0, le=1000)] = 0
    weights: Annotated[tuple[Annotated[float, Field(ge=-1e4, le=1e4)], ...], _at_most(MAX_BY_HAND)] = ()
    layer: Annotated[int, Field(ge=1, le=12)] = 1
    unit: Annotated[int, Field(ge=1, le=2 * MAX_ATOMS)] = 3
    turn: Annotated[float, Field(ge=-180, le=180)] = 25
    temperature: Annotated[float, Field(ge=0.001, le=10)] = 0.5
    checkpoint: Annotated[int, Field(ge=0, le=CHECKPOINTS)] = CHECKPOINTS
    sampling_steps: Annotated[int, Field(ge=1, le=MAX_SAMPLING_STEPS)] = 4
    own_samples: Annotated[tuple[tuple[Coordinate, Coordinate], ...], _at_most(MAX_OWN_SAMPLES)] = ()
    step: Annotated[int, Field(ge=0, le=9)] = 1  # 0 is the theorem itself, with which its page starts
    # The lecture.
    present: bool = False
    controls: Annotated[tuple[Name, ...], _at_most(32)] | None = None
    pins: Annotated[tuple[Pin, ...], _at_most(MAX_PINS)] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        self._check_target()
        if self.atom_weights:
            if not self.is_mixture:
                raise FieldError(
                    "atom_weights", "this target is not a mixture, so it has no modes to share atoms among"
                )
            if len(self.atom_weights) != len(self.components or preset_target(self.target).groups):
                raise FieldError("atom_weights", "the atoms’ weights must be one number for each component")
            if not any(self.atom_weights):
                raise FieldError("atom_weights", "the atoms need at least one mode, so the last one cannot be dropped")
        if self.placement == "rows" and not self.rows:
            raise FieldError("placement", "the atoms can be a table’s rows only once a table has been loaded")
        if self.placement == "stein" and (reason := Kernel(self.kernel).no_ksd):
            raise FieldError("placement", f"Stein points minimise the KSD. {reason}".rstrip("."))
        if self.placement == "stein" and self.target in WITHOUT_SCORE:
            raise FieldError("placement", "Stein points need the target’s score, and a density with edges has none")
        return self

    def _check_target(self) -> None:
        needs = {"custom": self.components, "data": self.components, "picture": self.picture}
        if self.target not in PRESET_TITLES and not needs.get(self.target):
            others = "custom or data with components, or picture with a picture"
            raise FieldError("target", f"the target must be one of {', '.join(PRESET_TITLES)}, or {others}")
        if self.components and self.target in (*SHAPE_TITLES, "picture"):
            raise FieldError("components", "this target is not a mixture, so it has no components")
        if self.components and not any(component.weight for component in self.components):
            raise FieldError("components", "the mixture needs at least one component with a weight above zero")
        if self.data_as == "rows" and not (self.target == "data" and self.rows):
            raise FieldError("data_as", "the target can be a table’s rows only once a table has been loaded")
        if self.picture and (len(set(map(len, self.picture))) > 1 or not "".join(self.picture).strip("0")):
            raise FieldError("picture", "the picture’s rows must be of one length, and some pixel must be dark")

    @property
    def is_mixture(self) -> bool:
        return self.target not in (*SHAPE_TITLES, "picture") and self.data_as == "fit"

    def chosen(self) -> dict[str, Any]:
        """The fields that someone set, as opposed to those that a page is free to start as it likes."""
        return {name: getattr(self, name) for name in Scenario.model_fields if name in self.model_fields_set}

    def changed(self, /, **changes: Any) -> "Scenario":
        """A field changed to None is no longer chosen."""
        kept = {name: value for name, value in self.chosen().items() if name not in changes}
        checked = build(kept | {name: value for name, value in changes.items() if value is not None})
        return checked.model_copy(update=kept)  # shares what is unchanged, so that an undo history stays small

    def without(self, *names: str) -> "Scenario":
        return self.changed(**dict.fromkeys(names))


def build(fields: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(fields)
    except ValidationError as error:
        raise InputError(describe(error)) from None
