"""The format of a save: what is inside the seal, and what a ledger row holds."""

import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple, Self

FORMAT = 1
"""Raise this when a snapshot changes shape, and upgrade older ones where `Row.current` is."""

COOKIE_LIFETIME = timedelta(days=365)

MAX_BYTES = 2700
"""What fits in a browser's 4,093 bytes once it is sealed, signed and encoded."""

_ID_END = 1 + 16
_ROOT_END = _ID_END + 32


class SavesUnavailable(Exception):
    """Games cannot be loaded or saved just now. The message is for the operator's log."""


class MoveInDoubt(SavesUnavailable):
    """A move was sent to the ledger and no answer came, so it may have been stored."""


class Row(NamedTuple):
    """One game's snapshot as JSON, how many moves led to it, and the format it is in."""

    step: int
    snapshot: str
    format: int = FORMAT

    def as_text(self) -> str:
        """Give the row on one line."""
        return f"{self.step} {self.format} {self.snapshot}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Undo `as_text`."""
        step, version, snapshot = text.split(" ", 2)
        return cls(int(step), snapshot, int(version))

    def current(self) -> "Row":
        """Give the row in today's format."""
        _check_format(self.format)
        return self


@dataclass
class Save:
    """A player: a random id, the root of all their seeds, and a row for each game played."""

    player: str = field(default_factory=lambda: secrets.token_hex(_ID_END - 1))
    root: bytes = field(default_factory=lambda: secrets.token_bytes(32), repr=False)
    games: dict[str, Row] = field(default_factory=dict)

    def to_bytes(self) -> bytes:
        """Give the format, the id and the root, then a line for each game."""
        lines = "".join([f"{name} {row.step} {row.snapshot}\n" for name, row in self.games.items()])
        packed = bytes([FORMAT]) + bytes.fromhex(self.player) + self.root + lines.encode()
        if len(packed) > MAX_BYTES:
            # A browser would drop the cookie without a word, and play would roll back.
            raise SavesUnavailable(f"A save of {len(packed)} bytes does not fit in a cookie.")
        return packed

    @classmethod
    def from_bytes(cls, packed: bytes) -> Self:
        """Undo `to_bytes`."""
        _check_format(packed[0])
        games = {}
        for line in packed[_ROOT_END:].decode().split("\n")[:-1]:
            name, step, snapshot = line.split(" ", 2)
            games[name] = Row(int(step), snapshot, packed[0]).current()
        return cls(packed[1:_ID_END].hex(), packed[_ID_END:_ROOT_END], games)


def _check_format(found: int) -> None:
    # Starting afresh instead would overwrite the save of anyone who met a rolled-back server.
    if found > FORMAT:
        raise SavesUnavailable(f"A save is in format {found}, from a newer release than this.")
