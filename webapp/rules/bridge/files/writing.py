"""Boards as export PBN."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from webapp.rules.bridge.board import Board, Tag
from webapp.rules.bridge.files.notes import Notes
from webapp.rules.bridge.files.tags import MAX_LINE, REQUIRED, SUIT_LETTERS

_LOOK_ALIKES = SUIT_LETTERS | str.maketrans("‘’“”„–—−ŁłĐđı", "'''''---LlDdi")
# A letter is taken with its accent, since the two together may be one Latin-1 character.
_OUTSIDE_LATIN_1 = re.compile(r"[A-Za-z][\u0300-\u036f]|[^ -~\xa0-\xff]")
_NAME = re.compile(r"[A-Za-z]\w{0,199}", re.ASCII)
_SAFE_ROW = re.compile(r'(?:[^\[{;"]|"[^"]*")+')
_COMMENT_LINE = re.compile(rf"\S(?:.{{0,{MAX_LINE - 4}}}\S)?(?!\S)|\S{{{MAX_LINE - 2}}}")


@dataclass(frozen=True)
class Export:
    """The bytes of a PBN file, and notes on what the format could not hold."""

    data: bytes
    notes: tuple[str, ...]


def write_pbn(boards: Iterable[Board]) -> Export:
    """Write boards in the export format of PBN 2.1."""
    notes = Notes()
    games = ("".join(f"{line}\r\n" for line in _Game(board, notes).lines()) for board in boards)
    text = "% PBN 2.1\r\n% EXPORT\r\n" + "\r\n".join(games)
    return Export(text.encode("latin-1"), notes.sentences())


class _Game:
    def __init__(self, board: Board, notes: Notes) -> None:
        self._board, self._notes = board, notes

    def lines(self) -> Iterator[str]:
        board = self._board
        values = {tag.name: tag.value for tag in board.tags} | {
            "Board": str(board.number),
            "Dealer": board.dealer,
            "Vulnerable": board.vulnerable,
            "Deal": board.deal(board.dealer),
        }
        for name in REQUIRED:
            yield from self._tag(Tag(name, values.get(name, "?")))
        # Nothing in a comment that ends with its line can be taken for a tag or a new game.
        for comment in board.comments:
            for line in comment.split("\n"):
                yield from (f"; {part}" for part in _COMMENT_LINE.findall(self._latin(line)))
        for tag in board.tags:
            if tag.name not in REQUIRED:
                yield from self._tag(tag)

    def _tag(self, tag: Tag) -> Iterator[str]:
        if not _NAME.fullmatch(tag.name):
            self._note("The export leaves out tags whose names it cannot hold", tag.name)
            return
        # A table's columns are described with bare backslashes, which others do not unescape.
        escaped = r'"|\\(?![0-9])' if tag.name.lower().endswith("table") else r'["\\]'
        value = re.sub(escaped, r"\\\g<0>", self._latin(tag.value))
        if len(value) > (room := MAX_LINE - len(f'[{tag.name} ""]')):
            self._note(f"The export cuts values to fit a line of {MAX_LINE} characters", tag.name)
            value = value[:room]
            if (len(value) - len(value.rstrip("\\"))) % 2:
                value = value[:-1]
        yield f'[{tag.name} "{value}"]'
        for row in tag.rows:
            yield from self._row(self._latin(row).strip())

    def _row(self, row: str) -> Iterator[str]:
        if len(row) <= MAX_LINE and _SAFE_ROW.fullmatch(row) and not row.startswith("%"):
            yield row
        else:
            self._note("The export leaves out rows that are too long or are not PBN", row)

    def _latin(self, text: str) -> str:
        plain = _OUTSIDE_LATIN_1.sub(lambda found: _nearest(found[0]), text)
        if plain != text and (len(text) > MAX_LINE or plain != unicodedata.normalize("NFC", text)):
            self._note("The export is Latin-1, so other letters become near ones or ?", text)
        return plain

    def _note(self, what: str, text: str) -> None:
        self._notes.add(what, f"board {self._board.number}", text)


@lru_cache(maxsize=1024)
def _nearest(letter: str) -> str:
    if letter in "\ufe0e\ufe0f":
        return ""
    joined = unicodedata.normalize("NFC", letter).translate(_LOOK_ALIKES)
    for near in (joined, unicodedata.normalize("NFD", joined)[0]):
        # Only a letter may stand for a letter: the Greek question mark would become a semicolon.
        if len(near) == 1 and near <= "\xff" and (near.isalpha() or near in "'-"):
            return near
    return " " if letter.isspace() else "?"
