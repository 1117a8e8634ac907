"""Two scenes: the witnesses of the three distances, and the four ways to place atoms."""

from dataclasses import replace

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter

from pushviz.arrays import Floats, Window
from pushviz.discrepancy.distances import KSD, MMD
from pushviz.figures.model.pictures import ColourBar, LegendEntry, Mark, Plane, Scene, View, counted, number
from pushviz.figures.model.theme import HUES, atom_colours, diverging
from pushviz.figures.parts import marks
from pushviz.figures.parts.charts import is_defined
from pushviz.figures.parts.planes import is_standardised, small_plane, strip_aspect, target_plane
from pushviz.measures.target import Distribution
from pushviz.pipeline.construction import atom_count, atom_spec_of, atoms_job, kernel_of, unedited_spec
from pushviz.pipeline.jobs import Priority
from pushviz.scenario.target import squared, target_of, target_window
from pushviz.scenario.wording import PLACEMENT_TITLES
from pushviz.topics.rates.compute.critics import kernel_critic_job, w1_critic_job
from pushviz.topics.rates.compute.rates import methods_of

FINE, COARSE = 64, 19  # grid points along a side, for colours and for arrows
FIELD_COLOUR = HUES[2]
BLUR = 1.8  # in steps of the fine grid
FAINTEST = 0.003  # the least mass, within the blur, that gets a colour
MIN_ARROW = 0.06  # of the longest


def critics(view: View) -> Scene:
    scenario, theme, results = view.scenario, view.theme, view.results
    window = squared(target_window(scenario))
    grid = marks.grid_points(window, FINE).reshape(-1, 2)
    w1_job = w1_critic_job(scenario, grid)
    results.poll(w1_job, Priority.PICTURE)  # the slowest starts first
    placed = results.need(atoms_job(atom_spec_of(scenario), atom_count(scenario)))
    dots = Mark("dots", placed.points, [theme.ink], size=0.7 * marks.atom_radii(placed.masses))
    mmd, stein_plane = results.need(kernel_critic_job(scenario, MMD, grid)), _stein_plane(view, window, dots)
    w1, segments = results.need(w1_job)

    region = occupied_region(window, target_of(scenario).distribution, placed.points)
    coupling = marks.paths("lines", segments, [theme.ink], size=0.6, opacity=0.45)
    planes = [
        witness_plane(view, "W1: errors over long distances", region, w1, [coupling, dots]),
        witness_plane(
            view,
            "MMD: local clumps and gaps" if kernel_of(scenario).is_radial else "MMD: the means",
            region,
            mmd,
            [dots],
        ),
        stein_plane,
    ]
    key = [
        LegendEntry("an atom", theme.ink),
        LegendEntry("too many atoms", theme.surplus),
        LegendEntry("too few atoms", theme.deficit),
    ]
    if is_defined(scenario, KSD):
        key.append(LegendEntry("where KSD would move atoms", FIELD_COLOUR, "line"))
    caption = (
        "Each picture is one distance’s own map of the error, which is called its critic, and the numbers are "
        "the critic’s values. W1 can colour a whole mode orange, when mass must come from another mode to reach its "
        "atoms. The thin lines show those moves."
    )
    if not kernel_of(scenario).is_radial:
        caption += " With the linear kernel, MMD’s critic is a plane, so it compares only the two means."
    if is_standardised(scenario):
        caption += " The critics are computed on standardised axes."
    return Scene("Each distance is the largest difference that a critic finds", caption, planes, key=key)


def placements(view: View) -> Scene:
    scenario, methods = view.scenario, methods_of(view.scenario)
    jobs = [atoms_job(unedited_spec(scenario, method, scenario.seed), scenario.n) for method in methods]
    planes = []
    for method, result in zip(methods, [view.results.poll(job, Priority.PICTURE) for job in jobs], strict=True):
        placed = result.require()
        colours = atom_colours(target_of(scenario).groups, placed.components, np.arange(scenario.n))
        dots = marks.atom_mark(placed.points, placed.masses, *colours, view.theme, scale=0.65)
        plane = target_plane(view, PLACEMENT_TITLES[method], [dots], small=True)
        planes.append(replace(plane, aspect=strip_aspect(scenario)))
    caption = "The construction works with any set of atoms. The area of a dot is its mass."
    return Scene(f"{len(methods)} ways to place {counted(scenario.n, 'atom')}", caption, planes)


def occupied_region(window: Window, target: Distribution, atoms: Floats) -> shapely.Geometry:
    """Return the region where the target or an atom is. A witness's values elsewhere add nothing to the gap."""
    nodes, weights, _ = target.nodes(2048)
    points, masses = np.vstack([nodes, atoms]), np.append(weights, np.full(len(atoms), 5 * FAINTEST))
    half_step = (window[2] - window[0]) / (FINE - 1) / 2
    edges = [np.linspace(window[side] - half_step, window[side + 2] + half_step, FINE + 1) for side in (1, 0)]
    blurred = gaussian_filter(np.histogram2d(points[:, 1], points[:, 0], edges, weights=masses)[0], BLUR)
    return marks.regions_between(window, blurred, [FAINTEST / (2 * np.pi * BLUR**2), np.inf])[0]


def witness_plane(view: View, title: str, region: shapely.Geometry, values: Floats, above: list[Mark]) -> Plane:
    """Draw the negative of the witness, which is high where atoms are too many. Only `region` sets the colours."""
    window = squared(target_window(view.scenario))
    is_inside = shapely.contains_xy(region, marks.grid_points(window, FINE).reshape(-1, 2))
    largest = float(np.abs(values[is_inside]).max(initial=0))
    surplus = np.clip(-values, -largest, largest).reshape(FINE, FINE)
    plane = small_plane(view, title, [marks.bands(window, surplus, view.theme, region), *above])
    return replace(
        plane,
        bar=ColourBar(diverging(view.theme), number(-largest), number(largest)),
    )


def _stein_plane(view: View, window: Window, dots: Mark) -> Plane:
    content = [*marks.density(target_of(view.scenario), view.theme, is_grey=True), dots]
    if not is_defined(view.scenario, KSD):
        cause = "target" if kernel_of(view.scenario).has_ksd else "kernel"
        return small_plane(view, f"KSD is not defined for this {cause}", content)
    tails = marks.grid_points(window, COARSE).reshape(-1, 2)
    field = view.results.need(kernel_critic_job(view.scenario, KSD, tails))
    longest = 1.3 * (window[2] - window[0]) / COARSE
    steps = field * longest / (np.linalg.norm(field, axis=1).max() or 1)
    lengths = np.linalg.norm(steps, axis=1)
    shown = lengths > MIN_ARROW * longest
    arrows = marks.arrows(tails[shown], (tails + steps)[shown], 0.35 * lengths[shown], FIELD_COLOUR, 1.4)
    return small_plane(view, "KSD: which way to move the atoms", [*content, arrows])
