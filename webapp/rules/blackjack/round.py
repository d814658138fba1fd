"""The cards and stakes of one round."""

from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from webapp.rules.blackjack.hands import BlackjackHand, Ending, PlayerHand
from webapp.rules.blackjack.settlement import (
    INSURANCE_STAKE,
    Outcome,
    hand_outcome,
    insurance_gain,
    needs_dealer,
    outcome_gain,
)
from webapp.rules.blackjack.table_rules import Payout
from webapp.rules.cards.card import Card
from webapp.rules.text.money import from_cents, to_cents


class RoundPhase(Enum):
    """How far a round has come, as saves number it. A void one ran out of cards."""

    INSURANCE = 0
    PLAYING = 1
    SETTLED = 2
    VOID = 3


class Box(NamedTuple):
    """One seat's bet and hands in a round.

    `active` is the index of the hand that it plays, or played last. `asked` is true until it has
    answered an offer of insurance. A `cleared` box is no longer shown, as its owner has rebought.
    """

    seat: int
    bet: Decimal
    hands: tuple[PlayerHand, ...]
    active: int = 0
    asked: bool = False
    insured: bool = False
    cleared: bool = False

    @property
    def hand(self) -> PlayerHand:
        """The active hand."""
        return self.hands[self.active]

    @property
    def insurance_cost(self) -> Decimal:
        """What insuring this bet costs."""
        return from_cents(to_cents(self.bet * INSURANCE_STAKE))

    @property
    def insurance(self) -> Decimal:
        """The stake on insurance."""
        return self.insurance_cost if self.insured else Decimal(0)

    @property
    def needs_dealer(self) -> bool:
        """Whether one of its finished hands is left for the dealer to beat."""
        return any(
            needs_dealer(
                hand.total,
                blackjack=hand.is_blackjack,
                surrendered=hand.ending is Ending.SURRENDERED,
            )
            for hand in self.hands
        )

    def with_hands(self, *hands: PlayerHand) -> "Box":
        """Give the box with `hands` in the place of the active one."""
        before, after = self.hands[: self.active], self.hands[self.active + 1 :]
        return self._replace(hands=(*before, *hands, *after))


class Winnings(NamedTuple):
    """An outcome and a gain for each hand of a box, the gain on insurance, and their sum."""

    hands: tuple[tuple[Outcome, Decimal], ...]
    insurance: Decimal
    net: Decimal


class Round(NamedTuple):
    """A round, with its boxes in seat order. It keeps `pays`, as it outlasts a change of rules.

    `turn` is the index of the box that plays, or played last. If the shoe `ran_dry`,
    `dry_shoe_skipped` is how many of its cards it had never held, because it too was shuffled in
    the middle of a round.
    """

    pays: Payout
    boxes: tuple[Box, ...]
    dealer: BlackjackHand
    phase: RoundPhase
    turn: int = 0
    ran_dry: bool = False
    dry_shoe_skipped: int = 0

    @property
    def is_live(self) -> bool:
        """Whether the round is still being played."""
        return self.phase is RoundPhase.PLAYING or self.phase is RoundPhase.INSURANCE

    @property
    def just_dealt(self) -> bool:
        """Whether the latest move dealt this round."""
        return self.dealer.fresh == len(self.dealer.cards)

    @property
    def just_ended(self) -> bool:
        """Whether the latest move ended this round."""
        return not self.is_live and self.dealer.fresh > 0

    def box_of(self, seat: int | None) -> Box | None:
        """Give a seat's box, if it has a bet in this round."""
        for box in self.boxes:
            if box.seat == seat:
                return box
        return None

    def deciding(self) -> tuple[int, ...]:
        """Give the seats that have a decision to make."""
        if self.phase is RoundPhase.PLAYING:
            return (self.boxes[self.turn].seat,)
        return tuple([box.seat for box in self.boxes if box.asked])

    def is_even_money(self, box: Box) -> bool:
        """Say whether insurance would lock in a win of exactly one bet."""
        return self.pays is Payout.THREE_TO_TWO and box.hands[0].is_blackjack

    def staked(self, box: Box) -> Decimal:
        """Give all the money that has left a seat's bankroll. Even money takes none."""
        insurance = box.insurance if box.insured and not self.is_even_money(box) else Decimal(0)
        return sum([hand.stake for hand in box.hands], insurance)

    def winnings(self, box: Box) -> Winnings:
        """Give what a box wins once the round is over; a loss is negative."""
        if self.phase is RoundPhase.VOID:
            return Winnings((), from_cents(0), from_cents(0))
        dealer_total, dealer_blackjack = self.dealer.total, self.dealer.is_blackjack
        hands = []
        for hand in box.hands:
            outcome = hand_outcome(
                hand.total,
                dealer_total,
                blackjack=hand.is_blackjack,
                dealer_blackjack=dealer_blackjack,
                surrendered=hand.ending is Ending.SURRENDERED,
            )
            hands.append((outcome, hand.stake * outcome_gain(outcome, self.pays)))
        insurance = box.insurance * insurance_gain(dealer_blackjack)
        net = sum([gain for _, gain in hands], insurance)
        return Winnings(tuple(hands), insurance, from_cents(to_cents(net)))

    def cards(self) -> tuple[Card, ...]:
        """Give every card on the table, the hole card too."""
        hands = [hand for box in self.boxes for hand in box.hands]
        return tuple([card for hand in (*hands, self.dealer) for card in hand.cards])

    def shown_dealer(self) -> BlackjackHand:
        """Give the dealer's cards that are face up."""
        if self.is_live:
            return BlackjackHand(self.dealer.cards[:1], min(self.dealer.fresh, 1))
        return self.dealer

    def with_box(self, box: Box) -> "Round":
        """Give the round with `box` in the place of that seat's."""
        boxes = [box if old.seat == box.seat else old for old in self.boxes]
        return self._replace(boxes=tuple(boxes))

    def without_fresh_marks(self) -> "Round":
        """Give the round as the next move finds it, with no card marked as fresh."""
        boxes = [box._replace(hands=tuple(map(_not_fresh, box.hands))) for box in self.boxes]
        return self._replace(boxes=tuple(boxes), dealer=BlackjackHand(self.dealer.cards))


def _not_fresh(hand: PlayerHand) -> PlayerHand:
    if not hand.fresh:
        return hand
    return PlayerHand(hand.cards, 0, hand.from_split, hand.stake, hand.ending)
