import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pushviz as pv
from pushviz.pipeline.cache import CACHE, MISSING, Cache
from pushviz.pipeline.curves import w1_job
from pushviz.pipeline.jobs import NEVER_INLINE, Job, Results, Urgency
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.stages import recipe_of, solution_job
from pushviz.scenario.model import Scenario


def test_the_cache_is_bounded_in_bytes_and_forgets_the_oldest():
    cache = Cache(capacity=30_000)
    for key in range(10):
        cache.put(key, np.zeros(1000))
        cache.get(0)
    assert [key for key in range(10) if cache.get(key) is not MISSING] == [0, 8, 9]
    assert cache.size <= 30_000


def test_identical_work_asked_for_at_once_is_done_once():
    cache, calls, together = Cache(10**6), [], threading.Barrier(8)

    def ask(_):
        together.wait()
        return cache.get_or_compute("key", lambda: calls.append(time.sleep(0.05)) or 7)

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(ask, range(8))) == [7] * 8
    assert len(calls) == 1


def test_a_new_bandwidth_solves_no_transport_and_no_w1():
    before, after, target = Scenario(), Scenario(bandwidth=2, kernel="imq", samples=5), pv.preset("three")
    assert solution_job(before) == solution_job(after) != solution_job(Scenario(seed=1))
    assert w1_job(target, recipe_of(before), 8) == w1_job(target, recipe_of(after.changed(source="ball")), 8)


def test_costly_jobs_wait_for_the_pool():
    results, costly = Results(budget=0.1), Job(abs, (-123,), cost=NEVER_INLINE)
    assert results.get(Job(abs, (-321,), cost=0.01)) == 321
    assert results.get(costly) is None
    assert list(results.waiting) == [costly]


def test_the_pool_takes_turns_and_drops_what_nobody_wants():
    pool = Pool(workers=0)
    jobs = {name: Job(str, (name,)) for name in ("a1", "a2", "b1", "picture", "left behind", "expired")}
    pool.want("a", {jobs["left behind"]: Urgency.CURVE}, lease=60)
    pool.want("a", {jobs["a1"]: Urgency.CURVE, jobs["a2"]: Urgency.BACKDROP}, lease=60)
    pool.want("b", {jobs["b1"]: Urgency.BACKDROP}, lease=60)
    pool.want("c", {jobs["expired"]: Urgency.PICTURE}, lease=-1)
    pool.want("d", {jobs["picture"]: Urgency.PICTURE}, lease=60)
    assert [job.arguments[0] for job in iter(pool._next, None)] == ["picture", "a1", "b1", "a2"]


def test_workers_are_other_processes_and_a_dead_one_is_replaced():
    pool = Pool(workers=1)

    def run(function, *arguments):
        return pool.settle(lambda results: results.get(Job(function, arguments, NEVER_INLINE)))

    with pytest.raises(pv.InputError, match="stopped unexpectedly"):
        run(os._exit, 1)
    with pytest.raises(pv.InputError, match="must be one of"):
        run(pv.preset, "nope")
    assert run(os.getpid) != os.getpid()
    assert CACHE.get(Job(os.getpid, ())) is not MISSING
