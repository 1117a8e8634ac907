"""How long `pushviz site` takes. Each build takes a minute or two.

python -m benchmarks.site targets [NAME ...]    other presets and a `drawn` mixture, against the default target
python -m benchmarks.site floor                 one picture of each figure, in one process
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.report import heading, row, verdict
from pushviz.figures.figure import Tier
from pushviz.measures.presets import PRESETS
from pushviz.scenario.files import to_json
from pushviz.scenario.mixture import draw_stroke
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import FIGURES
from tests.figures.page import draw
from tests.harness import ROOT

DEFAULT = Scenario().target


def drawn():
    """Three waves across the plane."""
    scenario, x = Scenario(), np.linspace(-3, 3, 60)
    for height in (-1.5, 0, 1.5):
        scenario = draw_stroke(scenario, np.column_stack([x, height + 0.4 * np.sin(2 * x)]).tolist())
    return scenario


def build(target):
    """Build the site, and return the seconds that it took."""
    with tempfile.TemporaryDirectory() as folder:
        if target == "drawn":
            (target := Path(folder, "drawn.json")).write_text(to_json(drawn()))
        command, start = [sys.executable, "-m", "pushviz", "site", target, "--out", folder], time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, cwd=ROOT)
        return time.perf_counter() - start


def targets(*names):
    default = build(DEFAULT)
    heading("Target", "Time", "Against the default", "Aim", "")
    row(DEFAULT, f"{default:.0f} s", "", "", "")
    for name in names or [*(name for name in PRESETS if name != DEFAULT), "drawn"]:
        seconds = build(name)
        row(name, f"{seconds:.0f} s", f"{seconds / default:.2f} ×", "1.5 ×", verdict(seconds <= 1.5 * default))


def floor():
    """The site needs at least one picture of each figure. It has one for each stop of the sliders."""
    start = time.process_time()
    names = [name for name, figure in FIGURES.items() if figure.tier < Tier.LIVE_ONLY]
    draw(names, Scenario(n=64))
    heading("Figures", "CPU time to draw each of them once")
    row(len(names), f"{time.process_time() - start:.0f} s")


if __name__ == "__main__":
    part, *arguments = sys.argv[1:] or ["targets"]
    {"targets": targets, "floor": floor}[part](*arguments)
