"""Hands counted exactly, and numbered so that picking a number picks a hand.

The numbering decides which boards a seed gives, so it can never change.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, combinations, product

from webapp.rules.bridge.hands import CARD_HCP, DECK_POINTS, Lengths
from webapp.rules.cards.hand import HAND_SIZE

SUIT_SIZE = 13
_SUIT_POINTS = 10


@cache
def all_lengths() -> tuple[Lengths, ...]:
    """List the 560 ways to share 13 cards among the suits."""
    firsts = product(range(HAND_SIZE + 1), repeat=3)
    return tuple((*first, HAND_SIZE - sum(first)) for first in firsts if sum(first) <= HAND_SIZE)


@cache
def _holdings(suit: int, length: int) -> list[list[bytes]]:
    """List every holding of this length in a suit, by its points."""
    by_points: list[list[bytes]] = [[] for _ in range(_SUIT_POINTS + 1)]
    for cards in combinations(range(suit * SUIT_SIZE, (suit + 1) * SUIT_SIZE), length):
        by_points[sum(CARD_HCP[card] for card in cards[:4])].append(bytes(cards))
    return by_points


@cache
def ways(lengths: Lengths) -> tuple[int, ...]:
    """Count the ways to hold suits of these lengths, for each total of points."""
    if not lengths:
        return (1,) + (0,) * DECK_POINTS
    if (ordered := tuple(sorted(lengths))) != lengths:
        return ways(ordered)
    first, rest = [len(held) for held in _holdings(0, lengths[0])], ways(lengths[1:])
    return tuple(
        sum(count * rest[total - points] for points, count in enumerate(first[: total + 1]))
        for total in range(DECK_POINTS + 1)
    )


@cache
def _steps(lengths: Lengths) -> list[tuple[list[list[bytes]], tuple[int, ...]]]:
    """Pair each suit's holdings with the ways to hold the suits after it."""
    return [(_holdings(suit, size), ways(lengths[suit + 1 :])) for suit, size in enumerate(lengths)]


class Catalogue:
    """The hands that have any of some totals of points and any of some suit lengths.

    They are numbered by points, then by lengths, then suit by suit.
    """

    def __init__(self, totals: Sequence[int], shapes: Sequence[Lengths]) -> None:
        self._shapes = shapes
        counts = [ways(lengths) for lengths in shapes]
        self._starts = {
            total: list(accumulate((count[total] for count in counts), initial=0))
            for total in totals
        }
        self.by_points = {total: run[-1] for total, run in self._starts.items() if run[-1]}
        self._totals = list(self.by_points)
        self._firsts = list(accumulate(self.by_points.values(), initial=0))
        self.size = self._firsts[-1]

    def hand(self, number: int) -> bytes:
        """Give the hand with this number, as the places of its cards in `CARDS`."""
        at = bisect_right(self._firsts, number) - 1
        return self.hand_with(self._totals[at], number - self._firsts[at])

    def hand_with(self, total: int, number: int) -> bytes:
        """Give a hand by its number among those that have `total` points."""
        starts = self._starts[total]
        at = bisect_right(starts, number) - 1
        number -= starts[at]
        hand = b""
        for by_points, later in _steps(self._shapes[at]):
            points = 0
            while number >= (count := len(held := by_points[points]) * later[total - points]):
                number -= count
                points += 1
            number, which = divmod(number, len(held))
            hand += held[which]
            total -= points
        return hand
