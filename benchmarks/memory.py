"""The server's memory while visitors load the largest files: python -m benchmarks.memory [LOADS]"""

import sys
from uuid import uuid4

import psutil

from benchmarks.report import heading, row
from tests.harness import Server
from tests.ui.test_limits import MB, RESTORE, deck, post


def main(loads=12):
    heading(f"{loads} loads of a 16 MB file", "Before", "After each third")
    for name, is_shared in (("by one visitor", True), ("each by a new visitor", False)):
        with Server() as server:
            process, visitor, after = psutil.Process(server.process.pid), uuid4().hex, []
            post(server, visitor, 0, RESTORE)
            before = process.memory_info().rss // MB
            for load in range(1, loads + 1):
                post(server, *((visitor, load) if is_shared else (uuid4().hex, 0)), deck(load))
                after.append(process.memory_info().rss // MB)
        row(name, f"{before} MB", ", ".join(f"{after[loads * third // 3 - 1]}" for third in (1, 2, 3)) + " MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
