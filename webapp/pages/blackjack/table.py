"""/blackjack: the table."""

from typing import Any

from webapp.coach.table.state import CoachedTable, CoachedTableView
from webapp.pages.blackjack.controls import likely_move, moves_off
from webapp.pages.blackjack.felt import Timeline, money_before_payout, shown_hands
from webapp.pages.blackjack.saving import CoachedTablePage
from webapp.pages.blackjack.shared import rules_query
from webapp.pages.common.forms import Form, TextField
from webapp.rules.blackjack import BlackjackView
from webapp.rules.blackjack.hands import LETTERS
from webapp.rules.blackjack.legality import HAND_MOVES, INSURANCE_MOVES
from webapp.rules.shuffling.commitments import parse_phrase
from webapp.rules.text.money import format_money, parse_money


class BetForm(Form):
    """The amount to stake."""

    amount = TextField("Amount to bet", parse_money, inputmode="decimal")


class ChipQuery(Form):
    """The amount that a chip's link puts in the bet's field."""

    amount = TextField()


class CutForm(Form):
    """The phrase to cut the next shoe with."""

    phrase = TextField(
        "Cut the next shoe with a phrase",
        parse_phrase,
        description="Optional, up to 64 bytes. Nobody can plan for the order that it gives.",
    )


class CheckForm(Form):
    """The player's own running count."""

    count = TextField("What is the running count?")


class TablePage(CoachedTablePage):
    """The game."""

    template = "blackjack/table.html"
    query_form = ChipQuery
    moves = dict.fromkeys((*HAND_MOVES, *INSURANCE_MOVES, "hint", "rebuy", "reset")) | {
        "bet": BetForm,
        "shuffle": CutForm,
        "check": CheckForm,
    }

    def context(self, game: CoachedTable) -> dict[str, Any]:
        """Add what the felt and the buttons need, and between rounds the next edge's query."""
        view = game.view()
        table = view.table
        # A hint and a count check leave the cards where they were.
        cards_moved = not game.hinted and game.said_count is None
        context = {
            "view": view,
            "table": table,
            "hands": shown_hands(table),
            "timeline": Timeline.of(table.records if cards_moved else ()),
            "at_rest": Timeline(),
            "likely": _focus(view),
            "moves_off": moves_off(table),
            "cut_notice": _cut_notice(table),
            "shows_aids": bool(view.advice or view.aids.show_count or view.aids.ask_count),
        }
        if table.net is not None:
            context["money_before"] = money_before_payout(table)
            context["sound"] = "win" if table.net > 0 else "lose" if table.net < 0 else "push"
            context["is_blackjack"] = table.net > 0 and table.hands[0].is_blackjack
        if not table.in_round:
            context["edge_query"] = rules_query(table.rules) | {"removed": _gone(table)}
        return context

    def progress_summary(self, game: CoachedTable) -> str | None:
        """Give the decision that waits, or the bankroll of someone who has played."""
        table = game.game.view()
        if table.active is not None:
            return table.status
        has_played = table.hands or table.money != table.starting_money
        return f"Your bankroll is {format_money(table.money)}." if has_played else None


def _focus(view: CoachedTableView) -> str | None:
    """Give the move to focus. Beside the odds, a ring on any but the best would mislead."""
    if "check" in view.legal:
        return "check"
    return view.advice.best if view.advice else likely_move(view.table)


def _cut_notice(table: BlackjackView) -> str | None:
    """Tell a player who cut a shoe that the phrase does not carry over to the next."""
    if table.shuffle_due and not table.in_round and table.fairness.phrase:
        return "The next shoe is uncut."
    return "This shoe is uncut." if table.cut_lost else None


def _gone(table: BlackjackView) -> str:
    seen = zip(LETTERS, table.seen_for_count, strict=True)
    return "".join([letter * count for letter, count in seen])
