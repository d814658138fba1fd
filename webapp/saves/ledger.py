"""What every ledger does: it keeps the newest row of each player's games."""

from datetime import timedelta
from typing import Protocol

from webapp.saves.save import COOKIE_LIFETIME, Row

ROW_LIFETIME = int((COOKIE_LIFETIME + timedelta(days=7)).total_seconds())
"""Seconds. Rows outlive cookies, or an old cookie would become good again."""

PATIENCE = 1.0
"""Seconds to wait for a ledger before telling the player that it is unavailable."""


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
