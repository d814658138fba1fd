"""What comes of reading or writing a file: boards, problems, and notes on what was left out."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from webapp.rules.bridge.board import Board, Seat, Vulnerable, usual_dealer, usual_vulnerability
from webapp.rules.errors import BadInput, quoted
from webapp.rules.text.sentences import listed

MAX_FILE_BOARDS = 5_000
DAMAGED_FACTS = "Its text is damaged, and its number, dealer or vulnerability is missing."

_EXAMPLES = 3


@dataclass(frozen=True)
class Reading:
    """The good boards, why each bad one was refused, and notes on what else was left or changed."""

    boards: tuple[Board, ...]
    problems: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Export:
    """The bytes of a file, and notes on what its format could not hold."""

    data: bytes
    notes: tuple[str, ...]


class Notes:
    """Counts each kind of event, and keeps its first few places as examples."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, what: str, place: str, text: str = "") -> None:
        """Record that `what` happened at a place such as `board 3`, perhaps to some text."""
        self._counts[what] += 1
        if self._counts[what] <= _EXAMPLES:
            self._examples[what].append(f"{quoted(text)} ({place})" if text else place)

    def sentences(self) -> tuple[str, ...]:
        """Give a sentence for each kind of event."""
        told = []
        for what, examples in self._examples.items():
            more = self._counts[what] - len(examples)
            told.append(f"{what}: {listed([*examples, f'{more:,} more'] if more else examples)}.")
        return tuple(told)


class Collector:
    """A reading in progress. Each board of the input becomes one board or one problem."""

    def __init__(self) -> None:
        self.notes = Notes()
        self._boards: list[Board] = []
        self._problems: list[str] = []

    def has_met(self, count: int) -> bool:
        """Say whether at least so many boards have been met, good or bad."""
        return len(self._boards) + len(self._problems) >= count

    def next_place(self) -> int:
        """Give the next board's place in the input, or raise `BadInput` past the limit."""
        place = len(self._boards) + len(self._problems) + 1
        if place > MAX_FILE_BOARDS:
            raise BadInput(f"That is too many boards: the limit is {MAX_FILE_BOARDS:,}.")
        return place

    def add_board(self, board: Board) -> None:
        """Keep a good board."""
        self._boards.append(board)

    def add_problem(self, number: int | None, line: int, reason: object) -> None:
        """Name a bad board by its line, and by its number if that is known."""
        self.next_place()
        name = f"Board {number} (line {line:,})" if number else f"The board at line {line:,}"
        self._problems.append(f"{name}: {reason}")

    def dealer_and_vulnerability(
        self, number: int, dealer: Seat | None, vulnerable: Vulnerable | None
    ) -> tuple[Seat, Vulnerable]:
        """Fill in whichever is missing from the board's number, and note that it was."""
        if not (dealer and vulnerable):
            what = "A missing dealer or vulnerability follows the board number"
            self.notes.add(what, f"board {number}")
        return dealer or usual_dealer(number), vulnerable or usual_vulnerability(number)

    def finish(self) -> Reading:
        """Give all that was read."""
        return Reading(tuple(self._boards), tuple(self._problems), self.notes.sentences())
