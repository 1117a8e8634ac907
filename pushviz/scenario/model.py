"""The scenario, with the one description of each setting. Field names are the URL parameters and a file's keys.

A link leaves out whatever is at its default, so the defaults of a released format version never change.
"""

from collections.abc import Collection
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from pushviz.arrays import Window
from pushviz.discrepancy.kernels import AnyKernelName, Kernel
from pushviz.errors import InputError
from pushviz.measures.density.target import FormulaDensity
from pushviz.measures.picture import GRID
from pushviz.measures.presets import PRESET_TITLES, PRESETS, RAMP, preset_target
from pushviz.measures.sources import Source
from pushviz.scenario import wording
from pushviz.scenario.migrations import migrated_curves
from pushviz.scenario.parsing import FieldError, FrozenModel, describe
from pushviz.scenario.setting import Scope, Setting, Slider
from pushviz.scenario.values import (
    MAX_CURVES,
    MAX_MOVED,
    MAX_WORDS,
    TYPED,
    TYPED_WHOLE,
    Component,
    Coordinate,
    KeptCurves,
    Length,
    Markdown,
    MovedAtom,
    Name,
    NamedAxis,
    Pin,
    PixelRow,
    SourceCoordinate,
    SourceView,
    TargetView,
    Text,
    Weight,
    WorkItem,
    at_most,
)

VERSION = 1
MAX_ATOMS = 4096
MAX_COMPONENTS = 256
MAX_SAMPLES = 20_000
MAX_BY_HAND = 8
MAX_COMPARED = 64  # atoms, on the screens about cost
MAX_SWAPS = 16
MAX_PINS = 40
MAX_UNUSED = 128  # items of one kind in a file. The app's own limits are in own_work.py
MAX_OWN_SAMPLES = 1024
MAX_SAMPLING_STEPS = 32
CHECKPOINTS = 12  # of a training
MIN_RATE, MAX_RATE = 1e-5, 0.03  # a GAN's learning rates
MIN_DOF, MAX_DOF = 1.1, 30
TEMPERATURES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
OWN_TITLES = {
    "custom": "Your mixture",
    "data": "Your data",
    "picture": "Your picture",
    "formula": "Your formula",
}  # the targets that are no preset

