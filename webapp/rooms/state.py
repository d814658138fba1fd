"""All that a room holds. It is immutable, and bounded however long the room runs."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from webapp.rooms.aids import RoomAids
from webapp.rooms.games import ROOM_GAMES
from webapp.rooms.games.base import RoomGame
from webapp.rooms.seats import RoomSeat
from webapp.rules import DeckSource, SharedGame
from webapp.rules.shuffling.deck_records import DeckRecord

MAX_TRANSCRIPT_LINES = 60
"""Enough for a round of blackjack that six computer players finish in one move."""


class RoomPhase(StrEnum):
    """Where a room stands. It waits for its host in the `LOBBY` and after a game is `OVER`."""

    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()
    CLOSED = auto()


class TranscriptLine(NamedTuple):
    """A sentence. Lines are numbered from 1 for the life of the room, so that new ones show."""

    number: int
    text: str


@dataclass(frozen=True, slots=True)
class Room:
    """A room. `version` rises with every change, and `host` is a seat's number.

    `seats_given` counts the seats ever taken, and `games_started` the games. The last of `decks`
    is in play. `removed` has the ids of the last players whom a host removed, so they can be told.
    """

    code: str
    game_name: str
    source: DeckSource = field(repr=False)
    game: SharedGame[Any] = field(repr=False)
    decks: tuple[DeckRecord, ...] = field(repr=False)
    version: int = 1
    phase: RoomPhase = RoomPhase.LOBBY
    seats: tuple[RoomSeat, ...] = field(default=(), repr=False)
    seats_given: int = 0
    host: int = 1
    locked: bool = False
    removed: tuple[str, ...] = field(default=(), repr=False)
    aids: RoomAids = field(default_factory=RoomAids)
    games_started: int = 0
    transcript: tuple[TranscriptLine, ...] = ()

    @property
    def kind(self) -> RoomGame[Any]:
        """What the room needs to know about its game."""
        return ROOM_GAMES[self.game_name]

    @property
    def is_open(self) -> bool:
        """Whether it has not been closed."""
        return self.phase is not RoomPhase.CLOSED

    def seat(self, number: int) -> RoomSeat:
        """Give the seat with a number."""
        return {seat.number: seat for seat in self.seats}[number]

    def seat_of(self, player: str | None) -> RoomSeat | None:
        """Give the seat that belongs to a player id, if one does."""
        return next((seat for seat in self.seats if player and seat.player == player), None)

    def is_hosted_by(self, player: str) -> bool:
        """Say whether the room is open, with this player as its host."""
        seat = self.seat_of(player)
        return self.is_open and seat is not None and seat.number == self.host

    def waiting_for(self) -> tuple[int, ...]:
        """Give the seats that must move before anything can go on."""
        if self.phase is RoomPhase.PLAYING:
            return self.game.waiting_for()
        return (self.host,) if self.is_open else ()

    def with_seat(self, number: int, **changes: Any) -> Self:
        """Change some fields of one seat."""
        seats = [seat._replace(**changes) if seat.number == number else seat for seat in self.seats]
        return replace(self, seats=tuple(seats))

    def with_lines(self, *sentences: str) -> Self:
        """Add sentences to the transcript."""
        first = self.transcript[-1].number + 1 if self.transcript else 1
        lines = [TranscriptLine(number, text) for number, text in enumerate(sentences, first)]
        return replace(self, transcript=(*self.transcript, *lines)[-MAX_TRANSCRIPT_LINES:])
