"""Rounds added up under the count at their bet."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from operator import add

import numpy as np

from webapp.counting.simulator.playing import FinishedRounds
from webapp.odds.points import Ints

GROUPS = 32
"""Shoes are tallied in this many groups. Rounds of one shoe have much the same count, so the
error of a share must be judged from how far whole groups differ."""
MAX_TRUE_COUNT = 20
"""True counts past this, either way, are tallied under it."""

_CARDS_IN_A_CHUNK = 8


@dataclass(frozen=True, eq=False)
class CountTally:
    """Whole numbers only, so tallies add up to the same in any order."""

    shoes: int
    lowest_count: int
    sums: Ints
    """(3, counts, groups): the rounds, what they won in tenths of a bet, and its squares."""

    @classmethod
    def of(cls, finished: Iterable[FinishedRounds], shoes: int, capped: bool) -> "CountTally":
        """Tally the rounds of some shoes."""
        # A few cards' rounds at a time, so that the arrays stay in the processor's cache.
        by_card = (rounds for rounds in finished if len(rounds.shoe))
        chunks = iter(lambda: list(islice(by_card, _CARDS_IN_A_CHUNK)), [])
        return replace(reduce(add, (cls._of_chunk(it, capped) for it in chunks)), shoes=shoes)

    @classmethod
    def _of_chunk(cls, finished: list[FinishedRounds], capped: bool) -> "CountTally":
        shoe, count, net = map(np.concatenate, zip(*finished, strict=True))
        if capped:
            np.clip(count, -MAX_TRUE_COUNT, MAX_TRUE_COUNT, out=count)
        lowest, counts = int(count.min()), int(np.ptp(count)) + 1
        cell = (count - lowest) * GROUPS + (shoe & (GROUPS - 1))
        won = net.astype(float)
        sums = [np.bincount(cell, each, counts * GROUPS) for each in (None, won, won * won)]
        return cls(0, lowest, np.array(sums, np.int64).reshape(3, counts, GROUPS))

    @property
    def rounds(self) -> int:
        """How many rounds it holds."""
        return int(self.sums[0].sum())

    @property
    def counts(self) -> Ints:
        """(counts,): the count of each row of `sums`."""
        return self.lowest_count + np.arange(self.sums.shape[1])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, CountTally)
            and self.lowest_count == other.lowest_count
            and np.array_equal(self.sums, other.sums)
        )

    def __add__(self, other: "CountTally") -> "CountTally":
        lowest = min(self.lowest_count, other.lowest_count)
        highest = max(self.counts[-1], other.counts[-1])
        sums = np.zeros((3, highest - lowest + 1, GROUPS), np.int64)
        for tally in (self, other):
            start = tally.lowest_count - lowest
            sums[:, start : start + tally.sums.shape[1]] += tally.sums
        return CountTally(self.shoes + other.shoes, lowest, sums)
