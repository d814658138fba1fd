"""What a blackjack player may know."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from webapp.rules.blackjack.hands import POINTS_BY_RANK, BlackjackHand, PlayerHand
from webapp.rules.blackjack.settlement import Outcome
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.cards.card import NEW_DECK, Card
from webapp.rules.shuffling.commitments import Fairness


def tally(cards: Iterable[Card]) -> tuple[int, ...]:
    """Count cards by their points: aces first, tens last."""
    counts = [0] * 11
    for card in cards:
        counts[POINTS_BY_RANK[card.rank]] += 1
    return tuple(counts[1:])


_ONE_DECK = tally(NEW_DECK)


@dataclass(frozen=True, slots=True)
class BlackjackView:
    """The table as the player sees it. `dealer` holds the face-up cards alone.

    `active` is the index of the hand to play, and None between rounds. `results` (an outcome
    and a gain for each hand) and `net` are there once a round is settled. `seen` counts the
    cards shown since the shuffle by points, aces first. `next_bet` is the last bet, brought
    within the limits and the bankroll.
    """

    rules: Rules
    money: Decimal
    starting_money: Decimal
    next_bet: Decimal
    legal: tuple[str, ...]
    status: str
    events: tuple[str, ...]
    seen: tuple[int, ...]
    cards_left: int
    shoe_size: int
    shuffle_due: bool
    fairness: Fairness
    bet: Decimal = Decimal(0)
    hands: tuple[PlayerHand, ...] = ()
    dealer: BlackjackHand | None = None
    active: int | None = None
    insurance: Decimal = Decimal(0)
    even_money: bool = False
    results: tuple[tuple[Outcome, Decimal], ...] = ()
    net: Decimal | None = None

    @property
    def unseen(self) -> tuple[int, ...]:
        """The cards not yet seen, the hole card among them, counted like `seen`."""
        full = (each * self.rules.decks for each in _ONE_DECK)
        # A stacked shoe can show more of a rank than a real one holds.
        return tuple(max(held - seen, 0) for held, seen in zip(full, self.seen, strict=True))
