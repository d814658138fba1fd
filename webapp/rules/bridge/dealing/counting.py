"""Hands counted exactly, and numbered so that picking a number picks a hand.

The numbering decides which boards a seed gives, so it can never change.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, product

from webapp.rules.bridge.dealing.honours import Honours
from webapp.rules.bridge.hands import CARD_HCP, DECK_POINTS, SUIT_SIZE, SUITS, Lengths
from webapp.rules.cards.hand import HAND_SIZE

SuitHonours = frozenset[Honours]
"""The conditions on honours that one suit must meet, all at once."""

HandHonours = tuple[SuitHonours, ...]
ANY_HONOURS: HandHonours = (frozenset(),) * len(SUITS)

_SUIT_POINTS = 10


@cache
def all_lengths() -> tuple[Lengths, ...]:
    """List the 560 ways to share 13 cards among the suits."""
    firsts = product(range(HAND_SIZE + 1), repeat=3)
    return tuple((*first, HAND_SIZE - sum(first)) for first in firsts if sum(first) <= HAND_SIZE)


@lru_cache(maxsize=512)
def _holdings(suit: int, length: int, honours: SuitHonours) -> list[list[bytes]]:
    """List a suit's holdings of this length that have these honours, by their points."""
    by_points: list[list[bytes]] = [[] for _ in range(_SUIT_POINTS + 1)]
    for ranks in combinations(range(SUIT_SIZE), length):
        if all(wanted.allows(set(ranks)) for wanted in honours):
            holding = bytes(suit * SUIT_SIZE + rank for rank in ranks)
            by_points[sum(CARD_HCP[rank] for rank in ranks[:4])].append(holding)
    return by_points


@lru_cache(maxsize=4096)
def ways(lengths: Lengths, honours: HandHonours = ANY_HONOURS) -> tuple[int, ...]:
    """Count the ways to hold suits with these lengths and honours, for each total of points."""
    if not lengths:
        return (1,) + (0,) * DECK_POINTS
    # Suits with no honours asked for count alike, so one order of their lengths serves for all.
    if not any(honours) and (ordered := tuple(sorted(lengths))) != lengths:
        return ways(ordered, honours)
    totals, rest = [0] * (DECK_POINTS + 1), ways(lengths[1:], honours[1:])
    for points, held in enumerate(_holdings(0, lengths[0], honours[0])):
        for more, count in enumerate(rest if held else ()):
            if count:
                totals[points + more] += len(held) * count
    return tuple(totals)


@lru_cache(maxsize=2048)
def _suit_tables(
    lengths: Lengths, honours: HandHonours
) -> list[tuple[list[list[bytes]], tuple[int, ...]]]:
    """Pair each suit's holdings with the ways to hold the suits after it."""
    return [
        (
            _holdings(suit, length, honours[suit]),
            ways(lengths[suit + 1 :], honours[suit + 1 :]),
        )
        for suit, length in enumerate(lengths)
    ]


class NumberedHands:
    """The hands that have one of some totals of points, one of some shapes, and some honours.

    They are numbered by points, then by shape, then suit by suit.
    """

    def __init__(
        self, totals: Sequence[int], shapes: Sequence[Lengths], honours: HandHonours
    ) -> None:
        self._shapes, self._honours = shapes, honours
        counts = [ways(lengths, honours) for lengths in shapes]
        self._starts = {
            total: list(accumulate((count[total] for count in counts), initial=0))
            for total in totals
        }
        self.by_points = {total: run[-1] for total, run in self._starts.items() if run[-1]}
        self._totals = list(self.by_points)
        self._firsts = list(accumulate(self.by_points.values(), initial=0))
        self.size = self._firsts[-1]

    def hand(self, number: int) -> bytes:
        """Give the hand with this number, as the places of its cards in `DIAGRAM_CARDS`."""
        at = bisect_right(self._firsts, number) - 1
        return self.hand_with(self._totals[at], number - self._firsts[at])

    def hand_with(self, total: int, number: int) -> bytes:
        """Give a hand by its number among those that have `total` points."""
        starts = self._starts[total]
        at = bisect_right(starts, number) - 1
        number -= starts[at]
        hand = b""
        for by_points, later in _suit_tables(self._shapes[at], self._honours):
            points = 0
            while number >= (count := len(held := by_points[points]) * later[total - points]):
                number -= count
                points += 1
            number, which = divmod(number, len(held))
            hand += held[which]
            total -= points
        return hand
