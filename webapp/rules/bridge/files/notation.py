"""Hands and deals, as PBN files and people write them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from webapp.rules.bridge.board import SEATS, Cards, Hands, Seat, clockwise
from webapp.rules.bridge.hands import CARDS, SUITS
from webapp.rules.cards.card import Card, Suit, parse_cards
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.errors import BadInput, quoted
from webapp.rules.text.parsing import tidy
from webapp.rules.text.sentences import counted, listed

MAX_HAND_LENGTH = 400

_PLACES = {card.code: place for place, card in enumerate(CARDS)}
_DASHES = "-−–—‐‑"
_GAPS = re.compile(rf"VOID|[ ,:;/|={re.escape(_DASHES)}]")
_SUIT_MARK = re.compile(r"(SPADES?|HEARTS?|DIAMONDS?|CLUBS?|[SH♠♥♦♣♤♡♢♧❤C]|(?<!VOI)D)")
_PROSE = re.compile(r"[^\W\dAKQJTX]")
_FIRST_SEAT = re.compile(r"(\w+) ?: ?(.*)")
_SEAT_NAMES = "|".join(seat.name for seat in SEATS)
_SEAT_ALONE = re.compile(rf"(?:{_SEAT_NAMES}|[NESW]):?", re.IGNORECASE)
# An S is South only before the spades or a hand with dots. Anywhere else it is the spades.
_HOLDER = re.compile(rf"(?:({_SEAT_NAMES}|[NEW]|S(?=[ :,]+(?:[♠♤S]|(?:[^.]*\.){{3}})))[ :,]+)?")
_SUIT_BREAKS = " ,/-"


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


def split_loose(text: str) -> Iterator[str]:
    """Cut text without tags into hands: a line that is a whole hand, or a run of other lines."""
    run: list[str] = []
    for line in filter(None, map(str.strip, text.split("\n"))):
        whole = _has_dots(line) or all(suit in line for suit in "♠♥♦♣")
        if whole and run and not _SEAT_ALONE.fullmatch(" ".join(run)):
            yield ", ".join(run)
            run.clear()
        run.append(line)
        if whole:
            yield " ".join(run)
            run.clear()
    if run:
        yield ", ".join(run)


def parse_loose(text: str) -> Hands:
    """Read a deal without its tag, or one hand, which is North's unless a seat is named."""
    if len(text) > MAX_HAND_LENGTH:
        raise BadInput(f"{quoted(text)} is too long for a hand, and has no PBN tags.")
    typed = tidy(text).upper().strip("\"'“”")
    _, holder, hand = _HOLDER.split(typed, maxsplit=1)
    if not _has_dots(hand):
        cards = _by_suits(hand.rstrip("."), text)
    elif hand.count(".") > len(SUITS) or (holder and _has_unknown_hands(hand)):
        return parse_deal(typed)
    else:
        cards = _dotted(hand)
    return _checked({Seat.parse(holder or Seat.NORTH): cards})


def _has_dots(text: str) -> bool:
    return text.count(".") >= len(SUITS) - 1


def _has_unknown_hands(text: str) -> bool:
    parts = text.split()
    return any(map(_has_dots, parts)) and not all(part.strip(_DASHES) for part in parts)


def _dotted(text: str) -> list[int]:
    suits = text.split(".")
    if len(suits) != len(SUITS):
        raise BadInput(f"The hand {quoted(text)} must have four suits, with a dot between each.")
    return [card for suit, ranks in zip(SUITS, suits, strict=True) for card in _suit(suit, ranks)]


def _by_suits(text: str, as_written: str) -> list[int]:
    with suppress(BadInput):
        if len(cards := parse_cards(text)) > len(SUITS):
            return [_PLACES[card.code] for card in cards]
    before, *marked = _SUIT_MARK.split(text)
    if marked and not before and not _PROSE.search(_GAPS.sub("", "".join(marked[1::2]))):
        pairs = zip(marked[::2], marked[1::2], strict=True)
        return [card for mark, ranks in pairs for card in _suit(Suit.parse(mark), ranks)]
    if not _PROSE.search(_GAPS.sub("", text)):
        for gap in _SUIT_BREAKS:
            if len(groups := text.split(gap)) == len(SUITS):
                return _dotted(".".join(groups))
    raise BadInput(
        f"{quoted(as_written)} is neither PBN nor a hand. "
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
