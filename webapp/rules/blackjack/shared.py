"""Blackjack for a table of one to seven seats."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Self

from webapp.rules.blackjack import moves, snapshots
from webapp.rules.blackjack.legality import HAND_MOVES, INSURANCE_MOVES
from webapp.rules.blackjack.recording import latest_records
from webapp.rules.blackjack.state import DEFAULT_BANKROLL, TableState
from webapp.rules.blackjack.status import shared_status
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.blackjack.view import SharedBlackjackView
from webapp.rules.blackjack.viewing import shared_view
from webapp.rules.cards.deck import Shoe
from webapp.rules.errors import BadInput, IllegalMove
from webapp.rules.game import SharedGame
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.text.money import Amount


@dataclass(frozen=True, slots=True)
class SharedBlackjack(SharedGame[SharedBlackjackView]):
    """Blackjack for one to seven, each with a bankroll. Seat the players with `join`.

    Every seat must `bet` (with `amount`) or `sit_out`, in any order, and the cards come when the
    last has chosen. Insurance is answered in any order, and hands are played seat by seat. `cut`
    (with `phrase`) is for the next shoe.
    """

    MOVES = ("bet", "sit_out", "rebuy", "cut", *HAND_MOVES, *INSURANCE_MOVES)
    MAX_SEATS = 7

    _table: TableState = field(repr=False)
    _rounds: int = field(default=0, repr=False)

    @classmethod
    def start(
        cls,
        money: Amount = DEFAULT_BANKROLL,
        rules: Rules | None = None,
        shoe: Shoe | DeckSource | None = None,
    ) -> Self:
        """Give an empty table, where each who joins gets `money`. See `Blackjack.start`."""
        return cls(moves.open_table(money, rules, shoe))

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that are taken, in order."""
        return tuple([player.seat for player in self._table.players if not player.has_left])

    @property
    def round_number(self) -> int:
        """A number that rises whenever the betting opens anew."""
        return self._rounds

    @property
    def rules(self) -> Rules:
        """The table's rules."""
        return self._table.rules

    @property
    def in_round(self) -> bool:
        """Whether a round is being played."""
        return self._table.live_round is not None

    @property
    def deck(self) -> CommittedDeck:
        """The shoe in play. It holds hidden cards, so keep it from players."""
        return self._table.shoe

    def waiting_for(self) -> tuple[int, ...]:
        """Give the seats that have yet to bet, to answer insurance, or to play the active hand."""
        return self._table.waiting_for()

    def status_without(self, unnamed: Collection[int], seat: int | None = None) -> str:
        """Give a view's `status`, but leave some of the seats that are waited for unnamed."""
        return shared_status(self._table, latest_records(self._table), seat, unnamed)

    def shuffle(self) -> Self:
        """Retire the shoe, between rounds, and take the next, cut with the seats' phrases."""
        return self._after(moves.shuffle(self._between_rounds()))

    def change_rules(self, rules: Rules) -> Self:
        """Take new rules and the next shoe, between rounds. Bets already placed go back."""
        try:
            table = moves.change_rules(self._between_rounds(), rules)
        except BadInput as refusal:
            raise IllegalMove(str(refusal), refusal.field) from refusal
        return type(self)(table, self._rounds + 1)

    def return_bets(self) -> Self:
        """Give back the bets that have no cards yet, between rounds. Every seat chooses again."""
        return type(self)(moves.return_bets(self._between_rounds()), self._rounds + 1)

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values, the hole card included."""
        return snapshots.write_shared(self._table, self._rounds)

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        return cls(*snapshots.read_shared(snapshot, source))

    def _view(self, seat: int | None) -> SharedBlackjackView:
        refusals = {} if seat is None else {move: self._refusal(seat, move) for move in self.MOVES}
        return shared_view(self._table, seat, refusals)

    def _refusal(self, seat: int, move: str) -> str | None:
        return self._table.refusal(seat, move)

    def _play(self, seat: int, move: str, details: dict[str, Any]) -> Self:
        return self._after(moves.play(self._table, seat, move, details))

    def _skip(self, seat: int) -> Self:
        return self._play(seat, moves.default_move(self._table, seat), {})

    def _join(self, seat: int, name: str) -> Self:
        return self._after(moves.join(self._table, seat, name))

    def _leave(self, seat: int) -> Self:
        return self._after(moves.leave(self._table, seat))

    def _between_rounds(self) -> TableState:
        if reason := self._table.table_refusal():
            raise IllegalMove(reason)
        return self._table

    def _after(self, table: TableState) -> Self:
        betting_opens = table.last.called_off or (table.round and table.round.just_ended)
        return type(self)(table, self._rounds + bool(betting_opens))
