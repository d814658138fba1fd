"""A shoe that runs dry inside a round.

At the table the discards are shuffled and dealing goes on. Here the cards of the shoe are dealt
exactly to the last one, and each card after that has the chances of a fresh shoe.
"""

from functools import cache
from math import factorial, prod

import numpy as np

from webapp.odds.engine.dealer import FINALS, TAKEN, dealer
from webapp.odds.engine.multisets import multisets
from webapp.odds.points import ACE, POINTS, TEN, Floats, Ints, fresh_shoe
from webapp.rules.blackjack.hands import best_total

ASSUMPTION = (
    "The shoe may run out in this round. The figures assume that each card after its last "
    "is as likely as in a fresh shoe"
)
SPLIT_ASSUMPTION = ", and that each split hand draws as if it were played first"

REFILL = np.array(fresh_shoe(1)) / 52


def assumption(points: int, hard: int, upcard: int, pair: int = 0, hands: int = 1) -> str | None:
    """Say what is assumed if a round could use up unseen cards worth `points`, else None.

    The player holds `hard` points, which are a `pair` if they may become several `hands`.
    """
    # The last card is wanted by a dealer on 16 or less, or by a player with the hole card unused.
    room = 21 - hard + max(16 - upcard, TEN - 1)
    if hands > 1:
        # Every other hand can draw a ten to 20, unless it is a split ace.
        room += (hands - 1) * (ACE + TEN if pair == ACE else 20 + TEN)
    if points > room:
        return None
    return f"{ASSUMPTION}{SPLIT_ASSUMPTION if hands > 1 else ''}."


def _total(hard: int, has_ace: bool) -> int:
    return best_total((ACE, hard - ACE))[0] if has_ace else hard


@cache
def _finish(hard: int, has_ace: bool, hits_soft_17: bool) -> Floats:
    """Give the chance of each final total for a dealer who draws from the refill."""
    total = _total(hard, has_ace)
    if total > 17 or (total == 17 and not (hits_soft_17 and hard == 7)):
        return np.equal(FINALS, total).astype(float)
    after = [_finish(hard + card, has_ace or card == ACE, hits_soft_17) for card in POINTS]
    return np.asarray(REFILL @ after)


def late_finals(left: Ints, hits_soft_17: bool) -> Floats:
    """Give the chances, by final total and upcard, that the dealer draws past the cards `left`."""
    hands, play, row = multisets(), dealer(hits_soft_17), 0
    for card in np.repeat(POINTS, left):
        row = hands.child[row, card - 1]
    one_order = prod(map(factorial, left)) / factorial(left.sum())
    ends = _finish(int(hands.hard[row]), bool(left[ACE - 1]), hits_soft_17)
    return np.outer(ends, play.hits[row] * one_order * play.orders[row])


def refill_returns(hard: int, has_ace: bool, last_two: Ints, hits_soft_17: bool) -> Floats:
    """Give a hand's `Returns.options` when the dealer holds the shoe's last two cards."""
    first, second = np.repeat(POINTS, last_two).tolist()
    options = np.zeros(5)
    options[-1] = 1
    if {first, second} != {ACE, TEN}:
        options[:-1] = *_play(hard, has_ace, (first + second, first == ACE, hits_soft_17)), 1
    return np.outer(options, last_two / 2)


@cache
def _play(hard: int, has_ace: bool, against: tuple[int, bool, bool]) -> tuple[float, float, float]:
    """Give the returns of standing, hitting and taking one card, against a known hand."""
    if hard > 21:
        return 0, 0, 0
    total = _total(hard, has_ace)
    stand = float(2 - TAKEN[total] @ _finish(*against))
    if total == 21:
        return stand, 0, 0
    after = np.array([_play(hard + card, has_ace or card == ACE, against) for card in POINTS])
    return stand, float(REFILL @ after[:, :2].max(axis=1)), float(REFILL @ after[:, 0])
