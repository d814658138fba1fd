"""Boards from a PBN file or from pasted text, with an account of all that was left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from webapp.rules.bridge.board import (
    Board,
    Seat,
    Tag,
    Vulnerable,
    usual_dealer,
    usual_vulnerability,
)
from webapp.rules.bridge.files.decoding import decode, plain_text
from webapp.rules.bridge.files.notation import parse_deal, parse_loose, split_loose
from webapp.rules.bridge.files.notes import Notes
from webapp.rules.bridge.files.scanning import RawGame, scan
from webapp.rules.bridge.files.tags import MAX_LINE, REQUIRED, has_section, spelling, standard
from webapp.rules.errors import BadInput, quoted

MAX_BYTES = 2 * 1024 * 1024
MAX_FILE_BOARDS = 2_000
NO_BOARDS = "No board was found. Give PBN with a Deal tag, or a hand such as AKQ2.J93.T8.7654."

_LOOKS_TAGGED = re.compile(r"\[ *[A-Za-z]|^%", re.MULTILINE)
_DEAL_TAG = re.compile(r"\[ *deal\b", re.IGNORECASE)
_FORMAT_LINE = re.compile(r"% *(?:PBN [\d.]+|EXPORT) *", re.IGNORECASE)
_NUMBER = re.compile(r"0*[1-9][0-9]{0,8}")
_UNKNOWN = ("", "?")


@dataclass(frozen=True)
class Reading:
    """The good boards, why each bad one was refused, and notes on what else was left or changed."""

    boards: tuple[Board, ...]
    problems: tuple[str, ...]
    notes: tuple[str, ...]


def read_pbn(data: bytes | str) -> Reading:
    """Read a PBN file, or hands as people write them. Raise `BadInput` past the limits."""
    size = len(data if isinstance(data, bytes) else data.encode("utf-8", "replace"))
    if size > MAX_BYTES:
        raise BadInput(f"That is too large: the limit is 2 MB ({MAX_BYTES:,} bytes).")
    try:
        text, reader = plain_text(data if isinstance(data, str) else decode(data)), _Reader()
    except BadInput as refusal:
        return Reading((), (str(refusal),), ())
    if _LOOKS_TAGGED.search(text):
        for game in scan(text):
            reader.read_game(game)
    else:
        for hand in split_loose(text):
            reader.read_loose(hand)
    return Reading(tuple(reader.boards), tuple(reader.problems), reader.notes.sentences())


class _Reader:
    def __init__(self) -> None:
        self.boards: list[Board] = []
        self.problems: list[str] = []
        self.notes = Notes()
        self._earlier: dict[str, str] = {}
        self._copied = 0

    def read_loose(self, text: str) -> None:
        number = self._next_number()
        try:
            hands = parse_loose(text)
        except BadInput as refusal:
            self.problems.append(f"Board {number}: {refusal}")
        else:
            self.boards.append(
                Board(number, usual_dealer(number), usual_vulnerability(number), hands)
            )

    def read_game(self, game: RawGame) -> None:
        place = f"line {game.line:,}"
        names = {tag.name.lower() for tag in game.tags}
        broken_deal = next(filter(_DEAL_TAG.match, game.broken), "")
        if broken_deal or "deal" in names or "board" in names:
            place = self._read_board(game, broken_deal)
        else:
            for tag in self._tags(game, place):
                self.notes.add("Tags outside any board were left out", place, tag.name)
            for comment in game.comments():
                self.notes.add("Comments outside any board were left out", place, comment)
        for line in game.settings:
            if not _FORMAT_LINE.fullmatch(line):
                self.notes.add("Lines that start with % were left out", place, line)
        for text in game.broken:
            self.notes.add("Tags or comments that cannot be read were left out", place, text)
        for text in game.stray:
            self.notes.add("Text that is not PBN was left out", place, text)
        if any(map(_DEAL_TAG.search, game.comments())):
            self.notes.add("A deal inside a comment was not read as a board", place)

    def _next_number(self) -> int:
        number = len(self.boards) + len(self.problems) + 1
        if number > MAX_FILE_BOARDS:
            raise BadInput(f"That is too many boards: the limit is {MAX_FILE_BOARDS:,}.")
        return number

    def _read_board(self, game: RawGame, broken_deal: str) -> str:
        """Add a board or a problem, and give the board's name."""
        number = self._next_number()
        tags = self._tags(game, f"line {game.line:,}")
        values = {tag.name: tag.value for tag in tags}
        label = values.get("Board", "")
        if _NUMBER.fullmatch(label):
            number = int(label)
        elif label:
            what = "A board whose number cannot be read is numbered by its place in the file"
            self.notes.add(what, f"board {number}", label)
        place = f"board {number}"
        try:
            if "Deal" not in values:
                raise BadInput(
                    f'{quoted(broken_deal)} must be written as [Deal "N:…"], on one line.'
                    if broken_deal
                    else "It has no deal."
                )
            board = self._board(number, values, place)
        except BadInput as refusal:
            self.problems.append(f"Board {number} (line {game.line:,}): {refusal}")
        else:
            kept = tuple(self._kept(tags, place))
            self.boards.append(replace(board, tags=kept, comments=tuple(game.comments())))
        return place

    def _board(self, number: int, values: dict[str, str], place: str) -> Board:
        hands, dealer, vulnerable = values["Deal"], values.get("Dealer"), values.get("Vulnerable")
        board = Board(
            number,
            Seat.parse(dealer) if dealer else usual_dealer(number),
            Vulnerable.parse(vulnerable) if vulnerable else usual_vulnerability(number),
            parse_deal(hands),
        )
        if not (dealer and vulnerable):
            self.notes.add("A missing dealer or vulnerability follows the board number", place)
        return board

    def _tags(self, game: RawGame, place: str) -> list[Tag]:
        """Give the tags that count and say something, with `#` filled in."""
        tags: list[Tag] = []
        seen: dict[str, str] = {}
        for raw in game.tags:
            name, key, value = spelling(raw.name), raw.name.lower(), raw.value.strip()
            if value == "#":
                value = self._repeated(name, place)
            if len(value) > MAX_LINE:
                self.notes.add(f"Values were cut to {MAX_LINE} characters", place, name)
                value = value[:MAX_LINE].rstrip()
            rows = tuple(raw.rows) if has_section(name) else ()
            if not rows:
                game.stray += raw.rows
            if key in seen and name != "Note":
                if rows or value != seen[key]:
                    what = "Deals" if name == "Deal" else "Tags"
                    told = f"{what} given twice in a board were left out"
                    self.notes.add(told, place, f"{name} {value}")
                continue
            seen[key] = value
            if value not in _UNKNOWN or name not in REQUIRED:
                tags.append(Tag(name, value, rows))
        self._earlier.update(seen)
        return tags

    def _repeated(self, name: str, place: str) -> str:
        value = self._earlier.get(name.lower(), "")
        # Unchecked, a file of # signs could grow to thirty times its size.
        self._copied += len(value)
        if self._copied <= MAX_BYTES:
            return value
        self.notes.add("Values repeated with # came to over 2 MB, so some are unknown", place, name)
        return ""

    def _kept(self, tags: list[Tag], place: str) -> Iterator[Tag]:
        for tag in tags:
            if tag.name not in ("Board", "Dealer", "Vulnerable", "Deal"):
                try:
                    yield standard(tag)
                except BadInput:
                    what = "Tags with a value that PBN does not allow were left out"
                    self.notes.add(what, place, f"{tag.name} {tag.value}")
