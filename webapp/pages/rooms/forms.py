"""The forms of a room's moves. The room itself reads most of what is typed in them."""

from collections.abc import Mapping
from typing import Any

from webapp.pages.blackjack.shared import add_rule_fields, system_field
from webapp.pages.blackjack.table import BetForm
from webapp.pages.common.forms import CheckboxField, Form, SelectField, TextField
from webapp.pages.gofish import AskForm
from webapp.pages.hilo import GuessForm
from webapp.rooms.aids import RoomAids
from webapp.rooms.legality import room_moves
from webapp.rooms.state import Room
from webapp.rooms.view import RoomView
from webapp.rules import BadInput, Refusal
from webapp.rules.blackjack.table_rules import RULE_NAMES


def name_field() -> TextField:
    """Give the field for a player's name. Its limit is loose, so that a name's own is reported."""
    return TextField("Your name", limit=2000)


class JoinForm(Form):
    """The name to sit under."""

    name = name_field()


class SeatCutForm(Form):
    """A seat's phrase for the next deck."""

    phrase = TextField(
        "Your phrase for the next shuffle",
        description="Optional, up to 64 bytes. Everyone sees it once the cards are shuffled.",
    )


class ComputerForm(Form):
    """How many computer players to add, and at Go Fish how well they play."""

    count = TextField("How many", inputmode="numeric")
    level = SelectField("Level", choices={"sharp": "Sharp", "easy": "Easy"})


def _require_seat(text: str) -> str:
    if not text.strip():
        raise BadInput("Choose the player to remove.")
    return text


class RemoveForm(Form):
    """The seat to remove."""

    seat = TextField(parse=_require_seat)


class BlackjackSettingsForm(Form):
    """The table's rules, and the aids that each seat may have for its own hand."""

    allow_hints = CheckboxField("Allow hints")
    show_odds = CheckboxField("Show each player the odds of every decision")
    show_count = CheckboxField("Show the running count, decks unseen and true count")
    system = system_field()


add_rule_fields(BlackjackSettingsForm, optional=False)


class HiLoSettingsForm(Form):
    """Hi-Lo's one aid."""

    show_chances = CheckboxField("Show the exact chance of each guess")


_FORMS: Mapping[str, type[Form]] = {
    "join": JoinForm,
    "cut": SeatCutForm,
    "add_computer": ComputerForm,
    "remove": RemoveForm,
    "bet": BetForm,
    "ask": AskForm,
    "guess": GuessForm,
}
_SETTINGS_FORMS = {"blackjack": BlackjackSettingsForm, "hilo": HiLoSettingsForm}
_PANEL_MOVES = (("fair", "cut"), ("host", "add_computer"), ("host", "remove"), ("settings", "save"))


def move_forms(room: Room) -> dict[str, type[Form] | None]:
    """Give the form of each move in a room, or None for a move without fields."""
    forms = {move: _FORMS.get(move) for move in room_moves(room)}
    return forms | {"save": _SETTINGS_FORMS.get(room.game_name)}


def settings_details(room: Room, values: dict[str, Any]) -> dict[str, Any]:
    """Turn a settings form's values into the details of `save`. A rule not sent stays as it is."""
    changes = {name: values.pop(name) for name in RULE_NAMES if name in values}
    rules = room.game.view().rules.changed(changes) if changes else None
    return {"rules": rules, "aids": RoomAids(**room.aids._asdict() | values)}


def panel_at_fault(refusal: Refusal | None, view: RoomView) -> str | None:
    """Name the panel that holds a refusal's field. With None, the reason goes on the felt."""
    for panel, move in _PANEL_MOVES:
        form = _SETTINGS_FORMS.get(view.game) if move == "save" else _FORMS[move]
        if refusal and refusal.field and move in view.legal and hasattr(form, refusal.field):
            return panel
    return None
