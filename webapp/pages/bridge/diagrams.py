"""Boards as templates/bridge/boards.html draws them."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from flask import render_template
from markupsafe import Markup

from webapp.rules import Suit
from webapp.rules.bridge import Board, Seat, Tag, handviewer_link, high_card_points
from webapp.rules.bridge.board import Cards, clockwise
from webapp.rules.bridge.files.decoding import plain_text
from webapp.rules.bridge.files.sections import (
    SUFFIXES,
    Entry,
    calls_made,
    comments_by_place,
    note_texts,
    read_auction,
    read_table,
)
from webapp.rules.bridge.hands import holdings
from webapp.rules.text.sentences import counted

AUCTION_COLUMNS = clockwise(Seat.WEST)

_SUIT_SYMBOL = re.compile("([♠♥♦♣])[\ufe0e\ufe0f]?")
_SUIT_ESCAPE = re.compile(r"\\([SHDC])")
_LINE_BREAK = re.compile(r"</?(?:br|p|div|li|h[1-6])\b[^<>]*>|\\n", re.IGNORECASE)
_FORMATTING = re.compile(
    r"</?(?:[abiu]|em|strong|span|font|su[bp]|[ou]l)(?: [^<>]*)?>", re.IGNORECASE
)
_ENTITY = re.compile(r"&#?\w{1,10};")
_BID = re.compile(r"([1-7])([SHDC])(X*)")
_CALL_WORDS = {"X": "Dbl", "XX": "Rdbl"}
_JUDGEMENTS = {f"${number}": suffix for number, suffix in enumerate(SUFFIXES, 1)}


class HandDiagram(NamedTuple):
    """A hand's points, its shape such as `4-3-3-3`, and each suit's ranks from the top."""

    seat: Seat
    points: int
    shape: str
    suits: dict[Suit, list[str]]


class CallCell(NamedTuple):
    """A call as its `words`, a `suit` to follow them, a `suffix`, and the numbers of its notes."""

    words: str = ""
    suit: Suit | None = None
    suffix: str = ""
    notes: tuple[int, ...] = ()


class BiddingTable(NamedTuple):
    """Rows of calls under `AUCTION_COLUMNS`, and the notes that they refer to from 1."""

    rows: list[list[CallCell]]
    notes: list[str]


class BoardDetails(NamedTuple):
    """What a file says of a board besides its cards."""

    bidding: BiddingTable | None
    result: str
    comments: list[str]
    tables: dict[str, list[list[str]]]
    other_tags: list[Tag]


class BoardDiagram(NamedTuple):
    """A board with its known hands. One that is hidden is not in the board, so cannot be drawn."""

    board: Board
    hands: list[HandDiagram]
    viewer_link: str
    drop_link: str | None
    details: BoardDetails | None


def draw_boards(
    boards: Iterable[Board], drop_links: Mapping[int, str] | None = None, with_details: bool = False
) -> Markup:
    """Draw diagrams, with links by board number that leave one out, or with a file's details."""
    diagrams = [
        BoardDiagram(
            board,
            [_hand(seat, cards) for seat in Seat if (cards := board.hand(seat))],
            handviewer_link(board),
            (drop_links or {}).get(board.number),
            board_details(board) if with_details else None,
        )
        for board in boards
    ]
    context = {"diagrams": diagrams, "seats": tuple(Seat), "columns": AUCTION_COLUMNS}
    return Markup(render_template("bridge/boards.html", **context) if diagrams else "")


def list_boards(boards: Sequence[Board]) -> Markup:
    """Give each board one line, for a file with too many to draw."""
    return Markup(render_template("bridge/board_list.html", boards=boards) if boards else "")


def _hand(seat: Seat, cards: Cards) -> HandDiagram:
    suits = {suit: [rank.symbol for rank in ranks] for suit, ranks in holdings(cards).items()}
    shape = "-".join(str(len(ranks)) for ranks in suits.values())
    return HandDiagram(seat, high_card_points(cards), shape, suits)


