import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest

import pushviz as pv
from pushviz.discrepancy.distances import W1
from pushviz.errors import InputError
from pushviz.pipeline import pool as pool_module
from pushviz.pipeline.cache import CACHE, size_of
from pushviz.pipeline.construction import solution_job
from pushviz.pipeline.curves import measurement_of
from pushviz.pipeline.jobs import NEVER_INLINE, Failed, Job, Pending, Priority, Ready
from pushviz.pipeline.pool import Pool
from pushviz.pipeline.results import Batch, InlineExecutor, Results
from pushviz.scenario.model import Scenario
from tests.conftest import posix_only


def run(pool, function, *arguments):
    return Batch(pool).finish([lambda results: results.need(Job(function, arguments, NEVER_INLINE))])[0]


def eventually(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.05)
    return False


def test_the_cache_counts_the_bytes_of_arguments_and_results():
    job = Job(np.frombuffer, (bytes(80_000),))
    job.run()
    assert 160_000 < size_of(CACHE[job]) < 162_000
    before = CACHE.currsize
    del CACHE[job]
    assert 160_000 < before - CACHE.currsize < 162_000


def test_a_result_larger_than_the_cache_is_returned_and_evicts_nothing():
    small, huge = Job(abs, (-4321,)), Job(np.broadcast_to, (1.0, CACHE.maxsize))  # a view, which takes no memory
    small.run()
    huge.remember(result := huge.run())
    assert result.value.shape == (CACHE.maxsize,)
    assert (small.known(), huge.known()) == (Ready(4321), Pending())


def test_identical_work_asked_for_at_once_is_done_once():
    calls, together = [], threading.Barrier(8)
    job = Job(lambda: calls.append(time.sleep(0.05)) or 7, ())

    def ask(_):
        together.wait()
        return job.run().value

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(ask, range(8))) == [7] * 8
    assert len(calls) == 1


def test_a_new_bandwidth_solves_no_transport_and_no_w1():
    before, after = Scenario(), Scenario(bandwidth=2, kernel="imq", samples=5)
    assert solution_job(before) == solution_job(after) != solution_job(Scenario(seed=1))
    assert measurement_of(before, W1).job((8,)) == measurement_of(after.changed(source="ball"), W1).job((8,))


def test_an_attempt_is_ready_pending_or_failed():
    results, cheap, costly = Results(Pool(workers=0)), Job(abs, (-321,)), Job(abs, (-123,), seconds=NEVER_INLINE)
    assert results.poll(lambda results: results.need(cheap)) == Ready(321)
    assert results.poll(lambda results: [results.need(cheap), results.poll(costly).value_or(None)]) == Pending(
        [321, None]
    )
    assert results.poll(lambda results: results.need(costly) + 1) == Pending()
    assert isinstance(results.poll(lambda results: results.need(Job(pv.preset, ("nope",)))), Failed)
    assert results.waiting == {costly: Priority.PICTURE}
    assert Results(InlineExecutor()).poll(lambda results: results.poll(costly, Priority.BACKGROUND).require()) == Ready(
        123
    )


def test_the_pool_takes_turns_and_drops_what_nobody_wants():
    pool = Pool(workers=0)
    jobs = {name: Job(str, (name,)) for name in ("a1", "a2", "b1", "picture", "left behind", "expired")}
    pool.request("a", {jobs["left behind"]: Priority.CURVE}, lease=60)
    pool.request("a", {jobs["a1"]: Priority.CURVE, jobs["a2"]: Priority.BACKGROUND}, lease=60)
    pool.request("b", {jobs["b1"]: Priority.BACKGROUND}, lease=60)
    pool.request("c", {jobs["expired"]: Priority.PICTURE}, lease=-1)
    pool.request("d", {jobs["picture"]: Priority.PICTURE}, lease=60)
    assert [job.arguments[0] for job in iter(pool.take, None)] == ["picture", "a1", "b1", "a2"]


@pytest.fixture(scope="module")
def pool():
    return Pool(workers=1)


@pytest.mark.slow
def test_workers_are_other_processes_that_find_the_standard_library_first(pool):
    assert run(pool, os.getpid) != os.getpid()
    assert run(pool, lambda: sys.path) == sys.path
    with pytest.raises(pv.InputError, match="must be one of"):
        run(pool, pv.preset, "nope either")


@pytest.mark.slow
def test_the_job_of_a_killed_worker_is_tried_again(pool, tmp_path):
    def die_once(mark):
        if not Path(mark).exists():
            Path(mark).touch()
            psutil.Process().kill()
        return "survived"

    assert run(pool, die_once, str(tmp_path / "mark")) == "survived"


