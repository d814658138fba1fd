"""One worker process, started when it is first needed and replaced when it dies."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from multiprocessing import parent_process
from typing import Any

WORKER_IDLE_SECONDS = 900
"""A worker with nothing to do for this long exits, which gives its memory back."""

TIME_LIMIT_SECONDS = 120
"""A calculation that runs for this long is taken to be stuck, and its worker is killed."""

# The matrices here are small, so more threads for NumPy would only take a core from the games.
ONE_NUMPY_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class WorkerLost(RuntimeError):
    """The worker died or was stuck during a calculation. The next one gets a new worker."""


class WorkerProcess:
    """Runs one call at a time, for one thread.

    When a process dies, loky fails every call given to its executor. So each worker has an
    executor to itself, which is never given more than the call that it is running.
    """

    def __init__(self) -> None:
        self._executor: Any = None

    def run(self, call: Callable[[], object]) -> bytes:
        """Give the pickled result of `call`, or raise what it raised, or `WorkerLost`."""
        if self._executor is not None:
            # A worker that died while idle need not cost a request. loky learns of a death a moment
            # late, and then cannot say whether the call had begun, so try an empty call first.
            with suppress(WorkerLost):
                self._run(bytes)
        if self._executor is None:
            self._executor = new_executor(1)
        return self._run(call)

    def _run(self, call: Callable[[], object]) -> bytes:
        try:
            pickled: bytes = self._executor.submit(_run_and_pickle, call).result(TIME_LIMIT_SECONDS)
        except (BrokenExecutor, TimeoutError) as error:
            self._executor.shutdown(kill_workers=True)
            self._executor = None
            raise WorkerLost(f"A worker died, or ran for {TIME_LIMIT_SECONDS} s.") from error
        return pickled


def new_executor(workers: int) -> Any:
    """Give a pool of processes that leave Ctrl-C to this one, and exit if it is killed."""
    # Imported here because most runs of the command, and most tests, start no worker.
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        max_workers=workers,
        timeout=WORKER_IDLE_SECONDS,
        initializer=_prepare_worker,
        initargs=(os.getpid(),),
        env=ONE_NUMPY_THREAD,
    )


def _run_and_pickle(call: Callable[[], object]) -> bytes:
    return pickle.dumps(call())


def _prepare_worker(server_pid: int) -> None:
    # A terminal sends Ctrl-C to every process, and the server still has requests to finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, args=(server_pid,), daemon=True).start()


def _exit_with_server(server_pid: int) -> None:
    """End this worker if the server is killed."""
    # Only on Windows does loky give a worker its parent to wait for, and only there does an
    # orphan keep its parent's id.
    if sys.platform == "win32" and (server := parent_process()):
        server.join()
    else:
        while os.getppid() == server_pid:
            time.sleep(1)
    os._exit(0)
