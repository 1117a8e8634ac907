"""The one description of each figure. Pins and links hold these names, so they are kept for good.

A figure listed here can be put on any page, downloaded, pinned and exported, with no more code.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial

from pushviz.discrepancy.distances import DISTANCES
from pushviz.errors import InputError
from pushviz.figures.model.pictures import Picture, Scene, View
from pushviz.figures.model.theme import Theme
from pushviz.pipeline.results import Results
from pushviz.scenario.describe import settings_sentence
from pushviz.scenario.model import MAX_ATOMS, MAX_BY_HAND, MAX_COMPARED, TARGET, Scenario
from pushviz.scenario.wrong_models import MODEL, unused_model_settings
from pushviz.topics.copying import figures as copying
from pushviz.topics.cost import figures as partitions
from pushviz.topics.diffusion import figures as diffusion
from pushviz.topics.diffusion.compute import MAX_BASINS
from pushviz.topics.digits import figures as digits
from pushviz.topics.dimension import figures as dimension
from pushviz.topics.entropic import figures as overlap
from pushviz.topics.gan import figures as gan
from pushviz.topics.network.figures import diagram, line, rounds
from pushviz.topics.newton import figures as newton
from pushviz.topics.playground.figures import curves, transport
from pushviz.topics.point_source import figures as point_source
from pushviz.topics.proof.figures import flow, potential
from pushviz.topics.rates.figures import critics, rates
from pushviz.topics.rates.figures import sizes as tables
from pushviz.topics.sweep.compute.cases import unused_settings
from pushviz.topics.sweep.figures import case, charts
from pushviz.topics.training.figures import flows as training

Rows = tuple[tuple[str, ...], ...]


class Cost(IntEnum):
    """How many versions of a figure can be computed beforehand, for a deck or the course site."""

    QUICK = 0  # one for every n
    MODERATE = 1  # one for each of a few n
    SLOW = 2  # one n only, as when a network must be trained for each
    LIVE_ONLY = 3  # too many pictures, or too slow, for the course site


@dataclass(frozen=True)
class Figure:
    title: str  # in lists; the picture's own title may hold its numbers
    build: Callable[[View], Picture]
    settings: tuple[str, ...]  # all that change it. It is drawn with every other setting at its default
    cost: Cost = Cost.MODERATE
    is_editable: bool = False  # whether the target and the atoms can be dragged on it, and its layers chosen
    unused: Callable[[Scenario], set[str]] = unused_model_settings  # those of its settings that a scenario leaves idle
    max_atoms: int = MAX_ATOMS  # a larger n is drawn as this one
    printed: tuple[str, ...] = ()  # settings whose values it shows, though they are not evident in other figures

    @property
    def has_flow(self) -> bool:
        return "t" in self.settings

    @property
    def has_planes(self) -> bool:
        """Whether it is a scene, as its builder's signature says."""
        build = self.build.func if isinstance(self.build, partial) else self.build
        return build.__annotations__["return"] is Scene

    def settings_in(self, scenario: Scenario) -> set[str]:
        """Herding and Stein points are chosen with the kernel."""
        needs_kernel = "placement" in self.settings and scenario.placement in ("herding", "stein")
        return {*self.settings, *(KERNEL if needs_kernel else ())} - self.unused(scenario)


KERNEL = ("kernel", "bandwidth")
ATOMS = (*TARGET, "n", "placement", *MODEL, "moved", "seed")
CELLS = (*ATOMS, "source")
SOURCE_PLANE, TARGET_PLANE = ("source", "source_view"), (*TARGET, "target_view", "layers")
PLANES = (*ATOMS, *SOURCE_PLANE, *TARGET_PLANE)
STUDY = (*TARGET, *KERNEL, "seeds")
SWEEP = (*STUDY, *MODEL, "n", "placement", "over", "by")
TRAINING = (*CELLS, "checkpoint", "sampling_steps")
DIGITS = ("n", "seed", "plane", "probe")
GAN = (*CELLS, "checkpoint", "learning_rate", "critic_learning_rate", "width")
COPYING = (*CELLS, "temperature", "offsets", "own_samples")
PARTITIONS = (*CELLS, "partition", "swaps")


def _for_each_distance(
    name: str,
    title: str,
    build: Callable[..., Picture],
    settings: tuple[str, ...],
    cost: Cost = Cost.MODERATE,
    printed: tuple[str, ...] = (),
) -> dict[str, Figure]:
    """A chart for each of W1, MMD and KSD. W1 has no kernel."""
    return {
        name.format(distance.name): Figure(
            title.format(distance.symbol),
            partial(build, distance=distance),
            (*settings, *KERNEL) if distance.uses_kernel else settings,
            cost,
            printed=printed if distance.uses_kernel else (),
        )
        for distance in DISTANCES
    }


