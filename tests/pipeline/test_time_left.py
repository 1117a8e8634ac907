"""A sweep shows one whole curve first, and says how long the rest will take."""

import re

import pytest

from pushviz.pipeline.jobs import Job, Priority
from pushviz.pipeline.pool import in_order
from pushviz.pipeline.time_left import TimeLeft
from tests.board.client import Client, Idle


def test_the_time_left_follows_the_pace_at_which_jobs_are_really_done():
    jobs, left = [Job(max, ("time left", str(k)), work=1) for k in range(100)], TimeLeft()
    assert left.seconds([*jobs, Job(min, (1, 2), seconds=50)], now=0) == 100
    for done in range(1, 61):
        jobs[done - 1].run()
        seconds = left.seconds(jobs[done:], now=4 * done)
    assert seconds == pytest.approx(4 * 40, rel=0.05)
    assert left.seconds(jobs[60:], now=10_000) == pytest.approx(seconds, rel=0.05)  # The tab was hidden meanwhile.
    assert left.seconds([], now=10_001) == 0


def test_a_sweep_says_how_long_it_will_take():
    label = Client("sweep", "over=n&by=placement&seed=3&target=ring&seeds=40").send().progress.label
    assert re.fullmatch(r"Measuring: about \d+ minutes? left", label)


def test_the_first_curve_is_measured_whole_before_the_second():
    Client("sweep", "over=shift&by=placement&n=250", executor := Idle()).send()
    urgent = [job for job, priority in in_order(executor.wanted).items() if priority == Priority.CURVE and job.work]
    methods = [job.arguments[0].placer.method for job in urgent]
    assert methods == sorted(methods, key=["iid", "lloyd", "herding", "stein"].index)
    assert len(set(methods)) == 4
