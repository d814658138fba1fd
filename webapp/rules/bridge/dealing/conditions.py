"""What a lesson asks of one hand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import comb

from webapp.rules.bridge.dealing.counting import SUIT_SIZE, Catalogue, all_lengths
from webapp.rules.bridge.hands import (
    CARDS,
    DECK_POINTS,
    MOST_POINTS,
    SUITS,
    Lengths,
    high_card_points,
    holdings,
)
from webapp.rules.cards.card import Card
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.errors import BadInput, for_field, quoted
from webapp.rules.text.parsing import parse_choice, parse_whole, tidy
from webapp.rules.text.sentences import listed

ALL_HANDS = comb(len(CARDS), HAND_SIZE)

Length = tuple[int, int] | int | str
"""A suit's length: `5`, a pair of the fewest and most, or text such as `5+` or `2-4`."""

_ANY_LENGTH = (0, SUIT_SIZE)
_RANGE = re.compile(
    r"(\d*) ?(?:[-−–—]|to|\.\.) ?(\d*)|(\d+) ?(?:\+|or more)|(\d+) or (?:fewer|less)"
)
_BALANCED = ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
_SEMI_BALANCED = (*_BALANCED, [2, 2, 4, 5], [2, 2, 3, 6])


class Shape(StrEnum):
    """A family of shapes. Balanced is 4333, 4432 or 5332; semi-balanced adds 5422 and 6322."""

    ANY = "any"
    BALANCED = "balanced"
    SEMI_BALANCED = "semi-balanced"
    UNBALANCED = "unbalanced"


def _has_shape(lengths: Lengths, shape: str) -> bool:
    if shape == Shape.SEMI_BALANCED:
        return sorted(lengths) in _SEMI_BALANCED
    return shape == Shape.ANY or (sorted(lengths) in _BALANCED) == (shape == Shape.BALANCED)


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """A range of high-card points, a shape, and a length for each suit. Text is read as typed."""

    min_hcp: int = 0
    max_hcp: int = MOST_POINTS
    shape: Shape | str = Shape.ANY
    spades: Length = _ANY_LENGTH
    hearts: Length = _ANY_LENGTH
    diamonds: Length = _ANY_LENGTH
    clubs: Length = _ANY_LENGTH

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            with for_field(name):
                object.__setattr__(self, name, _read(name, value))

    def __str__(self) -> str:
        parts = [in_words(self.min_hcp, self.max_hcp, MOST_POINTS, "point")]
        if self.shape != Shape.ANY:
            parts.append(f"{'an' if self.shape == Shape.UNBALANCED else 'a'} {self.shape} shape")
        for suit, (fewest, most) in zip(SUITS, suit_limits(self), strict=True):
            parts.append(in_words(fewest, most, SUIT_SIZE, suit.label[:-1]))
        return listed(filter(None, parts)) or "any hand"

    def count(self) -> int:
        """Count the 13-card hands that meet the conditions, exactly."""
        return catalogue(self).size

    def chance(self) -> Fraction:
        """Give the exact chance that a hand dealt at random meets the conditions."""
        return Fraction(self.count(), ALL_HANDS)

    def allows(self, cards: Iterable[Card]) -> bool:
        """Say whether a hand meets the conditions."""
        hand = set(cards)
        lengths = tuple(len(ranks) for ranks in holdings(hand).values())
        return self.min_hcp <= high_card_points(hand) <= self.max_hcp and lengths in shapes(self)


def _read(name: str, value: object) -> object:
    if name == "shape":
        return parse_choice(value, Shape, "The shape")
    return parse_points(value) if name.endswith("hcp") else _parse_length(value, name)


def parse_points(value: object) -> int:
    """Read a number of high-card points."""
    return parse_whole(value, 0, DECK_POINTS, "Points")


def _parse_length(value: object, suit: str) -> tuple[int, int]:
    ends = value if isinstance(value, tuple | list) else (value, value)
    if isinstance(value, str) and (found := _RANGE.fullmatch(tidy(value).lower())):
        low, high = found[1] or found[3], found[2] or found[4]
        # A dash alone is how a void is written.
        ends = (low or 0, high or (SUIT_SIZE if low else 0))
    try:
        fewest, most = (parse_whole(end, 0, SUIT_SIZE) for end in ends)
    except ValueError:
        raise BadInput(
            f"Give the number of {suit}, from 0 to 13, as 5, 5+ or 2-4, not {quoted(value)}."
        ) from None
    if fewest > most:
        raise BadInput(f"No hand has at least {fewest} and at most {most} {suit}.")
    return fewest, most


def in_words(low: int, high: int, top: int, noun: str) -> str:
    """Describe a range, or give nothing for one that rules nothing out."""
    if low == high:
        return f"{low or 'no'} {noun}{'' if low == 1 else 's'}"
    if high >= top:
        return f"{low} or more {noun}s" if low else ""
    return f"{low} to {high} {noun}s"


def suit_limits(conditions: Conditions) -> list[tuple[int, int]]:
    """Give the fewest and the most cards allowed in each of `SUITS`."""
    return [getattr(conditions, suit.label) for suit in SUITS]


@lru_cache(maxsize=32)
def shapes(conditions: Conditions) -> tuple[Lengths, ...]:
    """List the suit lengths that the conditions allow."""
    limits = suit_limits(conditions)
    return tuple(
        lengths
        for lengths in all_lengths()
        if all(low <= length <= high for length, (low, high) in zip(lengths, limits, strict=True))
        and _has_shape(lengths, conditions.shape)
    )


@lru_cache(maxsize=32)
def catalogue(conditions: Conditions) -> Catalogue:
    """Give the numbered hands that meet the conditions."""
    return Catalogue(range(conditions.min_hcp, conditions.max_hcp + 1), shapes(conditions))
