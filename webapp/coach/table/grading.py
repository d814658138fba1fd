"""Grading what a player does at the table: a move, or the count that they give."""

from typing import TYPE_CHECKING

from webapp.coach.progress.events import Answered
from webapp.coach.progress.skills import skill_of
from webapp.coach.table.feedback import Feedback
from webapp.rules.blackjack import BlackjackView
from webapp.rules.blackjack.counting import format_count

if TYPE_CHECKING:
    from webapp.coach.table.advice import Advice


def advice_for(table: BlackjackView) -> "Advice":
    """Value the decision that waits. This is where a table first loads NumPy."""
    from webapp.coach.table.advice import advise

    return advise(table)


def grade(table: BlackjackView, move: str) -> tuple[Feedback, Answered]:
    """Judge a move on the table as it was before it, for the player and for their progress."""
    advice = advice_for(table)
    feedback = advice.judge(move, float(table.bet))
    skill = skill_of(advice.spot, move, advice.chart) if advice.spot else "insurance"
    return feedback, Answered(skill, not feedback.is_mistake, advice.spot)


def count_remark(said: float, running: float) -> tuple[str, bool]:
    """Give the verdict on a running count in words, and whether the count was wrong."""
    if said == running:
        return f"Right: the running count is {format_count(running)}.", False
    return f"The running count is {format_count(running)}, not {format_count(said)}.", True
