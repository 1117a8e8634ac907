"""Small products use one BLAS thread, and the caller's limits come back."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import ThreadpoolController, threadpool_limits

import pushviz as pv
from pushviz import threads
from pushviz.generators.training import next_snapshot, start_training
from pushviz.threads import LARGE_PRODUCT, one_thread, one_thread_throughout

BLAS = ThreadpoolController().select(user_api="blas")
pytestmark = pytest.mark.skipif(not BLAS.lib_controllers, reason="This BLAS has no limit that a program can set.")
THREE = pv.preset("three")


def limits():
    return {library.num_threads for library in BLAS.lib_controllers}


@pytest.fixture(autouse=True)
def three_threads():
    with threadpool_limits(3):
        pass  # Leaving this block frees the limit, which threadpoolctl keeps for the last thread that set it.
    with ThreadPoolExecutor(1) as other:
        other.submit(threadpool_limits, 3).result()
    yield
    with ThreadPoolExecutor(1) as other:
        other.submit(threadpool_limits, 1).result()


def test_the_limit_holds_inside_and_is_restored_even_after_an_error():
    with pytest.raises(ZeroDivisionError), one_thread():
        with one_thread():
            assert limits() == {1}
        assert limits() == {1}
        raise ZeroDivisionError
    assert limits() == {3}


def test_a_server_keeps_one_thread_throughout_and_its_calls_need_no_lock():
    with one_thread_throughout():
        with one_thread():
            assert not threads._callers
        assert limits() == {1}
    with one_thread():
        assert limits() == {1}
    assert limits() == {3}


def test_a_large_product_keeps_the_callers_threads():
    with one_thread(LARGE_PRODUCT):
        assert limits() == {3}


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_overlapping_calls_keep_the_limit_until_the_last_one_ends(order):
    with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
        callers = [(first, one_thread()), (second, one_thread())]
        for thread, block in callers:
            thread.submit(block.__enter__).result()
        for place, expected in zip(order, ({1}, {3}), strict=True):
            thread, block = callers[place]
            thread.submit(block.__exit__, None, None, None).result()
            assert limits() == expected


def test_many_threads_always_see_the_limit_and_leave_it_as_it_was():
    start = threading.Barrier(4)

    def settled_limits():
        with threads._lock:  # A caller that leaves changes the limit for an instant, while it holds this lock.
            return limits()

    def call(_):
        start.wait()
        return set().union(*(one_thread()(settled_limits)() for _ in range(30)))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(call, range(4))) == [{1}] * 4
    assert limits() == {3}


@pytest.mark.parametrize(
    ("product", "call"),
    [
        ("generators.mlp.MLP.forward", lambda: next_snapshot(start_training(pv.solve([[0], [1]]), "adversarial"))),
        ("transport.sampled.few_counts.largest_piece", lambda: pv.solve(np.eye(3), tolerance=0.5)),
        ("discrepancy.ksd.stein_kernel_to", lambda: pv.ksd(THREE, THREE.sample(8))),
        ("discrepancy.embedding.gram", lambda: pv.mmd(THREE, THREE.sample(8))),
    ],
)
def test_the_library_limits_itself(product, call, monkeypatch):
    class Seen(Exception):
        pass

    def look(*arguments):
        raise Seen(limits())

    monkeypatch.setattr(f"pushviz.{product}", look)
    with pytest.raises(Seen) as seen:
        call()
    assert (seen.value.args[0], limits(), threads._callers) == ({1}, {3}, set())
