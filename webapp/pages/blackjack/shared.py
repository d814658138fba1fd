"""What the blackjack pages share: the save, and rules in forms and addresses."""

from webapp.coach.table.seat import Seat
from webapp.pages.common.forms import Form, Text
from webapp.rules.blackjack import Rules
from webapp.rules.blackjack.table_rules import RULES_OF_PLAY
from webapp.saves.store import Slot, store

SEAT = Slot(
    "blackjack",
    Seat,
    lambda source, settings: Seat.start(source, settings.bankroll, settings.blackjack_rules),
)

_STANDARD = Rules().as_text()


class RulesForm(Form):
    """The rules by name."""

    decks = Text()
    dealer_hits_soft_17 = Text()
    blackjack_pays = Text()
    double_on = Text()
    double_after_split = Text()
    max_hands = Text()
    resplit_aces = Text()
    late_surrender = Text()
    dealer_peeks = Text()
    penetration = Text()
    min_bet = Text()
    max_bet = Text()


def asked_rules() -> Rules:
    """Give the rules in the query string, or the player's own table if it names none.

    Rules left out are the standard ones, so that an address means the same to everyone.
    """
    named = {name: text for name, text in RulesForm.read().items() if text.strip()}
    return Rules().changed(named) if named else store().peek(SEAT).game.rules


def rules_query(rules: Rules) -> dict[str, str]:
    """Give the shortest query from which `asked_rules` gets the same odds."""
    text = rules.as_text()
    return {
        name: text[name]
        for name in RULES_OF_PLAY
        if name == "decks" or text[name] != _STANDARD[name]
    }
