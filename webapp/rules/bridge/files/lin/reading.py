"""Boards from LIN, which is pairs of `key|value|` on one line or many."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from webapp.rules.bridge.board import Board, Hands, Seat, Tag, Vulnerable
from webapp.rules.bridge.files.lin.codes import LIN_HAND, LIN_SEATS, LIN_VULNERABILITY
from webapp.rules.bridge.files.lin.record import Pair, read_record
from webapp.rules.bridge.files.notation import cards_left, checked_hands, parse_written_hand
from webapp.rules.bridge.files.results import DAMAGED_FACTS, Collector
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.errors import BadInput, quoted

_DAMAGED = ""
"""The key given to text that is not a whole pair."""

_FACT_KEYS = ("qx", "pn", "md", "sv", "ah")
_FRESH_LINE = re.compile(rf"\n(?= *(?:{'|'.join(_FACT_KEYS)}|st|rh)\|)", re.IGNORECASE)
_KEY = re.compile("[a-z]{2}")
_ROOM_AND_NUMBER = re.compile(r"[oc]? *0*([1-9][0-9]{0,8})\b", re.IGNORECASE)
_HEADING = re.compile(r"(?:[^\W\d]+\.? *#? *)?0*([1-9][0-9]{0,8})")
_DEALER_AND_HANDS = re.compile(r"([0-4]?)(.*)")
_SIDES = {letter: side for side, letter in LIN_VULNERABILITY.items()} | dict.fromkeys(
    ("0", "-"), Vulnerable.NONE
)


@dataclass
class LinGame:
    """One board's `facts` by their keys, and its other `pairs` in order."""

    line: int
    facts: dict[str, str] = field(default_factory=dict)
    pairs: list[Pair] = field(default_factory=list)

    @property
    def number(self) -> int | None:
        """The board's number, if it has one."""
        heading = _HEADING.fullmatch(self.facts.get("ah", ""))
        found = heading or _ROOM_AND_NUMBER.match(self.facts.get("qx", ""))
        return int(found[1]) if found else None

    @property
    def is_closed_room(self) -> bool:
        """Whether it is a team match's second table."""
        return self.facts.get("qx", "").lower().startswith("c")


def read_lin_text(text: str, collector: Collector, first_line: int = 1) -> None:
    """Add each board of a LIN text to the collector, as a board or a problem."""
    teams: list[str] = []
    games = list(_games(text, first_line))
    is_numbered = any(game.number for game in games)
    for game in games:
        # A team match names all eight players once, those in the open room first.
        if len(names := game.facts.get("pn", "").split(",")) == 2 * len(LIN_SEATS):
            teams = names
        if teams and len(names) != len(LIN_SEATS):
            game.facts["pn"] = ",".join(teams[4:] if game.is_closed_room else teams[:4])
        if game.facts.keys() - {"pn"} or any(key == "mb" for key, _ in game.pairs):
            read_game(game, collector, is_numbered)


def _games(text: str, line: int) -> Iterator[LinGame]:
    game = LinGame(line)
    # Long lines get wrapped anywhere, so only a line that starts with a known key is a new start.
    for run in _FRESH_LINE.split(text):
        for at, (key, value) in enumerate(_pairs(run.replace("\n", ""))):
            is_fact = key in _FACT_KEYS and (key != "ah" or _HEADING.fullmatch(value))
            if is_fact and _starts_another(game, key, starts_line=at == 0):
                yield game
                game = LinGame(line)
            if is_fact:
                game.line = game.line if game.facts.keys() - {"pn"} else line
                game.facts[key] = value
            else:
                game.pairs.append((key, value))
        line += run.count("\n") + 1
    yield game


def _starts_another(game: LinGame, key: str, starts_line: bool) -> bool:
    if key in game.facts:
        return True
    if "md" not in game.facts:
        return key == "qx" and bool(game.facts.keys() - {"pn"})
    has_calls = bool(game.pairs) and game.pairs[-1][0] in ("mb", "pc", "mc", "pg")
    return key == "qx" or (key == "pn" and (starts_line or has_calls))


def _pairs(run: str) -> Iterator[Pair]:
    """Give the pairs of some text, finding the next key again after any damage."""
    fields, at = [part.strip() for part in run.split("|")], 0
    while at < len(fields):
        key = fields[at].lower()
        if not _KEY.fullmatch(key) or at + 1 == len(fields):
            if LIN_HAND.search(key):
                # Cards that lost their key are a board of their own, whose seats are unknown.
                yield "md", ""
            if key:
                yield _DAMAGED, fields[at]
            at += 1
            continue
        if at + 2 == len(fields) and _may_be_cut_short(key, fields[at + 1]):
            yield _DAMAGED, f"{key}|{fields[at + 1]}"
        else:
            yield key, fields[at + 1]
        at += 2


def _may_be_cut_short(key: str, value: str) -> bool:
    """Say whether a value that lacks its closing bar could have been longer."""
    if key == "md":
        return value.count(",") < len(LIN_SEATS) - 1
    return key in ("qx", "ah", "mc") or not value


def read_game(game: LinGame, collector: Collector, is_numbered: bool = False) -> None:
    """Add one board or one problem. `is_numbered` says that its text numbers some board."""
    facts, number, place = game.facts, game.number, collector.next_place()
    damage = [value for key, value in game.pairs if key == _DAMAGED]
    try:
        dealer, hands = _deal(facts.get("md"))
        side = _vulnerability(facts.get("sv"))
        if damage and not (number and dealer and side):
            raise BadInput(DAMAGED_FACTS)
        if is_numbered and not number:
            raise BadInput("It has a deal but no number, while other boards have one.")
    except BadInput as refusal:
        collector.add_problem(number, game.line, refusal)
        return
    if not number:
        collector.notes.add("A board with no number is numbered by its place", f"board {place}")
    dealer, side = collector.dealer_and_vulnerability(number or place, dealer, side)
    for text in damage:
        collector.notes.add("Text that is not LIN was left out", f"board {number}", text)
    names = zip(LIN_SEATS, facts.get("pn", "").split(","), strict=False)
    tags = [Tag(seat.label, name.strip()) for seat, name in names if name.strip()]
    if game.is_closed_room:
        tags.append(Tag("Room", "Closed"))
    board = Board(number or place, dealer, side, hands, tuple(tags))
    collector.add_board(read_record(board, game.pairs, collector.notes))


def _deal(text: str | None) -> tuple[Seat | None, Hands]:
    found = _DEALER_AND_HANDS.fullmatch((text or "").upper())
    written = [hand.strip() for hand in found[2].rstrip(", ").split(",")] if found else []
    if len(written) > len(LIN_SEATS):
        raise BadInput(f"The deal {quoted(text)} has more than four hands.")
    by_seat = zip(LIN_SEATS, written, strict=False)
    hands = {seat: parse_written_hand(hand) for seat, hand in by_seat if hand.strip("SHDC")}
    if not (found and hands):
        raise BadInput("It has no deal that can be read.")
    # The fourth hand may be left out, since it holds the other cards.
    if len(hands) == 3 and len(left := cards_left(hands)) == HAND_SIZE:
        hands = {seat: hands.get(seat, left) for seat in LIN_SEATS}
    digit = int(found[1] or 0)
    return LIN_SEATS[digit - 1] if digit else None, checked_hands(hands)


def _vulnerability(text: str | None) -> Vulnerable | None:
    return _SIDES.get(text.lower()) or Vulnerable.parse(text) if text else None
