"""How soon a sweep shows a whole curve: python -m benchmarks.first_curves [settings | targets | rest | QUERY]

Each sweep gets new workers and an empty cache. It is asked for through the Controller, as often as a browser would ask.
`rest` lets some sweeps finish, and compares the time that they took with the time that they announced.
"""

import statistics
import sys
import time
from contextlib import contextmanager

import numpy as np
import orjson

from benchmarks.report import heading, row, verdict
from pushviz.pipeline.cache import CACHE
from pushviz.pipeline.pool import Pool
from pushviz.scenario.links import to_query
from pushviz.scenario.model import SETTINGS, Scenario
from pushviz.topics.sweep.compute.cases import values_of
from pushviz.topics.sweep.screens import CHARTS
from tests.board.client import Client

AIM = 3
STROKE = [
    {"weight": 1, "x": x, "y": np.sin(2 * x), "long": 0.1, "short": 0.1, "group": int(x > 0)}
    for x in np.linspace(-2.5, 2.5, 57).tolist()
]
TARGETS = {"banana": "target=banana", "drawn": to_query(Scenario(target="custom", components=STROKE))}
SWEEPS = {
    "settings": [
        *(f"over={over}&atoms_from=gaussian" for over in SETTINGS["over"].options if over != "dof"),
        "over=dof&target=student",
        *(f"over=spread&by={by}" for by in SETTINGS["by"].options if by != "none"),
        "over=n&by=placement",
    ],
    "targets": [
        f"target={target}&{sweep}"
        for target in TARGETS
        for sweep in ("over=n", "over=bandwidth", "over=dim", "over=n&by=placement", "over=dim&by=placement")
    ],
    "rest": ["", "over=n&by=placement&seeds=10", "target=banana&over=dim"],
}


@contextmanager
def opened(name):
    """Open a sweep once new workers have started, and give the caller the client and a clock."""
    pool = Pool()
    for started in pool.start():
        started.result()
    CACHE.clear()
    start = time.perf_counter()
    try:
        yield Client("sweep", name.replace("target=drawn", TARGETS["drawn"]), pool), lambda: time.perf_counter() - start
    finally:
        pool.stop()


def has_whole_curve(client, chart):
    slot = client.reply.slots[chart.name]
    if not client.reply.progress:
        return True
    picture = orjson.loads(orjson.dumps(slot.picture)) or {}
    curves = [series.get("picks") or () for series in picture.get("series", ())]
    return bool(picture.get("message")) or any(len(picks) == len(values_of(client.shown)) for picks in curves)


def ask_again(client):
    time.sleep(client.reply.progress.ask_after)
    client.send()


def first_curves(name):
    """Return the seconds until the first chart has a whole curve, and until every chart has one."""
    times = []
    with opened(name) as (client, clock):
        for chart in CHARTS:
            while not has_whole_curve(client, chart):
                ask_again(client)
            times.append(clock())
    return times[0], times[-1]


def report_first_curves(names):
    usual, usual_all = map(statistics.median, zip(*(first_curves("") for _ in range(3)), strict=True))
    heading("Sweep", "The first chart's curve", "Ratio", "Aim", "", "A curve on every chart", "Ratio")
    row("The default", f"{usual:.1f} s", "", "", "", f"{usual_all:.1f} s", "")
    for name in names:
        first, every = first_curves(name)
        judged = f"{first / usual:.1f} ×", f"{AIM} ×", verdict(first <= AIM * usual)
        row(name, f"{first:.1f} s", *judged, f"{every:.1f} s", f"{every / usual_all:.1f} ×")


def report_rest():
    heading("Sweep", "At", "It said", "It took")
    for name in SWEEPS["rest"]:
        with opened(name) as (client, clock):
            said = []
            while client.reply.progress:
                said.append((clock(), client.reply.progress.label))
                ask_again(client)
            end = clock()
        for share in (0, 0.25, 0.5):
            at, label = next((entry for entry in said if entry[0] >= share * end), said[-1])
            row(name or "The default", f"{at:.0f} s", label, f"{end - at:.0f} s more")


if __name__ == "__main__":
    part = sys.argv[1] if sys.argv[1:] else "settings"
    if part == "rest":
        report_rest()
    else:
        report_first_curves(SWEEPS.get(part, [part]))
