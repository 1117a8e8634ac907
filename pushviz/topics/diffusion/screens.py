"""The screen that sets the exact flow of a diffusion model beside the transport."""

from dataclasses import replace

from pushviz.board import controls
from pushviz.board.page_model import Section, Topic
from pushviz.figures.figure import (
    PLANES,
    Figure,
    SpeakerNotes,
)
from pushviz.topics.diffusion import figures
from pushviz.topics.diffusion.compute import MAX_BASINS
from pushviz.topics.diffusion.program import diffusion_program

EXACT_FLOW = r"""
Join noise $z$ to a random atom $y$ by $x_t = (1 - t)\,z + t\,y$, and move along the mean of those lines. That is flow
matching with unlimited capacity, and a diffusion model with a perfect score and a deterministic sampler takes the same
paths. The noise that reaches an atom is its **basin**. Drag the probe among the cells, and press play to send
a whole cloud of noise along both maps.
"""
DIFFUSION_CREDIT = """
The cells and their link to optimal transport are older than Lu and Lu’s paper (Aurenhammer, Hoffmann and Aronov, 1998).
Diffusion is later work: flow matching is by Lipman and others (arXiv 2210.02747), and Pierret and others study the
shapes of its basins (arXiv 2605.07513).
"""

BASIN_NOTES = SpeakerNotes(
    (
        "This flow is what flow matching would learn from the atoms with unlimited capacity.",
        "It gives each atom the same mass as the transport does, at a cost that is never lower.",
    ),
    "If a perfectly trained diffusion model only returns its training points, where do new samples come from?",
    "From its imperfection: a real network smooths the flow.",
)

BASINS = Figure(
    "basins",
    "Cells and diffusion’s basins",
    figures.basins_scene,
    (*PLANES, "probe", "t"),
    max_atoms=MAX_BASINS,
    notes=BASIN_NOTES,
)
FEW_ATOMS = replace(controls.N, name="basins")

DIFFUSION = Section(
    "Diffusion",
    "Is diffusion doing the same thing?",
    ((BASINS,),),
    (controls.TARGET, FEW_ATOMS, controls.FLOW),
    method=(EXACT_FLOW, DIFFUSION_CREDIT),
    start={"n": 16},
    keywords="diffusion model, flow matching, probability flow ODE, basins",
    program=diffusion_program,
)

TOPIC = Topic({"diffusion": DIFFUSION})
