"""A game as a few short strings. Each item has a fixed width, so no length gives a card away."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import Any

from webapp.rules.cards.card import NEW_DECK, Card, Rank, Suit, pack, unpack
from webapp.rules.gofish.clues import BOOK, Clues
from webapp.rules.gofish.events import PLAYER, Event, Kind
from webapp.rules.gofish.table import Position
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck

MAX_EVENTS = 145
"""Besides `MISSED`, a game has at most 107: 51 catches, 38 draws, 13 books, 4 skips, a deal."""

# The characters that JSON writes as one byte, less the space.
_DIGITS = "".join(chr(code) for code in range(33, 127) if chr(code) not in '"\\')
_SEATS = range(4)


def fitted(events: Sequence[Event]) -> tuple[tuple[Event, ...], int]:
    """Give the events that a save has room for, and how many of the last misses it has not."""
    misses = [place for place, event in enumerate(events) if event.kind is Kind.MISSED]
    untold = set(misses[::-1][: max(len(events) - MAX_EVENTS, 0)])
    return tuple([event for place, event in enumerate(events) if place not in untold]), len(untold)


def pack_events(events: Sequence[Event]) -> str:
    """Write two characters for each event."""
    codes, _ = _codebook()
    return "".join([codes[event] for event in events])


def unpack_events(text: str) -> tuple[Event, ...]:
    """Undo `pack_events`."""
    _, events = _codebook()
    return tuple([events[text[at : at + 2]] for at in range(0, len(text), 2)])


def pack_position(position: Position) -> list[Any]:
    """Write one character for each card and each clue, and two for each book."""
    stock, hands, clues, books = position
    return [
        stock.snapshot(),
        ",".join(map(pack, hands)),
        "".join([_DIGITS[h + BOOK * d] for each in clues for h, d in zip(*each, strict=True)]),
        "".join([f"{rank}{seat}" for rank, seat in books]),
    ]


def unpack_position(packed: list[Any], source: DeckSource) -> Position:
    """Undo `pack_position`."""
    stock, hands, clues, books = packed
    codes = [_DIGITS.index(digit) for digit in clues]
    rows = [codes[at : at + len(Rank)] for at in range(0, len(codes), len(Rank))]
    return Position(
        CommittedDeck.restore(stock, source),
        tuple(map(unpack, hands.split(","))),
        tuple([Clues(tuple([c % BOOK for c in r]), tuple([c // BOOK for c in r])) for r in rows]),
        tuple([(Rank(books[at]), int(books[at + 1])) for at in range(0, len(books), 2)]),
    )


@cache
def _codebook() -> tuple[dict[Event, str], dict[str, Event]]:
    codes = dict(zip(_every_event(), map("".join, product(_DIGITS, repeat=2)), strict=False))
    return codes, {code: event for event, code in codes.items()}


def _every_event() -> Iterator[Event]:
    """List all that can happen. Saves depend on this order, so add only at the end."""
    draws: dict[int, Sequence[Card | None]] = dict.fromkeys(_SEATS, (None,))
    draws[PLAYER] = NEW_DECK
    yield Event(Kind.DEALT, PLAYER)
    for seat in _SEATS:
        yield Event(Kind.SKIPPED, seat)
        yield from (Event(Kind.BOOK, seat, rank) for rank in Rank)
        for kind in (Kind.REFILLED, Kind.ALONE):
            yield from (Event(kind, seat, card=card) for card in draws[seat])
    for (seat, asked), rank in product(permutations(_SEATS, 2), Rank):
        yield Event(Kind.MISSED, seat, rank, asked)
        yield from (Event(Kind.CAUGHT, seat, rank, asked, count) for count in range(1, BOOK))
        yield from (Event(Kind.LUCKY, seat, rank, asked, 0, Card(rank, suit)) for suit in Suit)
        yield from (Event(Kind.FISHED, seat, rank, asked, 0, card) for card in draws[seat])
