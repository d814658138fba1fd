"""One round on the table, and how it is paid."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import IntEnum
from typing import Any, Self

from webapp.rules.blackjack.hands import BlackjackHand, Ending, PlayerHand
from webapp.rules.blackjack.settlement import Outcome, hand_outcome, insurance_gain, outcome_gain
from webapp.rules.blackjack.table_rules import Payout
from webapp.rules.cards.card import Card, pack, unpack
from webapp.rules.text.money import from_cents, to_cents


class Phase(IntEnum):
    """How far a round has come."""

    INSURANCE = 0
    PLAYING = 1
    SETTLED = 2


@dataclass(frozen=True, slots=True)
class Round:
    """The cards and stakes of a round. It keeps `pays`, as it outlasts a change of rules."""

    bet: Decimal
    pays: Payout
    hands: tuple[PlayerHand, ...]
    dealer: BlackjackHand
    phase: Phase = Phase.PLAYING
    active: int = 0
    insured: bool = False
    ran_dry: bool = False

    @property
    def hand(self) -> PlayerHand:
        """The hand whose turn it is."""
        return self.hands[self.active]

    @property
    def insurance(self) -> Decimal:
        """The stake on insurance."""
        return self.bet / 2 if self.insured else Decimal(0)

    @property
    def is_even_money(self) -> bool:
        """Whether insurance would lock in a win of exactly one bet."""
        return self.pays is Payout.THREE_TO_TWO and self.hands[0].is_blackjack

    @property
    def staked(self) -> Decimal:
        """All the money that the player has put on the table."""
        return sum((hand.stake for hand in self.hands), self.insurance)

    @property
    def dealer_must_play(self) -> bool:
        """Whether some hand is left for the dealer to beat."""
        return any(
            not (hand.is_bust or hand.is_blackjack or hand.ending is Ending.SURRENDERED)
            for hand in self.hands
        )

    def cards(self) -> tuple[Card, ...]:
        """Give every card on the table, the hole card too."""
        return tuple(card for hand in (*self.hands, self.dealer) for card in hand.cards)

    def shown_dealer(self) -> BlackjackHand:
        """Give the dealer's cards that are face up."""
        if self.phase is Phase.SETTLED:
            return self.dealer
        return BlackjackHand(self.dealer.cards[:1], min(self.dealer.fresh, 1))

    def with_hands(self, *hands: PlayerHand) -> "Round":
        """Give the round with `hands` in the place of the one whose turn it is."""
        before, after = self.hands[: self.active], self.hands[self.active + 1 :]
        return replace(self, hands=(*before, *hands, *after))

    def aged(self) -> "Round":
        """Give the round with no card marked as fresh."""
        hands = tuple([replace(hand, fresh=0) if hand.fresh else hand for hand in self.hands])
        return replace(self, hands=hands, dealer=BlackjackHand(self.dealer.cards))

    def outcome(self, hand: PlayerHand) -> Outcome:
        """Compare a finished hand with the dealer's."""
        return hand_outcome(
            hand.total,
            self.dealer.total,
            blackjack=hand.is_blackjack,
            dealer_blackjack=self.dealer.is_blackjack,
            surrendered=hand.ending is Ending.SURRENDERED,
        )

    def gain(self, hand: PlayerHand) -> Decimal:
        """Give what a finished hand wins; a loss is negative."""
        return hand.stake * outcome_gain(self.outcome(hand), self.pays)

    def insurance_gain(self) -> Decimal:
        """Give what insurance wins; a loss is negative."""
        return self.insurance * insurance_gain(self.dealer.is_blackjack)

    def net(self) -> Decimal:
        """Give what the whole round wins; a loss is negative."""
        return from_cents(to_cents(sum(map(self.gain, self.hands), self.insurance_gain())))

    def snapshot(self) -> list[Any]:
        """Give what a save holds."""
        hands = [[pack(hand.cards), hand.fresh, hand.ending] for hand in self.hands]
        dealer = [pack(self.dealer.cards), self.dealer.fresh]
        flags = [int(self.phase), self.active, int(self.insured), int(self.ran_dry)]
        return [to_cents(self.bet), self.pays, hands, dealer, *flags]

    @classmethod
    def restore(cls, snapshot: list[Any]) -> Self:
        """Undo `snapshot`."""
        cents, pays, packed, (dealer, dealer_fresh), phase, active, insured, ran_dry = snapshot
        bet, split = from_cents(cents), len(packed) > 1
        hands = tuple(
            PlayerHand(
                unpack(cards), fresh, split, bet * (1 + (end == Ending.DOUBLED)), Ending(end)
            )
            for cards, fresh, end in packed
        )
        house = BlackjackHand(unpack(dealer), dealer_fresh)
        return cls(
            bet, Payout(pays), hands, house, Phase(phase), active, bool(insured), bool(ran_dry)
        )
