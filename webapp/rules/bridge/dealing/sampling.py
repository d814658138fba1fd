"""Deals drawn uniformly from those that meet some conditions.

Every use of the stream here decides which boards a seed gives, so none can ever change.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product
from math import comb, perm, prod

from webapp.rules.bridge.dealing.conditions import Conditions, catalogue, shapes
from webapp.rules.bridge.dealing.counting import SUIT_SIZE
from webapp.rules.bridge.hands import CARD_HCP, CARDS, SUITS
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.shuffling.random_stream import Randomness

Deal = tuple[bytes, ...]
"""A hand, its partner and the two others, each as the sorted places of its cards in `CARDS`."""

_Tally = tuple[int, ...]
"""How many cards of a hand are worth 0, 1, 2, 3 and 4 points."""

_DECK = bytes(range(len(CARDS)))
_WORTHS = range(5)
_DECK_TALLY = tuple(CARD_HCP.count(worth) for worth in _WORTHS)
_WORTH_OF = bytes(CARD_HCP).ljust(256)
_SUIT_OF = bytes(card // SUIT_SIZE for card in range(256))
_NOT_WORTH = [bytes(card for card in _DECK if CARD_HCP[card] != worth) for worth in _WORTHS]


def one_seat(conditions: Conditions, chance: Randomness) -> Iterator[Deal]:
    """Deal for ever, with a first hand that meets the conditions."""
    numbered = catalogue(conditions)
    while True:
        hand = numbered.hand(chance.randrange(numbered.size))
        partner, rest = _split(_DECK.translate(None, hand), HAND_SIZE, chance)
        yield hand, partner, *_split(rest, HAND_SIZE, chance)


def two_seats(
    first: Conditions, second: Conditions, together: range, chance: Randomness
) -> Iterator[Deal | None]:
    """Try for ever to deal partners that meet their conditions, giving None for a failed try.

    Drawing a first hand and then any partner that suits it would favour the first hands that few
    partners suit. So a first hand is given as many tickets as any hand with its points has partners
    with the right points. Each of its own partners is on one ticket, and the rest are blank. Every
    pair is then as likely as any other, and only a blank or the partner's shape can fail a try.
    """
    numbered, fitting = catalogue(first), set(shapes(second))
    wanted = catalogue(second).by_points
    partners = {
        tally: _Partners(tally, {more for more in wanted if total + more in together})
        for total in numbered.by_points
        for tally in _tallies()[total]
    }
    totals = list(numbered.by_points)
    tickets = [max(partners[tally].size for tally in _tallies()[total]) for total in totals]
    weights = (numbered.by_points[total] * n for total, n in zip(totals, tickets, strict=True))
    starts = list(accumulate(weights, initial=0))
    while True:
        drawn = chance.randrange(starts[-1])
        at = bisect_right(starts, drawn) - 1
        number, ticket = divmod(drawn - starts[at], tickets[at])
        hand = numbered.hand_with(totals[at], number)
        suitable = partners[tuple(map(hand.translate(_WORTH_OF).count, _WORTHS))]
        rest = _DECK.translate(None, hand)
        partner = suitable.draw(ticket, rest, chance)
        if tuple(map(partner.translate(_SUIT_OF).count, range(len(SUITS)))) in fitting:
            yield hand, partner, *_split(rest.translate(None, partner), HAND_SIZE, chance)
        else:
            yield None


class _Partners:
    """The hands with one of some totals of points that can sit opposite a hand with this tally."""

    def __init__(self, held: _Tally, totals: set[int]) -> None:
        left = [there - gone for there, gone in zip(_DECK_TALLY, held, strict=True)]
        self._tallies = [
            tally
            for total in sorted(totals)
            for tally in _tallies()[total]
            if all(map(int.__le__, tally, left))
        ]
        self._ends = list(accumulate(prod(map(comb, left, tally)) for tally in self._tallies))
        self.size = self._ends[-1] if self._ends else 0

    def draw(self, ticket: int, cards: bytes, chance: Randomness) -> bytes:
        """Take from `cards` a hand with the tally on this ticket, or no cards for a blank."""
        if ticket >= self.size:
            return b""
        hand = b""
        for worth, count in enumerate(self._tallies[bisect_right(self._ends, ticket)]):
            if count:
                hand += _split(cards.translate(None, _NOT_WORTH[worth]), count, chance)[0]
        return bytes(sorted(hand))


@cache
def _tallies() -> dict[int, list[_Tally]]:
    """List the tallies that a hand can have, by its points."""
    by_points: dict[int, list[_Tally]] = {}
    for honours in product(*(range(there + 1) for there in _DECK_TALLY[1:])):
        if sum(honours) <= HAND_SIZE:
            tally = (HAND_SIZE - sum(honours), *honours)
            by_points.setdefault(sum(map(int.__mul__, tally, _WORTHS)), []).append(tally)
    return by_points


def _split(cards: bytes, count: int, chance: Randomness) -> tuple[bytes, bytes]:
    """Take `count` cards at random, and give them and the others, both still in order."""
    left = bytearray(cards)
    # One large number serves for every card, which is quicker than a number for each.
    number = chance.randrange(perm(len(cards), count))
    for size in range(len(cards), len(cards) - count, -1):
        del left[number % size]
        number //= size
    return cards.translate(None, left), bytes(left)
