"""The game of blackjack, as an immutable state."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Self

from webapp.rules.blackjack import legality, messages
from webapp.rules.blackjack.dealing import Dealing
from webapp.rules.blackjack.hands import POINTS_BY_RANK, BlackjackHand, PlayerHand
from webapp.rules.blackjack.round import Phase, Round
from webapp.rules.blackjack.table_rules import Rules, pack_rules, unpack_rules
from webapp.rules.blackjack.view import BlackjackView, tally
from webapp.rules.cards.deck import Shoe
from webapp.rules.errors import BadInput, IllegalMove, for_field, require
from webapp.rules.game import Game
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.text.money import (
    BET_STEP,
    CENT,
    Amount,
    format_money,
    from_cents,
    parse_money,
    to_cents,
)

DEFAULT_BANKROLL = 1000
TABLE_MOVES = ("bet", "rebuy", "reset", "shuffle", "change_rules")
_FIRST_BET = Decimal(10)


@dataclass(frozen=True, slots=True)
class Blackjack(Game[BlackjackView]):
    """A player, a dealer and a shoe. Begin with `start`; each move gives the next game."""

    MOVES = (*TABLE_MOVES, *legality.HAND_MOVES, *legality.INSURANCE_MOVES)

    rules: Rules
    money: Decimal
    _starting_money: Decimal = field(repr=False)
    _stock: CommittedDeck = field(repr=False)
    _round: Round | None = field(default=None, repr=False)
    _last: str = field(default="", repr=False)

    @classmethod
    def start(
        cls,
        money: Amount = DEFAULT_BANKROLL,
        rules: Rules | None = None,
        shoe: Shoe | DeckSource | None = None,
    ) -> Self:
        """Sit down at a table.

        A `Shoe` is dealt first, in its present order, and is itself left as it is. A
        `DeckSource` makes every shuffle repeatable. With neither, the shuffles are secret.
        """
        if rules is not None:
            require(rules, "The rules", Rules)
        if shoe is not None:
            require(shoe, "The shoe", Shoe, DeckSource)
        with for_field("money"):
            bankroll = parse_money(money, step=CENT)
        if isinstance(shoe, Shoe):
            rules = rules or Rules(decks=shoe.decks or Rules.decks)
            if shoe.decks not in (None, rules.decks):
                raise BadInput(f"The rules say {rules.decks} decks, but the shoe has {shoe.decks}.")
            shoe = DeckSource(stacked=tuple(shoe), stacked_once=True)
        rules = rules or Rules()
        _check_minimum(rules, bankroll)
        return cls(rules, bankroll, bankroll, CommittedDeck(shoe or DeckSource(), rules.decks))

    @property
    def in_round(self) -> bool:
        """Whether a round is being played."""
        return self._round is not None and self._round.phase is not Phase.SETTLED

    @property
    def bet(self) -> Decimal:
        """The first bet of the round on the table."""
        return self._dealt("bet").bet

    @property
    def player_hands(self) -> tuple[PlayerHand, ...]:
        """The player's hands, from left to right."""
        return self._dealt("hand").hands

    @property
    def dealer_hand(self) -> BlackjackHand:
        """The dealer's hand, without the hole card while that is face down."""
        return self._dealt("dealer's hand").shown_dealer()

    @property
    def net(self) -> Decimal:
        """What the settled round won; a loss is negative."""
        if self.in_round:
            raise IllegalMove("There is no result yet. Finish this round first.")
        return self._dealt("result").net()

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
        table, live, legal = self._round, self._live(), self.legal_moves()
        seen = list(tally(self._stock.gone()))
        if live:
            seen[POINTS_BY_RANK[live.dealer.cards[1].rank] - 1] -= 1
        wanted = min(table.bet if table else _FIRST_BET, self.money - self.money % BET_STEP)
        return BlackjackView(
            rules=self.rules,
            money=self.money,
            starting_money=self._starting_money,
            next_bet=max(self.rules.min_bet, min(wanted, self.rules.max_bet)),
            legal=legal,
            status=messages.status(self._last, table, self.money, self.rules),
            events=messages.events(self._last, table),
            seen=tuple(seen),
            cards_left=self._stock.left,
            shoe_size=self._stock.size,
            shuffle_due=self._shuffle_due(),
            # The hole card came from the shoe that ran dry, so its seed must wait.
            fairness=self._stock.fairness(reveal=not (live and live.ran_dry)),
            **(_round_in_view(table) if table else {}),
        )

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values, the hole card included."""
        money = [to_cents(self.money), to_cents(self._starting_money)]
        table = self._round.snapshot() if self._round else []
        return [pack_rules(self.rules), *money, self._stock.snapshot(), table, self._last]

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        rules, money, starting, stock, table, last = snapshot
        return cls(
            unpack_rules(*rules),
            from_cents(money),
            from_cents(starting),
            CommittedDeck.restore(stock, source),
            Round.restore(table) if table else None,
            last,
        )

    def _refusal(self, move: str) -> str | None:
        live, broke = self._live(), self.money < self.rules.min_bet
        if move in TABLE_MOVES:
            if live:
                return "Finish this round first."
            if move == "bet" and broke:
                return "Your bankroll is under the minimum bet. Rebuy to play on."
            if move == "rebuy" and not broke:
                return "A rebuy is only for a bankroll under the minimum bet."
            return None
        if live is None:
            return "No round is being played. Place a bet first."
        if live.phase is Phase.INSURANCE:
            return None if move in legality.INSURANCE_MOVES else "Take or decline insurance first."
        if move in legality.INSURANCE_MOVES:
            return "Insurance is not on offer now."
        return legality.hand_refusal(
            move, self.rules, live.hand.points, len(live.hands), self.money >= live.bet
        )

    def _play(self, move: str, details: dict[str, Any]) -> Self:
        if move in TABLE_MOVES:
            return Game._play(self, move, details)
        table = Dealing(self.rules, self.money, self._stock, self._dealt("round").aged())
        play: Callable[..., None] = getattr(table, move)
        play(**details)
        return self._after(table, move)

    def _play_bet(self, amount: Amount = "") -> Self:
        with for_field("amount"):
            bet = parse_money(amount)
            if reason := legality.bet_refusal(bet, self.rules, self.money):
                raise IllegalMove(reason)
        due = self._shuffle_due()
        stock = self._stock.shuffled() if due else self._stock
        table = Dealing.open(self.rules, self.money, stock, bet)
        return self._after(table, "bet after shuffle" if due else "bet")

    def _play_rebuy(self) -> Self:
        return self._between_rounds("rebuy", money=self._starting_money)

    def _play_reset(self) -> Self:
        money = self._starting_money
        return type(self)(self.rules, money, money, self._stock.shuffled(), None, "reset")

    def _play_shuffle(self, phrase: str = "") -> Self:
        with for_field("phrase"):
            return self._between_rounds("shuffle", _stock=self._stock.shuffled(phrase))

    def _play_change_rules(self, rules: Rules) -> Self:
        require(rules, "The rules", Rules)
        _check_minimum(rules, self._starting_money)
        stock = self._stock.shuffled(decks=rules.decks)
        return self._between_rounds("change_rules", rules=rules, _stock=stock)

    def _between_rounds(self, move: str, **changes: Any) -> Self:
        return replace(self, _round=self._round and self._round.aged(), _last=move, **changes)

    def _after(self, table: Dealing, move: str) -> Self:
        return replace(self, money=table.money, _stock=table.stock, _round=table.round, _last=move)

    def _live(self) -> Round | None:
        return self._round if self.in_round else None

    def _dealt(self, wanted: str) -> Round:
        if self._round is None:
            raise IllegalMove(f"There is no {wanted} yet. Place a bet first.")
        return self._round

    def _shuffle_due(self) -> bool:
        stock = self._stock
        # An unused shoe is kept even at penetration 0, or a phrase would never cut one.
        used = stock.position > 0
        return used and stock.size - stock.left >= round(self.rules.penetration * stock.size, 6)


def _check_minimum(rules: Rules, bankroll: Decimal) -> None:
    if rules.min_bet > bankroll:
        raise BadInput(
            f"The minimum bet cannot be above the starting bankroll of {format_money(bankroll)}.",
            "min_bet",
        )


def _round_in_view(table: Round) -> dict[str, Any]:
    shown = {
        "bet": table.bet,
        "hands": table.hands,
        "dealer": table.shown_dealer(),
        "insurance": table.insurance,
        "even_money": table.is_even_money,
    }
    if table.phase is not Phase.SETTLED:
        return shown | {"active": table.active}
    results = tuple([(table.outcome(hand), table.gain(hand)) for hand in table.hands])
    return shown | {"results": results, "net": table.net()}
