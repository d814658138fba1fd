"""/blackjack/rules: the table's rules and the player's aids."""

from types import MappingProxyType
from typing import Any

from flask import url_for

from webapp.coach.table.aids import Aids
from webapp.coach.table.seat import Seat
from webapp.pages.blackjack.shared import RulesForm
from webapp.pages.blackjack.table import SeatPage
from webapp.pages.common.forms import CheckboxField, Form, SelectField, TextField
from webapp.rules.blackjack import CountingSystem
from webapp.rules.blackjack.table_rules import PRESETS, RULE_NAMES, RULES_OF_PLAY
from webapp.rules.errors import for_field
from webapp.rules.text.parsing import parse_choice


class SettingsForm(RulesForm):
    """The rules, and the aids."""

    show_feedback = CheckboxField(
        "Say whether each move was the best, and grade it for the report card"
    )
    show_odds = CheckboxField("Show the odds of every decision (those moves are not graded)")
    show_count = CheckboxField("Show the running count, decks unseen and true count")
    ask_count = CheckboxField("Ask me for the running count between rounds")
    system = SelectField(
        "Counting system",
        lambda text: parse_choice(text, CountingSystem, "The system"),
        choices={system: system for system in CountingSystem},
    )


class PresetForm(Form):
    """The name of a well-known game."""

    preset = TextField()


class RulesPage(SeatPage):
    """The form. A rule that it does not send stays as it is."""

    template = "blackjack/rules.html"
    moves = MappingProxyType({"save": SettingsForm, "preset": PresetForm})

    def context(self, game: Seat) -> dict[str, Any]:
        """Give the rules and aids in force, and the choices."""
        return {
            "rules": game.game.rules,
            "aids": game.aids,
            "locked": game.game.refusal("change_rules"),
            "presets": PRESETS,
        }

    def apply(self, game: Seat, move: str, values: dict[str, Any]) -> Seat:
        """Save the form, or a preset's rules of play."""
        if move == "preset":
            with for_field("preset"):
                preset = PRESETS[parse_choice(values.get("preset", ""), PRESETS, "The game")]
            changes, aids = {name: getattr(preset, name) for name in RULES_OF_PLAY}, game.aids
        else:
            changes = {name: values.pop(name) for name in RULE_NAMES if name in values}
            aids = Aids(**{"system": game.aids.system, **values})
        return game.apply("save", rules=game.game.rules.changed(changes), aids=aids)

    def redirect_after(self, game: Seat, move: str) -> str:
        """Go to the table."""
        return url_for("blackjack.table")
