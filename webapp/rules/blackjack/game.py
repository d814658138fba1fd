"""Solo blackjack: the engine with one player seated."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Self

from webapp.rules.blackjack import legality, moves, snapshots, state
from webapp.rules.blackjack.hands import BlackjackHand, PlayerHand
from webapp.rules.blackjack.round import Round
from webapp.rules.blackjack.state import SOLO_NAME, SOLO_SEAT, TableState
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.blackjack.view import BlackjackView
from webapp.rules.blackjack.viewing import solo_view
from webapp.rules.cards.deck import Shoe
from webapp.rules.errors import IllegalMove
from webapp.rules.game import Game
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.text.money import Amount

TABLE_MOVES = ("bet", "rebuy", *state.SEATLESS_MOVES)
"""The moves that are made between rounds."""


@dataclass(frozen=True, slots=True)
class Blackjack(Game[BlackjackView]):
    """A player, a dealer and a shoe. Begin with `start`; each move gives the next game."""

    MOVES = (*TABLE_MOVES, *legality.HAND_MOVES, *legality.INSURANCE_MOVES)

    rules: Rules
    money: Decimal
    _table: TableState = field(repr=False)
    _view: BlackjackView | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        # `dataclasses.replace` can set the public fields, and then the table must follow.
        (player,) = self._table.players
        if (self.rules, self.money) != (self._table.rules, player.money):
            players = (player._replace(money=self.money),)
            table = self._table._replace(rules=self.rules, players=players)
            object.__setattr__(self, "_table", table)

    @classmethod
    def _at(cls, table: TableState) -> Self:
        return cls(table.rules, table.player(SOLO_SEAT).money, table)

    @classmethod
    def start(
        cls,
        money: Amount = state.DEFAULT_BANKROLL,
        rules: Rules | None = None,
        shoe: Shoe | DeckSource | None = None,
    ) -> Self:
        """Sit down at a table.

        A `Shoe` is dealt first, in its present order, and is itself left as it is. A
        `DeckSource` makes every shuffle repeatable. With neither, the shuffles are secret.
        """
        return cls._at(moves.join(moves.open_table(money, rules, shoe), SOLO_SEAT, SOLO_NAME))

    @property
    def deck(self) -> CommittedDeck:
        """The shoe in play. It holds hidden cards, so keep it from players."""
        return self._table.shoe

    @property
    def in_round(self) -> bool:
        """Whether a round is being played."""
        return self._table.live_round is not None

    @property
    def bet(self) -> Decimal:
        """The first bet of the round on the table."""
        return self._dealt("bet").boxes[0].bet

    @property
    def player_hands(self) -> tuple[PlayerHand, ...]:
        """The player's hands, from left to right."""
        return self._dealt("hand").boxes[0].hands

    @property
    def dealer_hand(self) -> BlackjackHand:
        """The dealer's hand, without the hole card while that is face down."""
        return self._dealt("dealer's hand").shown_dealer()

    @property
    def net(self) -> Decimal:
        """What the settled round won; a loss is negative."""
        if self.in_round:
            raise IllegalMove("There is no result yet. Finish this round first.")
        settled = self._dealt("result")
        return settled.winnings(settled.boxes[0]).net

    def place_bet(self, amount: Amount) -> Self:
        """Stake an amount and deal a round."""
        return self.apply("bet", amount=amount)

    def hit(self) -> Self:
        """Take a card."""
        return self.apply("hit")

    def stand(self) -> Self:
        """Take no more cards on this hand."""
        return self.apply("stand")

    def double(self) -> Self:
        """Double the stake and take exactly one card."""
        return self.apply("double")

    def split(self) -> Self:
        """Play a pair as two hands, for a second stake."""
        return self.apply("split")

    def surrender(self) -> Self:
        """Give up the hand and get half the bet back."""
        return self.apply("surrender")

    def insure(self) -> Self:
        """Take insurance, or even money."""
        return self.apply("insure")

    def decline(self) -> Self:
        """Turn down insurance, or even money."""
        return self.apply("decline")

    def view(self) -> BlackjackView:
        """Give the table as the player sees it."""
        # Made once: the coach, the records and the page all ask for it after a move.
        view = self._view or solo_view(self._table, {it: self._refusal(it) for it in self.MOVES})
        object.__setattr__(self, "_view", view)
        return view

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values, the hole card included."""
        return snapshots.write_solo(self._table)

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        return cls._at(snapshots.read_solo(snapshot, source))

    def _refusal(self, move: str) -> str | None:
        if move in state.SEATLESS_MOVES:
            return self._table.table_refusal()
        return self._table.refusal(SOLO_SEAT, move)

    def _play(self, move: str, details: dict[str, Any]) -> Self:
        match move:
            case "reset":
                table = moves.reset(self._table, **details)
            case "shuffle":
                table = moves.shuffle(self._table, **details)
            case "change_rules":
                table = moves.change_rules(self._table, **details)
            case _:
                table = moves.play(self._table, SOLO_SEAT, move, details)
        return self._at(table)

    def _dealt(self, wanted: str) -> Round:
        if self._table.round is None:
            raise IllegalMove(f"There is no {wanted} yet. Place a bet first.")
        return self._table.round
