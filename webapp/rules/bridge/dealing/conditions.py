"""What a lesson asks of one hand."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import combinations, product
from operator import and_
from typing import Any

from webapp.rules.bridge.dealing.counting import all_lengths
from webapp.rules.bridge.dealing.hand_sets import ALL_HANDS, HandSet
from webapp.rules.bridge.dealing.honours import Honours
from webapp.rules.bridge.hands import (
    DECK_POINTS,
    DIAGRAM_CARDS,
    MOST_POINTS,
    SUIT_SIZE,
    SUITS,
    Lengths,
)
from webapp.rules.cards.card import Card
from webapp.rules.errors import BadInput, for_field, quoted
from webapp.rules.text.parsing import parse_choice, parse_whole, tidy
from webapp.rules.text.sentences import listed

Length = tuple[int, int] | int | str
"""A suit's length: `5`, a pair of the fewest and most, or text such as `5+` or `2-4`."""

ANY_LENGTH = (0, SUIT_SIZE)
_TWO_LENGTHS = re.compile(r"(\d\d?) ?(?:or|/) ?(\d\d?)", re.IGNORECASE)
_RANGE = re.compile(
    r"(\d*) ?(?:[-−–—]|to|\.\.) ?(\d*)|(\d+) ?(?:\+|or more)|(\d+) or (?:fewer|less)"
)
_BALANCED = ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])
_SEMI_BALANCED = (*_BALANCED, [2, 2, 4, 5], [2, 2, 3, 6])

SUIT_FIELDS = {suit.label: f"{suit.label[:-1]}_honours" for suit in SUITS}
"""The field of each suit's length, with the field of its honours."""

EITHER_SUIT = {"major": (0, 1), "minor": (2, 3)}
"""The suits that "either major" and "either minor" choose between, as places in `SUITS`."""


class Shape(StrEnum):
    """A family of shapes. Balanced is 4333, 4432 or 5332; semi-balanced adds 5422 and 6322."""

    ANY = "any"
    BALANCED = "balanced"
    SEMI_BALANCED = "semi-balanced"
    UNBALANCED = "unbalanced"
    NOT_4333 = "not 4333"


def _has_shape(lengths: Lengths, shape: str) -> bool:
    if shape == Shape.NOT_4333:
        return sorted(lengths) != [3, 3, 3, 4]
    if shape == Shape.SEMI_BALANCED:
        return sorted(lengths) in _SEMI_BALANCED
    return shape == Shape.ANY or (sorted(lengths) in _BALANCED) == (shape == Shape.BALANCED)


@dataclass(frozen=True, kw_only=True)
class Conditions:
    """High-card points, a shape, and each suit's length and honours. Text is read as typed.

    Honours are `AK` (at least those cards), `QTxx` (exactly that suit, with `x` below ten), `QTxx+`
    (or more small cards) or `2 of the top 3` (or more). `major` and `major_honours` must hold for
    one of the majors, and `other_major` for the other; so too for the minors.
    """

    min_hcp: int = 0
    max_hcp: int = MOST_POINTS
    shape: Shape | str = Shape.ANY
    spades: Length = ANY_LENGTH
    hearts: Length = ANY_LENGTH
    diamonds: Length = ANY_LENGTH
    clubs: Length = ANY_LENGTH
    spade_honours: str = ""
    heart_honours: str = ""
    diamond_honours: str = ""
    club_honours: str = ""
    major: Length = ANY_LENGTH
    major_honours: str = ""
    other_major: Length = ANY_LENGTH
    minor: Length = ANY_LENGTH
    minor_honours: str = ""
    other_minor: Length = ANY_LENGTH

    def __post_init__(self) -> None:
        for name, parse in HAND_PARSERS.items():
            with for_field(name):
                object.__setattr__(self, name, parse(getattr(self, name)))

    def __str__(self) -> str:
        return describe_hand(self, {})

    def count(self) -> int:
        """Count the 13-card hands that meet the conditions, exactly."""
        # A hand may qualify through both majors, so overlaps are counted by inclusion-exclusion.
        sets = set(hand_sets(self))
        return sum(
            reduce(and_, some).numbered.size * (1 if size % 2 else -1)
            for size in range(1, len(sets) + 1)
            for some in combinations(sets, size)
        )

    def chance(self) -> Fraction:
        """Give the exact chance that a hand dealt at random meets the conditions."""
        return Fraction(self.count(), ALL_HANDS)

    def allows(self, cards: Iterable[Card]) -> bool:
        """Say whether a hand meets the conditions."""
        hand = bytes(map(DIAGRAM_CARDS.index, set(cards)))
        return any(hands.allows(hand) for hands in hand_sets(self))


def parse_points(value: object) -> int:
    """Read a number of high-card points."""
    return parse_whole(value, 0, DECK_POINTS, "Points")


def _parse_length(value: object, suit: str) -> tuple[int, int]:
    ends = value if isinstance(value, tuple | list) else (value, value)
    if isinstance(value, str) and (found := _RANGE.fullmatch(tidy(value).lower())):
        low, high = found[1] or found[3], found[2] or found[4]
        # A dash alone is how a void is written.
        ends = (low or 0, high or (SUIT_SIZE if low else 0))
    elif (pair := _TWO_LENGTHS.fullmatch(tidy(str(value)))) and int(pair[2]) == int(pair[1]) + 1:
        ends = pair.groups()
    try:
        fewest, most = (parse_whole(end, 0, SUIT_SIZE) for end in ends)
    except ValueError:
        raise BadInput(
            f"Give the number of {suit}, from 0 to 13, as 5, 5+ or 2-4, not {quoted(value)}."
        ) from None
    if fewest > most:
        raise BadInput(f"No hand has at least {fewest} and at most {most} {suit}.")
    return fewest, most


