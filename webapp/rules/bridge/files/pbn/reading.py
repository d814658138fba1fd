"""Boards from the text of a PBN file, with an account of all that was left out."""

import re
from collections.abc import Iterator
from dataclasses import replace

from webapp.rules.bridge.board import Board, Seat, Tag, Vulnerable
from webapp.rules.bridge.files.notation import parse_deal
from webapp.rules.bridge.files.pbn.games import RESULT_KEYS, RawGame, group_games
from webapp.rules.bridge.files.pbn.hidden_boards import name_hidden_boards
from webapp.rules.bridge.files.pbn.repeats import EarlierValues
from webapp.rules.bridge.files.pbn.scanning import UNKNOWN_NAME, RawTag, Scanner
from webapp.rules.bridge.files.pbn.tags import (
    REQUIRED,
    declarer_tricks,
    has_section,
    is_table,
    place_name,
    spelling,
    standard,
)
from webapp.rules.bridge.files.results import DAMAGED_FACTS, Collector
from webapp.rules.bridge.files.sections import read_entries, read_table
from webapp.rules.cards.hand import HAND_SIZE
from webapp.rules.errors import BadInput, quoted

_FACTS = ("Board", "Dealer", "Vulnerable", "Deal")
_MAYBE_A_FACT = {UNKNOWN_NAME} | {name.lower()[cut:] for name in _FACTS for cut in range(len(name))}
"""The names that one of those tags can have after it is cut short at either end."""

_FORMAT_LINE = re.compile(r"% *(?:PBN [\d.]+|EXPORT) *", re.IGNORECASE)
_NUMBER = re.compile(r"0*[1-9][0-9]{0,8}")
_BROKEN_NUMBER = re.compile(r'[" ]0*([1-9][0-9]{0,8})["\]]')
_STRAY_TEXT = "Text that is not PBN was left out"
_STRAY_COMMENT = "Comments outside any board were left out"


def read_pbn_text(text: str, collector: Collector) -> None:
    """Add each game of a text to the collector, as a board or a problem."""
    scanned = Scanner(text)
    for line, comment in scanned.unclosed:
        what = "A comment with no closing } was taken to end with its line"
        collector.notes.add(what, f"line {line:,}", comment)
    reader = _Reader(collector, is_numbered=any(tag.key == "board" for tag in scanned.tags))
    for game in group_games(scanned.tags):
        reader.read(game)
    for line, setting in scanned.settings:
        if not _FORMAT_LINE.fullmatch(setting):
            collector.notes.add("Lines that start with % were left out", f"line {line:,}")


