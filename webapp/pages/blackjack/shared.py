"""What the blackjack pages share: the save, and rules in forms and addresses."""

from collections.abc import Mapping
from typing import Any

from webapp.coach.table.seat import Seat
from webapp.pages.common.forms import Form, SelectField, TextField
from webapp.rules.blackjack import Rules
from webapp.rules.blackjack.table_rules import RULE_NAMES, RULES_OF_PLAY
from webapp.saves.store import Slot, store

SEAT = Slot(
    "blackjack",
    Seat,
    lambda source, settings: Seat.start(source, settings.bankroll, settings.blackjack_rules),
)

_STANDARD = Rules().as_text()


_YES_NO = {"true": "Yes", "false": "No"}


class RulesForm(Form):
    """The rules by name."""

    decks = SelectField("Decks", choices={n: n for n in range(1, 9)})
    blackjack_pays = SelectField("Blackjack pays", choices={it: it for it in ("3:2", "6:5", "1:1")})
    dealer_hits_soft_17 = SelectField(
        "On soft 17 the dealer", choices={"false": "Stands", "true": "Hits"}
    )
    double_on = SelectField(
        "Double on",
        choices={"any": "Any two cards", "9-11": "Hard 9 to 11", "10-11": "Hard 10 or 11"},
    )
    double_after_split = SelectField("Double after a split", choices=_YES_NO)
    max_hands = SelectField(
        "Split to", choices={1: "No splitting", 2: "2 hands", 3: "3 hands", 4: "4 hands"}
    )
    resplit_aces = SelectField("Resplit aces", choices=_YES_NO)
    late_surrender = SelectField("Late surrender", choices=_YES_NO)
    dealer_peeks = SelectField("Dealer peeks for blackjack", choices=_YES_NO)
    penetration = TextField(
        "Penetration",
        description="The share dealt before a shuffle: 0 to 0.9.",
        inputmode="decimal",
    )
    min_bet = TextField("Minimum bet", inputmode="decimal")
    max_bet = TextField("Maximum bet", inputmode="decimal")


def asked_rules(values: Mapping[str, Any]) -> Rules:
    """Give the rules in the query string, or the player's own table if it names none.

    Rules left out are the standard ones, so that an address means the same to everyone.
    """
    named = {name: values[name] for name in RULE_NAMES if values.get(name, "").strip()}
    return Rules().changed(named) if named else store().peek(SEAT).game.rules


def rules_query(rules: Rules) -> dict[str, str]:
    """Give the shortest query from which `asked_rules` gets the same odds."""
    text = rules.as_text()
    return {
        name: text[name]
        for name in RULES_OF_PLAY
        if name == "decks" or text[name] != _STANDARD[name]
    }
