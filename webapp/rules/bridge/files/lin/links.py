"""Boards from links to BBO's handviewer. The link itself is read, and nothing is fetched."""

import re
from urllib.parse import parse_qsl

from webapp.rules.bridge.files.decoding import plain_text
from webapp.rules.bridge.files.lin.codes import LIN_HAND, LIN_SEATS
from webapp.rules.bridge.files.lin.reading import LinGame, read_game, read_lin_text
from webapp.rules.bridge.files.results import Collector

LINK = re.compile(r"handviewer\.html?\?", re.IGNORECASE)
"""What stands before the query of a link."""

_END_OF_LINK = re.compile(r'["<>]| +(?:https?://|www\.)')
_AMPERSAND_IN_A_VALUE = re.compile(r"&(?!\w{1,20}=|&|$)")
_MORE_OF_A_LINK = re.compile(r"\||%7C|%2C|&\w{1,3}=", re.IGNORECASE)
_DEALER_DIGITS = {seat.lower(): str(digit) for digit, seat in enumerate(LIN_SEATS, 1)}


def unwrapped_lines(text: str) -> list[tuple[int, str]]:
    """Give a text's lines with their numbers, rejoining each link that mail has wrapped."""
    lines: list[tuple[int, list[str]]] = []
    in_link = False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        has_link = bool(LINK.search(line))
        if in_link and not has_link and _continues_link(line):
            lines[-1][1].append(line)
        else:
            lines.append((number, [line]))
            in_link = has_link
    return [(number, "".join(parts)) for number, parts in lines]


def _continues_link(line: str) -> bool:
    return bool(_MORE_OF_A_LINK.search(line) or ("," in line and LIN_HAND.search(line)))


def read_link(query: str, line: int, collector: Collector) -> None:
    """Add the board of a link, given the text after its question mark."""
    query = _END_OF_LINK.split(query, maxsplit=1)[0].replace("&amp;", "&").rstrip(". ")
    if query.count(")") > query.count("("):
        query = query.removesuffix(")")
    query = _AMPERSAND_IN_A_VALUE.sub("%26", query)
    fields = {name.lower(): plain_text(value).strip() for name, value in parse_qsl(query)}
    hands = [fields.get(seat.lower(), "") for seat in LIN_SEATS]
    place = collector.next_place()
    if "lin" in fields:
        read_lin_text(fields["lin"], collector, line)
    elif any(hands):
        read_game(_game(fields, hands, line), collector)
    if not collector.has_met(place):
        reason = "The link holds no cards. Open it, save the board as LIN, and open that file."
        collector.add_problem(None, line, reason)


def _game(fields: dict[str, str], hands: list[str], line: int) -> LinGame:
    """Give the fields of a link that names each hand as the LIN that they stand for."""
    facts = {
        "md": _DEALER_DIGITS.get(fields.get("d", "")[:1].lower(), "0") + ",".join(hands),
        "sv": fields.get("v", ""),
        "ah": fields.get("b", ""),
        "pn": ",".join(fields.get(f"{seat.lower()}n", "").replace(",", " ") for seat in LIN_SEATS),
    }
    cards = [("pc", card) for card in re.findall("..", fields.get("p", ""))]
    return LinGame(line, facts, [("mb", fields.get("a", "")), *cards, ("mc", fields.get("c", ""))])
