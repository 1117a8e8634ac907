"""The description of a figure. With one, a figure can be put on any screen, downloaded, pinned and exported."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from pushviz.discrepancy.distances import DISTANCES
from pushviz.figures.model.pictures import Picture, Scene, View
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.results import Results
from pushviz.scenario.describe import settings_sentence
from pushviz.scenario.model import MAX_ATOMS, TARGET, Scenario
from pushviz.scenario.wrong_models import MODEL, unused_model_settings

# The groups of settings that many figures depend on.
KERNEL = ("kernel", "bandwidth")
ATOMS = (*TARGET, "n", "placement", *MODEL, "moved", "seed")
CELLS = (*ATOMS, "source")
SOURCE_PLANE, TARGET_PLANE = ("source", "source_view"), (*TARGET, "target_view", "layers")
PLANES = (*ATOMS, *SOURCE_PLANE, *TARGET_PLANE)
STUDY = (*TARGET, *KERNEL, "seeds")


class Tier(IntEnum):
    """How many versions of a figure can be computed beforehand, for a deck or the course site."""

    QUICK = 0  # one for every n
    MODERATE = 1  # one for each of a few n
    SLOW = 2  # one n only, as when a network must be trained for each
    LIVE_ONLY = 3  # too many pictures, or too slow, for the course site


class SpeakerNotes(NamedTuple):
    """What a lecturer might say and ask at a slide. Every sentence must hold for any scenario."""

    points: tuple[str, ...]
    question: str = ""  # for the room
    answer: str = ""


@dataclass(frozen=True)
class Figure:
    name: str  # pins and links hold it, so it is kept for good
    title: str  # in lists; the picture's own title may hold its numbers
    build: Callable[[View], Picture] = field(compare=False)
    settings: tuple[str, ...]  # all that change it. It is drawn with every other setting at its default
    tier: Tier = Tier.MODERATE
    is_editable: bool = False  # whether the target and the atoms can be dragged on it, and its layers chosen
    # Returns those of its settings that have no effect in a given scenario.
    unused: Callable[[Scenario], set[str]] = field(default=unused_model_settings, compare=False)
    max_atoms: int = MAX_ATOMS  # `build` is never given a larger n, and the figure's screen and slide say this one
    printed: tuple[str, ...] = ()  # settings whose values it shows, though they are not evident in other figures
    notes: SpeakerNotes | None = None

    @property
    def has_flow(self) -> bool:
        return "t" in self.settings

    @property
    def has_planes(self) -> bool:
        """Whether it is a scene, which the signature of its function says."""
        build = self.build.func if isinstance(self.build, partial) else self.build
        return build.__annotations__["return"] is Scene

    def settings_in(self, scenario: Scenario) -> set[str]:
        """Return the settings that change it in this scenario. Herding and Stein points are chosen with the kernel."""
        needs_kernel = "placement" in self.settings and scenario.placement in ("herding", "stein")
        return {*self.settings, *(KERNEL if needs_kernel else ())} - self.unused(scenario)

    def atom_limit(self, scenario: Scenario) -> int:
        """Return the largest n that it draws. Where the atoms are a table's rows, there are no more atoms than rows."""
        draws_rows = scenario.placement == "rows" and set(ATOMS) <= set(self.settings)
        return min(self.max_atoms, len(scenario.rows)) if draws_rows else self.max_atoms

    def draw(self, scenario: Scenario, theme: Theme, results: Results) -> Picture:
        """Call this through `Results.poll` or `Batch.finish`, which say whether the picture is complete."""
        scenario = capped(scenario, [self])
        picture = self.build(View(scenario.only(self.settings_in(scenario)), theme, results))
        return replace(picture, settings=settings_sentence(scenario, unprinted_settings([self], scenario)))


Grid = tuple[tuple[Figure, ...], ...]  # figures in rows
Rows = tuple[tuple[str, ...], ...]  # the names in a grid, as pins hold them and the browser gets them


def rows_of(grid: Grid) -> Rows:
    return tuple(tuple(figure.name for figure in row) for row in grid)


def settings_of(figures: Iterable[Figure], scenario: Scenario) -> set[str]:
    """Return every setting that changes one of the figures."""
    return {name for figure in figures for name in figure.settings_in(scenario)}


def atom_limit(figures: Iterable[Figure], scenario: Scenario) -> int:
    """Return the largest n that any of the figures draws."""
    return max((figure.atom_limit(scenario) for figure in figures if "n" in figure.settings), default=MAX_ATOMS)


def capped(scenario: Scenario, figures: Iterable[Figure]) -> Scenario:
    """Return the scenario with no more atoms than the figures draw."""
    limit = atom_limit(figures, scenario)
    return scenario.model_copy(update={"n": limit}) if scenario.n > limit else scenario


def unprinted_settings(figures: list[Figure], scenario: Scenario) -> set[str]:
    """Return the settings that a caption must name, because none of the figures prints them."""
    return settings_of(figures, scenario) - {name for figure in figures for name in figure.printed}


def tier_of(figures: Iterable[Figure]) -> Tier:
    return max((figure.tier for figure in figures), default=Tier.QUICK)


def for_each_distance(
    name: str,
    title: str,
    build: Callable[..., Picture],
    settings: tuple[str, ...],
    tier: Tier = Tier.MODERATE,
    printed: tuple[str, ...] = (),
    notes: SpeakerNotes | None = None,
) -> tuple[Figure, ...]:
    """Describe one chart for each distance, whose name replaces the {} in `name` and `title`."""
    return tuple(
        Figure(
            name.format(distance.name),
            title.format(distance.symbol),
            partial(build, distance=distance),
            (*settings, *KERNEL) if distance.uses_kernel else settings,
            tier,
            printed=printed if distance.uses_kernel else (),
            notes=notes,
        )
        for distance in DISTANCES
    )
