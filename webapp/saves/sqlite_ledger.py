"""The ledger for one machine: a SQLite file that needs no set-up."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from webapp.saves.ledger import ROW_LIFETIME, TIMEOUT_SECONDS
from webapp.saves.save import Row, SavesUnavailable

LEDGER_FILE = "ledger.sqlite3"

_Result = TypeVar("_Result")

_DAY = 86_400
_PURGE_EVERY = 60
_RETRY_EVERY = 0.002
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

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._file: _OpenFile | None = None
        self._next_purge = 0.0

    def read(self, player: str) -> dict[str, Row]:
        """Give a player's rows by game."""
        found = self._run(lambda db: db.execute(_READ, (player, time.time())).fetchall())
        return {game: Row(*row) for game, *row in found}

    def advance(self, player: str, game: str, row: Row) -> bool:
        """Store a row unless its step has been reached already."""
        now = time.time()
        # Whole days, so that most moves leave the index of expiries alone.
        expires = (int(now + ROW_LIFETIME) // _DAY + 1) * _DAY

        def write(db: sqlite3.Connection) -> bool:
            if now >= self._next_purge:
                db.execute(_PURGE, (now,))
                self._next_purge = now + _PURGE_EVERY
            stored = db.execute(_ADVANCE, (player, game, *row, expires)).rowcount == 1
            if stored:
                db.execute(_RENEW, (expires, player, expires))
            return stored

        return self._run(write)

    def ping(self) -> None:
        """Check that the file can be locked for writing."""
        self._run(lambda db: db.execute("BEGIN IMMEDIATE").rowcount)

    def _run(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        # SQLite's own wait for a locked file would hold the connection, and so stop every reader.
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self._lock.acquire(timeout=TIMEOUT_SECONDS):
            try:
                with self._connection() as db:
                    return work(db)
            except (sqlite3.Error, OSError) as error:
                locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not locked:
                    self._close()  # so that a mended file is read afresh
                if not locked or time.monotonic() > deadline:
                    raise SavesUnavailable(f"The ledger {self._path} failed: {error}") from error
            finally:
                self._lock.release()
            time.sleep(_RETRY_EVERY)
        raise SavesUnavailable(f"The ledger {self._path} is busy.")

    def _connection(self) -> sqlite3.Connection:
        if self._file and self._file.is_gone():
            self._close()
        if self._file is None:
            self._file = _OpenFile(self._path)
        return self._file.db

    def _close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()


class _OpenFile:
    """A connection, and which files it opened, since others may take their names."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # its rows hold hidden cards
        self._path, self._inode = path, _inode(path)
        self.db = sqlite3.connect(
            path, timeout=0, isolation_level="IMMEDIATE", check_same_thread=False
        )
        self._disconnect = weakref.finalize(self, self.db.close)
        try:
            self.db.executescript(_SCHEMA)
        except sqlite3.Error:
            self._disconnect()
            raise
        journals = (Path(f"{path}-wal"), Path(f"{path}-shm"))
        self._journals = {journal: _inode(journal) for journal in journals}

    def is_gone(self) -> bool:
        return _inode(self._path) != self._inode

    def close(self) -> None:
        # While another server holds a deleted file's journals open, SQLite takes them for the
        # new file's, and fails.
        with suppress(OSError):
            for journal, inode in self._journals.items():
                if inode and self.is_gone() and _inode(journal) == inode:
                    journal.unlink(missing_ok=True)
        self._disconnect()


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None
