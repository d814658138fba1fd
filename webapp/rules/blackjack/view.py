"""What a blackjack player or a watcher may know."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from webapp.rules.blackjack.counting import CountingSystem
from webapp.rules.blackjack.hands import POINTS_BY_RANK, BlackjackHand, PlayerHand
from webapp.rules.blackjack.records import BlackjackRecord
from webapp.rules.blackjack.settlement import Outcome
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.cards.card import NEW_DECK, Card
from webapp.rules.shuffling.commitments import Fairness
from webapp.rules.shuffling.cuts import Cuts


def tally(cards: Iterable[Card]) -> tuple[int, ...]:
    """Count cards by their points: aces first, tens last."""
    counts = [0] * 11
    for card in cards:
        counts[POINTS_BY_RANK[card.rank]] += 1
    return tuple(counts[1:])


_ONE_DECK = tally(NEW_DECK)


class _ShoeCounts:
    """What follows from the cards that a view has `seen`."""

    __slots__ = ()

    rules: Rules
    seen: tuple[int, ...]
    shuffle_due: bool
    in_round: bool

    @property
    def unseen(self) -> tuple[int, ...]:
        """The cards not yet seen, the hole card among them, counted like `seen`."""
        return self._all_but(self.seen)

    @property
    def seen_for_count(self) -> tuple[int, ...]:
        """The cards that bear on the next decision: none, if that is a bet on a new shoe."""
        return tally(()) if self.shuffle_due and not self.in_round else self.seen

    def running_count(self, system: CountingSystem = CountingSystem.HI_LO) -> float:
        """Give the running count of the shoe that the next decision is for."""
        return system.running_count(self.seen_for_count, self.rules.decks)

    def true_count(self, system: CountingSystem = CountingSystem.HI_LO) -> int | None:
        """Give the true count of that shoe, or None if the system has none."""
        unseen = sum(self._all_but(self.seen_for_count))
        return system.true_count(self.running_count(system), unseen)

    def _all_but(self, seen: tuple[int, ...]) -> tuple[int, ...]:
        full = (each * self.rules.decks for each in _ONE_DECK)
        # A stacked shoe can show more of a rank than a real one holds.
        return tuple(max(held - gone, 0) for held, gone in zip(full, seen, strict=True))


@dataclass(frozen=True, slots=True)
class BlackjackView(_ShoeCounts):
    """The table as the player sees it. `dealer` holds the face-up cards alone.

    `active` is the index of the hand to play, and None between rounds. `results` (an outcome
    and a gain for each hand) and `net` are there once a round is settled. `seen` counts the
    cards shown since the shuffle by points, aces first. `next_bet` is the last bet, brought
    within the limits and the bankroll.

    `records` are what the latest move did, and `refusals` has the reason for each move that is
    not `legal`. `cut_lost` says that the last shoe was cut with a phrase and this one is not.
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
    insurance_gain: Decimal | None = None
    took_even_money: bool = False
    in_round: bool = False
    cut_lost: bool = False
    records: tuple[BlackjackRecord, ...] = ()
    refusals: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def spare_stakes(self) -> int:
        """How many more bets of this round's size the bankroll covers, for doubles and splits."""
        return int(self.money // self.bet) if self.bet else 0


@dataclass(frozen=True, slots=True)
class BlackjackSeat:
    """A place at a shared table. From `bet` on, its fields are those of `BlackjackView`.

    `next_stake` is its bet on the round to come: 0 to sit out, and None until it chooses.
    `active` is None unless it has a decision to make. One that `has_left` stays until the next
    deal.
    """

    number: int
    name: str
    money: Decimal
    next_stake: Decimal | None
    waited_for: bool
    has_left: bool
    bet: Decimal = Decimal(0)
    hands: tuple[PlayerHand, ...] = ()
    active: int | None = None
    insurance: Decimal = Decimal(0)
    even_money: bool = False
    results: tuple[tuple[Outcome, Decimal], ...] = ()
    net: Decimal | None = None
    insurance_gain: Decimal | None = None
    took_even_money: bool = False


@dataclass(frozen=True, slots=True)
class SharedBlackjackView(_ShoeCounts):
    """A shared table as one seat sees it, or a watcher, for whom `you` is None.

    `you` is the viewer's own part, in the solo game's shape, so that the same odds and coaching
    serve both. `events` name the players, and `status` speaks to the viewer.
    """

    seats: tuple[BlackjackSeat, ...]
    you: BlackjackView | None
    waiting_for: tuple[int, ...]
    cuts: Cuts
    rules: Rules
    starting_money: Decimal
    dealer: BlackjackHand | None
    in_round: bool
    legal: tuple[str, ...]
    refusals: Mapping[str, str] = field(hash=False)
    status: str
    events: tuple[str, ...]
    records: tuple[BlackjackRecord, ...]
    seen: tuple[int, ...]
    cards_left: int
    shoe_size: int
    shuffle_due: bool
    cut_lost: bool
    fairness: Fairness
