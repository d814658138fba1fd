"""A limit on how many of a server's threads are at work on requests at once.

A server needs many threads, since each request that waits for a worker holds one. With all of
them running Python together, each would be slower, and each would keep memory of its own.
One that held SQLite's lock would be so slow that moves in other processes gave up on it.
"""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

RUNNING_AT_ONCE = 4
"""Python runs one thread at a time, but a request can go on while others wait for the ledger."""

_KEY = "fairdeal.turns"


class TakeTurns:
    """WSGI middleware that runs `at_once` requests, and lets in the rest in order of arrival."""

    def __init__(self, app: WSGIApplication, at_once: int) -> None:
        self._app = app
        self._free = at_once
        self._lock = threading.Lock()
        self._waiting: deque[threading.Event] = deque()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Run a request in its turn."""
        environ[_KEY] = self
        self.take()
        try:
            return self._app(environ, start_response)
        finally:
            self.give_up()

    def take(self) -> None:
        """Wait for a turn. With a semaphore, new requests would push in and starve old ones."""
        with self._lock:
            if self._free:
                self._free -= 1
                return
            self._waiting.append(turn := threading.Event())
        turn.wait()

    def give_up(self) -> None:
        """Pass a turn to the request that has waited longest."""
        with self._lock:
            if self._waiting:
                self._waiting.popleft().set()
            else:
                self._free += 1


@contextmanager
def turn_given_up(environ: WSGIEnvironment) -> Iterator[None]:
    """Let another request run while this one waits. A test's request context has no turn."""
    turns: TakeTurns | None = environ.get(_KEY)
    if turns:
        turns.give_up()
    try:
        yield
    finally:
        if turns:
            turns.take()
