"""Cards as the odds see them: points from 1 (ace) to 10, and shoes as counts of each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.rules.blackjack.hands import ACE as ACE

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Counts = tuple[int, ...]
"""How many cards there are of each point value, aces first."""
Composition = tuple[float, ...]
"""`Counts` that may hold fractions of cards, as an average of many shoes does."""

TEN = 10
CARD_POINTS = tuple(range(ACE, TEN + 1))


def fresh_shoe(decks: int) -> Counts:
    """Count the cards of a whole shoe."""
    return (4 * decks,) * 9 + (16 * decks,)


def points_in(cards: Sequence[float]) -> float:
    """Add up counted cards, with aces as 1."""
    return sum(points * count for points, count in zip(CARD_POINTS, cards, strict=True))
