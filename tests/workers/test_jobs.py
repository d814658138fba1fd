from concurrent.futures import Future
from functools import partial
from pickle import dumps

import pytest

from tests.servers import wait_until
from tests.workers.calls import dies_once_at
from webapp.workers import jobs as jobs_module
from webapp.workers.jobs import RUNNING_JOBS, Jobs
from webapp.workers.process import WorkerLost


class SteppedPool:
    """Runs background calls only when a test says so."""

    def __init__(self):
        self.queued = []

    def calculate(self, call, key):
        return call()

    def run_in_background(self, call):
        self.queued.append((call, Future()))
        return self.queued[-1][1]

    def run_queued(self):
        batch, self.queued = self.queued, []
        for call, future in batch:
            future.set_result(dumps(call()))
        return len(batch)


@pytest.fixture
def stepped():
    return SteppedPool()


def test_a_job_gives_its_first_piece_at_once_and_is_shared_until_it_ends(stepped):
    watch = partial(Jobs(stepped).watch, str, 3, "job")
    assert (watch("Ann").result, watch("Bob").finished) == ("0", False)
    assert [stepped.run_queued() for _ in range(3)] == [1, 1, 0]
    assert (watch("Cy").result, watch("Cy").finished) == ("012", True)
    assert stepped.queued == []


def test_a_job_pauses_when_nobody_watches_and_resumes_where_it_was(stepped, monkeypatch):
    watch = partial(Jobs(stepped).watch, str, 9, "job", "Ann")
    watch()
    later = jobs_module.time.monotonic() + jobs_module.WATCH_SECONDS
    monkeypatch.setattr(jobs_module.time, "monotonic", lambda: later)
    assert [stepped.run_queued() for _ in range(2)] == [1, 0]
    assert watch().result == "01"
    assert stepped.run_queued() == 1
    assert watch().result == "012"


def test_a_visitors_third_job_takes_the_place_of_their_oldest(stepped):
    watch = partial(Jobs(stepped).watch, int, 9)
    for job in "abc":
        watch(job, "Ann")
    assert stepped.run_queued() == 2
    watch("c", "Ann")
    assert stepped.run_queued() == 2
    assert [watch(job, "Ann").done for job in "abc"] == [2, 3, 2]


def test_only_so_many_jobs_run_on_a_site(stepped):
    jobs = Jobs(stepped)
    for visitor in range(RUNNING_JOBS + 1):
        jobs.watch(int, 2, visitor, visitor)
    assert stepped.run_queued() == RUNNING_JOBS
    jobs.watch(int, 2, RUNNING_JOBS, RUNNING_JOBS)
    assert stepped.run_queued() == 1


def test_a_worker_that_dies_in_a_job_costs_one_look_and_no_piece(pool, tmp_path):
    watch = partial(Jobs(pool).watch, partial(dies_once_at, tmp_path, 2), 4, tmp_path, "Ann")
    with pytest.raises(WorkerLost):
        wait_until(lambda: watch().finished)
    wait_until(lambda: watch().finished)
    assert (watch().done, watch().result) == (4, 0 + 1 + 2 + 3)
