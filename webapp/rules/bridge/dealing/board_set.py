"""A teacher's set of boards, which follows wholly from the fields of its address."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from webapp.rules.bridge.board import Board, Seat, Tag, parse_view
from webapp.rules.bridge.dealing.feasibility import check_hand
from webapp.rules.bridge.dealing.lesson import (
    DEFAULT_BOARDS,
    LESSON_PARSERS,
    MAX_BOARDS,
    GaveUp,
    Lesson,
    LessonSeat,
    parse_board_count,
    parse_hand,
)
from webapp.rules.bridge.files.decoding import plain_text
from webapp.rules.errors import BadInput, quoted
from webapp.rules.text.parsing import parse_whole, tidy
from webapp.rules.text.sentences import counted

_BOARD_RANGE = re.compile(r"([^-–]+)(?:[-–](.+))?")


def parse_dropped(text: str) -> frozenset[int]:
    """Read the numbers of the boards to leave out, such as `3, 7` or `9-12`."""
    numbers: set[int] = set()
    for part in re.split("[ ,;]+(?:and )?", re.sub(" ?([-–]) ?", r"\1", tidy(text).strip(",; "))):
        ends = _BOARD_RANGE.fullmatch(part)
        if not ends:
            raise BadInput(f"Give the boards to leave out as 3, 7 or 9-12, not {quoted(text)}.")
        low, high = sorted(
            parse_whole(end, 1, MAX_BOARDS, "A board to leave out")
            for end in (ends[1], ends[2] or ends[1])
        )
        numbers.update(range(low, high + 1))
    return frozenset(numbers)


def parse_title(text: str) -> str:
    """Read a title as one line of text."""
    return tidy(plain_text(text))


SET_PARSERS: dict[str, Callable[[str], Any]] = {
    "seed": str,
    "title": parse_title,
    "boards": parse_board_count,
    "drop": parse_dropped,
    "show": parse_view,
    **LESSON_PARSERS,
}
"""The parser of each field of an address."""


@dataclass(frozen=True)
class BoardSet:
    """The `boards` with only the hands of the `view`, and the numbers that were `dropped`.

    `not_dealt` holds the numbers that were to be left out but are past the last board.
    With `refusals` there is no lesson, or only the boards found by a search that gave up.
    """

    lesson: Lesson | None = None
    boards: tuple[Board, ...] = ()
    view: str = "NESW"
    dropped: tuple[int, ...] = ()
    refusals: tuple[BadInput, ...] = ()
    not_dealt: tuple[int, ...] = ()


def impossible_conditions(fields: Mapping[str, str]) -> list[BadInput]:
    """Give a reason for each hand that cannot exist, or else for hands that conflict.

    Each field must be one that its parser accepts.
    """
    seat, refusals = Seat.parse(fields.get("seat", Seat.SOUTH)), []
    for it in LessonSeat:
        try:
            check_hand(parse_hand(fields, it), it.at(seat).label, it.prefix)
        except BadInput as refusal:
            refusals.append(refusal)
    try:
        Lesson.parse(fields)
    except BadInput as refusal:
        return refusals or [refusal]
    return []


def deal_set(fields: Mapping[str, str]) -> BoardSet:
    """Deal the boards of an address that has a seed, and whose fields their parsers accept."""
    if refusals := impossible_conditions(fields):
        return BoardSet(refusals=tuple(refusals))
    lesson, view = Lesson.parse(fields), parse_view(fields.get("show", "all"))
    try:
        dealt = lesson.boards(fields["seed"], fields.get("boards", DEFAULT_BOARDS))
    except GaveUp as gave_up:
        dealt, refusals = gave_up.found, [BadInput(str(gave_up), gave_up.field)]
    drop = parse_dropped(fields["drop"]) if "drop" in fields else frozenset()
    tags = (Tag("Event", title),) if (title := parse_title(fields.get("title", ""))) else ()
    boards = tuple(replace(it, tags=tags).showing(view) for it in dealt if it.number not in drop)
    if dealt and not boards:
        reason = f"That leaves out every board: the set has {counted(len(dealt), 'board')}."
        refusals.append(BadInput(reason, "drop"))
    dropped = tuple(board.number for board in dealt if board.number in drop)
    not_dealt = tuple(sorted(drop.difference(dropped)))
    return BoardSet(lesson, boards, view, dropped, tuple(refusals), not_dealt)
