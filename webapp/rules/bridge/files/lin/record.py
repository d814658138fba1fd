"""The calls, cards and comments of a LIN board, as the tags that PBN has for them."""

import re
from dataclasses import replace

from webapp.rules.bridge.board import Board, Seat, Tag, clockwise
from webapp.rules.bridge.files.lin.codes import LIN_CALLS, PLAIN_ALERT
from webapp.rules.bridge.files.results import Notes
from webapp.rules.bridge.files.sections import Entry, is_complete, spell_call, trick_winner
from webapp.rules.cards.hand import HAND_SIZE

Pair = tuple[str, str]

_CALL = re.compile(r"([1-7](?:NT?|[SHDC])|PASS|XX|[PDRX])([!*]?)(?:\(([^()]*)\))?", re.IGNORECASE)
_CALL_SPELLINGS = {letter.upper(): call for call, letter in LIN_CALLS.items()}
_SUIT_ESCAPE = re.compile(r"!([SHDCshdc])(?![a-z]{2})")
_CLAIM = re.compile("1[0-3]|[0-9]")


def read_record(board: Board, pairs: list[Pair], notes: Notes) -> Board:
    """Give a board the auction, play, result and comments that its pairs hold."""
    place, tags = f"board {board.number}", list(board.tags)
    calls = _calls(pairs)
    if calls is None:
        notes.add("An auction that cannot be read was left out", place)
    contract, declarer = _contract([call.text for call in calls or ()], board.dealer)
    cards = [value.upper().replace("10", "T") for key, value in pairs if key == "pc" and value]
    tricks = _tricks(board, cards) if declarer else []
    if cards and not tricks:
        notes.add("Play that does not fit the deal or the auction was left out", place)
    claims = [value for key, value in pairs if key == "mc" and _CLAIM.fullmatch(value)]
    if declarer:
        tags.append(Tag("Declarer", declarer))
    if contract:
        tags.append(Tag("Contract", contract))
    if declarer and (claims or (tricks and len(cards) == 4 * HAND_SIZE)):
        tags.append(Tag("Result", claims[-1] if claims else str(_won(tricks, contract, declarer))))
    if calls:
        tags += _auction_tags(calls, board.dealer)
    if tricks:
        seats = clockwise(next(iter(tricks[0])))
        rows = [" ".join(trick.get(seat, "-") for seat in seats) for trick in tricks]
        tags.append(Tag("Play", seats[0], (*rows, *["*"] * (len(cards) < 4 * HAND_SIZE))))
    comments = tuple(
        _with_pbn_suits(value) for key, value in pairs if key in ("nt", "at") and value
    )
    return replace(board, tags=tuple(tags), comments=comments)


def _calls(pairs: list[Pair]) -> list[Entry] | None:
    """Read the calls, each with its alert or explanation as its one comment."""
    calls: list[Entry] = []
    for key, value in pairs:
        if key == "an" and value and calls:
            calls[-1].comments = [value]
        elif key == "mb":
            if _CALL.sub("", value).strip("-? "):
                return None
            for call, alert, explanation in _CALL.findall(value):
                note = explanation or (PLAIN_ALERT if alert else "")
                text = _CALL_SPELLINGS.get(call.upper()) or spell_call(call.upper())
                calls.append(Entry(text, comments=[note] if note else []))
    return calls


def _auction_tags(calls: list[Entry], dealer: Seat) -> list[Tag]:
    numbers: dict[str, int] = {}
    words = [
        call.text
        + "".join(f" ={numbers.setdefault(it, len(numbers) + 1)}=" for it in call.comments)
        for call in calls
    ]
    rows = tuple(" ".join(words[at : at + 4]) for at in range(0, len(words), 4))
    notes = (Tag("Note", f"{number}:{_with_pbn_suits(text)}") for text, number in numbers.items())
    return [Tag("Auction", dealer, rows), *notes]


def _contract(calls: list[str], dealer: Seat) -> tuple[str, Seat | None]:
    """Give the contract and the declarer of an auction that has ended."""
    if not is_complete(calls):
        return "", None
    bids = [at for at, call in enumerate(calls) if call not in LIN_CALLS]
    if not bids:
        return "Pass", None
    last = bids[-1]
    doubles = [call for call in calls[last + 1 :] if call != "Pass"]
    first = next(at for at in bids if at % 2 == last % 2 and calls[at][1:] == calls[last][1:])
    return calls[last] + "".join(doubles[-1:]), clockwise(dealer)[first % 4]


def _tricks(board: Board, cards: list[str]) -> list[dict[Seat, str]]:
    """Give each trick's cards by seat in the order played, or none if they were not dealt so."""
    holders = {card.suit + card.rank: seat for seat in Seat for card in board.hand(seat) or ()}
    if len(set(cards) & set(holders)) < len(cards):
        return []
    tricks = [{holders[it]: it for it in cards[at : at + 4]} for at in range(0, len(cards), 4)]
    return tricks if sum(map(len, tricks)) == len(cards) else []


def _won(tricks: list[dict[Seat, str]], contract: str, declarer: Seat) -> int:
    winners = (list(trick)[trick_winner(list(trick.values()), contract[1])] for trick in tricks)
    return sum(seat in (declarer, declarer.partner) for seat in winners)


def _with_pbn_suits(text: str) -> str:
    return _SUIT_ESCAPE.sub(lambda found: f"\\{found[1].upper()}", text)
