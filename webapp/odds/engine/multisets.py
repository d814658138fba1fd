"""Every multiset of cards worth up to 21 points. Both sides' draws are taken from this list."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from webapp.odds.points import ACE, CARD_POINTS, Ints
from webapp.rules.blackjack.hands import best_total

_BITS_FOR_A_COUNT = 5


def row_keys(counts: Ints) -> Ints:
    """Pack each row of (rows, columns) counts below 32 into one number: (rows,)."""
    return counts @ (1 << _BITS_FOR_A_COUNT * np.arange(counts.shape[1]))


def total_of(hard: int, has_ace: bool) -> tuple[int, bool]:
    """Give `best_total` for a hand known only by its hard total and whether it holds an ace."""
    return best_total((ACE, hard - ACE)) if has_ace else (hard, False)


def best_totals(hard: Ints, aces: Ints) -> Ints:
    """Give hands' best totals from their hard totals and numbers of aces. All are (hands,)."""
    table = np.array([[total_of(points, ace)[0] for points in range(22)] for ace in (False, True)])
    return table[np.sign(aces), hard]


@dataclass(frozen=True)
class Multisets:
    """One row for each multiset, by rising hard total, with the empty one first."""

    counts: Ints
    """(multisets, 10): how many of each card it holds."""
    hard: Ints
    """(multisets,): its hard total."""
    child: Ints
    """(multisets, 10): the row that one more card leads to. One past the last row is a bust."""


@cache
def multisets() -> Multisets:
    """List the multisets."""
    single_cards = np.eye(len(CARD_POINTS), dtype=np.intp)
    counts = np.zeros((1, len(CARD_POINTS)), np.intp)
    for points, card in zip(CARD_POINTS, single_cards, strict=True):
        room = 21 - counts @ CARD_POINTS
        counts = np.concatenate(
            [counts[room >= more * points] + more * card for more in range(21 // points + 1)]
        )
    # They were built in the order of their keys, so a binary search finds a child.
    keys, hard = row_keys(counts), counts @ CARD_POINTS
    child = np.searchsorted(keys, keys[:, None] + row_keys(single_cards))
    child[hard[:, None] + CARD_POINTS > 21] = len(counts)
    by_total = np.argsort(hard, kind="stable")
    sorted_row = np.append(np.argsort(by_total), len(counts))
    return Multisets(counts[by_total], hard[by_total], sorted_row[child[by_total]])
