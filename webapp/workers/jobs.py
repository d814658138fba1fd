"""Long jobs, done a piece at a time in the background for as long as someone watches."""

import pickle
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from webapp.workers.pool import Pool

RUNNING_JOBS = 8
"""How many jobs take turns at the workers. Others stay as they are until there is room."""

RUNNING_JOBS_FOR_A_VISITOR = 2
WATCH_SECONDS = 15
"""A job pauses when nobody has asked for its progress for this long."""

KEPT_JOBS = 32

Piece = TypeVar("Piece")


@dataclass(frozen=True)
class PartialResult(Generic[Piece]):
    """The sum of the results of a job's first `done` pieces, which is at least one."""

    result: Piece
    done: int
    total: int

    @property
    def finished(self) -> bool:
        """Whether every piece is done."""
        return self.done >= self.total


@dataclass(eq=False)
class _Job:
    run_piece: Callable[[int], object]
    total: int
    result: Any
    done: int = 1
    visitor: Hashable = None
    watched_until: float = 0
    error: BaseException | None = None

    @property
    def wanted(self) -> bool:
        return self.done < self.total and time.monotonic() < self.watched_until


class Jobs:
    """The latest jobs of a pool. Each running job has one piece in its queue at a time."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        # Reentrant, as a future that is already done calls back in the thread that asks it to.
        self._lock = threading.RLock()
        self._kept: LRUCache[Hashable, _Job] = LRUCache(KEPT_JOBS)
        self._running: list[_Job] = []

    def watch(
        self, run_piece: Callable[[int], Piece], total: int, key: Hashable, visitor: Hashable
    ) -> PartialResult[Piece]:
        """Start or resume the job of `run_piece(0)` to `run_piece(total - 1)`, and give its state.

        Only the first piece is waited for. A later piece's error is raised once, at the next call,
        and the call after that tries the piece again.
        """
        with self._lock:
            job = self._kept.get(key)
        if job is None:
            first = self._pool.calculate(partial(run_piece, 0), (key, "first piece"))
            with self._lock:
                job = self._kept.setdefault(key, _Job(run_piece, total, first))
        with self._lock:
            if error := job.error:
                job.error = None
                raise error
            job.watched_until = time.monotonic() + WATCH_SECONDS
            if job.wanted and job not in self._running:
                self._start(job, visitor)
            return PartialResult(job.result, job.done, total)

    def _start(self, job: _Job, visitor: Hashable) -> None:
        theirs = [other for other in self._running if other.visitor == visitor]
        if len(theirs) >= RUNNING_JOBS_FOR_A_VISITOR:
            # The one that they looked at longest ago stops after its piece, and makes room.
            min(theirs, key=lambda other: other.watched_until).watched_until = 0
        elif len(self._running) < RUNNING_JOBS:
            job.visitor = visitor
            self._running.append(job)
            self._queue_piece(job)

    def _queue_piece(self, job: _Job) -> None:
        future = self._pool.run_in_background(partial(job.run_piece, job.done))
        future.add_done_callback(partial(self._piece_done, job))

    def _piece_done(self, job: _Job, future: Future[bytes]) -> None:
        with self._lock:
            job.error = future.exception()
            if not job.error:
                # Only the sum is kept, so a job's memory does not grow with its length.
                job.result = job.result + pickle.loads(future.result())
                job.done += 1
            if job.wanted and not job.error:
                self._queue_piece(job)
            else:
                self._running.remove(job)