def board_details(board: Board) -> BoardDetails:
    """Sort a board's tags and comments into what is drawn as a table, a sentence or a list."""
    bidding, result = bidding_table(board), _result(board)
    tables = {tag.name: table for tag in board.tags if (table := read_table(tag))}
    drawn = {*tables, *(("Declarer", "Contract", "Result") if result else ())}
    on_calls, explained = set(), set()
    if bidding:
        drawn.add("Auction")
        on_calls = {text for words, text in comments_by_place(board)["Auction"] if words}
        explained = set(bidding.notes)
    return BoardDetails(
        bidding,
        result,
        [shown for it in board.comments if it not in on_calls and (shown := comment_text(it))],
        {re.sub("(?<=[a-z])(?=[A-Z])", " ", it).capitalize(): rows for it, rows in tables.items()},
        [
            tag
            for tag in board.tags
            if tag.name not in drawn
            and not (tag.name == "Note" and comment_text(tag.value.partition(":")[2]) in explained)
        ],
    )


def bidding_table(board: Board) -> BiddingTable | None:
    """Lay out a board's auction, if it has one that can be read."""
    auction = read_auction(board.tag("Auction"), comments_by_place(board)["Auction"])
    if not auction or not (calls := calls_made(auction[1])):
        return None
    explanations = note_texts(board, "Auction")
    numbers: dict[str, int] = {}
    cells = [CallCell()] * AUCTION_COLUMNS.index(auction[0])
    for call in calls:
        texts = [explanations[mark] for mark in call.marks if mark in explanations] + call.comments
        notes = tuple(numbers.setdefault(comment_text(it), len(numbers) + 1) for it in texts)
        cells.append(_call_cell(call, notes))
    cells += [CallCell()] * (-len(cells) % 4)
    return BiddingTable([cells[at : at + 4] for at in range(0, len(cells), 4)], list(numbers))


def _call_cell(call: Entry, notes: tuple[int, ...]) -> CallCell:
    suffix = "".join(it if it in SUFFIXES else _JUDGEMENTS.get(it, "") for it in call.marks)
    if bid := _BID.fullmatch(call.text):
        return CallCell(bid[1], Suit(bid[2]), suffix, notes)
    return CallCell(_CALL_WORDS.get(call.text, call.text), None, suffix, notes)


def _result(board: Board) -> str:
    """Tell the contract and its result in a sentence, if their tags are of the usual kind."""
    contract, declarer, tricks = (board.tag(it) for it in ("Contract", "Declarer", "Result"))
    if contract and contract.value == "Pass":
        return "Passed out."
    if not (contract and declarer and declarer.value in tuple(Seat)):
        return ""
    if tricks and not tricks.value.isdigit():
        return ""
    bid = contract.value.rstrip("X")
    doubled = ("", " doubled", " redoubled")[contract.value.count("X")]
    made = f", {counted(int(tricks.value), 'trick')}" if tricks else ""
    name = comment_text(_BID.sub(r"\1\\\2", bid))
    return f"{name}{doubled} by {Seat(declarer.value).label}{made}."


def comment_text(comment: str) -> str:
    r"""Give a comment as plain text, without BridgeComposer's HTML, and with `\H` as a heart."""
    text = _FORMATTING.sub("", _LINE_BREAK.sub("\n", comment))
    text = plain_text(_ENTITY.sub(lambda found: html.unescape(found[0]), text))
    text = _SUIT_ESCAPE.sub(lambda found: Suit(found[1]).symbol, text)
    return suits_as_text(re.sub(r"\n{3,}", "\n\n", text).strip())


def suits_as_text(text: str) -> str:
    """Follow each suit symbol with U+FE0E, which keeps a phone from drawing it as an emoji."""
    return _SUIT_SYMBOL.sub("\\1\ufe0e", text)
