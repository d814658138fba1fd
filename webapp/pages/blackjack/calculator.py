"""/blackjack/odds."""

from typing import Any

from flask import Response

from webapp.pages.blackjack.shared import RulesForm, asked_rules
from webapp.pages.common.forms import TextAreaField, TextField
from webapp.pages.common.heavy import calculate
from webapp.pages.common.templating import render
from webapp.rules import Refusal
from webapp.rules.blackjack import Rules


class CalculatorForm(RulesForm):
    """A hand, an upcard, the cards that are gone, and the rules."""

    player = TextField("Your cards", limit=500, description="Such as A 7, 10 6 or K♠ 6♥.")
    upcard = TextField("The dealer's card", description="Leave both empty for the edge alone.")
    removed = TextAreaField("Other cards gone from the shoe", limit=10_000, description="Optional.")


def calculator() -> Response:
    """Value a hand's moves, and give the edge of a round from the shoe."""
    form, rules = CalculatorForm.from_query(), Rules()
    try:
        values = form.read()
        rules = asked_rules(values)
        found = _worked_out(
            rules, *(values.get(name, "") for name in ("player", "upcard", "removed"))
        )
    except Refusal as refusal:
        return render("blackjack/odds.html", refusal, form=form, rules=rules)
    return render("blackjack/odds.html", form=form, rules=rules, **found)


def _worked_out(
    rules: Rules, player: str = "", upcard: str = "", removed: str = ""
) -> dict[str, Any]:
    from webapp.coach.table.advice import advice_from
    from webapp.odds.analysis import analyse
    from webapp.odds.edge import round_edge
    from webapp.odds.parsing import read_situation, read_unseen

    has_hand = player.strip() or upcard.strip()
    situation = read_situation(rules, player, upcard, removed) if has_hand else None
    shoe = read_unseen(rules, removed)
    # Only the edge is heavy. A hand's values cost no more than a graded move at the table.
    edge, assumption = calculate(round_edge, rules, tuple(shoe))
    found: dict[str, Any] = {"edge": edge, "edge_assumption": assumption, "cards_left": sum(shoe)}
    if situation:
        hand, shown, unseen = situation
        advice = advice_from(analyse(rules, hand, shown, unseen), rules, hand, shown)
        found |= {"advice": advice, "hand": hand, "upcard": shown}
    return found
