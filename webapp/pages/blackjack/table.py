"""/blackjack: the table."""

from decimal import Decimal
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from webapp.coach.table.state import CoachedTable
from webapp.pages.blackjack.saving import CoachedTablePage
from webapp.pages.blackjack.shared import rules_query
from webapp.pages.common.forms import Form, TextField
from webapp.rules.blackjack import BlackjackView, Rules
from webapp.rules.blackjack.hands import LETTERS
from webapp.rules.blackjack.legality import HAND_MOVES, INSURANCE_MOVES
from webapp.rules.shuffling.commitments import parse_phrase
from webapp.rules.text.money import format_money, parse_money

_CHIPS = tuple(map(Decimal, (5, 10, 25, 50, 100, 250, 500, 1000, 5000)))
_CHIPS_SHOWN = 4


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
        """Add the button to focus, and between rounds the chips and the link to the next edge."""
        view = game.view()
        table = view.table
        context = {"view": view, "table": table, "likely": _likely(table)}
        if table.active is None:
            context["chips"] = tuple(
                (label, chip <= table.money) for chip, label in _chips(table.rules)
            )
            context["edge_query"] = f"{_query(table.rules)}&removed={_gone(table)}"
        return context

    def progress_summary(self, game: CoachedTable) -> str | None:
        """Give the decision that waits, or the bankroll of someone who has played."""
        table = game.game.view()
        if table.active is not None:
            return table.status
        has_played = table.hands or table.money != table.starting_money
        return f"Your bankroll is {format_money(table.money)}." if has_played else None


def _likely(table: BlackjackView) -> str:
    """Guess the next move from the total alone, since the focus must not give the answer away."""
    low = table.active is not None and table.hands[table.active].total < 17
    wanted = ("bet", "rebuy", "decline", "hit" if low else "stand", "stand")
    return next(move for move in wanted if move in table.legal)


@lru_cache(maxsize=64)
def _chips(rules: Rules) -> list[tuple[Decimal, str]]:
    chips = [chip for chip in _CHIPS if rules.min_bet <= chip <= rules.max_bet]
    if len(chips) < _CHIPS_SHOWN:
        chips = sorted({rules.min_bet, *chips, rules.max_bet})
    return [(chip, format_money(chip)) for chip in chips[:_CHIPS_SHOWN]]


@lru_cache(maxsize=64)
def _query(rules: Rules) -> str:
    return urlencode(rules_query(rules))


def _gone(table: BlackjackView) -> str:
    if table.shuffle_due:
        return ""
    return "".join([letter * count for letter, count in zip(LETTERS, table.seen, strict=True)])
