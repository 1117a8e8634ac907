"""How long `pushviz site` takes. Each build takes a minute or two.

python -m benchmarks.site targets [NAME ...]    other presets and a `drawn` mixture, against the default target
python -m benchmarks.site against CHECKOUT      the screens that another checkout has too, such as the last release
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.report import heading, row, verdict
from pushviz.export.site.build import INDEX, files_of
from pushviz.figures.model.theme import LIGHT
from pushviz.measures.presets import PRESETS
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Batch
from pushviz.scenario.files import to_json
from pushviz.scenario.mixture import draw_stroke
from pushviz.scenario.model import Scenario
from tests.harness import ROOT

DEFAULT = Scenario().target


def drawn():
    """Three waves across the plane."""
    scenario, x = Scenario(), np.linspace(-3, 3, 60)
    for height in (-1.5, 0, 1.5):
        scenario = draw_stroke(scenario, np.column_stack([x, height + 0.4 * np.sin(2 * x)]).tolist())
    return scenario


def build(target, checkout=ROOT):
    """The seconds that it took, and the keys of its screens."""
    with tempfile.TemporaryDirectory() as folder:
        if target == "drawn":
            (target := Path(folder, "drawn.json")).write_text(to_json(drawn()))
        command, start = [sys.executable, "-m", "pushviz", "site", target, "--out", folder], time.perf_counter()
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        subprocess.run(command, check=True, capture_output=True, cwd=checkout, env=environment)
        return time.perf_counter() - start, re.findall(r'"key":"([^"]+)"', Path(folder, INDEX).read_text())


def targets(*names):
    default, _ = build(DEFAULT)
    heading("Target", "Time", "Against the default", "Aim", "")
    row(DEFAULT, f"{default:.0f} s", "", "", "")
    for name in names or [*(name for name in PRESETS if name != DEFAULT), "drawn"]:
        seconds, _ = build(name)
        row(name, f"{seconds:.0f} s", f"{seconds / default:.2f} ×", "1.5 ×", verdict(seconds <= 1.5 * default))


def against(checkout):
    before, keys = build(DEFAULT, Path(checkout).resolve())
    start = time.perf_counter()
    files_of(Scenario(), keys, LIGHT, "", Batch(Pool()))
    seconds = time.perf_counter() - start
    heading("The screens that both have", "The other checkout", "Ratio", "Aim", "")
    row(f"{seconds:.0f} s", f"{before:.0f} s", f"{seconds / before:.2f} ×", "0.5 ×", verdict(seconds <= before / 2))


if __name__ == "__main__":
    part, *arguments = sys.argv[1:] or ["targets"]
    {"targets": targets, "against": against}[part](*arguments)
