"""The form whose fields are the address of a set of boards."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from wtforms import Field

from webapp.pages.common.forms import CheckboxField, Form, SelectField, TextField
from webapp.rules.bridge import LessonSeat, Seat, Shape, Vulnerable
from webapp.rules.bridge.board import VIEWS
from webapp.rules.bridge.dealing.board_set import SET_PARSERS
from webapp.rules.bridge.dealing.conditions import EITHER_SUIT, SUIT_FIELDS
from webapp.rules.bridge.dealing.lesson import DEFAULT_BOARDS, MAX_BOARDS

MAX_SEED_LENGTH = 2_000
MAX_TITLE_LENGTH = 100
MAX_DROP_LENGTH = 5 * MAX_BOARDS

DEFAULTS = {
    "boards": str(DEFAULT_BOARDS),
    "seat": Seat.SOUTH.value,
    "show": "NESW",
    **{f"{seat.prefix}shape": Shape.ANY.value for seat in LessonSeat},
}
"""What the form shows for a field that the address leaves out."""

_SEATS = {seat: seat.label for seat in Seat}
_LESSON_SEATS = {
    LessonSeat.HAND: "Lesson hand",
    LessonSeat.PARTNER: "Partner",
    LessonSeat.LEFT: "Left opponent",
    LessonSeat.RIGHT: "Right opponent",
}
_HAND_LABELS = {
    "min_hcp": "Points from",
    "max_hcp": "Points to",
    "shape": "Shape",
    **{suit: suit.capitalize() for suit in SUIT_FIELDS},
    **{name: name.replace("_", " ").capitalize() for name in SUIT_FIELDS.values()},
    **{kind: f"Either {kind}" for kind in EITHER_SUIT},
    **{f"{kind}_honours": f"{kind.capitalize()} honours" for kind in EITHER_SUIT},
    **{f"other_{kind}": f"The other {kind}" for kind in EITHER_SUIT},
}
_HAND_ROWS = (
    ("min_hcp", "max_hcp", "shape"),
    *SUIT_FIELDS.items(),
    *((kind, f"{kind}_honours", f"other_{kind}") for kind in EITHER_SUIT),
)


def _text(name: str, label: str, **options: Any) -> TextField:
    mode = "numeric" if name.endswith(("hcp", "boards")) else "text"
    return TextField(label, SET_PARSERS[name], optional=True, inputmode=mode, **options)


def _select(name: str, label: str, choices: Mapping[Any, str]) -> SelectField:
    return SelectField(label, SET_PARSERS[name], optional=True, choices=choices)


class HandFields(NamedTuple):
    """One seat's part of the form. It `is_open` if something was asked of that seat."""

    heading: str
    rows: list[list[TextField]]
    is_open: bool


class LessonForm(Form):
    """A seed, the conditions on each seat, and how to present the boards."""

    title = _text("title", "Title", limit=MAX_TITLE_LENGTH)
    boards = _text("boards", f"Boards, 1 to {MAX_BOARDS}")
    drop = _text("drop", "Leave out boards", limit=MAX_DROP_LENGTH)
    seat = _select("seat", "Lesson hand's seat", _SEATS)
    dealer = _select("dealer", "Dealer", {"": "By board", **_LESSON_SEATS, **_SEATS})
    vulnerable = _select(
        "vulnerable", "Vulnerable", {"": "By board", **{side: side.label for side in Vulnerable}}
    )
    show = _select("show", "Show", VIEWS)
    min_total_hcp = _text("min_total_hcp", "Joint points from")
    max_total_hcp = _text("max_total_hcp", "Joint points to")
    quiet = CheckboxField("The opponents have nothing to bid")
    rotate = CheckboxField("Move the hands round one seat on each board")
    seed = _text(
        "seed",
        "Seed",
        limit=MAX_SEED_LENGTH,
        description="Any text. The same seed gives the same boards, and a blank gives new ones.",
    )
    deal = Field()

    @property
    def was_sent(self) -> bool:
        """Whether its button was pressed, as opposed to a link being followed."""
        return bool(self.deal.raw_data)

    def readable_fields(self) -> dict[str, str]:
        """Give what was typed in each field that passed validation and says something."""
        return {
            field.name: field.typed
            for field in self
            if isinstance(field, TextField) and field.typed and _says_something(field.data)
        }

    def hands(self) -> list[HandFields]:
        """Give each seat's fields, in the rows in which they are drawn."""
        hands = []
        for seat, heading in _LESSON_SEATS.items():
            rows = [[getattr(self, seat.prefix + name) for name in row] for row in _HAND_ROWS]
            is_used = any(
                field.errors or (field.typed or "").strip() not in ("", DEFAULTS.get(field.name))
                for row in rows
                for field in row
            )
            hands.append(HandFields(heading, rows, is_used or seat == LessonSeat.HAND))
        return hands


def _says_something(value: object) -> bool:
    """Say whether a parsed value is more than a blank or an unticked box. A count of 0 is."""
    return value is not None and value is not False and value != ""


def _add_hand_fields(form: type[Form]) -> None:
    shapes = {shape: shape.capitalize() for shape in Shape}
    for seat in _LESSON_SEATS:
        for name, label in _HAND_LABELS.items():
            full = seat.prefix + name
            setattr(
                form, full, _select(full, label, shapes) if name == "shape" else _text(full, label)
            )


_add_hand_fields(LessonForm)