@pytest.mark.slow
def test_a_job_that_breaks_is_logged_and_not_cached(pool, caplog):
    with pytest.raises(pv.InputError, match="stopped unexpectedly"):
        run(pool, divmod, 1, 0)
    assert "ZeroDivisionError" in caplog.text
    assert Job(divmod, (1, 0)).known() == Pending()


def test_a_running_job_that_nobody_waits_for_is_stopped(pool, tmp_path, monkeypatch):
    def sleep(note):
        Path(note).write_text(str(os.getpid()))
        time.sleep(600)

    monkeypatch.setattr(pool_module, "GRACE_SECONDS", 0.1)
    note = tmp_path / "pid"
    pool.request("visitor", {Job(sleep, (str(note),)): Priority.CURVE}, lease=600)
    assert eventually(lambda: note.exists() and note.read_text())
    pool.request("visitor", {}, lease=600)
    assert eventually(lambda: not psutil.pid_exists(int(note.read_text())))


def test_a_cheap_job_does_not_run_its_slow_input_inline():
    slow = Job(abs, (-777,), seconds=NEVER_INLINE)
    pool, cheap = Pool(workers=0), Job(str, (slow,))
    assert pool.result(cheap, 0.1) == Pending()
    slow.run()
    assert pool.result(cheap, 0.1) == Ready("777")


def test_a_kind_of_job_that_overran_its_estimate_is_left_to_the_workers():
    def spin(target, number):
        start = time.thread_time()
        while time.thread_time() - start < (0 if isinstance(target, pv.GaussianMixture) else 0.06):
            pass

    pool, slow_target = Pool(workers=0), pv.preset("banana")
    assert pool.result(Job(spin, (slow_target, 1), seconds=0.001), 0.05) == Ready(None)
    assert pool.result(Job(spin, (slow_target, 2), seconds=0.001), 0.05) == Pending()
    assert pool.result(Job(spin, (pv.preset("three"), 2), seconds=0.001), 0.05) == Ready(None)


def test_a_pause_within_the_time_allowed_sends_no_larger_job_to_the_workers():
    def spin(seconds):
        start = time.thread_time()
        while time.thread_time() - start < seconds:
            pass

    pool = Pool(workers=0)
    pool.result(Job(spin, (0.06,), seconds=0.001), 1)
    assert pool.result(Job(spin, (0,), seconds=0.5), 1) == Ready(None)


def test_what_may_be_asked_for_next_waits_for_what_has_been():
    pool, guess, band = Pool(workers=0), Job(str, ("guess",)), Job(str, ("band",))
    pool.request("a", {guess: Priority.PREFETCH}, lease=60)
    pool.request("b", {band: Priority.BACKGROUND}, lease=60)
    assert list(iter(pool.take, None)) == [band, guess]


@pytest.mark.slow
@posix_only("Windows has no niceness.")
def test_a_worker_gives_way_to_the_server_once_many_visitors_wait():
    pool, before, during = Pool(workers=1), Job(os.nice, (0,)), Job(os.getpriority, (os.PRIO_PROCESS, 0))
    pool.request("lecturer", {before: Priority.CURVE}, lease=60)
    assert eventually(lambda: before.known() == Ready(max(os.nice(0), pool_module.NICENESS)))
    with pool._changed:  # so that all arrive together
        for visitor in range(pool_module.MANY_VISITORS):
            pool.request(visitor, {during: Priority.CURVE}, lease=60)
    assert eventually(lambda: during.known() == Ready(max(os.nice(0), pool_module.BACKGROUND_NICENESS)))
    pool.stop()


def test_nobody_waits_for_what_is_only_prefetched():
    pool = Pool(workers=0)
    pool.request("a", {Job(str, ("guess",)): Priority.PREFETCH}, lease=60)
    pool.request("b", {Job(str, ("band",)): Priority.BACKGROUND}, lease=60)
    assert pool.waiting_visitors() == 1


def test_waiting_for_a_stopped_pool_ends():
    pool = Pool(workers=0)
    pool.stop()
    with pytest.raises(InputError, match="stopping"):
        run(pool, str, "never")


@pytest.mark.slow
def test_the_progress_of_jobs_is_the_share_that_is_done():
    jobs, shares = [Job(str, (("progress", k),), NEVER_INLINE) for k in range(4)], []

    def finish_one_more(share):
        shares.append(share)
        jobs[min(len(shares), 4) - 1].run()

    Batch(Pool(workers=0), finish_one_more).finish(jobs)
    assert shares[:4] == [0, 0.25, 0.5, 0.75] and shares[-1] == 1
