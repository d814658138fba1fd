"""What the table, the drills and the course know of the visitor as a learner."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from flask import url_for

from webapp.coach.goal import Learner
from webapp.pages.blackjack.shared import rules_query
from webapp.pages.common.heavy import calculate_for_move
from webapp.rules import Card
from webapp.rules.blackjack import BlackjackHand, CountingSystem, Rules
from webapp.rules.blackjack.hands import POINTS_BY_RANK
from webapp.saves.rows.goal import GOAL
from webapp.saves.rows.table import TABLE
from webapp.saves.store import store

if TYPE_CHECKING:
    from webapp.coach.table.advice import Advice
    from webapp.counting import IndexPlay


class Figures(NamedTuple):
    """The exact odds of some cards, their name, and their address in the calculator."""

    title: str
    advice: "Advice"
    url: str


def learner() -> Learner:
    """Give the visitor's table, system and goal."""
    table = store().get(TABLE)
    return Learner(table.game.rules, table.aids.system, store().get(GOAL), find_plays)


def find_plays(rules: Rules, system: CountingSystem) -> Sequence["IndexPlay"]:
    """Give a table's index plays, from a worker or the cache."""
    from webapp.counting import index_plays
    from webapp.counting.indices.search import without_limits

    return calculate_for_move(index_plays, without_limits(rules), system)


def figures(rules: Rules, hand: BlackjackHand, upcard: Card) -> Figures:
    """Value a hand that was asked about, from a fresh shoe."""
    from webapp.coach.table.advice import advise_cards

    ranks, shown = ", ".join(card.rank.symbol for card in hand), upcard.rank.symbol
    query: dict[str, Any] = rules_query(rules) | {"player": ranks, "upcard": shown}
    return Figures(
        f"{ranks} against {shown}",
        advise_cards(rules, hand.points, POINTS_BY_RANK[upcard.rank]),
        url_for("blackjack.odds", **query),
    )
