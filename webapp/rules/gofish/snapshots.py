"""Writing and reading Go Fish snapshots. A row is saved as a list, in the order of its fields.

A solo snapshot goes in a cookie, so it is packed into short strings. Each item there has a fixed
width, so that the length does not depend on hidden cards. At most it takes 493 bytes: 52 for the
hands and books, 52 for the clues, 290 for the events, and 99 for the deck, the level, counters of
up to 16 digits and punctuation. A game has no longest length, so it holds only the last move's
events. Only Easy players repeat a miss often enough to pass `MAX_EVENTS` with an ordinary deck.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import Any, NamedTuple

from webapp.rules.cards.card import NEW_DECK, Card, Rank, Suit, pack, unpack
from webapp.rules.gofish.clues import BOOK_SIZE, Clues
from webapp.rules.gofish.events import EventLog, GoFishEvent, GoFishEventKind
from webapp.rules.gofish.play import Position
from webapp.rules.gofish.state import PERSONS_SEAT, GoFishPlayer, GoFishState, solo_players
from webapp.rules.shuffling.commitments import DeckSource
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.cuts import Cuts

# The characters that JSON writes as one byte, less the space.
_DIGITS = "".join(chr(code) for code in range(33, 127) if chr(code) not in '"\\')
_SOLO_SEATS = range(4)


class _PositionRow(NamedTuple):
    deck: list[Any]
    hands: str
    """A letter for each card, with commas between the hands."""
    clues: str
    """A digit for each seat and rank: the cards held, plus four times the possible ones."""
    books: str
    """A rank and a seat for each."""


class _SoloGoFishRow(NamedTuple):
    position: list[Any]
    level: str
    events: str
    """Two digits for each, from the codebook."""
    omitted_misses: int
    asks: int
    hinted: int


class _SharedGoFishRow(NamedTuple):
    position: list[Any]
    seated: list[list[Any]]
    dealt_in: list[list[Any]]
    turn: int
    events: list[list[Any]]
    omitted_misses: int
    asks: int
    cuts: list[Any]


def write_solo(state: GoFishState, hinted: bool) -> list[Any]:
    """Write a solo game, in at most 500 bytes of JSON."""
    codes, _ = _codebook()
    row = _SoloGoFishRow(
        position=_write_position(state.position),
        level=state.dealt_in[-1].level,
        events="".join([codes[event] for event in state.log.events]),
        omitted_misses=state.log.omitted_misses,
        asks=state.asks,
        hinted=int(hinted),
    )
    return list(row)


def read_solo(snapshot: list[Any], source: DeckSource) -> tuple[GoFishState, bool]:
    """Undo `write_solo`."""
    row, (_, by_code) = _SoloGoFishRow(*snapshot), _codebook()
    position = _read_position(row.position, source)
    players = solo_players(len(position.hands), row.level)
    log = EventLog(tuple([by_code[code] for code in _chunks(row.events, 2)]), row.omitted_misses)
    return GoFishState(position, players, players, log=log, asks=row.asks), bool(row.hinted)


def write_shared(state: GoFishState) -> list[Any]:
    """Write a shared game."""
    row = _SharedGoFishRow(
        position=_write_position(state.position),
        seated=[list(player) for player in state.seated],
        dealt_in=[list(player) for player in state.dealt_in],
        turn=state.turn,
        events=[_write_event(event) for event in state.log.events],
        omitted_misses=state.log.omitted_misses,
        asks=state.asks,
        cuts=state.cuts.snapshot(),
    )
    return list(row)


def read_shared(snapshot: list[Any], source: DeckSource) -> GoFishState:
    """Undo `write_shared`."""
    row = _SharedGoFishRow(*snapshot)
    return GoFishState(
        position=_read_position(row.position, source),
        seated=tuple([GoFishPlayer(*player) for player in row.seated]),
        dealt_in=tuple([GoFishPlayer(*player) for player in row.dealt_in]),
        turn=row.turn,
        log=EventLog(tuple([_read_event(*event) for event in row.events]), row.omitted_misses),
        asks=row.asks,
        cuts=Cuts.restore(row.cuts),
    )


def _write_event(event: GoFishEvent) -> list[Any]:
    card = event.card.code if event.card else None
    return [event.kind, event.seat, event.rank, event.asked, event.caught, card]


def _read_event(
    kind: str, seat: int, rank: str | None, asked: int | None, caught: int, card: str | None
) -> GoFishEvent:
    return GoFishEvent(
        GoFishEventKind(kind),
        seat,
        Rank(rank) if rank else None,
        asked,
        caught,
        Card.parse(card) if card else None,
    )


def _write_position(position: Position) -> list[Any]:
    clues = [
        _DIGITS[held + BOOK_SIZE * possible]
        for each in position.clues
        for held, possible in zip(each.held, each.possible, strict=True)
    ]
    row = _PositionRow(
        deck=position.deck.snapshot(),
        hands=",".join(map(pack, position.hands)),
        clues="".join(clues),
        books="".join([f"{rank}{seat}" for rank, seat in position.books]),
    )
    return list(row)


def _read_position(saved: list[Any], source: DeckSource) -> Position:
    row = _PositionRow(*saved)
    return Position(
        deck=CommittedDeck.restore(row.deck, source),
        hands=tuple(map(unpack, row.hands.split(","))) if row.hands else (),
        clues=tuple(map(_read_clues, _chunks(row.clues, len(Rank)))),
        books=tuple([(Rank(book[0]), int(book[1])) for book in _chunks(row.books, 2)]),
    )


def _read_clues(digits: str) -> Clues:
    codes = [_DIGITS.index(digit) for digit in digits]
    return Clues(
        held=tuple([code % BOOK_SIZE for code in codes]),
        possible=tuple([code // BOOK_SIZE for code in codes]),
    )


def _chunks(text: str, width: int) -> list[str]:
    return [text[at : at + width] for at in range(0, len(text), width)]


@cache
def _codebook() -> tuple[dict[GoFishEvent, str], dict[str, GoFishEvent]]:
    codes = dict(zip(_every_event(), map("".join, product(_DIGITS, repeat=2)), strict=False))
    return codes, {code: event for event, code in codes.items()}


def _every_event() -> Iterator[GoFishEvent]:
    """List a solo game's events. Saves depend on this order, so add only at the end."""
    draws: dict[int, Sequence[Card | None]] = dict.fromkeys(_SOLO_SEATS, (None,))
    draws[PERSONS_SEAT] = NEW_DECK
    yield GoFishEvent(GoFishEventKind.DEALT, PERSONS_SEAT)
    for seat in _SOLO_SEATS:
        yield GoFishEvent(GoFishEventKind.SKIPPED, seat)
        yield from (GoFishEvent(GoFishEventKind.BOOK, seat, rank) for rank in Rank)
        for kind in (GoFishEventKind.REFILLED, GoFishEventKind.ALONE):
            yield from (GoFishEvent(kind, seat, card=card) for card in draws[seat])
    for (seat, asked), rank in product(permutations(_SOLO_SEATS, 2), Rank):
        yield GoFishEvent(GoFishEventKind.MISSED, seat, rank, asked)
        yield from (
            GoFishEvent(GoFishEventKind.CAUGHT, seat, rank, asked, count)
            for count in range(1, BOOK_SIZE)
        )
        yield from (
            GoFishEvent(GoFishEventKind.LUCKY, seat, rank, asked, 0, Card(rank, suit))
            for suit in Suit
        )
        yield from (
            GoFishEvent(GoFishEventKind.FISHED, seat, rank, asked, 0, card) for card in draws[seat]
        )
