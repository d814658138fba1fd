"""Every multiset of cards worth up to 21 points. Both sides' draws are taken from this list."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from webapp.odds.points import POINTS, Ints

_BITS = 5


def row_keys(counts: Ints) -> Ints:
    """Pack each row of counts below 32 into one number."""
    return counts @ (1 << _BITS * np.arange(counts.shape[1]))


def totals(hard: Ints, aces: Ints) -> Ints:
    """Give hands' totals, from their totals with aces as 1 and their numbers of aces."""
    return hard + 10 * ((aces > 0) & (hard <= 11))


@dataclass(frozen=True)
class Multisets:
    """One row for each multiset, by rising points, with the empty one first."""

    counts: Ints
    hard: Ints
    child: Ints
    """The row that each further card leads to. One past the last row stands for a bust."""


@cache
def multisets() -> Multisets:
    """List the multisets."""
    counts = np.zeros((1, len(POINTS)), np.intp)
    for points, card in zip(POINTS, np.eye(len(POINTS), dtype=np.intp), strict=True):
        room = 21 - counts @ POINTS
        counts = np.concatenate(
            [counts[room >= more * points] + more * card for more in range(21 // points + 1)]
        )
    # Built in the order of their keys, so a binary search finds a child.
    keys, hard = row_keys(counts), counts @ POINTS
    child = np.searchsorted(keys, keys[:, None] + row_keys(np.eye(len(POINTS), dtype=np.intp)))
    child[hard[:, None] + POINTS > 21] = len(counts)
    order = np.argsort(hard, kind="stable")
    place = np.append(np.argsort(order), len(counts))
    return Multisets(counts[order], hard[order], place[child[order]])
