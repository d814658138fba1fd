"""/blackjack/rules: the table's rules and the player's aids."""

from types import MappingProxyType
from typing import Any

from flask import Response

from webapp.coach.table.aids import Aids
from webapp.coach.table.seat import Seat
from webapp.pages.blackjack.shared import RulesForm
from webapp.pages.blackjack.table import SeatPage
from webapp.pages.common.forms import Form, Text, Tick
from webapp.pages.common.templating import see_other
from webapp.rules.blackjack import CountingSystem
from webapp.rules.blackjack.table_rules import PRESETS, RULE_NAMES, RULES_OF_PLAY
from webapp.rules.errors import for_field
from webapp.rules.text.parsing import parse_choice


class SettingsForm(RulesForm):
    """The rules, and the aids."""

    show_feedback = Tick()
    show_odds = Tick()
    show_count = Tick()
    ask_count = Tick()
    system = Text()


class PresetForm(Form):
    """The name of a well-known game."""

    preset = Text()


class RulesPage(SeatPage):
    """The form. A rule that it does not send stays as it is."""

    path = "/blackjack/rules"
    template = "blackjack/rules.html"
    moves = MappingProxyType({"save": SettingsForm, "preset": PresetForm})

    def context(self, game: Seat) -> dict[str, Any]:
        """Give the rules and aids in force, and the choices."""
        return {
            "rules": game.game.rules,
            "aids": game.aids,
            "locked": game.game.refusal("change_rules"),
            "presets": PRESETS,
            "systems": {system: system for system in CountingSystem},
        }

    def apply(self, game: Seat, move: str, details: dict[str, Any]) -> Seat:
        """Save the form, or a preset's rules of play."""
        if move == "preset":
            with for_field("preset"):
                preset = PRESETS[parse_choice(details.get("preset", ""), PRESETS, "The game")]
            changes, aids = {name: getattr(preset, name) for name in RULES_OF_PLAY}, game.aids
        else:
            changes = {name: details.pop(name) for name in RULE_NAMES if name in details}
            with for_field("system"):
                system = details.pop("system", game.aids.system)
                aids = Aids(**details, system=parse_choice(system, CountingSystem, "The system"))
        return game.apply("save", rules=game.game.rules.changed(changes), aids=aids)

    def onward(self, game: Seat, move: str, played: bool) -> Response:
        """Go to the table, or show the rules that are really in force."""
        return see_other("/blackjack") if played else see_other(self.path, stale=1)
