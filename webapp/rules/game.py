"""The shape that every game has: `Game` for one player, `SharedGame` for several seats."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Self, TypeVar

from webapp.rules.errors import BadInput, IllegalMove, quoted, require
from webapp.rules.shuffling.commitments import DeckSource

View_co = TypeVar("View_co", covariant=True)


class Playable(ABC, Generic[View_co]):
    """An immutable state with legal moves, a way to apply one, and the player's view.

    A game lists its `MOVES`, says in `_refusal` why one is not allowed now, and plays them in
    `_play`, with a `match` on the move.
    """

    __slots__ = ()

    MOVES: ClassVar[tuple[str, ...]]

    def legal_moves(self) -> tuple[str, ...]:
        """Give the moves that the player may make now."""
        return tuple([move for move in self.MOVES if self._refusal(move) is None])

    def refusal(self, move: str) -> str | None:
        """Say why a move is not allowed now, or give None if it is."""
        return self._refusal(move) if move in self.MOVES else _unknown_move(move)

    def apply(self, move: str, **details: Any) -> Self:
        """Give the game after a move, or raise `IllegalMove`. This game never changes."""
        if reason := self.refusal(move):
            raise IllegalMove(reason)
        try:
            return self._play(move, details)
        except BadInput as refusal:
            raise IllegalMove(str(refusal), refusal.field) from refusal

    def _play(self, move: str, details: dict[str, Any]) -> Self:
        """Play a legal move.

        This default serves subclasses outside the project, which may instead write a method
        `_play_<move>` for each move, whose keyword arguments are the move's details.
        """
        after: Self = getattr(self, f"_play_{move}")(**details)
        return after

    @abstractmethod
    def _refusal(self, move: str) -> str | None:
        """Answer `refusal` for one of `MOVES`."""

    @abstractmethod
    def view(self) -> View_co:
        """Give all that the player may know, and nothing else, with what just happened."""


class Game(Playable[View_co]):
    """A `Playable` that can be saved whole and restored."""

    __slots__ = ()

    @abstractmethod
    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values. It holds hidden cards, so keep it from players."""

    @classmethod
    @abstractmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`, given the source that the game was started with."""


class SharedGame(ABC, Generic[View_co]):
    """An immutable game for several seats. A seat is a number from 1, and play goes in that order.

    It knows no clock, host or cookie: the caller decides who may move a seat, and when to `skip`.
    """

    __slots__ = ()

    MOVES: ClassVar[tuple[str, ...]]
    MIN_SEATS: ClassVar[int] = 1
    MAX_SEATS: ClassVar[int]

    @property
    @abstractmethod
    def seats(self) -> tuple[int, ...]:
        """The seats that are taken, in order."""

    @property
    @abstractmethod
    def round_number(self) -> int:
        """A number that rises whenever a new round opens, which makes older forms stale."""

    @abstractmethod
    def waiting_for(self) -> tuple[int, ...]:
        """Give the seats that must move before the game can go on."""

    def legal_moves(self, seat: int) -> tuple[str, ...]:
        """Give the moves that a seat may make now. An empty seat has none."""
        if seat not in self.seats:
            return ()
        return tuple([move for move in self.MOVES if self._refusal(seat, move) is None])

    def refusal(self, seat: int, move: str) -> str | None:
        """Say why a seat may not make a move now, or give None if it may."""
        if move not in self.MOVES:
            return _unknown_move(move)
        return self._refusal(seat, move) if seat in self.seats else _empty_seat(seat)

    def apply(self, seat: int, move: str, **details: Any) -> Self:
        """Give the game after a seat's move, or raise `IllegalMove`. This game never changes."""
        if reason := self.refusal(seat, move):
            raise IllegalMove(reason)
        try:
            return self._play(seat, move, details)
        except BadInput as refusal:
            raise IllegalMove(str(refusal), refusal.field) from refusal

    def view(self, seat: int | None = None) -> View_co:
        """Give all that a seat may know, or with no seat what a watcher may."""
        if seat is not None and seat not in self.seats:
            raise IllegalMove(_empty_seat(seat))
        return self._view(seat)

    def join(self, seat: int, name: str) -> Self:
        """Seat a player, who is dealt in at the next round or game. Sentences use the `name`."""
        require(seat, "The seat", int)
        require(name, "The name", str)
        if seat < 1:
            raise IllegalMove("Seats are numbered from 1.")
        if seat in self.seats:
            raise IllegalMove(f"Seat {seat} is taken.")
        if len(self.seats) >= self.MAX_SEATS:
            raise IllegalMove(f"All {self.MAX_SEATS} seats are taken.")
        return self._join(seat, name)

    def leave(self, seat: int) -> Self:
        """Give the game after a player leaves. It never waits for them again."""
        if seat not in self.seats:
            raise IllegalMove(_empty_seat(seat))
        return self._leave(seat)

    def skip(self, seat: int) -> Self:
        """Make the game's default move, once, for a seat that it is waiting for."""
        if seat not in self.waiting_for():
            raise IllegalMove(f"The game is not waiting for seat {seat}.")
        return self._skip(seat)

    @abstractmethod
    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values. It holds hidden cards, so keep it from players."""

    @classmethod
    @abstractmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`, given the source that the game was started with."""

    @abstractmethod
    def _refusal(self, seat: int, move: str) -> str | None:
        """Answer `refusal` for a taken seat and one of `MOVES`."""

    @abstractmethod
    def _play(self, seat: int, move: str, details: dict[str, Any]) -> Self:
        """Play a legal move, with a `match` on the move."""

    @abstractmethod
    def _view(self, seat: int | None) -> View_co:
        """Answer `view` for a taken seat, or for a watcher."""

    @abstractmethod
    def _join(self, seat: int, name: str) -> Self:
        """Answer `join` for a free seat."""

    @abstractmethod
    def _leave(self, seat: int) -> Self:
        """Answer `leave` for a taken seat."""

    @abstractmethod
    def _skip(self, seat: int) -> Self:
        """Answer `skip` for a seat that is waited for."""


def _unknown_move(move: str) -> str:
    return f"{quoted(move)} is not a move in this game." if move else "Choose a move."


def _empty_seat(seat: int) -> str:
    return f"Nobody sits in seat {seat!r}."
