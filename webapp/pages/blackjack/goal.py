"""/blackjack/goal: the system, index plays and ramp that a player is learning and graded by."""

from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

from flask import url_for

from webapp.coach.course.steps import STEPS
from webapp.coach.goal import MAX_PLAYS, checked_ramp
from webapp.coach.table.state import CoachedTable
from webapp.pages.blackjack.saving import CoachedTablePage
from webapp.pages.common.forms import Form, SelectField, TextField
from webapp.rules.blackjack import CountingSystem
from webapp.rules.text.parsing import parse_choice, parse_whole
from webapp.saves.rows.goal import GOAL
from webapp.saves.slots import Change

_BACK = {"train": "blackjack.train", "course": "blackjack.course"}


class GoalForm(Form):
    """The goal, and the page to go back to: `train`, `course` or the name of a step."""

    system = SelectField(
        "Counting system",
        partial(parse_choice, choices=CountingSystem, what="The system"),
        choices={system: system for system in CountingSystem},
    )
    plays = TextField(
        "Index plays",
        lambda text: parse_whole(text.strip() or 0, 0, MAX_PLAYS, "The number of index plays"),
        inputmode="numeric",
        description="How many you know, in order of gain. 0 is the chart alone.",
    )
    bets = TextField(
        "Bet ramp",
        limit=600,
        description="Each count and its bet, such as 1:10, 2:20, 3:40. Empty for no bet feedback.",
    )
    back = TextField()


class GoalPage(CoachedTablePage):
    """The form. A link may fill it in through the query string, which saves nothing."""

    template = "blackjack/goal.html"
    # It holds settings and no move in a round, so it is good however old it is.
    checks_step = False
    moves = MappingProxyType({"save": GoalForm})
    query_form = GoalForm

    def context(self, game: CoachedTable) -> dict[str, Any]:
        """Give the goal in force, and the way back."""
        return {"learner": game.learner, "back_url": _back_url(self.query)}

    def apply(self, game: CoachedTable, move: str, values: dict[str, Any]) -> CoachedTable:
        """Save the form. A field that it does not send stays as it is."""
        rules, goal = game.game.rules, game.goal
        aids = game.aids._replace(system=values.get("system", game.aids.system))
        if "bets" in values:
            goal = goal._replace(ramp=checked_ramp(values["bets"], rules), ramp_system=aids.system)
        saved = game.apply("save", rules=rules, aids=aids)
        return replace(saved, goal=goal._replace(plays=values.get("plays", goal.plays)))

    def changes(self, game: CoachedTable) -> list[Change]:
        """Store the goal with the table, which holds the system."""
        return [*super().changes(game), GOAL.change(game.goal)]

    def redirect_after(self, game: CoachedTable, move: str) -> str:
        """Go back to where the player came from."""
        return _back_url(self.forms["save"])


def _back_url(form: Any) -> str:
    back = form.back.typed
    if back in STEPS:
        return url_for("blackjack.lesson", name=back)
    return url_for(_BACK.get(back, "blackjack.table"))
