"""The ledger for one machine: a SQLite file that needs no set-up."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from webapp.saves.ledger import PATIENCE, ROW_LIFETIME
from webapp.saves.save import Row, SavesUnavailable

LEDGER_FILE = "ledger.sqlite3"

_DAY = 86_400
_PURGE_EVERY = 60
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS saves (
    player TEXT, game TEXT, step INTEGER, snapshot TEXT, format INTEGER, expires INTEGER,
    PRIMARY KEY (player, game)
);
CREATE INDEX IF NOT EXISTS saves_by_expiry ON saves (expires);
"""
_READ = "SELECT game, step, snapshot, format FROM saves WHERE player = ? AND expires > ?"
_ADVANCE = """
INSERT INTO saves VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (player, game) DO UPDATE
SET step = excluded.step, snapshot = excluded.snapshot, format = excluded.format
WHERE step < excluded.step
"""
_RENEW = "UPDATE saves SET expires = ? WHERE player = ? AND expires < ?"
_PURGE = "DELETE FROM saves WHERE rowid IN (SELECT rowid FROM saves WHERE expires <= ? LIMIT 5000)"


class SqliteLedger:
    """A `Ledger` in a file, which is made anew if it is deleted, even while the site runs.

    Threads take turns on one connection: SQLite would make writers take turns anyway, by sleeping.
    """

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self._path = path
        self._clock = clock
        self._lock = threading.Lock()
        self._opened: tuple[sqlite3.Connection, int | None] | None = None
        self._close: Callable[[], object] = lambda: None
        self._next_purge = 0.0

    def read(self, player: str) -> dict[str, Row]:
        """Give a player's rows by game."""
        with self._connection() as db:
            found = db.execute(_READ, (player, self._clock())).fetchall()
        return {game: Row(*row) for game, *row in found}

    def advance(self, player: str, game: str, row: Row) -> bool:
        """Store a row unless its step has been reached already."""
        now = self._clock()
        # Whole days, so that most moves leave the index of expiries alone.
        expires = (int(now + ROW_LIFETIME) // _DAY + 1) * _DAY
        with self._connection() as db, db:
            if now >= self._next_purge:
                db.execute(_PURGE, (now,))
                self._next_purge = now + _PURGE_EVERY
            stored = db.execute(_ADVANCE, (player, game, *row, expires)).rowcount == 1
            if stored:
                db.execute(_RENEW, (expires, player, expires))
        return stored

    def ping(self) -> None:
        """Check that the file can be locked for writing."""
        with self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE")

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        if not self._lock.acquire(timeout=PATIENCE):
            raise SavesUnavailable(f"The ledger {self._path} is busy.")
        try:
            if self._opened is None or self._opened[1] != self._inode():
                self._opened = self._open(), self._inode()
            yield self._opened[0]
        except (sqlite3.Error, OSError) as error:
            raise SavesUnavailable(f"The ledger {self._path} failed: {error}") from error
        finally:
            self._lock.release()

    def _open(self) -> sqlite3.Connection:
        self._close()
        self._opened = None
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._inode() is None:
            self._path.touch(mode=0o600)  # its rows hold hidden cards
        db = sqlite3.connect(
            self._path, timeout=PATIENCE, isolation_level="IMMEDIATE", check_same_thread=False
        )
        self._close = weakref.finalize(self, db.close)
        db.executescript(_SCHEMA)
        return db

    def _inode(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except FileNotFoundError:
            return None
