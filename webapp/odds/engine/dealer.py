"""The dealer's hands: which multisets end on 17 to 21, and in how many orders."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from webapp.odds.engine.multisets import best_totals, multisets
from webapp.odds.engine.removals import Removals, with_sizes
from webapp.odds.points import Bools, Composition, Floats, Ints
from webapp.rules.blackjack.settlement import dealer_draws, hand_outcome, outcome_gain
from webapp.rules.blackjack.table_rules import Payout

FINALS = (17, 18, 19, 20, 21)

RETURN_LOST: Floats = 1 - np.array(
    [
        [float(outcome_gain(hand_outcome(total, final), Payout.EVEN)) for final in FINALS]
        for total in range(22)
    ]
)
"""(player's total 0 to 21, finals): how far the return falls short of a win's 2."""


@dataclass(frozen=True)
class DealerHands:
    """How the dealer plays each row of `multisets`, which here includes the upcard."""

    draws: Bools
    """(multisets,): whether the dealer takes another card."""
    final: Ints
    """(multisets,): the total that the dealer stands on; 0 for blackjack or an unfinished hand."""
    orders: Floats
    """(multisets, 10 upcards): in how many orders the dealer can come to hold these cards."""


@cache
def dealer_hands(hits_soft_17: bool) -> DealerHands:
    """Play out every hand of the dealer's."""
    hands = multisets()
    total = best_totals(hands.hard, hands.counts[:, 0])
    totals = zip(total.tolist(), (total > hands.hard).tolist(), strict=True)
    draws = np.array([dealer_draws(points, soft, hits_soft_17) for points, soft in totals])
    # The extra row collects the busts.
    orders = np.zeros((len(total) + 1, 10))
    orders[hands.child[0]] = np.eye(10)
    for hard in range(1, 21):
        rows = np.flatnonzero(draws & (hands.hard == hard))
        for children in hands.child[rows].T:
            orders[children] += orders[rows]
    blackjack = (total == 21) & (hands.counts.sum(axis=1) == 2)
    return DealerHands(draws, np.where(draws | blackjack, 0, total), orders[:-1])


@cache
def _ending_on(hits_soft_17: bool, upcard: int, finals: tuple[int, ...]) -> tuple[Ints, Floats]:
    """Give the multisets that end on `finals`, (draws, 11), and their orders.

    The orders are (draws, finals × upcards), and are 0 under any final but the multiset's own.
    """
    dealer = dealer_hands(hits_soft_17)
    orders = dealer.orders[:, [upcard - 1]] if upcard else dealer.orders
    ends = dealer.final[:, None] == finals
    rows = np.flatnonzero(ends.any(axis=1) & orders.any(axis=1))
    by_final = ends[rows, :, None] * orders[rows, None, :]
    return with_sizes(multisets().counts[rows]), by_final.reshape(len(rows), -1)


def final_chances(
    shoe: Composition, removals: Removals, hits_soft_17: bool, upcard: int
) -> Iterator[tuple[slice, Floats]]:
    """Give slices of `FINALS`, each with its joint chances: (distinct removals, finals, upcards).

    The upcard is still in `shoe`, and an `upcard` of 0 asks for all ten. A final below the
    player's total costs the player nothing, so its chance may be left at 0.
    """
    # With ten upcards, one final at a time saves multiplying by the zeros under the other four.
    width = len(FINALS) if upcard else 1
    for start in range(0, len(FINALS), width):
        finals = FINALS[start : start + width]
        draws, orders = _ending_on(hits_soft_17, upcard, finals)
        chances = removals.chances(shoe, draws, orders, up_to=max(finals))
        yield slice(start, start + width), chances.reshape(len(chances), width, -1)
