import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from tests.servers import wait_until
from tests.workers.calls import held, noted
from webapp.rules import BadInput, Card
from webapp.workers import pool as pool_module
from webapp.workers import process
from webapp.workers.pool import CACHE_BYTES, WAITING_PLACES, Overloaded, Pool, Priority
from webapp.workers.process import WorkerLost


@contextmanager
def worker_held(pool, folder):
    """Keep the worker busy. Give threads to make requests in, and the request that holds it."""
    with ThreadPoolExecutor(WAITING_PLACES) as requests:
        first = requests.submit(pool.calculate, partial(held, folder, "held"), folder)
        try:
            wait_until(lambda: lines(folder / "began"))
            yield requests, first
        finally:
            (folder / "go").touch()


def lines(path):
    return path.read_text().split() if path.exists() else []


def test_a_pool_starts_nothing_until_it_is_used():
    before = set(threading.enumerate())
    Pool(4)
    assert set(threading.enumerate()) <= before


def test_a_call_runs_in_another_process_and_its_refusal_comes_back_whole(pool):
    assert pool.calculate(os.getpid, None) != os.getpid()
    with pytest.raises(BadInput, match="ZZ"):
        pool.calculate(partial(Card.parse, "ZZ"), "a bad card")
    assert pool.places_taken == 0


def test_equal_requests_share_one_run_and_one_too_many_is_refused(pool, tmp_path):
    pool.calculate(partial(str, "ready"), "cached")
    same = partial(pool.calculate, partial(held, tmp_path), tmp_path)
    with worker_held(pool, tmp_path) as (requests, _):
        others = [requests.submit(same) for _ in range(WAITING_PLACES - 1)]
        wait_until(lambda: pool.places_taken == WAITING_PLACES)
        with pytest.raises(Overloaded):
            same()
        assert pool.calculate(os.getpid, "cached") == "ready"
    assert {other.result() for other in others} == {same()} == {"held"}
    assert len(lines(tmp_path / "began")) == 1
    assert pool.places_taken == 0


def test_a_large_request_takes_several_places(pool, tmp_path):
    with worker_held(pool, tmp_path), pytest.raises(Overloaded):
        pool.calculate(os.getpid, None, places=WAITING_PLACES)
    assert pool.calculate(int, None, places=WAITING_PLACES) == 0


def test_each_caller_gets_a_copy_and_a_call_with_no_key_is_not_kept(pool, tmp_path):
    pool.calculate(list, "a list").append("mine")
    assert pool.calculate(list, "a list") == []
    for _ in range(2):
        pool.calculate(partial(noted, tmp_path / "log", "ran"), None)
    assert lines(tmp_path / "log") == ["ran", "ran"]


def test_the_cache_drops_its_oldest_results_and_keeps_no_huge_one(pool):
    pool.calculate(partial(str, "old"), "oldest")
    pool.calculate(partial(bytes, CACHE_BYTES), "huge")
    assert pool.calculate(int, "huge") == 0
    assert pool.calculate(int, "oldest") == "old"
    for number in range(10):
        pool.calculate(partial(bytes, CACHE_BYTES // 10), ("large", number))
    assert pool.calculate(int, "oldest") == 0


def test_a_request_gives_up_on_a_long_queue_and_its_call_is_dropped(pool, tmp_path, monkeypatch):
    call = partial(noted, tmp_path / "log", "ran")
    with worker_held(pool, tmp_path), monkeypatch.context() as patch:
        patch.setattr(pool_module, "QUEUE_SECONDS", 0.01)
        with pytest.raises(Overloaded):
            pool.calculate(call, "given up")
    assert pool.calculate(call, "given up") == "ran"
    assert lines(tmp_path / "log") == ["ran"]


def test_moves_go_before_pages_and_pages_before_background_work(pool, tmp_path):
    log = tmp_path / "log"
    with worker_held(pool, tmp_path) as (requests, _):
        background = pool.run_in_background(partial(noted, log, "background"))
        requests.submit(pool.calculate, partial(noted, log, "page"), None)
        wait_until(lambda: pool.places_taken == 2)
        requests.submit(pool.calculate, partial(noted, log, "move"), None, priority=Priority.MOVE)
        wait_until(lambda: pool.places_taken == 3)
    background.result(60)
    assert lines(log) == ["move", "page", "background"]


def test_a_worker_that_dies_costs_only_the_request_that_it_was_serving(pool, tmp_path):
    with worker_held(pool, tmp_path) as (requests, first):
        queued = [requests.submit(pool.calculate, partial(abs, -n), None) for n in range(3)]
        wait_until(lambda: pool.places_taken == 4)
        os.kill(int(lines(tmp_path / "began")[0]), signal.SIGKILL)
        assert isinstance(first.exception(60), WorkerLost)
    assert [request.result() for request in queued] == [0, 1, 2]
    assert pool.calculate(partial(held, tmp_path, "again"), tmp_path) == "again"


@pytest.mark.parametrize("reaped", [False, True])
def test_a_worker_that_dies_while_idle_costs_nothing(pool, reaped):
    worker = pool.calculate(os.getpid, None)
    os.kill(worker, signal.SIGKILL)
    if reaped:
        wait_until(lambda: not Path(f"/proc/{worker}").exists())
    assert pool.calculate(os.getpid, None) != worker


def test_a_stuck_worker_is_replaced(pool, tmp_path, monkeypatch):
    stuck = pool.calculate(os.getpid, None)
    with monkeypatch.context() as patch:
        patch.setattr(process, "TIME_LIMIT_SECONDS", 0.5)
        with pytest.raises(WorkerLost):
            pool.calculate(partial(held, tmp_path), None)
    assert pool.calculate(os.getpid, None) != stuck
