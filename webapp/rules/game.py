"""The one shape that every game has."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, Self, TypeVar

from webapp.rules.errors import BadInput, IllegalMove, quoted
from webapp.rules.shuffling.commitments import DeckSource

View_co = TypeVar("View_co", covariant=True)


class Game(ABC, Generic[View_co]):
    """An immutable state with legal moves, a way to apply one, and the player's view.

    A game lists its `MOVES`, says in `_refusal` why one is not allowed now, and plays each in a
    method named `_play_<move>`, whose keyword arguments are the move's details.
    """

    __slots__ = ()

    MOVES: ClassVar[tuple[str, ...]]

    def legal_moves(self) -> tuple[str, ...]:
        """Give the moves that the player may make now."""
        return tuple([move for move in self.MOVES if self._refusal(move) is None])

    def refusal(self, move: str) -> str | None:
        """Say why a move is not allowed now, or give None if it is."""
        if move not in self.MOVES:
            return f"{quoted(move)} is not a move in this game." if move else "Choose a move."
        return self._refusal(move)

    def apply(self, move: str, **details: Any) -> Self:
        """Give the game after a move, or raise `IllegalMove`. This game never changes."""
        if reason := self.refusal(move):
            raise IllegalMove(reason)
        try:
            return self._play(move, details)
        except BadInput as refusal:
            raise IllegalMove(str(refusal), refusal.field) from refusal

    def _play(self, move: str, details: dict[str, Any]) -> Self:
        after: Self = getattr(self, f"_play_{move}")(**details)
        return after

    @abstractmethod
    def _refusal(self, move: str) -> str | None:
        """Answer `refusal` for one of `MOVES`."""

    @abstractmethod
    def view(self) -> View_co:
        """Give all that the player may know, and nothing else, with what just happened."""

    @abstractmethod
    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values. It holds hidden cards, so keep it from players."""

    @classmethod
    @abstractmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`, given the source that the game was started with."""