FIGURES: dict[str, Figure] = {
    # The playground, and the steps that lead up to it.
    "problem": Figure(
        "Source and target", transport.source_and_target, (*SOURCE_PLANE, *TARGET_PLANE, "seed", "samples"), Cost.QUICK
    ),
    "atoms": Figure("The target and its atoms", transport.atoms, (*ATOMS, *TARGET_PLANE), Cost.QUICK),
    "transport": Figure(
        "Cells and atoms",
        transport.transport,
        (*PLANES, *KERNEL, "samples", "probe", "t"),
        Cost.QUICK,
        is_editable=True,
        printed=("bandwidth",),
    ),
    "flow": Figure("The flow at three times", flow.flow_scene, PLANES),
    "growth": Figure("Cells as n grows", transport.growth, tuple({*ATOMS, *SOURCE_PLANE} - {"n"})),
    **_for_each_distance("{}", "{} against n", curves.curve, (*ATOMS, "curves"), Cost.QUICK, ("bandwidth",)),
    # Solver.
    "iterate": Figure("Newton’s step", newton.iterate_scene, (*PLANES, "iterate")),
    "balancing": Figure("Before and after Newton’s steps", newton.balancing_scene, (*ATOMS, *SOURCE_PLANE)),
    "iterate_masses": Figure("Masses at Newton’s step", partial(newton.mass_bars, hand=False), (*CELLS, "iterate")),
    "iterate_dual": Figure("The dual objective by step", newton.dual_chart, (*CELLS, "iterate")),
    "iterate_error": Figure("Mass error by step", partial(newton.error_chart, race=False), (*CELLS, "iterate")),
    "race": Figure("Newton against gradient ascent", newton.race_scene, (*ATOMS, *SOURCE_PLANE, "iterate")),
    "race_error": Figure("Mass error in the race", partial(newton.error_chart, race=True), (*CELLS, "iterate")),
    "hand": Figure("Cells balanced by hand", newton.hand_scene, (*PLANES, "weights"), max_atoms=MAX_BY_HAND),
    "hand_masses": Figure("Masses balanced by hand", partial(newton.mass_bars, hand=True), (*CELLS, "weights")),
    "hand_dual": Figure("The dual objective by hand", newton.hand_dual, (*CELLS, "weights")),
    "point_source": Figure("A source of five points", point_source.point_scene, PLANES),
    "point_source_w1": Figure("W1 from five points", point_source.point_chart, tuple(set(CELLS) - {"n"})),
    "partitions": Figure(
        "Power cells beside other cells", partitions.partitions_scene, (*PARTITIONS, "t"), max_atoms=MAX_COMPARED
    ),
    "partition_costs": Figure("The cost of each kind of cell", partitions.cost_chart, PARTITIONS),
    "partition_scores": Figure("Distances and cost of two partitions", partitions.score_table, (*PARTITIONS, *KERNEL)),
    "overlap": Figure(
        "Overlapping cells",
        overlap.overlap_scene,
        (*PLANES, "overlap", "sinkhorn_step", "probe"),
        Cost.SLOW,
        max_atoms=MAX_COMPARED,
    ),
    "overlap_masses": Figure("Masses at Sinkhorn’s step", overlap.mass_bars, (*CELLS, "overlap", "sinkhorn_step")),
    "overlap_cost": Figure("Cost against the overlap", overlap.cost_chart, (*CELLS, "overlap")),
    # Network.
    "network": Figure("The network", diagram.network_scene, (*PLANES, "probe")),
    "rounds": Figure(
        "The network, layer by layer", rounds.rounds_scene, (*ATOMS, *SOURCE_PLANE, "layer", "unit"), Cost.LIVE_ONLY
    ),
    "envelope": Figure("The potential on a line", line.envelope_chart, (*TARGET, "n", "seed", "source")),
    "staircase": Figure("Its gradient on a line", line.staircase_chart, (*TARGET, "n", "seed", "source")),
    "line_source": Figure("The source on a line", line.source_chart, (*TARGET, "n", "seed", "source")),
    "line_target": Figure("The target on a line", line.target_chart, (*TARGET, "n", "seed", "source")),
    "surface": Figure("The potential’s surface", potential.surface_scene, (*PLANES, "turn")),
    "smoothing": Figure("The smoothed potential", potential.smoothing_scene, (*PLANES, "samples", "temperature")),
    # Convergence and Dimension.
    **_for_each_distance(
        "rate_{}", "The rate of {}", rates.rate_chart, (*TARGET, "placement", "seeds", "confidence", "x_axis")
    ),
    "kernels": Figure("The kernels’ assumptions", tables.kernel_table, ()),
    "critics": Figure("The three critics", critics.critics, (*ATOMS, *KERNEL, *TARGET_PLANE)),
    "placements": Figure(
        "Ways to place atoms", critics.placements, (*TARGET_PLANE, *KERNEL, "n", "seed"), Cost.LIVE_ONLY
    ),
    **_for_each_distance("placement_{}", "{} by placement", rates.placement_chart, (*STUDY, "x_axis")),
    "sizes": Figure(
        "Networks for error ε", tables.size_table, (*STUDY, "epsilon", "confidence", "placement"), Cost.LIVE_ONLY
    ),
    **_for_each_distance("dimension_{}", "{} in d dimensions", dimension.dimension_chart, (*TARGET, "seeds")),
    "dimension_slopes": Figure("The rate against dimension", dimension.slope_chart, STUDY),
    "dimension_sizes": Figure("The size against dimension", dimension.size_chart, (*STUDY, "epsilon")),
    "dimension_gaussian": Figure("One Gaussian in d dimensions", dimension.gaussian_chart, STUDY),
    # Sweep.
    **{
        f"sweep_{distance.name}": Figure(
            f"A sweep of {distance.symbol}",
            partial(charts.sweep_chart, distance=distance),
            (*SWEEP, "y_axis"),
            Cost.LIVE_ONLY,
            unused=partial(unused_settings, has_kernel=distance.uses_kernel),
        )
        for distance in DISTANCES
    },
    "sweep_case": Figure(
        "A case of a sweep", case.case_scene, (*SWEEP, "seed", "point"), Cost.LIVE_ONLY, unused=unused_settings
    ),
    # Compare.
    "basins": Figure(
        "Cells and diffusion’s basins", diffusion.basins_scene, (*PLANES, "probe", "t"), max_atoms=MAX_BASINS
    ),
    "training": Figure("Three flows in training", training.training_scene, (*TRAINING, *TARGET_PLANE), Cost.SLOW),
    "training_w1": Figure("W1 while training", training.learning_chart, TRAINING, Cost.SLOW),
    "training_steps": Figure("W1 by sampling steps", training.steps_chart, (*CELLS, "sampling_steps"), Cost.SLOW),
    "gan": Figure("A GAN in training", gan.gan_scene, (*GAN, "source_view", "target_view"), Cost.SLOW),
    "gan_w1": Figure("The GAN’s W1 while training", gan.distance_chart, GAN, Cost.SLOW),
    "gan_shares": Figure("The GAN’s samples by mode", gan.share_chart, GAN, Cost.SLOW),
    "copying": Figure("Copying and generalising", copying.samples_scene, (*COPYING, *TARGET_PLANE), Cost.SLOW),
    "copying_scores": Figure("The generators compared", copying.score_table, COPYING, Cost.SLOW),
    "copying_shares": Figure("Where smoothed samples land", copying.share_chart, COPYING, Cost.SLOW),
    "copying_w1": Figure("W1 by temperature", copying.distance_chart, COPYING, Cost.SLOW),
    "digits": Figure("A slice through the digits’ noise", digits.slice_scene, DIGITS),
    "digits_generators": Figure(
        "Digits from four generators", digits.generators_scene, (*DIGITS, "temperature", "sampling_steps"), Cost.SLOW
    ),
}


def figures_in(rows: Rows) -> list[Figure]:
    """A pin may name a figure of a newer pushviz. That one is left out here, and drawing it says why."""
    return [FIGURES[name] for row in rows for name in row if name in FIGURES]


def figure_title(name: str) -> str:
    return FIGURES[name].title if name in FIGURES else "An unknown figure"


def settings_of(rows: Rows, scenario: Scenario) -> set[str]:
    """All that those figures depend on."""
    return {name for figure in figures_in(rows) for name in figure.settings_in(scenario)}


def unprinted_settings(rows: Rows, scenario: Scenario) -> set[str]:
    """Those that are left for a caption to name."""
    return settings_of(rows, scenario) - {name for figure in figures_in(rows) for name in figure.printed}


def draw(name: str, scenario: Scenario, theme: Theme, results: Results) -> Picture:
    """Call it through `Results.poll` or `Batch.finish`, which say whether the picture is complete."""
    if name not in FIGURES:
        raise InputError(f"There is no figure called {name!r}. It may come from a newer pushviz.")
    settings = FIGURES[name].settings_in(scenario)
    picture = FIGURES[name].build(View(scenario.only(settings), theme, results))
    return replace(picture, settings=settings_sentence(scenario, unprinted_settings(((name,),), scenario)))
