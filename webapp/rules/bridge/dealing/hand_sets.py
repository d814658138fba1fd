"""Sets of hands: what conditions come to once "either major" and "either minor" are settled."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb

from webapp.rules.bridge.dealing.counting import HandHonours, NumberedHands, ways
from webapp.rules.bridge.hands import CARD_HCP, DIAGRAM_CARDS, SUIT_SIZE, SUITS, Lengths
from webapp.rules.cards.hand import HAND_SIZE

ALL_HANDS = comb(len(DIAGRAM_CARDS), HAND_SIZE)

# Tables for `bytes.translate`, which turn each card of a hand into its points or its suit.
HCP_OF_CARD = bytes(CARD_HCP).ljust(256)
_SUIT_OF_CARD = bytes(card // SUIT_SIZE for card in range(256))

_MOST_QUIET_POINTS = {4: 11, 5: 7, 6: 4}
"""The most points with which a hand has nothing to bid, by the length of its longest suit."""

_numbered_hands = lru_cache(maxsize=48)(NumberedHands)


@dataclass(frozen=True)
class HandSet:
    """The hands with `points` in a range, one of some `shapes`, and some `honours` in each suit.

    A hand is the places of its cards in `DIAGRAM_CARDS`. A `quiet` set allows only hands with
    nothing to bid. Its `numbered` hands include some that have, so a hand drawn from them must be
    checked.
    """

    points: range
    shapes: tuple[Lengths, ...]
    honours: HandHonours
    quiet: bool = False

    def __and__(self, other: "HandSet") -> "HandSet":
        """Give the hands that are in both sets, which differ only in their shapes and honours."""
        shapes = tuple(shape for shape in self.shapes if shape in other._shape_set)
        return HandSet(
            self.points, shapes, tuple(map(frozenset.union, self.honours, other.honours))
        )

    @cached_property
    def numbered(self) -> NumberedHands:
        """The hands, counted and numbered."""
        return _numbered_hands(self.points, self.shapes, self.honours)

    @property
    def is_limited(self) -> bool:
        """Whether any hand is ruled out."""
        return self.numbered.size < ALL_HANDS

    def count_with_any_points(self) -> int:
        """Count the hands that have the right shape and honours."""
        return sum(sum(ways(lengths, self.honours)) for lengths in self.shapes)

    def only_quiet(self) -> "HandSet":
        """Give the hands of this set that have nothing to bid."""
        top = min(self.points.stop, max(_MOST_QUIET_POINTS.values()) + 1)
        shapes = tuple(
            shape
            for shape in self.shapes
            if self.points.start <= _MOST_QUIET_POINTS.get(max(shape), -1)
        )
        return HandSet(range(self.points.start, top), shapes, self.honours, quiet=True)

    def allows(self, hand: bytes) -> bool:
        """Say whether a hand is in the set."""
        lengths = tuple(map(hand.translate(_SUIT_OF_CARD).count, range(len(SUITS))))
        if lengths not in self._shape_set:
            return False
        points = sum(hand.translate(HCP_OF_CARD))
        if points not in self.points or (self.quiet and points > _MOST_QUIET_POINTS[max(lengths)]):
            return False
        return all(
            wanted.allows({card % SUIT_SIZE for card in hand if card // SUIT_SIZE == suit})
            for suit, honours in enumerate(self.honours)
            for wanted in honours
        )

    @cached_property
    def _shape_set(self) -> frozenset[Lengths]:
        return frozenset(self.shapes)
