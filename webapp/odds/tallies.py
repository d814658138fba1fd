"""Cards given as ten counts, as a game's `view.seen` gives them."""

from collections.abc import Sequence
from typing import TypeGuard

from webapp.odds.points import CARD_POINTS, Counts, fresh_shoe
from webapp.rules.blackjack.hands import LETTERS
from webapp.rules.blackjack.table_rules import Rules
from webapp.rules.errors import BadInput
from webapp.rules.text.sentences import counted


def is_tally(cards: object) -> TypeGuard[Sequence[int]]:
    """Say whether these are ten counts. A list of numbers from 2 to 10 names ranks instead."""
    if not isinstance(cards, tuple | list) or len(cards) != len(CARD_POINTS):
        return False
    if not all(isinstance(count, int) for count in cards):
        return False
    return isinstance(cards, tuple) or not set(cards) <= set(CARD_POINTS[1:])


def unseen_after(rules: Rules, seen: Sequence[int], field: str) -> Counts:
    """Count the cards left in the shoe. A tally that it cannot supply is blamed on `field`."""
    shoe = fresh_shoe(rules.decks)
    for letter, held, count in zip(LETTERS, shoe, seen, strict=True):
        if not 0 <= count <= held:
            raise BadInput(
                f"The count of {letter}s must be from 0 to {held} in a shoe of "
                f"{counted(rules.decks, 'deck')}, not {count:,}.",
                field,
            )
    return tuple(held - count for held, count in zip(shoe, seen, strict=True))
