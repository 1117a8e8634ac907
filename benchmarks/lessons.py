"""How long a lesson of eight steps takes to export, against the same pins without words and the whole course site.

python -m benchmarks.lessons [html] [site]

Each export is a fresh process. The times are CPU seconds, with those of its workers.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.report import heading, row, verdict
from pushviz.board.lessons.file import read_lesson
from pushviz.scenario.files import to_json
from pushviz.scenario.model import Scenario
from pushviz.topics.catalog import CATALOG

VIEWS = [
    "tour?step=1",
    "tour?step=2",
    "?target=ring&n=4",
    "tour?step=5",
    "tour?step=6",
    "tour?step=flow",
    "?n=64",
    "tour?step=recap",
]
STEP = """\
## A step

[View]({})

The generator $g$ has {{n}} cells.

### Question

How deep is the network?

### Answer

It has {{depth}} hidden layers.

"""
LESSON = "# A lesson\n\n" + "".join(map(STEP.format, VIEWS))


def cpu_seconds(*arguments):
    process = psutil.Popen([sys.executable, "-m", "pushviz", *map(str, arguments)], stdout=subprocess.DEVNULL)
    seconds = {}
    while process.poll() is None:
        with suppress(psutil.Error):
            seconds |= {each.pid: sum(each.cpu_times()[:2]) for each in [process, *process.children(recursive=True)]}
        time.sleep(0.05)
    assert process.returncode == 0
    return sum(seconds.values())


def main(parts):
    with tempfile.TemporaryDirectory() as name:
        lesson, pins, folder = Path(name, "lesson.md"), Path(name, "pins.json"), Path(name)
        lesson.write_text(LESSON, "utf-8")
        steps = read_lesson(CATALOG, LESSON.encode(), lambda path: b"").scenario.pins
        pins.write_text(
            to_json(Scenario(pins=[step.model_dump(include={"figures", "page", "settings"}) for step in steps]))
        )
        races = {
            "html": (["export", lesson, "--out", folder / "a.html"], ["export", pins, "--out", folder / "b.html"], 1),
            "site": (["site", lesson, "--out", folder / "a"], ["site", "--out", folder / "b"], 1 / 3),
        }
        heading("Export", "The lesson", "The same pins, or the whole site", "Ratio", "Aim", "")
        for part in parts or races:
            own, other = (cpu_seconds(*arguments) for arguments in races[part][:2])
            aim = races[part][2]
            row(
                part,
                f"{own:.1f} s",
                f"{other:.1f} s",
                f"{own / other:.2f} ×",
                f"{aim:.2f} ×",
                verdict(own <= aim * other),
            )


if __name__ == "__main__":
    main(sys.argv[1:])
