"""/blackjack/odds."""

from typing import Any

from flask import Response

from webapp.pages.blackjack.shared import asked_rules
from webapp.pages.common.forms import Form, Text
from webapp.pages.common.limits import heavy
from webapp.pages.common.templating import render
from webapp.rules import Refusal
from webapp.rules.blackjack import Rules


class CardsForm(Form):
    """A hand, an upcard and the cards that are gone."""

    player = Text(limit=500)
    upcard = Text()
    removed = Text(limit=10_000)


@heavy
def calculator() -> Response:
    """Value a hand's moves, and give the edge of a round from the shoe."""
    rules = Rules()
    try:
        rules = asked_rules()
        found = _worked_out(rules, **CardsForm.read())
    except Refusal as refusal:
        return render("blackjack/odds.html", refusal, rules=rules)
    return render("blackjack/odds.html", rules=rules, **found)


def _worked_out(
    rules: Rules, player: str = "", upcard: str = "", removed: str = ""
) -> dict[str, Any]:
    from webapp.coach.table.advice import advice_from
    from webapp.odds.analysis import analyse
    from webapp.odds.edge import round_edge
    from webapp.odds.parsing import read_situation, read_unseen

    found: dict[str, Any] = {}
    if player.strip() or upcard.strip():
        hand, shown, unseen = read_situation(rules, player, upcard, removed)
        advice = advice_from(analyse(rules, hand, shown, unseen), rules, hand, shown)
        found = {"advice": advice, "hand": hand, "upcard": shown}
    shoe = read_unseen(rules, removed)
    edge, assumption = round_edge(rules, shoe)
    return {**found, "edge": edge, "edge_assumption": assumption, "cards_left": sum(shoe)}
