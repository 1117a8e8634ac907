"""How long `pushviz site` takes for other targets, against the default. Each build takes a minute or two.

python -m benchmarks.site [SCENARIO ...]
"""

import subprocess
import sys
import tempfile
import time

from benchmarks.report import heading, row, verdict

AIM = 1.5  # times the default target's


def seconds_to_build(scenario):
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "pushviz", "site", scenario, "--out", folder], check=True, capture_output=True
        )
        return time.perf_counter() - start


def main(scenarios):
    default = seconds_to_build("three")
    heading("Target", "Time", "Against the default", f"Aim: {AIM}")
    row("three", f"{default:.0f} s", "", "")
    for scenario in scenarios:
        seconds = seconds_to_build(scenario)
        row(scenario, f"{seconds:.0f} s", f"{seconds / default:.2f}×", verdict(seconds <= AIM * default))


if __name__ == "__main__":
    main(sys.argv[1:] or ["moons", "spiral", "banana", "checkerboard"])