Layer = Literal["cells", "samples", "density", "arrows", "voronoi", "counts"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
PartitionName = Literal["sectors", "strips", "swapped"]
Placement = Literal["iid", "lloyd", "herding", "stein", "rows"]


def _target_data(title: str, description: str) -> Setting:
    return Setting(title, in_link="packed", is_part_of_target=True, description=description)


def _learning_rate(network: str) -> Setting:
    slider = Slider(is_log=True, exact=f"Exact learning rate of the {network}", stops=())
    noun = f"the {network}’s learning rate"
    return Setting(
        f"{network.title()}’s learning rate",
        noun,
        lambda rate: f"{network}’s learning rate {Decimal(repr(rate)):f}",
        slider=slider,
        description=f"The learning rate of the GAN’s {network}.",
    )


def _position(title: str, **more: Any) -> Setting:
    return Setting(title, scope=Scope.POSITION, is_evident=True, **more)


def _unused(title: str) -> Setting:
    description = f"{title}, which are saved but not in use. Only a file of all your work holds them."
    return Setting(title, in_link="packed", is_private=True, scope=Scope.COLLECTION, description=description)


def own_title(target: str) -> str:
    """Return the title of a target that the user made, or of a preset that they edited."""
    return OWN_TITLES.get(target) or f"{PRESET_TITLES.get(target, 'A preset')} (edited)"


def _titled(item: Any) -> Any:
    """Release 1.0.0 saved an unused target's name, where an item now has a title."""
    if isinstance(item, dict) and isinstance(item.get("target"), str):
        return {"title": own_title(item["target"]), "settings": item.get("settings")}
    return item


class Scenario(FrozenModel):
    # The target: a preset, which `components` replace once it is edited; or the user's table, picture or formula.
    target: Annotated[
        str,
        Setting(
            "Target",
            options=PRESET_TITLES,
            is_evident=True,
            is_part_of_target=True,
            description="The distribution to express. `custom` and `data` need `components`, and `picture` and "
            "`formula` need the parameter of that name.",
        ),
    ] = "three"
    components: Annotated[
        tuple[Component, ...],
        at_most(MAX_COMPONENTS),
        _target_data("Components", description="The Gaussians of a mixture that was edited, drawn or fitted."),
    ] = ()
    axes: Annotated[
        tuple[NamedAxis, NamedAxis] | None,
        _target_data("Axes", description="The name, centre and scale of each of a table’s two columns."),
    ] = None
    rows: Annotated[
        tuple[tuple[Coordinate, Coordinate, Length], ...],
        at_most(MAX_ATOMS),
        _target_data("Rows", description="The x, y and mass of each row of a table."),
    ] = ()
    picture: Annotated[
        tuple[PixelRow, ...],
        at_most(GRID),
        _target_data(
            "Picture",
            description="Rows of pixels, from the top, with two hexadecimal digits of darkness for each of up to "
            "128 pixels.",
        ),
    ] = ()
    formula: Annotated[
        str,
        Setting(
            "Formula", is_part_of_target=True, description="A density in x, y and r. A link must write `+` as `%2B`."
        ),
    ] = ""
    formula_as: Annotated[
        Literal["density", "log"],
        Setting(
            "The formula is",
            options={"density": "A density", "log": "A log-density"},
            is_part_of_target=True,
            description="Whether the formula is the density or its logarithm.",
        ),
    ] = "density"
    box: Annotated[
        TargetView,
        Setting(
            "The formula’s box",
            in_link="list",
            is_part_of_target=True,
            description="The xmin, ymin, xmax and ymax of the box to which the formula is restricted.",
        ),
    ] = (-4, -4, 4, 4)
    dof: Annotated[
        float,
        Field(ge=MIN_DOF, le=MAX_DOF),
        TYPED,
        Setting(
            "Tails (ν)",
            "the degrees of freedom ν",
            "ν = {:.3g}",
            slider=Slider(is_log=True, exact="Exact ν"),
            description="The degrees of freedom ν of Student’s t.",
        ),
    ] = 4
    data_as: Annotated[
        Literal["fit", "rows"],
        Setting(
            "Table as",
            options={"rows": "Its rows", "fit": "A fitted mixture"},
            is_part_of_target=True,
            description="Whether the target of a table is its fitted mixture or its rows.",
        ),
    ] = "fit"
    rows_by_mass: Annotated[
        bool,
        Setting(
            "Rows chosen by mass",
            is_part_of_target=True,
            description="Whether heavier rows are likelier to be atoms, as in any table with unequal masses. "
            "Otherwise the atoms are the first n rows.",
        ),
    ] = False

    # The atoms.
    n: Annotated[
        int,
        Field(ge=1, le=MAX_ATOMS),
        TYPED_WHOLE,
        Setting(
            "Atoms (n)",
            words="n = {:,}",
            is_evident=True,
            slider=Slider(is_log=True, is_whole=True, exact="Exact n"),
            description="The number of atoms.",
        ),
    ] = 128
    placement: Annotated[
        Placement,
        Setting(
            "Placement",
            words=wording.placement_words,
            options=wording.PLACEMENT_TITLES,
            description="How the atoms are chosen. `iid` means random samples.",
        ),
    ] = "iid"
    atom_weights: Annotated[
        tuple[Weight, ...],
        at_most(MAX_COMPONENTS),
        Setting(
            "Proportions of the atoms",
            words=wording.shares_words,
            in_link="packed",
            depends_on=("target", "atoms_from"),
            description="The proportion of the atoms that each component gets, if that differs from the target’s.",
        ),
    ] = ()
    atoms_from: Annotated[
        Literal["target", "share", "dropped", "shift", "gaussian"],
        Setting(
            "Atoms from",
            words=wording.model_words,
            options=wording.MODEL_TITLES,
            depends_on=("has_modes", "atom_weights"),
            description="The target, or the wrong model from which the atoms are drawn.",
        ),
    ] = "target"
    share: Annotated[
        float,
        Field(ge=0, le=1),
        TYPED,
        Setting(
            "First mode’s proportion",
            "the proportion",
            "{:.0%} of atoms in the first mode",
            slider=Slider(stops=()),
            description="The first mode’s proportion of the atoms, for `atoms_from=share`.",
        ),
    ] = 0.9
    shift: Annotated[
        Coordinate,
        TYPED,
        Setting(
            "Shift",
            "the shift",
            "atoms shifted by {:.3g}",
            is_length=True,
            slider=Slider(span=(0, 2), stops=()),
            description="How far the atoms are moved along x, for `atoms_from=shift`.",
        ),
    ] = 0.2
    moved: Annotated[
        tuple[MovedAtom, ...],
        at_most(MAX_MOVED),
        Setting(
            "Moved atoms",
            words=wording.moved_words,
            in_link="packed",
            depends_on=("target", "modes_with_atoms"),
            description="The atoms that were moved by hand.",
        ),
    ] = ()
    seed: Annotated[
        int,
        Field(ge=0, lt=2**32),
        TYPED_WHOLE,
        Setting(
            "Seed",
            "the seed",
            "seed {}",
            slider=Slider(is_whole=True, exact="Exact seed", span=(0, 99)),
            description="The seed of the random numbers.",
        ),
    ] = 0

    # The source and the discrepancies.
    source: Annotated[
        Source,
        Setting(
            "Source",
            words=wording.source_words,
            options=wording.SOURCE_TITLES,
            description="The distribution of the noise. `cube` is the square, and `ball` is the disc.",
        ),
    ] = "gaussian"
    samples: Annotated[
        int,
        Field(ge=0, le=MAX_SAMPLES),
        TYPED_WHOLE,
        Setting(
            "Source samples",
            "the number of samples",
            "{:,} source samples",
            is_evident=True,
            slider=Slider(is_whole=True, exact="Exact number of samples"),
            description="The number of noise points that are drawn.",
        ),
    ] = 2000
    kernel: Annotated[
        AnyKernelName,
        Setting(
            "Kernel",
            words=wording.kernel_words,
            options=wording.KERNEL_TITLES,
            description="The kernel of MMD and KSD.",
        ),
    ] = "gaussian"
    bandwidth: Annotated[
        Length | Literal["median"],
        TYPED,
        Setting(
            "Bandwidth",
            "the bandwidth",
            wording.bandwidth_words,
            is_costly=True,
            is_length=True,
            slider=Slider(
                is_log=True, exact="Exact σ", span=(0.02, 20), stops=(0.25, 0.5, 2, 4), has_relative_stops=True
            ),
            description="The kernel’s bandwidth σ.",
        ),
    ] = 0.5

    # The studies of convergence.
    seeds: Annotated[
        int,
        Field(ge=2, le=40),
        Setting(
            "Random runs",
            words="{} random runs",
            slider=Slider(is_whole=True, stops=()),
            description="The number of random runs.",
        ),
    ] = 10
    confidence: Annotated[
        float,
        Field(ge=0.5, le=0.999),
        Setting(
            "Confidence",
            words="confidence {:g}",
            is_evident=True,
            slider=Slider(stops=()),
            description="The probability with which the bounds hold.",
        ),
    ] = 0.9
    epsilon: Annotated[
        Length,
        TYPED,
        Setting(
            "Error ε",
            "the error ε",
            "ε = {:.3g}",
            is_evident=True,
            is_length=True,
            slider=Slider(is_log=True, exact="Exact ε", span=(0.01, 2)),
            description="The error ε that the network should reach.",
        ),
    ] = 0.2
    x_axis: Annotated[
        Literal["n", "depth", "parameters"],
        Setting(
            "Horizontal axis",
            words="against {}",
            is_evident=True,
            options={"n": "Atoms", "depth": "Depth", "parameters": "Parameters"},
            description="The horizontal axis of the charts of rates.",
        ),
    ] = "n"

    # The other cells and plans.
    partition: Annotated[
        PartitionName,
        Setting(
            "Other cells",
            words="against {}",
            is_evident=True,
            options=wording.PARTITION_TITLES,
            description="The cells that are compared with the power cells.",
        ),
    ] = "sectors"
    overlap: Annotated[
        float,
        Field(ge=0.001, le=100),
        Setting(
            "Overlap λ",
            words="overlap λ = {:g}",
            is_evident=True,
            slider=Slider(is_log=True, stops=(0.001, 0.1, 0.5, 2, 100)),
            description="The overlap λ of entropic transport.",
        ),
    ] = 0.5

    # Sweeps and kept curves.
    over: Annotated[
        Literal["n", "bandwidth", "separation", "spread", "share", "shift", "dof", "dim"],
        Setting(
            "Vary",
            is_evident=True,
            options={name: swept.title for name, swept in wording.SWEPT.items()},
            description="The setting that a sweep varies.",
        ),
    ] = "n"
    by: Annotated[
        Literal["none", "kernel", "placement", "atoms_from", "n", "bandwidth"],
        Setting(
            "Curves",
            is_evident=True,
            options=wording.COMPARISON_TITLES,
            description="What differs between the curves of a sweep.",
        ),
    ] = "none"
    y_axis: Annotated[
        Literal["distance", "power"],
        Setting(
            "Show",
            is_evident=True,
            options={"distance": "Distance", "power": "Statistical power"},
            description="Whether a sweep shows the distance or its statistical power.",
        ),
    ] = "distance"
    curves: Annotated[
        tuple[KeptCurves, ...],
        at_most(MAX_CURVES),
        BeforeValidator(migrated_curves),
        Setting(
            "Kept curves", is_evident=True, in_link="packed", description="The curves that were kept on the playground."
        ),
    ] = ()

    # The other generators.
    offsets: Annotated[
        Literal["exact", "balanced"],
        Setting(
            "Offsets",
            words="{} offsets",
            options={"exact": "Exact offsets", "balanced": "Balanced offsets"},
            description="The offsets of the smoothed map on Generalising. Balanced offsets need at most 1,024 atoms.",
        ),
    ] = "exact"
    temperature: Annotated[
        float,
        Field(ge=TEMPERATURES[0], le=TEMPERATURES[-1]),
        Setting(
            "Temperature",
            words="τ = {:g}",
            is_evident=True,
            slider=Slider(is_log=True, stops=TEMPERATURES),
            description="The temperature τ of the smoothed map.",
        ),
    ] = 0.5
    sampling_steps: Annotated[
        int,
        Field(ge=1, le=MAX_SAMPLING_STEPS),
        Setting(
            "Sampling steps",
            words="sampling steps: {}",
            is_evident=True,
            slider=Slider(is_log=True, is_whole=True, stops=(1, 4, 8, 32)),
            description="The number of steps in which a trained flow draws a sample.",
        ),
    ] = 4
    learning_rate: Annotated[float, Field(ge=MIN_RATE, le=MAX_RATE), TYPED, _learning_rate("generator")] = 0.001
    critic_learning_rate: Annotated[float, Field(ge=MIN_RATE, le=MAX_RATE), TYPED, _learning_rate("critic")] = 0.002
    width: Annotated[
        int,
        Field(ge=2, le=128),
        Setting(
            "Width",
            "the width",
            "width {}",
            slider=Slider(is_log=True, is_whole=True, stops=()),
            description="The number of units in each layer of the GAN.",
        ),
    ] = 64
    own_samples: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...],
        at_most(MAX_OWN_SAMPLES),
        Setting(
            "Your samples",
            words="your samples",
            is_evident=True,
            in_link="packed",
            description="Your own model’s samples, which Generalising scores.",
        ),
    ] = ()

    # Where the user is in a figure.
    t: Annotated[
        float, Field(ge=0, le=1), _position("Flow", words="t = {:.2f}", description="The time of the flow.")
    ] = 0
    probe: Annotated[
        tuple[SourceCoordinate, SourceCoordinate] | None,
        _position("Probe", in_link="list", depends_on=("source",), description="The x and y of the probe."),
    ] = None
    point: Annotated[
        tuple[Annotated[int, Field(ge=0, le=99)], Annotated[int, Field(ge=0, le=99)]] | None,
        _position(
            "Case",
            in_link="list",
            depends_on=("over", "by"),
            description="The curve and the value of a sweep’s chosen case, counted from 0, as in `0,4`.",
        ),
    ] = None
    source_view: Annotated[
        SourceView | None,
        _position(
            "The source’s view",
            in_link="list",
            depends_on=("source",),
            description="The xmin, ymin, xmax and ymax of the source’s plane.",
        ),
    ] = None
    target_view: Annotated[
        TargetView | None,
        _position(
            "The target’s view",
            in_link="list",
            depends_on=("target",),
            description="The xmin, ymin, xmax and ymax of the target’s plane.",
        ),
    ] = None
    iterate: Annotated[
        int,
        Field(ge=0, le=1000),
        _position(
            "Step", words="step {}", slider=Slider(is_whole=True, stops=25), description="The step of Newton’s method."
        ),
    ] = 0
    weights: Annotated[
        tuple[Annotated[float, Field(ge=-1e4, le=1e4)], ...],
        at_most(MAX_BY_HAND),
        _position(
            "Weights",
            in_link="list",
            depends_on=("target",),
            description="The weights ψ that were set by hand. Those that are left out are zero.",
        ),
    ] = ()
    swaps: Annotated[
        tuple[Annotated[int, Field(ge=0, lt=MAX_COMPARED)], ...],
        at_most(2 * MAX_SWAPS),
        _position(
            "Swaps",
            in_link="list",
            depends_on=("target",),
            description="Pairs of atoms that exchange their cells, counted from 0, as in `0,5,2,3`.",
        ),
    ] = ()
    sinkhorn_step: Annotated[
        int,
        Field(ge=0, le=1000),
        _position(
            "Sinkhorn’s step",
            words="step {}",
            slider=Slider(is_whole=True, stops=(0, 1, 3)),
            depends_on=("overlap",),
            description="The step of Sinkhorn’s algorithm. A larger number than there are steps shows the last.",
        ),
    ] = 1000
    layer: Annotated[
        int,
        Field(ge=1, le=12),
        _position("Layer", slider=Slider(is_whole=True), description="The layer of the network that is shown."),
    ] = 1
    unit: Annotated[
        int,
        Field(ge=1, le=2 * MAX_ATOMS),
        _position("Unit", slider=Slider(is_whole=True), description="The unit of that layer that is shown."),
    ] = 3
    turn: Annotated[
        float,
        Field(ge=-180, le=180),
        _position(
            "Turn",
            slider=Slider(is_whole=True, suffix="°", stops=25),
            description="The angle, in degrees, from which the potential’s surface is seen.",
        ),
    ] = 25
    plane: Annotated[  # More stops would leave the course site no frames for the probe
        float,
        Field(ge=-180, le=180),
        _position(
            "Move the slice",
            slider=Slider(is_whole=True, suffix="°", stops=(0, 30)),
            description="The angle, in degrees, that places the slice through the digits’ noise.",
        ),
    ] = 0
    checkpoint: Annotated[
        int,
        Field(ge=0, le=CHECKPOINTS),
        _position(
            "Batches trained",
            words=lambda k: f"{(k / CHECKPOINTS) ** 2:.0%} of the training",
            slider=Slider(is_whole=True, stops=25),
            description="How far training has gone. Checkpoint k has had (k/12)² of the batches.",
        ),
    ] = CHECKPOINTS

    # Which screen is shown, and how.
    section: Annotated[Name | None, Setting("Sections", scope=Scope.SECTION, description="The tab of a page.")] = None
    step: Annotated[
        Annotated[int, Field(ge=0)] | Name,
        Field(union_mode="left_to_right"),
        Setting(
            "Steps",
            scope=Scope.SECTION,
            description="The id of a step of the proof, or a step’s number in a lesson. Step 0 is the theorem or "
            "the lesson’s cover, and a link with no step opens there.",
        ),
    ] = 1
    layers: Annotated[
        tuple[Layer, ...],
        at_most(len(LAYERS)),
        Setting(
            "Layers",
            words=wording.layers_words,
            is_evident=True,
            options={name: name.title() for name in LAYERS},
            in_link="list",
            scope=Scope.DISPLAY,
            description="What is drawn on the planes.",
        ),
    ] = ("cells", "samples", "density")
    present: Annotated[bool, Setting("Present", scope=Scope.DISPLAY, description="Whether to present.")] = False
    planes_only: Annotated[
        bool,
        Setting(
            "Only the planes",
            scope=Scope.DISPLAY,
            description="Whether to hide the charts, the tables and the words while presenting.",
        ),
    ] = False
    controls: Annotated[
        Annotated[tuple[Name, ...], at_most(32)] | None,
        Setting(
            "Controls to show",
            in_link="list",
            scope=Scope.DISPLAY,
            description="The controls to show while presenting, such as `target,n,bandwidth,flow,layers,edit`.",
        ),
    ] = None

    # The open lesson, whose steps are the pins, and the user's work that is not in use.
    lesson: Annotated[
        Text, Setting("The lesson’s title", scope=Scope.COLLECTION, description="The title of the lesson.")
    ] = ""
    introduction: Annotated[
        Markdown,
        Field(max_length=MAX_WORDS["introduction"]),
        Setting("Introduction", scope=Scope.COLLECTION, description="The words on the lesson’s cover."),
    ] = ""
    pins: Annotated[
        tuple[Pin, ...],
        at_most(MAX_PINS),
        Setting(
            "Pinned views",
            in_link="packed",
            scope=Scope.COLLECTION,
            description="The pinned views, which are the slides of a deck or the steps of a lesson.",
        ),
    ] = ()
    unused_targets: Annotated[
        tuple[Annotated[WorkItem, BeforeValidator(_titled)], ...], at_most(MAX_UNUSED), _unused("Your other targets")
    ] = ()
    unused_samples: Annotated[tuple[WorkItem, ...], at_most(MAX_UNUSED), _unused("Your other samples")] = ()
    unused_lessons: Annotated[tuple[WorkItem, ...], at_most(MAX_UNUSED), _unused("Your other lessons")] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        self._check_target()
        if self.atom_weights:
            if not self.is_mixture:
                raise FieldError(
                    "atom_weights", "this target is not a mixture, so it has no modes to divide the atoms among"
                )
            if len(self.atom_weights) != len(self.components or preset_target(self.target).groups):
                raise FieldError("atom_weights", "the atoms’ weights must be one number for each component")
            if not any(self.atom_weights):
                raise FieldError("atom_weights", "the atoms need at least one mode, so the last one cannot be dropped")
        if self.placement == "rows" and not self.rows:
            raise FieldError("placement", "the atoms can be a table’s rows only once a table has been loaded")
        if self.placement == "stein" and (reason := Kernel(self.kernel).no_ksd):
            raise FieldError("placement", f"Stein points minimise the KSD. {reason}".rstrip("."))
        if self.placement == "stein" and not self.has_score:
            raise FieldError("placement", "Stein points need the target’s score, and a density with edges has none")
        return self

    def _check_target(self) -> None:
        needs = {"custom": self.components, "data": self.components, "picture": self.picture, "formula": self.formula}
        if self.target not in PRESET_TITLES and not needs.get(self.target):
            others = "custom or data with components, picture with a picture, or formula with a formula"
            raise FieldError("target", f"the target must be one of {', '.join(PRESET_TITLES)}, or {others}")
        if self.components and not _has_components(self.target):
            raise FieldError("components", "this target is not a mixture, so it has no components")
        if self.components and not any(component.weight for component in self.components):
            raise FieldError("components", "the mixture needs at least one component with a weight above zero")
        if self.data_as == "rows" and not (self.target == "data" and self.rows):
            raise FieldError("data_as", "the target can be a table’s rows only once a table has been loaded")
        if self.picture and (len(set(map(len, self.picture))) > 1 or not "".join(self.picture).strip("0")):
            raise FieldError("picture", "the picture’s rows must be of one length, and some pixel must be dark")
        if self.formula and self.target != "formula":
            raise FieldError("formula", "the formula is used only if the target is “formula”")
        if self.formula:
            try:
                formula_target(self.formula, self.formula_as, self.box)
            except InputError as error:
                raise FieldError("formula", str(error).removesuffix(".")) from None

    @property
    def has_score(self) -> bool:
        """A table's rows borrow the score of their fit."""
        if self.target == "formula":
            return formula_target(self.formula, self.formula_as, self.box).has_score
        return preset_target(self.target).distribution.has_score if self.target in PRESETS else self.target != "picture"

    @property
    def is_mixture(self) -> bool:
        return _has_components(self.target) and self.data_as == "fit"

    @property
    def is_lesson(self) -> bool:
        """Whether the pins are a lesson that someone has written, and not only figures for a deck."""
        is_written = any(pin.has_words or pin.notes or not pin.figures for pin in self.pins)
        return bool(self.lesson or self.introduction or is_written)

    @property
    def has_modes(self) -> bool:
        """Whether the target is a mixture of more than one mode. Components along a ramp are a mode each."""
        if not self.is_mixture:
            return False
        groups = [part.group for part in self.components if part.weight] or preset_target(self.target).groups
        return len(set(groups)) > 1 or (len(groups) > 1 and groups[0] == RAMP)

    @property
    def modes_with_atoms(self) -> tuple[bool, ...]:
        """For each of a mixture's components, whether atoms are drawn from it."""
        if not self.is_mixture:
            return ()
        weights = [component.weight for component in self.components] or preset_target(self.target).mixture.weights
        return tuple(bool(weight) for weight in self.atom_weights or weights)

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

    def only(self, names: Collection[str]) -> "Scenario":
        """With every other setting at its default. It is not checked again, so name the target's parts together."""
        kept = {name: getattr(self, name) for name in self.model_fields_set if name in names}
        return DEFAULTS.model_copy(update=kept)


SETTINGS: dict[str, Setting] = {
    name: next(part for part in field.metadata if isinstance(part, Setting))
    for name, field in Scenario.model_fields.items()
}
NOUNS = {name: setting.noun for name, setting in SETTINGS.items() if setting.noun}
PRESET_PARAMETERS = tuple(name for preset in PRESETS.values() for name in preset.parameters)
TARGET = (*(name for name, setting in SETTINGS.items() if setting.is_part_of_target), *PRESET_PARAMETERS)


def in_scope(*scopes: Scope) -> list[str]:
    return [name for name, setting in SETTINGS.items() if setting.scope in scopes]


def build(fields: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(fields)
    except ValidationError as error:
        raise InputError(describe(error, NOUNS)) from None


@lru_cache(maxsize=128)
def formula_target(formula: str, formula_as: str, box: Window) -> FormulaDensity:
    """Return the target that these three fields describe, or raise an InputError that says why there is none."""
    xmin, ymin, xmax, ymax = box
    return FormulaDensity(formula, [(xmin, xmax), (ymin, ymax)], log=formula_as == "log")


def _has_components(target: str) -> bool:
    return preset_target(target).is_mixture if target in PRESETS else target in ("custom", "data")


DEFAULTS = Scenario()
