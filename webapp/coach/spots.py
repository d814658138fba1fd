"""Spots: the cells of the strategy chart, as things to be learned."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from webapp.rules.blackjack.hands import ACE, LETTERS, chart_row
from webapp.rules.errors import for_field
from webapp.rules.text.parsing import parse_choice, parse_flag


@cache
def hands_of(row: str, size: int) -> tuple[tuple[int, ...], ...]:
    """Give every hand of `size` cards that belongs to a row, as points."""
    hands = combinations_with_replacement(range(10, 0, -1), size)
    return tuple(hand for hand in hands if chart_row(hand) == row)


def plain_hands_of(row: str, size: int) -> list[tuple[int, ...]]:
    """Give those of a row's hands that have a decision, less the oddities with several aces."""
    if row.endswith("21"):
        return []
    return [hand for hand in hands_of(row, size) if size == 2 or hand.count(ACE) < 2]


class Spot(NamedTuple):
    """A row against an upcard. A `long` hand has more than two cards, so must hit or stand."""

    hand: str
    upcard: str
    long: bool = False

    @classmethod
    def of(cls, points: Sequence[int], upcard: int, can_split: bool = True) -> "Spot":
        """Give the spot of a hand and an upcard, given as points. A drill can deal it again."""
        row, long = chart_row(points, can_split), len(points) > 2
        # No two cards but a pair make hard 20, so a drill could never deal or clear that spot.
        if not long and not hands_of(row, 2):
            row = chart_row(points)
        return cls(row, LETTERS[upcard - 1], long)

    @classmethod
    def parse(cls, hand: str, upcard: str, long: str = "false") -> "Spot":
        """Read a spot as the report card's links name it. `long` yields to what a row allows."""
        with for_field("hand"):
            row = parse_choice(hand, _ROWS, "The hand")
        with for_field("upcard"):
            shown = parse_choice(upcard.replace("10", "T"), LETTERS, "The upcard")
        with for_field("hand"):
            wanted = parse_flag(long, "Whether the hand has three cards")
        return cls(row, shown, bool(hands_of(row, 3)) if wanted else not hands_of(row, 2))

    @property
    def kind(self) -> str:
        """`hard`, `soft` or `pairs`."""
        return self.hand[:4].replace("pair", "pairs")

    @property
    def name(self) -> str:
        """The spot in words: `hard 16 against 10`."""
        kind, what = self.hand.split()
        hand = f"a pair of {_WORDS.get(what[0], what[0])}s" if kind == "pair" else self.hand
        drawn = " of three or more cards" if self.long else ""
        return f"{hand}{drawn} against {_WORDS.get(self.upcard, self.upcard)}"


_WORDS = {"A": "Ace", "T": "10"}
_ROWS = (
    *(f"hard {total}" for total in range(5, 21)),
    *(f"soft {total}" for total in range(13, 21)),
    *(f"pair {letter * 2}" for letter in LETTERS),
)

SPOTS = tuple(Spot(row, up, long) for row in _ROWS for up in LETTERS for long in (False, True))
"""Saves of format 1 hold indexes into this, so its order never changes."""


def example_hand(row: str) -> str:
    """Give a typical hand of a row, as the calculator reads it."""
    hand = (hands_of(row, 2) or hands_of(row, 3))[0]
    return "".join(LETTERS[points - 1] for points in hand)
