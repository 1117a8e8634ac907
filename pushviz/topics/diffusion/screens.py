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

ANSWER = """
Not exactly: a perfectly trained diffusion model also sends each point of noise to one atom, and gives every atom its
mass. But its paths can curve, so its regions, which are called basins, can differ from the cells.
"""
EXACT_FLOW = r"""
Join the noise $z$ to a random atom $y$ by the line $x_t = (1 - t)\,z + t\,y$, and move each point with the average
velocity of the lines that pass through it. Flow matching would learn this flow if its network had unlimited capacity. A
diffusion model with a perfect score and a deterministic sampler follows the same paths, up to a change of time and
scale.
"""
DIFFUSION_CREDIT = """
The cells and their link to optimal transport (Aurenhammer, Hoffmann and Aronov, 1998) are older than Lu and Lu’s paper
of 2020, and so are diffusion models, which date from 2015. Flow matching came later (Lipman and others, arXiv
2210.02747). Pierret and others study the shapes of its basins (arXiv 2605.07513).
"""

BASIN_NOTES = SpeakerNotes(
    (
        "This flow is what flow matching would learn from the atoms with unlimited capacity.",
        "It gives each atom the same mass as the transport does, at a cost that is never lower.",
    ),
    "If a perfectly trained diffusion model only returns its training points, where do new samples come from?",
    "They come from its errors, because a real network learns a smoother flow than the exact one.",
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
    answer=ANSWER,
    in_the_app="Drag the probe, or press play.",
    method=(EXACT_FLOW, DIFFUSION_CREDIT),
    start={"n": 16},
    keywords="diffusion model, flow matching, probability flow ODE, basins",
    program=diffusion_program,
)

TOPIC = Topic({"diffusion": DIFFUSION})
