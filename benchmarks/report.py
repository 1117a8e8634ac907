"""Timing and printing, shared by the benchmarks."""

import contextlib
import os
import statistics
import subprocess
import sys
import time


def race(*runs, repeats=5, clock=time.perf_counter):
    """The median seconds and the last result of each run, after a warm-up. Taking turns evens out a noisy machine."""
    results, times = [run() for run in runs], [[] for _ in runs]
    for _ in range(repeats):
        for k, run in enumerate(runs):
            start = clock()
            results[k] = run()
            times[k].append(clock() - start)
    return list(zip(map(statistics.median, times), results, strict=True))


@contextlib.contextmanager
def busy_cores():
    """Keep every core busy with another program, as a video call does."""
    with contextlib.ExitStack() as programs:
        for _ in range(os.cpu_count()):
            program = programs.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            programs.callback(program.kill)
        yield


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def verdict(is_met):
    return "met" if is_met else "MISSED"


def milliseconds(seconds):
    return f"{1000 * seconds:,.0f} ms"
