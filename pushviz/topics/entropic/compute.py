"""Entropic transport for the screens: Sinkhorn's steps, and the plan that they reach."""

import numpy as np
from PIL import Image

from pushviz.arrays import Window
from pushviz.errors import InputError
from pushviz.pipeline.construction import atom_count
from pushviz.pipeline.jobs import Job
from pushviz.scenario.model import Scenario
from pushviz.topics.cost.compute import framed_job
from pushviz.transport.entropic.plan import MAX_ATOMS, EntropicTransport, first_node_count, softened
from pushviz.transport.entropic.sinkhorn import SinkhornStep, nodes_in_cells, probabilities, sinkhorn
from pushviz.transport.result import Transport

STEP_NODES = 2**14
MAX_ENTRIES = 2**21  # nodes × atoms, up to which a plan is refined
SECONDS_PER_ENTRY = 6e-8
PIXELS = 192  # along a side of the source's plane


def sinkhorn_job(scenario: Scenario) -> Job[list[SinkhornStep]]:
    """In the common frame. The first step has the exact offsets."""
    return Job(_steps, (framed_job(scenario), scenario.overlap), SECONDS_PER_ENTRY * STEP_NODES * atom_count(scenario))


def entropic_job(scenario: Scenario, temperature: float) -> Job[EntropicTransport]:
    """In the common frame."""
    n = atom_count(scenario)
    if n > MAX_ATOMS:
        raise InputError(f"Balanced offsets are found for at most {MAX_ATOMS:,} atoms. Lower n, or use the exact ones.")
    seconds = SECONDS_PER_ENTRY * max(first_node_count(n) * n, MAX_ENTRIES / 2)
    return Job(softened, (framed_job(scenario), temperature, MAX_ENTRIES), seconds)


def plan_cost_job(scenario: Scenario, temperature: float) -> Job[float]:
    """In the common frame. The cost needs fewer nodes than the masses do."""
    return Job(_plan_cost, (framed_job(scenario), temperature), SECONDS_PER_ENTRY * STEP_NODES * atom_count(scenario))


def blend_job(
    scenario: Scenario, step: int, colours: tuple[str, ...], window: Window
) -> Job[tuple[np.ndarray, list[str]]]:
    """Each pixel in the mean colour of the atoms that it goes to: places in a palette, and the palette."""
    arguments = (framed_job(scenario), sinkhorn_job(scenario), step, scenario.overlap, colours, window)
    return Job(_blend, arguments, 0.02 + 2e-8 * PIXELS**2 * len(colours))


def _steps(transport: Transport, temperature: float) -> list[SinkhornStep]:
    return list(sinkhorn(transport, temperature, nodes_in_cells(transport, STEP_NODES)))


def _plan_cost(transport: Transport, temperature: float) -> float:
    return softened(transport, temperature, max_entries=0).cost


def _blend(
    transport: Transport,
    steps: list[SinkhornStep],
    step: int,
    temperature: float,
    colours: tuple[str, ...],
    window: Window,
) -> tuple[np.ndarray, list[str]]:
    rgb, shares = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]), (np.arange(PIXELS) + 0.5) / PIXELS
    across, down = window[0] + shares * (window[2] - window[0]), window[3] - shares * (window[3] - window[1])
    rows = np.stack(np.meshgrid(across, down), axis=-1)
    mixed = [probabilities(x, transport.points, steps[step].offsets, temperature) @ rgb for x in rows]
    picture = Image.fromarray(np.rint(mixed).astype(np.uint8)).quantize()
    palette = np.reshape(picture.getpalette() or [], (-1, 3)).tolist()
    return np.array(picture), [f"#{bytes(colour).hex()}" for colour in palette]
