"""The witness of each distance. The proof's step on the three distances draws from the same parts."""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter

from pushviz.arrays import Floats, Window
from pushviz.discrepancy.distance import Distance
from pushviz.discrepancy.distances import KSD, MMD, W1
from pushviz.figures.model.pictures import ColourBar, LegendEntry, Mark, Plane, Scene, View
from pushviz.figures.model.theme import HUES, diverging
from pushviz.figures.parts import marks
from pushviz.figures.parts.charts import error_words, is_defined
from pushviz.figures.parts.planes import is_standardised, small_plane
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import atom_count, atom_spec_of, atoms_job, kernel_of
from pushviz.pipeline.jobs import Priority
from pushviz.scenario.target import squared, target_of, target_window
from pushviz.topics.rates.compute.critics import kernel_critic_job, w1_critic_job

GRID = 64  # points along a side
BLUR = 1.8  # in steps of the grid
FAINTEST = 0.003  # the least mass, within the blur, that gets a colour
ARROW_COLOUR = HUES[2]
MAX_ARROWS = 128
LONGEST_ARROW = 0.14  # as a fraction of the plane's width


@dataclass(frozen=True)
class Witnesses:
    """What each distance finds between the target and the atoms, and the planes that show it."""

    view: View
    window: Window
    atoms: Mark
    w1: Floats  # its witness on the grid
    mmd: Floats
    moves: Floats  # some segments from the target to the atoms, along which W1 carries mass

    def over_target(self, distance: Distance, subject: str, content: list[Mark]) -> Plane:
        """Draw `content` between the grey target and the atoms."""
        density = marks.density(target_of(self.view.scenario), self.view.theme, is_grey=True)
        return self._plane(distance, subject, [*density, *content])

    def coloured(self, distance: Distance, subject: str, witness: Floats) -> Plane:
        """Draw the negative of the witness, which is high where the atoms are too many."""
        region = _occupied_region(self.window, target_of(self.view.scenario).distribution, self.atoms.xy)
        is_inside = shapely.contains_xy(region, _grid(self.window))
        largest = float(np.abs(witness[is_inside]).max(initial=0))
        surplus = np.clip(-witness, -largest, largest).reshape(GRID, GRID)
        return self._plane(distance, subject, [marks.bands(self.window, surplus, self.view.theme, region)])

    def ksd_plane(self, subject: str) -> Plane:
        """Draw KSD's witness field at the atoms. KSD is the norm of that field before it is normalised."""
        if not is_defined(self.view.scenario, KSD):
            return self.over_target(KSD, subject, [])
        tails = self.atoms.xy[:MAX_ARROWS]
        field = self.view.results.need(kernel_critic_job(self.view.scenario, KSD, tails))
        longest = LONGEST_ARROW * (self.window[2] - self.window[0])
        steps = field * longest / (np.linalg.norm(field, axis=1).max() or 1)
        arrows = marks.arrows(tails, tails + steps, 0.35 * np.linalg.norm(steps, axis=1), ARROW_COLOUR, 1.8)
        return self.over_target(KSD, subject, [arrows])

    def key(self, *colours: LegendEntry) -> list[LegendEntry]:
        theme = self.view.theme
        arrow = [LegendEntry("the best small move", ARROW_COLOUR, "line")] * is_defined(self.view.scenario, KSD)
        target = LegendEntry("the target", theme.tint(theme.muted, 0.3))
        return [LegendEntry("an atom", theme.ink), target, *colours, *arrow]

    def _plane(self, distance: Distance, subject: str, content: list[Mark]) -> Plane:
        if is_defined(self.view.scenario, distance):
            title = f"{distance.symbol} = {error_words(self.view, distance)}: {subject}"
        else:
            cause = "target" if kernel_of(self.view.scenario).has_ksd else "kernel"
            title = f"{distance.symbol} is not defined for this {cause}"
        return small_plane(self.view, title, [*content, self.atoms])


def witnesses(view: View) -> Witnesses:
    scenario, results = view.scenario, view.results
    window = squared(target_window(scenario))
    w1_job = w1_critic_job(scenario, _grid(window))
    results.poll(w1_job, Priority.PICTURE)  # the slowest starts first
    placed = results.need(atoms_job(atom_spec_of(scenario), atom_count(scenario)))
    atoms = Mark("dots", placed.points, [view.theme.ink], size=0.7 * marks.atom_radii(placed.masses))
    mmd = results.need(kernel_critic_job(scenario, MMD, _grid(window)))
    w1, moves = results.need(w1_job)
    return Witnesses(view, window, atoms, w1, mmd, moves)


def critics(view: View) -> Scene:
    found, is_radial = witnesses(view), kernel_of(view.scenario).is_radial
    colours = diverging(view.theme)
    w1 = found.coloured(W1, "errors over long distances", found.w1)
    mmd = found.coloured(MMD, "local clumps and gaps" if is_radial else "the means", found.mmd)
    planes = [
        replace(w1, bar=ColourBar(colours, "atoms arrive", "atoms leave")),
        replace(mmd, bar=ColourBar(colours, "too few atoms", "too many")),
        found.ksd_plane("which way atoms should move"),
    ]
    caption = "W1 finds that the atoms as a whole would have to move from orange toward blue to match the target. "
    if is_radial:
        caption += "MMD compares the atoms with the target near each place, so its colours can differ. "
    else:
        caption += "With the linear kernel, MMD compares only the two means. "
    caption += "Each coloured map is called a critic, which is the function that best tells the atoms from the target."
    if is_standardised(view.scenario):
        caption += " The critics are computed on standardised axes."
    return Scene("Each distance is the largest difference that a critic finds", caption, planes, key=found.key())


def _grid(window: Window) -> Floats:
    return marks.grid_points(window, GRID).reshape(-1, 2)


def _occupied_region(window: Window, target: Distribution, atoms: Floats) -> shapely.Geometry:
    """Return the region where the target or an atom is. A witness's values elsewhere add nothing to the gap."""
    nodes, weights, _ = target.nodes(2048)
    points, masses = np.vstack([nodes, atoms]), np.append(weights, np.full(len(atoms), 5 * FAINTEST))
    half_step = (window[2] - window[0]) / (GRID - 1) / 2
    edges = [np.linspace(window[side] - half_step, window[side + 2] + half_step, GRID + 1) for side in (1, 0)]
    blurred = gaussian_filter(np.histogram2d(points[:, 1], points[:, 0], edges, weights=masses)[0], BLUR)
    return marks.regions_between(window, blurred, [FAINTEST / (2 * np.pi * BLUR**2), np.inf])[0]
