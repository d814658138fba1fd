"""Seats, vulnerability and boards."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from webapp.rules.bridge.hands import holdings
from webapp.rules.cards.card import Card
from webapp.rules.errors import BadInput, quoted
from webapp.rules.text.parsing import parse_choice, tidy

Cards = tuple[Card, ...]
Hands = tuple[Cards | None, ...]
"""The hands clockwise from North, with None for one that is unknown or hidden."""


class Seat(StrEnum):
    """A place at the table, clockwise from North. Its value is its letter."""

    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"

    def __init__(self, letter: str) -> None:
        self.label = self.name.capitalize()
        self.place = "NESW".index(letter)

    @classmethod
    def parse(cls, text: str) -> "Seat":
        """Read a seat from its letter or name."""
        word = tidy(text).upper()
        for seat in SEATS:
            if word in (seat.value, seat.name):
                return seat
        raise BadInput(f"{quoted(text)} is not a seat. Write N, E, S or W.")

    @property
    def partner(self) -> "Seat":
        """The seat opposite."""
        return clockwise(self)[2]


SEATS = tuple(Seat)


VIEWS = {
    "NESW": "All hands",
    **{seat.value: f"{seat.label} only" for seat in SEATS},
    "NS": "North and South",
    "EW": "East and West",
}
"""The sets of hands that can be shown, as the letters of their seats."""


def parse_view(text: str) -> str:
    """Read which hands to show: `all`, a seat, `NS` or `EW`."""
    if (letters := tidy(text).upper()) in VIEWS:
        return letters
    names = {"all": "NESW", "NS": "NS", "EW": "EW"} | {seat.label: seat.value for seat in SEATS}
    return names[parse_choice(text, names, "The hands shown")]


def clockwise(first: Seat) -> tuple[Seat, ...]:
    """List the seats from `first`."""
    return SEATS[first.place :] + SEATS[: first.place]


class Vulnerable(StrEnum):
    """Which sides are vulnerable. Its value is what PBN writes."""

    NONE = "None"
    NS = "NS"
    EW = "EW"
    ALL = "All"

    def __init__(self, word: str) -> None:
        self.label = {"NS": "N–S", "EW": "E–W"}.get(word, word)

    @classmethod
    def parse(cls, text: str) -> "Vulnerable":
        """Read vulnerability, also written as `Love`, `-`, `N-S` or `Both`."""
        word = tidy(text).lower().translate(_JOINERS)
        if word not in _VULNERABLE:
            raise BadInput(f"{quoted(text)} is not a vulnerability. Write None, NS, EW or All.")
        return _VULNERABLE[word]

    def includes(self, seat: Seat) -> bool:
        """Say whether this seat is vulnerable."""
        return self in (Vulnerable.ALL, Vulnerable.EW if seat.place % 2 else Vulnerable.NS)


_JOINERS = str.maketrans("", "", " -–—/&")
_VULNERABLE = {
    word: side
    for side, others in zip(
        Vulnerable,
        (("", "love", "nil", "neither"), ("northsouth",), ("eastwest",), ("both",)),
        strict=True,
    )
    for word in (side.lower(), *others)
}
_SIDES = tuple(Vulnerable)


def usual_dealer(number: int) -> Seat:
    """Give the dealer marked on a duplicate board."""
    return SEATS[(number - 1) % 4]


def usual_vulnerability(number: int) -> Vulnerable:
    """Give the vulnerability marked on a duplicate board."""
    return _SIDES[sum(divmod(number - 1, 4)) % 4]


class Tag(NamedTuple):
    """A PBN tag, with the rows of its section if it is an auction, the play or a table."""

    name: str
    value: str
    rows: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Board:
    """A deal with its number, dealer and vulnerability, and whatever else its file said of it.

    `comment_places` says where each comment stood: the name of the tag before it (for a Note, its
    name and value), and how many words of that tag's section came first.
    """

    number: int
    dealer: Seat
    vulnerable: Vulnerable
    hands: Hands
    tags: tuple[Tag, ...] = ()
    comments: tuple[str, ...] = ()
    comment_places: tuple[tuple[str, int], ...] = field(default=(), compare=False)

    def tag(self, name: str) -> Tag | None:
        """Give the first tag with this name, if there is one."""
        return next((tag for tag in self.tags if tag.name == name), None)

    def hand(self, seat: Seat | str) -> Cards | None:
        """Give a seat's cards, or None if they are unknown or hidden."""
        return self.hands[Seat(seat).place]

    def deal(self, first: Seat | str = Seat.NORTH) -> str:
        """Write the deal in PBN form, clockwise from `first`."""
        return f"{first}:" + " ".join(_written(self.hand(seat)) for seat in clockwise(Seat(first)))

    def showing(self, seats: str) -> "Board":
        """Give the board with only some of its hands: a seat's, `"NS"`, `"EW"` or `"all"`."""
        letters = parse_view(seats)
        shown = tuple(self.hand(seat) if seat in letters else None for seat in SEATS)
        return replace(self, hands=shown)


def _written(hand: Cards | None) -> str:
    return ".".join("".join(ranks) for ranks in holdings(hand).values()) if hand else "-"
