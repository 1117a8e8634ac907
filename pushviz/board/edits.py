"""Everything that a user can do, as a tagged union. `do` is the tag."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, Field, TypeAdapter, ValidationError

from pushviz.errors import InputError
from pushviz.scenario.parsing import FrozenModel, describe
from pushviz.scenario.values import Coordinate, CurveName, Name, Text

Index = Annotated[int, Field(ge=0, le=10**6)]
Share = Annotated[float, Field(ge=0, le=1)]
Point = tuple[Coordinate, Coordinate]
Fields = Annotated[dict[str, Any], Field(max_length=64)]  # checked by the scenario that they go into
Key = Annotated[str, Field(max_length=64)]  # of an item of the user's own work
StoredTexts = Annotated[dict[str, str], Field(max_length=1000)]  # all such items, as the browser stores them
Path = Annotated[str, Field(pattern=r"^[a-z]{0,32}$")]


class _Edit(FrozenModel):
    gesture: int | None = None  # edits of one gesture, such as a drag, are undone together


class Set(_Edit):
    do: Literal["set"] = "set"
    fields: Fields  # None leaves a field to the page again


class ChangeComponent(_Edit):
    do: Literal["component"] = "component"
    index: Index
    values: Fields


class MoveMode(_Edit):
    """One component's mean goes to `at`, and the rest of its mode moves as far."""

    do: Literal["mode"] = "mode"
    index: Index
    at: Point


class WeighComponent(_Edit):
    do: Literal["weigh"] = "weigh"
    index: Index
    share: Share


class WeighAtoms(_Edit):
    do: Literal["weigh_atoms"] = "weigh_atoms"
    index: Index
    share: Share


class SetAtomWeight(_Edit):
    do: Literal["atom_weight"] = "atom_weight"
    index: Index
    weight: float | str | None


class AddComponent(_Edit):
    do: Literal["add"] = "add"
    at: Point | None = None


class DeleteComponent(_Edit):
    do: Literal["delete"] = "delete"
    index: Index
    whole_mode: bool = False


class DrawStroke(_Edit):
    do: Literal["stroke"] = "stroke"
    points: Annotated[list[Point], Field(min_length=1, max_length=2000, fail_fast=True)]


class MoveAtom(_Edit):
    do: Literal["atom"] = "atom"
    index: Index
    at: Point


class Reset(_Edit):
    do: Literal["reset"] = "reset"


class PinView(_Edit):
    do: Literal["pin"] = "pin"
    figure: Name | None = None  # all that are on screen, if None


class TitlePin(_Edit):
    do: Literal["title_pin"] = "title_pin"
    index: Index
    caption: Text
    of_pair: bool = False  # whether it is the title of the slide that the pin shares


class PairPin(_Edit):
    do: Literal["pair_pin"] = "pair_pin"
    index: Index
    beside: bool


class MovePin(_Edit):
    do: Literal["move_pin"] = "move_pin"
    index: Index
    to: Index | None  # None removes it


class NewLesson(_Edit):
    do: Literal["new_lesson"] = "new_lesson"
    from_proof: bool = False


class AddStep(_Edit):
    """Add a step of words alone, after the step that is shown or else at the end."""

    do: Literal["add_step"] = "add_step"


class WriteCover(_Edit):
    do: Literal["write_cover"] = "write_cover"
    fields: dict[Literal["lesson", "introduction"], str]


class WriteStep(_Edit):
    do: Literal["write_step"] = "write_step"
    index: Index
    fields: dict[Literal["caption", "text", "question", "answer", "notes"], str]


class PickStepControl(_Edit):
    """Give a step this control, or take it away if the step has it."""

    do: Literal["step_control"] = "step_control"
    index: Index
    name: Name


class OpenStep(_Edit):
    """Go to the screen that the step's view came from."""

    do: Literal["open_step"] = "open_step"
    index: Index


class UpdateStep(_Edit):
    """Replace the step's view with what is on screen."""

    do: Literal["update_step"] = "update_step"
    index: Index


class KeepCurves(_Edit):
    do: Literal["keep_curves"] = "keep_curves"


