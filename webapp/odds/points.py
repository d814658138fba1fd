"""Cards as the odds see them: points from 1 (ace) to 10, and shoes as counts of each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]
Counts = tuple[int, ...]
"""How many cards there are of each point value, aces first."""

ACE, TEN = 1, 10
POINTS = tuple(range(ACE, TEN + 1))


def fresh_shoe(decks: int) -> Counts:
    """Count the cards of a whole shoe."""
    return (4 * decks,) * 9 + (16 * decks,)


def points_in(cards: Counts) -> int:
    """Add up counted cards, with aces as 1."""
    return sum(points * count for points, count in zip(POINTS, cards, strict=True))


def is_pair(hand: Sequence[int]) -> bool:
    """Say whether a hand is two cards of equal value."""
    return len(hand) == 2 and hand[0] == hand[1]
