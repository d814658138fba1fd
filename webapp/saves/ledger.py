"""What every ledger does: it keeps the newest row of each player's games."""

import threading
from collections.abc import Callable
from datetime import timedelta
from typing import Generic, ParamSpec, Protocol, TypeVar

from webapp.saves.save import COOKIE_LIFETIME, Row, SavesUnavailable

ROW_LIFETIME = int((COOKIE_LIFETIME + timedelta(days=7)).total_seconds())
"""Seconds. Rows outlive cookies, or an old cookie would become good again."""

TIMEOUT_SECONDS = 1.0
"""Seconds to wait for a ledger before telling the player that it is unavailable."""

_GRACE = 0.05
"""Seconds: enough for a ledger that is well again to answer the caller who is trying it."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Ledger(Protocol):
    """Every method raises `SavesUnavailable` when the ledger is locked, full or down."""

    def read(self, player: str) -> dict[str, Row]:
        """Give a player's rows by game."""

    def advance(self, player: str, game: str, row: Row) -> bool:
        """Store a row, atomically, unless its step has been reached already; say if it was stored.

        Storing one renews all of the player's rows.
        """

    def ping(self) -> None:
        """Check that the ledger answers."""


class FailFast:
    """A `Ledger` around another. While that one is failing, one caller at a time waits for it.

    Otherwise a stalled ledger would hold every thread for `TIMEOUT_SECONDS` each, and the whole
    site would queue behind it.
    """

    def __init__(self, ledger: Ledger) -> None:
        # A fuse each, because a locked or full ledger can still be read.
        self._read = _CircuitBreaker(ledger.read)
        self._advance = _CircuitBreaker(ledger.advance)
        self._ping = _CircuitBreaker(ledger.ping)

    def read(self, player: str) -> dict[str, Row]:
        """Give a player's rows by game."""
        return self._read(player)

    def advance(self, player: str, game: str, row: Row) -> bool:
        """Store a row unless its step has been reached already."""
        return self._advance(player, game, row)

    def ping(self) -> None:
        """Check that the ledger answers."""
        self._ping()


class _CircuitBreaker(Generic[_Arguments, _Result]):
    def __init__(self, work: Callable[_Arguments, _Result]) -> None:
        self._work = work
        self._blown = False
        self._trial = threading.Lock()

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        on_trial = self._blown
        if on_trial and not self._trial.acquire(timeout=_GRACE):
            raise SavesUnavailable("The ledger has not answered since it last failed.")
        try:
            result = self._work(*args, **kwargs)
        except SavesUnavailable:
            self._blown = True
            raise
        else:
            self._blown = False
            return result
        finally:
            if on_trial:
                self._trial.release()