class UseCurves(_Edit):
    """Make a kept curve's settings current again."""

    do: Literal["use_curves"] = "use_curves"
    index: Index


class NameCurves(_Edit):
    do: Literal["name_curves"] = "name_curves"
    index: Index
    name: CurveName


class RemoveCurves(_Edit):
    do: Literal["remove_curves"] = "remove_curves"
    index: Index


class LoadFile(_Edit):
    do: Literal["load"] = "load"
    content: Base64Bytes
    name: Annotated[str, Field(max_length=1000)] = ""  # its suffix tells a lesson from a scenario file
    beside: Annotated[dict[str, Base64Bytes], Field(max_length=100)] = Field(default={})  # for a lesson's views


class UseData(_Edit):
    """A target that a host has made of the user's own file or formula."""

    do: Literal["data"] = "data"
    fields: Fields


class ReuseWork(_Edit):
    """Return to a target, a set of samples or a lesson that the user made earlier."""

    do: Literal["reuse"] = "reuse"
    key: Key


class RemoveWork(_Edit):
    do: Literal["remove"] = "remove"
    key: Key


class ShowExample(_Edit):
    """The section's own."""

    do: Literal["show_example"] = "show_example"


class CloseExample(_Edit):
    do: Literal["close_example"] = "close_example"


class KeepExample(_Edit):
    do: Literal["keep_example"] = "keep_example"


class Visit(_Edit):
    """Settings among the fields are shown as an example called `title`."""

    do: Literal["visit"] = "visit"
    page: Path
    fields: Fields = Field({})
    title: Text = ""


class OpenPlayground(_Edit):
    """With what this page shows, its starting values included."""

    do: Literal["open"] = "open"
    fields: Fields = Field({})
    title: Text = ""


class Restore(_Edit):
    """Start from a link, or from all that a browser has kept."""

    do: Literal["restore"] = "restore"
    page: Path = ""
    query: str
    work: StoredTexts = Field(default={})


class Sync(_Edit):
    """Another tab has changed the user's saved work."""

    do: Literal["sync"] = "sync"
    work: StoredTexts


class Return(_Edit):
    """The browser's Back or Forward."""

    do: Literal["return"] = "return"
    page: Path = ""
    query: str


class Undo(_Edit):
    do: Literal["undo"] = "undo"


class Check(_Edit):
    """Run the test that the screen offers."""

    do: Literal["check"] = "check"


class Export(_Edit):
    do: Literal["export"] = "export"
    what: Literal["scenario", "lesson", "weights", "figure", "deck", "site"]
    with_unused: bool = False  # whether a scenario file also holds the user's work that is not in use
    format: Name = "svg"
    figure: Name = "transport"
    slides: Literal["pins", "story", "tour"] = "story"
    step: Index | None = None  # the only step in the deck, counted from 1
    background: Literal["light", "dark", "transparent"] = "light"
    width: Literal[1920, 3840, "column", "text"] = 1920  # a slide's in pixels, or one of a paper's


Change = (
    Set
    | ChangeComponent
    | MoveMode
    | WeighComponent
    | WeighAtoms
    | SetAtomWeight
    | AddComponent
    | DeleteComponent
    | DrawStroke
    | MoveAtom
    | Reset
    | TitlePin
    | PairPin
    | MovePin
    | KeepCurves
    | UseCurves
    | NameCurves
    | RemoveCurves
    | UseData
)  # those that make a new scenario, and do nothing else
LessonEdit = NewLesson | AddStep | WriteCover | WriteStep | PickStepControl | OpenStep | UpdateStep
Transition = (
    Change
    | PinView
    | LessonEdit
    | ReuseWork
    | RemoveWork
    | LoadFile
    | ShowExample
    | CloseExample
    | KeepExample
    | Visit
    | OpenPlayground
    | Return
)
Edit = Transition | Restore | Sync | Undo | Check | Export
_EDIT: TypeAdapter[Edit] = TypeAdapter(Annotated[Edit, Field(discriminator="do")])


def parse_edit(sent: Any) -> Edit:
    try:
        return _EDIT.validate_python(sent)
    except ValidationError as error:
        raise InputError(f"pushviz does not recognise this edit: {describe(error).strip()}") from None
