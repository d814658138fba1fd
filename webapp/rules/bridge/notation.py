"""Hands and deals, as PBN files and people write them."""

import re
from contextlib import suppress

from webapp.rules.bridge.board import SEATS, Cards, Hands, Seat, clockwise
from webapp.rules.bridge.hands import CARDS, SUITS
from webapp.rules.cards import Card, Suit, parse_cards
from webapp.rules.errors import BadInput, quoted
from webapp.rules.hand import HAND_SIZE
from webapp.rules.typed import tidy
from webapp.rules.words import counted, listed

MAX_HAND_LENGTH = 400

_PLACES = {card.code: place for place, card in enumerate(CARDS)}
_DASHES = "-−–—‐‑"
_GAPS = re.compile(rf"VOID|[ ,:;/|={re.escape(_DASHES)}]")
_SUIT_MARK = re.compile(r"(SPADES?|HEARTS?|DIAMONDS?|CLUBS?|[SH♠♥♦♣♤♡♢♧❤C]|(?<!VOI)D)")
_PROSE = re.compile(r"[^\W\dAKQJTX]")
_FIRST_SEAT = re.compile(r"(\w+) ?: ?(.*)")


def parse_deal(text: str) -> Hands:
    """Read `N:S.H.D.C S.H.D.C …`, clockwise from the seat named, with `-` for an unknown hand."""
    found = _FIRST_SEAT.fullmatch(tidy(text).upper())
    if not found:
        raise BadInput(f"The deal {quoted(text)} must start with a seat and a colon, such as N:.")
    first, written = Seat.parse(found[1]), found[2].split()
    if len(written) != len(SEATS):
        raise BadInput(
            f"The deal has {counted(len(written), 'hand')}, not 4. Write - for an unknown one."
        )
    by_seat = dict(zip(clockwise(first), written, strict=True))
    return _checked(
        {seat: _dotted(by_seat[seat]) for seat in SEATS if by_seat[seat].strip(_DASHES)}
    )


def parse_loose(text: str) -> Hands:
    """Read a deal without its tag, or one hand, which is North's unless a seat is named."""
    if len(text) > MAX_HAND_LENGTH:
        raise BadInput(f"{quoted(text)} is too long for a hand, and has no PBN tags.")
    typed = tidy(text).upper().strip("\"'“”")
    if typed.count(".") < len(SUITS) - 1:
        return _checked({Seat.NORTH: _by_suits(typed.rstrip("."))})
    if not (named := _FIRST_SEAT.fullmatch(typed)):
        return _checked({Seat.NORTH: _dotted(typed)})
    if len(named[2].split()) == len(SEATS) or typed.count(".") >= len(SUITS):
        return parse_deal(typed)
    return _checked({Seat.parse(named[1]): _dotted(named[2])})


def _dotted(text: str) -> list[int]:
    suits = text.split(".")
    if len(suits) != len(SUITS):
        raise BadInput(f"The hand {quoted(text)} must have four suits, with a dot between each.")
    return [card for suit, ranks in zip(SUITS, suits, strict=True) for card in _suit(suit, ranks)]


def _by_suits(text: str) -> list[int]:
    with suppress(BadInput):
        if len(cards := parse_cards(text)) > len(SUITS):
            return [_PLACES[card.code] for card in cards]
    before, *marked = _SUIT_MARK.split(text)
    if marked and not before and not _PROSE.search(_GAPS.sub("", "".join(marked[1::2]))):
        pairs = zip(marked[::2], marked[1::2], strict=True)
        return [card for mark, ranks in pairs for card in _suit(Suit.parse(mark), ranks)]
    if len(groups := text.split()) == len(SUITS) and not _PROSE.search(_GAPS.sub("", text)):
        return _dotted(".".join(groups))
    raise BadInput(
        f"{quoted(text)} is neither PBN nor a hand. "
        "Write a hand as ♠AKQ2 ♥J93 ♦T8 ♣7654 or AKQ2.J93.T8.7654."
    )


def _suit(suit: Suit, text: str) -> list[int]:
    try:
        return [_PLACES[rank + suit] for rank in _GAPS.sub("", text).replace("10", "T")]
    except KeyError as unknown:
        rank = quoted(unknown.args[0][0])
        raise BadInput(f"{rank} is not a rank, in the {suit.label} {quoted(text)}.") from None


def _checked(hands: dict[Seat, list[int]]) -> Hands:
    holders: dict[int, Seat] = {}
    faults: dict[Card | Seat, str] = {}
    for seat, hand in hands.items():
        for card in hand:
            if card in holders:
                whom = listed(dict.fromkeys((holders[card].label, seat.label)))
                faults[CARDS[card]] = f"{CARDS[card]} is dealt twice, to {whom}."
            holders[card] = seat
        if len(hand) != HAND_SIZE:
            faults[seat] = f"{seat.label} has {counted(len(hand), 'card')}, not {HAND_SIZE}."
    if not faults:
        return tuple(_cards(hands[seat]) if seat in hands else None for seat in SEATS)
    if len(hands) == len(SEATS) and (missing := _cards(list(set(_PLACES.values()) - set(holders)))):
        faults[missing[0]] = f"Nobody has {listed(missing)}."
    raise BadInput(" ".join(faults.values()))


def _cards(places: list[int]) -> Cards:
    return tuple([CARDS[place] for place in sorted(places)])