def _parse_honours(value: object) -> str:
    return str(Honours.parse(str(value))) if str(value).strip() else ""


HAND_PARSERS: dict[str, Callable[[Any], Any]] = {
    "min_hcp": parse_points,
    "max_hcp": parse_points,
    "shape": partial(parse_choice, choices=Shape, what="The shape"),
    **{name: partial(_parse_length, suit=name) for name in SUIT_FIELDS},
    **{
        name: partial(_parse_length, suit=f"cards in the {name.replace('_', ' ')}")
        for name in ("major", "other_major", "minor", "other_minor")
    },
    **dict.fromkeys((*SUIT_FIELDS.values(), "major_honours", "minor_honours"), _parse_honours),
}
"""The parser of each field of `Conditions`."""


@lru_cache(maxsize=64)
def hand_sets(conditions: Conditions) -> tuple[HandSet, ...]:
    """Give the hands allowed for each choice of the major and the minor.

    The four choices are always in the same order, so that all seats can be given the same one.
    """
    orders = ((suits, suits[::-1]) for suits in EITHER_SUIT.values())
    return tuple(_hand_set(conditions, choice) for choice in product(*orders))


def _hand_set(conditions: Conditions, choice: tuple[tuple[int, int], ...]) -> HandSet:
    """`choice` holds the major with the other major, and the minor with the other minor."""
    limits = [[getattr(conditions, name)] for name in SUIT_FIELDS]
    written = [[getattr(conditions, name)] for name in SUIT_FIELDS.values()]
    for name, (chosen, other) in zip(EITHER_SUIT, choice, strict=True):
        limits[chosen].append(getattr(conditions, name))
        limits[other].append(getattr(conditions, f"other_{name}"))
        written[chosen].append(getattr(conditions, f"{name}_honours"))
    honours = tuple(frozenset(map(Honours.parse, filter(None, texts))) for texts in written)
    lengths = tuple(
        frozenset(range(SUIT_SIZE + 1)).intersection(
            *(range(fewest, most + 1) for fewest, most in ranges), *(it.lengths for it in wanted)
        )
        for ranges, wanted in zip(limits, honours, strict=True)
    )
    points = range(conditions.min_hcp, conditions.max_hcp + 1)
    return HandSet(points, _shapes(lengths, conditions.shape), honours)


@lru_cache(maxsize=64)
def _shapes(allowed: tuple[frozenset[int], ...], shape: str) -> tuple[Lengths, ...]:
    return tuple(
        lengths
        for lengths in all_lengths()
        if all(map(frozenset.__contains__, allowed, lengths)) and _has_shape(lengths, shape)
    )


def describe_hand(conditions: Conditions, named: dict[str, bool]) -> str:
    """Put conditions in words, as they would follow "South has".

    `named` is for a description of several hands. It is given the kinds of suit, `major` or
    `minor`, as they are first mentioned, each with whether that was as the "other" one.
    """
    parts = [in_words(conditions.min_hcp, conditions.max_hcp, MOST_POINTS, "point")]
    if conditions.shape == Shape.NOT_4333:
        parts.append("any shape but 4333")
    elif conditions.shape != Shape.ANY:
        article = "an" if conditions.shape == Shape.UNBALANCED else "a"
        parts.append(f"{article} {conditions.shape} shape")
    for suit, honours in SUIT_FIELDS.items():
        fewest, most = getattr(conditions, suit)
        parts.append(in_words(fewest, most, SUIT_SIZE, suit[:-1]))
        if held := _honours_in_words(getattr(conditions, honours)):
            parts.append(f"{held} in {suit}")
    for kind in EITHER_SUIT:
        parts += _either_in_words(conditions, kind, named)
    return listed(filter(None, parts)) or "any hand"


def _either_in_words(conditions: Conditions, kind: str, named: dict[str, bool]) -> Iterator[str]:
    length, other_length = (
        in_words(fewest, most, SUIT_SIZE, "card")
        for fewest, most in (getattr(conditions, kind), getattr(conditions, f"other_{kind}"))
    )
    honours = _honours_in_words(getattr(conditions, f"{kind}_honours"))
    for words, is_other in ((length, False), (honours, False), (other_length, True)):
        if words:
            which = "that" if named.get(kind) == is_other else "the other"
            first = "one" if length and other_length else "either"
            yield f"{words} in {which if kind in named else first} {kind}"
            named.setdefault(kind, is_other)


def _honours_in_words(honours: str) -> str:
    if honours.endswith("+"):
        return f"{honours[:-1]} or more small cards"
    return honours and f"{'exactly' if 'x' in honours else 'at least'} {honours}"


def in_words(low: int, high: int, top: int, noun: str) -> str:
    """Describe a range, or give nothing for one that rules nothing out."""
    if low == high:
        return f"{low or 'no'} {noun}{'' if low == 1 else 's'}"
    if high >= top:
        return f"{low} or more {noun}s" if low else ""
    return f"{low} to {high} {noun}s"