class _Reader:
    def __init__(self, collector: Collector, is_numbered: bool) -> None:
        self._collector, self._notes, self._is_numbered = collector, collector.notes, is_numbered
        self._earlier = EarlierValues(collector.notes)
        self._last_board: Board | None = None

    def read(self, game: RawGame) -> None:
        line = game.tags[0].line
        raws = self._join_loose_text(game.tags)
        tags = self._tags(raws, f"line {line:,}")
        own = {raw.key for raw in raws if not raw.value.startswith("##")}
        has_result = bool(own & RESULT_KEYS) and self._collector.has_met(1)
        if "deal" in game.keys or has_result or own & {"board", "dealer", "vulnerable"}:
            self._read_board(game, raws, tags, has_result)
        else:
            self._note_leftovers(raws, f"line {line:,}")
        for raw in game.tags:
            name_hidden_boards(raw, self._collector)

    def _join_loose_text(self, raws: list[RawTag]) -> list[RawTag]:
        """Give text that follows an empty line to the tag before it, where it plainly belongs."""
        named = [at for at, raw in enumerate(raws) if raw.name] or [0]
        widest_gap = max((raws[at].gap for at in named[1:]), default=0)
        joined: list[RawTag] = []
        for at, raw in enumerate(raws):
            if raw.name or not joined:
                joined.append(replace(raw, rows=list(raw.rows), comments=list(raw.comments)))
                continue
            last, place = joined[-1], f"line {raw.line:,}"
            is_more_rows = _continues_section(last, raw.rows, is_inside=at < named[-1])
            if is_more_rows or at < named[-1] or raw.gap <= widest_gap:
                last.comments += [(last.words + words, text) for words, text in raw.comments]
            else:
                for _, text in raw.comments:
                    self._notes.add(_STRAY_COMMENT, place, text)
            if is_more_rows:
                last.rows += raw.rows
                last.words += raw.words
            else:
                for row in raw.rows:
                    self._notes.add(_STRAY_TEXT, place, row)
        return joined

    def _tags(self, raws: list[RawTag], place: str) -> list[Tag]:
        """Give the tags that count, with `#` and `##` filled in."""
        tags: list[Tag] = []
        seen: dict[str, str] = {}
        for raw in raws:
            name = spelling(raw.name)
            rows = tuple(raw.rows) if name and not raw.broken and has_section(name) else ()
            for row in () if rows else raw.rows:
                self._notes.add(_STRAY_TEXT, place, row)
            if raw.broken:
                self._earlier.forget_all(name)
            elif raw.key in seen and name != "Note":
                if rows or raw.value.strip() != seen[raw.key]:
                    what = "Tags given twice in a board were left out"
                    self._notes.add(what, place, f"{name} {raw.value}")
            elif name:
                seen[raw.key] = self._earlier.value(name, raw.value.strip(), place)
                tags.append(Tag(name, seen[raw.key], rows))
        return tags + self._earlier.end_game(seen, place)

    def _read_board(
        self, game: RawGame, raws: list[RawTag], tags: list[Tag], has_result: bool
    ) -> None:
        is_damaged = any(raw.broken and raw.key in _MAYBE_A_FACT for raw in raws)
        place = self._collector.next_place()
        values = {tag.name: tag.value for tag in tags if tag.value != "?"}
        number, last = self._number(raws, tags, place), self._last_board
        try:
            for raw in raws:
                if raw.broken and (name := spelling(raw.name)) in _FACTS and name not in values:
                    written = f'[{name} "…"]'
                    raise BadInput(
                        f"{quoted(raw.broken)} must be written as {written}, on one line."
                    )
            if game.may_be_two:
                raise BadInput("Its text is damaged, and it has two dealers or vulnerabilities.")
            if values.get("Deal"):
                board = self._board(number, values, is_damaged)
            elif last and has_result and not is_damaged and _agrees(values, last):
                board = last
            else:
                raise BadInput("It has no deal.")
        except BadInput as refusal:
            self._collector.add_problem(number, game.tags[0].line, refusal)
            self._last_board = None
            self._earlier.forget_last(set(_FACTS) - set(values))
            return
        self._last_board = board
        self._collector.add_board(self._with_the_rest(board, raws, tags))

    def _number(self, raws: list[RawTag], tags: list[Tag], place: int) -> int | None:
        """Give a board's number, or None if it has lost the number that other boards have."""
        label = next((tag.value for tag in tags if tag.name == "Board"), None)
        if label is None:
            broken = (_BROKEN_NUMBER.search(raw.broken) for raw in raws if raw.key == "board")
            found = next(broken, None)
            return int(found[1]) if found else None if self._is_numbered else place
        if _NUMBER.fullmatch(label):
            return int(label)
        what = "A board whose number cannot be read is numbered by its place in the file"
        self._notes.add(what, f"board {place}", label)
        return place

    def _board(self, number: int | None, values: dict[str, str], is_damaged: bool) -> Board:
        if number is None:
            raise BadInput("It has a deal but no Board tag, while other boards have one.")
        hands = parse_deal(values["Deal"])
        dealer = Seat.parse(values["Dealer"]) if values.get("Dealer") else None
        side = Vulnerable.parse(values["Vulnerable"]) if values.get("Vulnerable") else None
        if is_damaged and not (dealer and side):
            raise BadInput(DAMAGED_FACTS)
        return Board(number, *self._collector.dealer_and_vulnerability(number, dealer, side), hands)

    def _with_the_rest(self, board: Board, raws: list[RawTag], tags: list[Tag]) -> Board:
        """Give a board its other tags and its comments."""
        place = f"board {board.number}"
        for raw in raws:
            if raw.broken:
                self._notes.add("Tags that cannot be read were left out", place, raw.broken)
        kept = list(self._allowed(tags, place))
        declarer = next((tag.value for tag in kept if tag.name == "Declarer"), "")
        tricks = next((len(hand) for hand in board.hands if hand), HAND_SIZE)
        return replace(
            board,
            tags=tuple(
                Tag("Result", declarer_tricks(tag.value, declarer, tricks))
                if tag.name == "Result"
                else tag
                for tag in kept
            ),
            comments=tuple(text for raw in raws for _, text in raw.comments),
            comment_places=tuple(
                (place_name(spelling(raw.name), raw.value.strip()), words)
                for raw in raws
                for words, _ in raw.comments
            ),
        )

    def _allowed(self, tags: list[Tag], place: str) -> Iterator[Tag]:
        for tag in tags:
            if tag.name not in _FACTS and (tag.value not in ("", "?") or tag.name not in REQUIRED):
                try:
                    yield standard(tag)
                except BadInput:
                    what = "Tags with a value that PBN does not allow were left out"
                    self._notes.add(what, place, f"{tag.name} {tag.value}")

    def _note_leftovers(self, raws: list[RawTag], place: str) -> None:
        for raw in raws:
            if raw.name and not raw.value.startswith("##"):
                what = "Tags outside any board were left out"
                self._notes.add(what, place, raw.broken or raw.name)
            for _, text in raw.comments:
                self._notes.add(_STRAY_COMMENT, place, text)


def _continues_section(tag: RawTag, rows: list[str], is_inside: bool) -> bool:
    """Say whether rows after an empty line are more of a tag's section."""
    more = Tag(spelling(tag.name), tag.value, tuple(rows))
    if not (rows and tag.name and has_section(more.name)):
        return False
    if is_table(more.name):
        return read_table(more) is not None
    if more.name in ("Auction", "Play"):
        return read_entries(Tag(more.name, "N", ("-", *rows)), []) is not None
    return is_inside


def _agrees(values: dict[str, str], last: Board) -> bool:
    """Say whether a game with no deal can be the last board, as played at another table."""
    return (
        (values.get("Board") or str(last.number)).lstrip("0") == str(last.number)
        and Seat.parse(values.get("Dealer") or last.dealer) == last.dealer
        and Vulnerable.parse(values.get("Vulnerable") or last.vulnerable) == last.vulnerable
    )
