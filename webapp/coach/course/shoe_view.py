"""The final shoe as the learner sees it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from webapp.rules import Card
from webapp.rules.blackjack import CountingSystem, SharedBlackjackView
from webapp.rules.text.money import format_money

YOU = 3
DEALER = 0
"""The dealer's place among the numbers of the seats."""

_LAST_BEAT = 24


class Slip(NamedTuple):
    """A mistake in `play`, `count` or `bets`, and what to learn from it."""

    round_number: int
    kind: str
    text: str


@dataclass(frozen=True)
class ShoeView:
    """The table and the question. `scores` and `slips` are empty until the test is over.

    Attributes:
        discards: How many cards are in the tray.
        asks: `count`, `bet`, `insurance` or `move`. `answers` are those for the first two.
        beats: By seat and hand, each card's turn among those that `arrived` with the last
            answer, or None if it was there before.
    """

    table: SharedBlackjackView
    system: CountingSystem
    round_number: int
    is_new_round: bool
    discards: int
    asks: str
    answers: tuple[str, ...]
    status: str
    beats: dict[int, list[list[int | None]]]
    arrived: tuple[Card, ...]
    is_over: bool
    has_passed: bool
    scores: dict[str, tuple[int, int, int]]
    slips: tuple[Slip, ...]
    seat: int = YOU


def hands_by_seat(table: SharedBlackjackView) -> dict[int, list[tuple[Card, ...]]]:
    """Give the face-up cards of each hand, in the order that seats play."""
    seats = {seat.number: [hand.cards for hand in seat.hands] for seat in table.seats}
    return seats | {DEALER: [table.dealer.cards] if table.dealer else []}


def cards_by_seat(table: SharedBlackjackView) -> dict[int, tuple[Card, ...]]:
    """Give each seat's face-up cards."""
    return {seat: sum(hands, ()) for seat, hands in hands_by_seat(table).items()}


def arrivals(
    table: SharedBlackjackView, earlier: Mapping[int, tuple[Card, ...]]
) -> tuple[dict[int, list[list[int | None]]], tuple[Card, ...]]:
    """Give a view's `beats` and `arrived`, from the cards that each seat had `earlier`."""
    arrived: list[Card] = []

    def beat(card: Card, old: Counter[Card]) -> int | None:
        old[card] -= 1
        if old[card] >= 0:
            return None
        arrived.append(card)
        return min(len(arrived) - 1, _LAST_BEAT)

    beats = {}
    for seat, hands in hands_by_seat(table).items():
        old = Counter(earlier.get(seat, ()))
        beats[seat] = [[beat(card, old) for card in hand] for hand in hands]
    return beats, tuple(arrived)


def discards(table: SharedBlackjackView) -> int:
    """Count the cards in the tray: those dealt, less those on the table."""
    on_table = sum(map(len, cards_by_seat(table).values())) + table.in_round
    return max(table.shoe_size - table.cards_left - on_table, 0)


def decision_words(table: SharedBlackjackView) -> str:
    """Say what the learner has to decide."""
    assert table.you is not None
    assert table.dealer is not None
    if "insure" in table.legal:
        return "The dealer shows an ace. Insurance?"
    hand, upcard = table.you.hands[table.you.active or 0], table.dealer.cards[0]
    return f"You have {hand.label} against the dealer's {upcard.rank.label}."


def result_words(table: SharedBlackjackView) -> str:
    """Say how the round ended for the learner."""
    net = table.you.net if table.you and table.you.hands else None
    if net is None:
        return "You sat that round out."
    if not net:
        return "You are even."
    return f"You {'win' if net > 0 else 'lose'} {format_money(abs(net))}."
