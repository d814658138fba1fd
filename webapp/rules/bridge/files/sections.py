"""The auction, the play and the tables of a board, read from the rows of their PBN sections.

Calls and cards are taken as written: nothing here checks them against the laws of bridge.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest

from webapp.rules.bridge.board import SEATS, Board, Seat, Tag, clockwise
from webapp.rules.bridge.files.pbn.tags import SUIT_LETTERS, is_table
from webapp.rules.bridge.hands import RANK_LETTERS

SUFFIXES = ("!", "?", "!!", "??", "!?", "?!")
"""Judgements of a call or card. PBN numbers them from $1 for calls, and from $7 for cards."""

Comments = list[tuple[int, str]]
"""Comments after one tag, each with the number of words of the section before it."""

_MARK = re.compile(r"[!?]{1,2}|=[0-9]{1,3}=|\$[0-9]{1,3}")
_ITEMS = {
    "Auction": re.compile(r"[1-7](?:NT?|[SHDC])|PASS|AP|P|XX|X|[-*+]|"),
    "Play": re.compile(rf"[SHDC][{RANK_LETTERS}]|[-*+]|"),
}
_CELL = re.compile(r'"([^"]*)"|(\S+)')


@dataclass(slots=True)
class Entry:
    """A call or a card, with its `marks` such as `!` or `=1=`, and the comments that follow it."""

    text: str
    marks: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)


def comments_by_place(board: Board) -> defaultdict[str, Comments]:
    """Give a board's comments by the tag that they follow. One with no place follows the Result."""
    placed: defaultdict[str, Comments] = defaultdict(list)
    places = board.comment_places[: len(board.comments)]
    for text, place in zip_longest(board.comments, places):
        name, words = place or ("Result", 0)
        placed[name].append((words, text))
    return placed


def read_entries(tag: Tag, comments: Comments) -> list[Entry] | None:
    """Read the calls or cards of a section, or give None if it holds anything else.

    Comments before the first word belong to the tag, and are left out.
    """
    if tag.name not in _ITEMS or tag.value not in SEATS:
        return None
    entries: list[Entry] = []
    entry_of_word = []
    for word in " ".join(tag.rows).upper().translate(SUIT_LETTERS).split():
        item = _MARK.sub("", word).replace("10", "T")
        if not _ITEMS[tag.name].fullmatch(item) or not (item or entries):
            return None
        if item:
            entries.append(Entry(spell_call(item) if tag.name == "Auction" else item))
        entries[-1].marks += _MARK.findall(word)
        entry_of_word.append(entries[-1])
    for words, text in comments:
        if words and entries:
            entry_of_word[min(words, len(entry_of_word)) - 1].comments.append(text)
    return entries


def spell_call(call: str) -> str:
    """Spell a call, given in capitals, as an export does."""
    return "Pass" if call in ("P", "PASS") else f"{call}T" if call.endswith("N") else call


def read_auction(tag: Tag | None, comments: Comments) -> tuple[Seat, list[Entry]] | None:
    """Give the first seat to call and the calls, without the dashes that stand before them."""
    entries = tag and read_entries(tag, comments)
    if not (tag and entries):
        return None
    waiting = next((at for at, it in enumerate(entries) if it.text != "-" or it.comments), 0)
    return clockwise(Seat(tag.value))[waiting % 4], entries[waiting:]


def calls_made(entries: Iterable[Entry]) -> list[Entry]:
    """Give the calls with `AP` as the passes that it stands for, and no `*` or `+` at the end."""
    calls: list[Entry] = []
    for entry in entries:
        if entry.text == "AP":
            calls.append(Entry("Pass", entry.marks, entry.comments))
            while not is_complete([it.text for it in calls[-4:]]):
                calls.append(Entry("Pass"))
        else:
            calls.append(entry)
    return [call for call in calls if call.text not in ("*", "+")]


def is_complete(calls: list[str]) -> bool:
    """Say whether an auction has ended."""
    return len(calls) > 3 and calls[-3:] == ["Pass"] * 3


def note_texts(board: Board, section: str) -> dict[str, str]:
    """Give the notes of the Auction or the Play by their marks, such as `=1=`."""
    texts, current = {}, "Auction"
    for tag in board.tags:
        if tag.name in _ITEMS:
            current = tag.name
        elif tag.name == "Note" and current == section:
            number, _, text = tag.value.partition(":")
            texts[f"={number}="] = text.strip()
    return texts


def read_table(tag: Tag) -> list[list[str]] | None:
    """Give a table's column names and then its rows, or None if the rows do not fit the columns."""
    # A column is written as `+Name\\2R`, with its order, width and alignment.
    names = [column.partition("\\")[0].strip("+- ") for column in tag.value.split(";")]
    rows = [[quoted or bare for quoted, bare in _CELL.findall(row)] for row in tag.rows]
    fits = is_table(tag.name) and rows and all(len(row) == len(names) for row in rows)
    return [names, *rows] if fits else None


def trick_winner(cards: list[str], trumps: str) -> int:
    """Give the place of the card that wins, among cards such as `HA` in the order played."""
    suit = trumps if any(card[0] == trumps for card in cards) else cards[0][0]
    return cards.index(
        min((it for it in cards if it[0] == suit), key=lambda it: RANK_LETTERS.index(it[1]))
    )
