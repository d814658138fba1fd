"""A set of conditions, and the boards that a seed gives under them."""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import count, islice
from operator import itemgetter
from typing import Any

from webapp.rules.bridge.board import (
    Board,
    Seat,
    Vulnerable,
    clockwise,
    usual_dealer,
    usual_vulnerability,
)
from webapp.rules.bridge.dealing.conditions import Conditions, in_words, parse_points, shapes
from webapp.rules.bridge.dealing.counting import ways
from webapp.rules.bridge.dealing.feasibility import check_hand, check_pair
from webapp.rules.bridge.dealing.sampling import Deal, one_seat, two_seats
from webapp.rules.bridge.hands import CARDS, DECK_POINTS
from webapp.rules.errors import BadInput, for_field
from webapp.rules.shuffling.random_stream import Stream
from webapp.rules.text.parsing import parse_whole
from webapp.rules.text.sentences import counted

DEFAULT_BOARDS = 16
MAX_BOARDS = 128
MAX_TRIES = 60_000

_ANY_HAND = Conditions()
_PARTNER = "partner_"
_HAND_FIELDS = tuple(field.name for field in fields(Conditions))
_READERS = {
    "seat": Seat.parse,
    "min_total_hcp": parse_points,
    "max_total_hcp": parse_points,
    "dealer": Seat.parse,
    "vulnerable": Vulnerable.parse,
}

FIELDS = (*_HAND_FIELDS, *(_PARTNER + name for name in _HAND_FIELDS), *_READERS)
"""The names that `Lesson.parse` reads."""


class GaveUp(BadInput):
    """A search for two seats ran out of tries. `found` holds the boards that it did find."""

    def __init__(self, found: list[Board], wanted: int) -> None:
        fewer = f"Ask for {counted(len(found), 'board')}, or allow" if found else "Allow"
        super().__init__(
            f"The search gave up after {MAX_TRIES:,} tries, with {len(found)} of "
            f"{counted(wanted, 'board')} found. Such deals exist, but are very rare. "
            f"{fewer} one of the two hands more shapes.",
            "boards" if found else "partner_shape",
        )
        self.found = found


@dataclass(frozen=True)
class Lesson:
    """Conditions on the `hand` of a seat, on its `partner`, and on their points together.

    `dealer` and `vulnerable` follow the board number unless given. Conditions that no deal meets
    raise `BadInput` with the reason.
    """

    hand: Conditions = _ANY_HAND
    partner: Conditions = _ANY_HAND
    seat: Seat = Seat.SOUTH
    min_total_hcp: int = 0
    max_total_hcp: int = DECK_POINTS
    dealer: Seat | None = None
    vulnerable: Vulnerable | None = None

    def __post_init__(self) -> None:
        for name, read in _READERS.items():
            if (value := getattr(self, name)) is not None:
                with for_field(name):
                    object.__setattr__(self, name, read(str(value)))
        check_hand(self.hand, self.seat)
        check_hand(self.partner, self.seat.partner, _PARTNER)
        if not self._together:
            raise BadInput(
                f"Partners cannot have at least {self.min_total_hcp} and at most "
                f"{self.max_total_hcp} points together.",
                "min_total_hcp",
            )
        if self.for_two:
            check_pair(self.hand, self.partner, self.seat, self._together)

    def __str__(self) -> str:
        seats = ((self.seat.label, self.hand), (self.seat.partner.label, self.partner))
        said = [f"{name} has {hand}." for name, hand in seats if _limits(hand)]
        if total := in_words(self.min_total_hcp, self.max_total_hcp, DECK_POINTS, "point"):
            said.append(f"{self.seat.label} and {self.seat.partner.label} have {total} together.")
        return " ".join(said) or "Every hand is dealt at random."

    @classmethod
    def parse(cls, typed: Mapping[str, str]) -> "Lesson":
        """Read a lesson from the fields of an address. A blank field has its default."""
        given: dict[str, Any] = {name: text for name, text in typed.items() if text.strip()}
        hands = []
        for prefix in ("", _PARTNER):
            own = {name: given[prefix + name] for name in _HAND_FIELDS if prefix + name in given}
            try:
                hands.append(Conditions(**own))
            except BadInput as refusal:
                raise BadInput(str(refusal), f"{prefix}{refusal.field}") from None
        return cls(hands[0], hands[1], **{name: given[name] for name in _READERS if name in given})

    @property
    def for_two(self) -> bool:
        """Whether anything is asked of the partner, so that dealing is a search."""
        return _limits(self.partner) or len(self._together) <= DECK_POINTS

    @property
    def _together(self) -> range:
        return range(self.min_total_hcp, self.max_total_hcp + 1)

    def boards(self, seed: str, number: int | str = DEFAULT_BOARDS) -> list[Board]:
        """Deal the seed's first boards. A search for two seats may raise `GaveUp`."""
        with for_field("boards"):
            wanted = parse_whole(number, 1, MAX_BOARDS, "The number of boards")
        found = list(islice(self._boards(seed), wanted))
        if len(found) < wanted:
            raise GaveUp(found, wanted)
        return found

    def _boards(self, seed: str) -> Iterator[Board]:
        text = unicodedata.normalize("NFC", seed.strip())
        first, deals = self._deals(Stream(text.encode("utf-8", "surrogatepass")))
        seats = clockwise(first)
        drawn = (seats[0], seats[2], seats[1], seats[3])
        from_north = itemgetter(*(drawn.index(seat) for seat in Seat))
        for number, deal in zip(count(1), deals):
            yield Board(
                number,
                self.dealer or usual_dealer(number),
                self.vulnerable or usual_vulnerability(number),
                tuple([itemgetter(*hand)(CARDS) for hand in from_north(deal)]),
            )

    def _deals(self, stream: Stream) -> tuple[Seat, Iterator[Deal]]:
        """Give the seat whose hand is drawn first, and the deals."""
        if not self.for_two:
            return self.seat, one_seat(self.hand, stream)
        seat, first, second = self.seat, self.hand, self.partner
        # Only the second hand's shape is left to luck, so the rarer shape goes first.
        if _shaped(second) < _shaped(first):
            seat, first, second = seat.partner, second, first
        tries = islice(two_seats(first, second, self._together, stream), MAX_TRIES)
        return seat, filter(None, tries)


def _limits(conditions: Conditions) -> bool:
    return conditions.chance() < 1


def _shaped(conditions: Conditions) -> int:
    return sum(sum(ways(lengths)) for lengths in shapes(conditions))
