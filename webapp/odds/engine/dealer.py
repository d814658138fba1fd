"""The dealer's hands: which multisets end on 17 to 21, and in how many orders."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from webapp.odds.engine.multisets import multisets, totals
from webapp.odds.engine.removals import Removals, factors
from webapp.odds.points import Counts, Flags, Floats, Ints

FINALS = (17, 18, 19, 20, 21)

TAKEN = np.array([[1 + np.sign(final - total) for final in FINALS] for total in range(22)], float)
"""By the player's total: how much of a win's two units each of the dealer's totals takes away."""


@dataclass(frozen=True)
class Dealer:
    """How the dealer plays each row of `multisets`, which here includes the upcard."""

    hits: Flags
    final: Ints
    """The total that the dealer stands on, or 0 for a blackjack or an unfinished hand."""
    orders: Floats
    """For each upcard, the number of orders in which the dealer can come by these cards."""


@cache
def dealer(hits_soft_17: bool) -> Dealer:
    """Play out every hand of the dealer's."""
    hands = multisets()
    total = totals(hands.hard, hands.counts[:, 0])
    hits = (total < 17) | (hits_soft_17 & (total == 17) & (hands.hard == 7))
    orders = np.zeros((len(total) + 1, 10))
    orders[hands.child[0]] = np.eye(10)
    for hard in range(1, 17):
        rows = np.flatnonzero(hits & (hands.hard == hard))
        for children in hands.child[rows].T:
            orders[children] += orders[rows]
    blackjack = (total == 21) & (hands.counts.sum(axis=1) == 2)
    return Dealer(hits, np.where(hits | blackjack, 0, total), orders[:-1])


@cache
def _draws(hits_soft_17: bool, upcard: int, finals: tuple[int, ...]) -> tuple[Ints, Floats]:
    """Give the multisets that end on `finals`, and their orders by final total and upcard."""
    play = dealer(hits_soft_17)
    orders = play.orders[:, [upcard - 1]] if upcard else play.orders
    ends = play.final[:, None] == finals
    rows = np.flatnonzero(ends.any(axis=1) & orders.any(axis=1))
    by_end = ends[rows, :, None] * orders[rows, None, :]
    return factors(multisets().counts[rows]), by_end.reshape(len(rows), -1)


def final_chances(
    shoe: Counts, removals: Removals, hits_soft_17: bool, upcard: int
) -> Iterator[tuple[slice, Floats]]:
    """Give slices of `FINALS`, each with its chances by removal, final total and upcard.

    A chance is that of the upcard, which is still in `shoe`, and the total together. An `upcard`
    of 0 asks for all ten. Totals below the player's take nothing, and may then be left at 0.
    """
    # A multiset has one total, so ten upcards are best served a total at a time.
    width = len(FINALS) if upcard else 1
    for start in range(0, len(FINALS), width):
        finals = FINALS[start : start + width]
        chances = removals.chances(shoe, *_draws(hits_soft_17, upcard, finals), up_to=max(finals))
        yield slice(start, start + width), chances.reshape(len(chances), width, -1)
