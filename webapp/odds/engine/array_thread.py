"""One thread that does the large array work for all of a server's threads.

glibc gives each thread a heap, and keeps in it the scratch memory of that thread's largest
calculation. Spread over a server's threads, the odds would hold 10 to 35 MB many times over.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial, wraps
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Calls = SimpleQueue[tuple[Callable[[], Any], Future[Any]]]

_THREAD_NAME = "fairdeal-odds"
_STARTING = threading.Lock()


def on_array_thread(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run a function on the one thread and wait for it. A program's main thread runs it itself."""

    @wraps(function)
    def handed_over(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        caller = threading.current_thread()
        if caller is threading.main_thread() or caller.name == _THREAD_NAME:
            return function(*args, **kwargs)
        with _STARTING:
            calls = _start(os.getpid())
        future: Future[_Result] = Future()
        calls.put((partial(function, *args, **kwargs), future))
        return future.result()

    return handed_over


@cache
def _start(process_id: int) -> _Calls:
    """Start the thread, once in each process, as a fork leaves it behind."""
    # A ThreadPoolExecutor would refuse threads that go on working after the main one has ended.
    calls: _Calls = SimpleQueue()
    threading.Thread(target=_serve, args=(calls,), name=_THREAD_NAME, daemon=True).start()
    return calls


def _serve(calls: _Calls) -> None:
    while True:
        call, future = calls.get()
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)
