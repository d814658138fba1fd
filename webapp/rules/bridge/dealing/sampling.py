"""One or two hands drawn uniformly from their sets, with the other cards dealt at random.

Every use of the stream here decides which boards a seed gives, so none can ever change.
"""

from bisect import bisect_right
from functools import cache
from itertools import accumulate, product
from math import comb, perm, prod

from webapp.rules.bridge.dealing.hand_sets import HCP_OF_CARD, HandSet
from webapp.rules.bridge.hands import CARD_HCP, DIAGRAM_CARDS
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.shuffling.random_stream import Randomness

Deal = tuple[bytes, ...]
"""Four hands, each as the sorted places of its cards in `DIAGRAM_CARDS`."""

_Tally = tuple[int, ...]
"""How many cards of a hand are worth 0, 1, 2, 3 and 4 points."""

_DECK = bytes(range(len(DIAGRAM_CARDS)))
_CARD_VALUES = range(5)
_DECK_TALLY = tuple(CARD_HCP.count(value) for value in _CARD_VALUES)
_NOT_OF_VALUE = [bytes(card for card in _DECK if CARD_HCP[card] != it) for it in _CARD_VALUES]


class OneHandSampler:
    """Deals whose first hand is in a set. Each such hand is one of the `outcomes`."""

    def __init__(self, hands: HandSet) -> None:
        self._numbered = hands.numbered
        self.outcomes = self._numbered.size

    def draw(self, chance: Randomness) -> Deal | None:
        """Deal once, which never fails."""
        hand = self._numbered.hand(chance.randrange(self.outcomes))
        second, rest = _split(_DECK.translate(None, hand), HAND_SIZE, chance)
        return hand, second, *_split(rest, HAND_SIZE, chance)


class TwoHandSampler:
    """Deals whose first two hands are in two sets, with their points in the range `together`.

    Drawing a first hand and then any second hand that suits it would favour the first hands that
    few others suit. So every first hand with some total of points gets the same number of outcomes:
    the most second hands with the right points that any of them has. Each of its own second hands
    is one outcome, and the rest are failures. Every pair is thus one of the equally likely
    `outcomes`, and a try fails only on a spare outcome or on the second hand's suits.
    """

    def __init__(self, first: HandSet, second: HandSet, together: range) -> None:
        self._numbered, self._second = first.numbered, second
        by_points, wanted = self._numbered.by_points, second.numbered.by_points
        self._second_hands = {
            tally: _SecondHands(tally, [more for more in wanted if total + more in together])
            for total in by_points
            for tally in _tallies()[total]
        }
        self._totals = list(by_points)
        self._outcomes_per_hand = {
            total: max(self._second_hands[tally].size for tally in _tallies()[total])
            for total in by_points
        }
        weights = (by_points[total] * self._outcomes_per_hand[total] for total in by_points)
        self._starts = list(accumulate(weights, initial=0))
        self.outcomes = self._starts[-1]

    def draw(self, chance: Randomness) -> Deal | None:
        """Try once to deal, and give None for a failure."""
        drawn = chance.randrange(self.outcomes)
        at = bisect_right(self._starts, drawn) - 1
        total = self._totals[at]
        number, outcome = divmod(drawn - self._starts[at], self._outcomes_per_hand[total])
        hand = self._numbered.hand_with(total, number)
        rest = _DECK.translate(None, hand)
        tally = tuple(map(hand.translate(HCP_OF_CARD).count, _CARD_VALUES))
        second = self._second_hands[tally].draw(outcome, rest, chance)
        if not self._second.allows(second):
            return None
        return hand, second, *_split(rest.translate(None, second), HAND_SIZE, chance)


class _SecondHands:
    """The hands with one of some totals of points that a hand with the tally `held` leaves."""

    def __init__(self, held: _Tally, totals: list[int]) -> None:
        self._groups = [_tallies_left(held, total) for total in totals]
        self._starts = list(accumulate((starts[-1] for _, starts in self._groups), initial=0))
        self.size = self._starts[-1]

    def draw(self, number: int, cards: bytes, chance: Randomness) -> bytes:
        """Take from `cards` a hand with the tally of this number, or no cards if it is too high."""
        if number >= self.size:
            return b""
        at = bisect_right(self._starts, number) - 1
        tallies, starts = self._groups[at]
        hand = b""
        for value, count in enumerate(tallies[bisect_right(starts, number - self._starts[at]) - 1]):
            if count:
                hand += _split(cards.translate(None, _NOT_OF_VALUE[value]), count, chance)[0]
        return bytes(sorted(hand))


@cache
def _tallies_left(held: _Tally, total: int) -> tuple[list[_Tally], list[int]]:
    """List the tallies of `total` points that `held` leaves, and a running count of their hands."""
    left = [there - gone for there, gone in zip(_DECK_TALLY, held, strict=True)]
    tallies = [tally for tally in _tallies()[total] if all(map(int.__le__, tally, left))]
    return tallies, list(accumulate((prod(map(comb, left, it)) for it in tallies), initial=0))


@cache
def _tallies() -> dict[int, list[_Tally]]:
    """List the tallies that a hand can have, by its points."""
    by_points: dict[int, list[_Tally]] = {}
    for honours in product(*(range(there + 1) for there in _DECK_TALLY[1:])):
        if sum(honours) <= HAND_SIZE:
            tally = (HAND_SIZE - sum(honours), *honours)
            by_points.setdefault(sum(map(int.__mul__, tally, _CARD_VALUES)), []).append(tally)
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
