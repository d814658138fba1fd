"""Many shuffled shoes, dealt side by side. A card is its points less 1."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from webapp.odds.points import Ints, fresh_shoe

CardArray = NDArray[np.uint8]


class RandomShoes:
    """A source of shoes that follows from a seed."""

    def __init__(self, decks: int, seed: np.random.SeedSequence) -> None:
        self._fresh = fresh_shoe(decks)
        self._random = np.random.Generator(np.random.SFC64(seed))

    def deal(self, shoes: int) -> Iterator[CardArray]:
        """Give the first card of every shoe, (shoes,), then the second, and so on.

        Nothing is shuffled, which would scatter reads over memory. Each card is drawn as a place
        among those left, as if they were sorted.
        """
        # (9, shoes): how many cards are left of each rank and those below it.
        up_to = np.repeat(np.cumsum(self._fresh[:-1], dtype=np.int16)[:, None], shoes, axis=1)
        for left in range(sum(self._fresh), 0, -1):
            at_or_below = self._random.integers(left, size=shoes, dtype=np.int16) < up_to
            up_to -= at_or_below
            yield len(up_to) - at_or_below.view(np.uint8).sum(axis=0, dtype=np.uint8)

    def reshuffle(self, dealt: CardArray, on_table: Ints) -> CardArray:
        """Shuffle the discards of shoes that have run dry. `dealt` is (cards, shoes).

        The last `on_table` cards of each, (shoes,), are put first, as if already dealt.
        """
        order = self._random.random(dealt.shape)
        order[np.arange(len(dealt))[:, None] >= len(dealt) - on_table] = -1
        return np.take_along_axis(dealt, order.argsort(axis=0), axis=0)
