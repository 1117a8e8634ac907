"""A class on one server: python -m benchmarks.classroom [VISITORS] [SECONDS]

Each visitor is a real Streamlit session that then talks to the server as the board's script does. All open
one link at once and change a setting every five seconds. One stays near 4,096 atoms and one on the Dimension page.
"""

import contextlib
import http.client
import json
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.report import heading, milliseconds, row, verdict
from pushviz.board.widgets import setting
from tests.harness import Server

PERIOD = 5
MIXTURES = ("one", "two", "three", "ring", "grid", "moons", "spiral", "penguins")


class Visitor:
    def __init__(self, server, number):
        self.server, self.random = server, random.Random(number)
        self.role = {0: "heavy", 1: "dimension"}.get(number, "student")
        self.page = "dimension" if self.role == "dimension" else ""
        self.id, self.have, self.number, self.delays, self.errors = uuid4().hex, {}, 0, [], []

    def attend(self, together, seconds):
        together.wait()
        start = time.perf_counter()
        try:
            with connect(
                f"ws://127.0.0.1:{self.server.port}/_stcore/stream", proxy=None, max_queue=None, open_timeout=60
            ) as socket:
                self._join(socket)
                self._until_shown([{"do": "restore", "page": self.page, "query": "target=moons&n=200"}])
                self.opening = time.perf_counter() - start
                due = time.perf_counter() + self.random.uniform(0, PERIOD)
                while due < start + seconds:
                    self._watch_until(due)
                    asked = time.perf_counter()
                    self._until_shown([self._change()])
                    self.delays.append(time.perf_counter() - asked)
                    due = max(due + PERIOD, time.perf_counter())
                if not socket.ping().wait(30):
                    self.errors.append("the session was dropped")
        except Exception as error:
            self.errors.append(repr(error))
        return self

    def _join(self, socket):
        request = BackMsg()
        request.rerun_script.page_name = self.page
        socket.send(request.SerializeToString())
        while True:
            element = ForwardMsg.FromString(socket.recv(timeout=120)).delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if element.HasField("bidi_component"):
                return

    def _change(self):
        pick = self.random
        if self.role == "heavy":
            return setting(n=pick.randint(3900, 4096), seed=pick.randrange(10**6))
        return pick.choice(
            [
                setting(n=round(2 ** pick.uniform(2, 10))),
                setting(bandwidth=round(2 ** pick.uniform(-3, 2), 3)),
                setting(target=pick.choice(MIXTURES)),
                setting(seed=pick.randrange(100)),
                {"do": "component", "index": 0, "values": {"x": round(pick.uniform(-2, 2), 3)}},
            ]
        )

    def _ask(self, edits):
        self.number += 1
        request = {"visitor": self.id, "number": self.number, "is_fresh": self.number == 1}
        body = json.dumps(request | {"edits": edits, "have": list(self.have.values())})
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=120)) as line:
            line.request("POST", "/pushviz/live", body, {"Content-Type": "application/json"})
            self.reply = json.load(line.getresponse())
        slots = self.reply["slots"]
        self.have |= {name: slot["digest"] for name, slot in slots.items() if slot["digest"]}
        self.errors += [notice["text"] for notice in self.reply["notices"]]
        self.errors += [slot["problem"] for slot in slots.values() if slot["problem"]]

    def _until_shown(self, edits):
        self._ask(edits)
        while self.role != "dimension" and not self.reply["slots"]["transport"]["digest"]:
            time.sleep(self.reply["progress"]["ask_after"])
            self._ask([])

    def _watch_until(self, due):
        while (progress := self.reply["progress"]) and time.perf_counter() + progress["ask_after"] < due:
            time.sleep(progress["ask_after"])
            self._ask([])
        time.sleep(max(due - time.perf_counter(), 0))


def megabytes(server):
    total = 0
    for process in server.processes():
        with contextlib.suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def main(count=30, seconds=180):
    together, memory = threading.Barrier(count), []
    with Server() as server, ThreadPoolExecutor(count) as threads:
        running = [threads.submit(Visitor(server, number).attend, together, seconds) for number in range(count)]
        while not all(future.done() for future in running):
            memory.append(megabytes(server))
            time.sleep(1)
        visitors, tracebacks = [future.result() for future in running], server.log.count("Traceback")
    errors = [error for visitor in visitors for error in visitor.errors]
    delays = [delay for visitor in visitors if visitor.role != "dimension" for delay in visitor.delays]
    slow = np.quantile(delays, 0.95)
    sixths = ", ".join(f"{np.median(part):,.0f}" for part in np.array_split(memory, 6))
    heading(f"{count} visitors for {seconds} s", "Measured", "Aim", "")
    row("errors and dropped sessions", len(errors) + tracebacks, 0, verdict(not errors and not tracebacks))
    row(
        "the last first picture, from a cold start",
        milliseconds(max(getattr(visitor, "opening", np.inf) for visitor in visitors)),
        "",
        "",
    )
    row(f"median of {len(delays):,} pictures", milliseconds(np.median(delays)), "", "")
    row("95th percentile", milliseconds(slow), "1,000 ms", verdict(slow <= 1))
    row("peak memory, with the workers", f"{max(memory):,.0f} MB", "1,024 MB", verdict(max(memory) < 1024))
    row("memory in each sixth of the run", f"{sixths} MB", "level", "")
    print(*sorted(set(errors)), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
