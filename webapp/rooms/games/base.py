"""What a room needs from a game, beyond the `SharedGame` interface."""

from abc import ABC, abstractmethod
from decimal import Decimal
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from webapp.rules import Card, DeckSource, IllegalMove, SharedGame
from webapp.rules.blackjack import Rules
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.deck_records import Delivery

Engine = TypeVar("Engine", bound=SharedGame[Any])


class MoveReport(NamedTuple):
    """What one move of an engine did, as far as a room keeps track.

    `turned` is a hole card that was shown, and `gains` are what seats won at a settlement.
    `winners` are there if the move ended a game.
    """

    sentences: tuple[str, ...]
    deliveries: tuple[Delivery, ...]
    turned: Card | None = None
    gains: tuple[tuple[int, Decimal], ...] = ()
    winners: tuple[int, ...] = ()


class RoomGame(ABC, Generic[Engine]):
    """One game's part in a room. `score_label` heads the first column of the standings."""

    title: ClassVar[str]
    score_label: ClassVar[str]
    engine: type[Engine]
    people_choose_first: ClassVar[bool] = False
    """Whether computer and away seats hold their moves while a person is still choosing."""

    @abstractmethod
    def empty_table(self, source: DeckSource, bankroll: Decimal, rules: Rules) -> Engine:
        """Give the game with nobody seated. The bankroll and rules are for blackjack."""

    @abstractmethod
    def begin(self, game: Engine, games_before: int) -> Engine:
        """Start a game with those who are seated."""

    @abstractmethod
    def shuffle(self, game: Engine) -> Engine:
        """Retire the deck, or raise `IllegalMove`."""

    @abstractmethod
    def deck(self, game: Engine) -> CommittedDeck:
        """Give the deck in play."""

    @abstractmethod
    def report(self, before: Engine, after: Engine) -> MoveReport:
        """Say what happened in one move, in words that every seat and watcher may read."""

    def shuffle_refusal(self, game: Engine) -> str | None:
        """Say why the deck cannot be retired now, or give None if it can."""
        try:
            self.shuffle(game)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def with_rules(self, game: Engine, rules: Rules) -> Engine:
        """Change blackjack's rules. The other games have none to change."""
        return game

    def add_computer(self, game: Engine, seat: int, name: str, level: str) -> Engine:
        """Seat a computer player."""
        return game.join(seat, name)

    def leaving_sentences(self, game: Engine, seat: int) -> tuple[str, ...]:
        """Say what becomes of the cards of a seat that is about to leave, unless `report` will."""
        return ()

    def has_hands_to_settle(self, game: Engine) -> bool:
        """Say whether money rests on cards in play, which are then played out before closing."""
        return False

    def return_bets(self, game: Engine) -> Engine:
        """Give back any bets that have no cards yet. With none, give the same game."""
        return game

    def computer_move(self, game: Engine, seat: int) -> Engine:
        """Make one move for a computer player that the game waits for, from its view alone."""
        return game.skip(seat)

    def status_without(self, game: Engine, unnamed: list[int], seat: int | None) -> str | None:
        """Give a status that does not wait for seats which hold their moves, if any do."""
        return None

    def scores(self, game: Engine) -> dict[int, int] | None:
        """Give each seat's score in this game, or None if seats are ranked by money won."""
        return None
