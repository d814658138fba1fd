"""Grading what a player does at the table: a move, a bet, or the count that they give."""

import math
from collections.abc import Collection
from decimal import Decimal
from typing import TYPE_CHECKING

from webapp.coach.goal import MAX_PLAYS, Learner
from webapp.coach.progress.events import Answered
from webapp.coach.progress.skills import skill_of
from webapp.coach.table.feedback import BetFeedback, Feedback
from webapp.rules.blackjack import BlackjackView, CountingSystem
from webapp.rules.blackjack.counting import format_count
from webapp.rules.text.money import BET_STEP

if TYPE_CHECKING:
    from webapp.coach.table.advice import Advice
    from webapp.counting import IndexPlay, Strategy


def advice_for(table: BlackjackView) -> "Advice":
    """Value the decision that waits. This is where a table first loads NumPy."""
    from webapp.coach.table.advice import advise

    return advise(table)


def grade(table: BlackjackView, move: str, learner: Learner) -> tuple[Feedback, Answered]:
    """Judge a move on the table as it was before it, for the player and for their progress."""
    advice = advice_for(table)
    feedback = advice.judge(move, float(table.bet))
    if learner.goal.plays:
        feedback = _by_index_plays(feedback, table, learner)
    right = not feedback.is_mistake
    if feedback.planned not in ("", advice.chart):
        # The drills would teach the chart's move for this spot, so it is not made a weak one.
        return feedback, Answered("indices", right)
    skill = skill_of(advice.spot, move, advice.chart) if advice.spot else "insurance"
    return feedback, Answered(skill, right, advice.spot)


def grade_bet(table: BlackjackView, bet: Decimal, learner: Learner) -> BetFeedback:
    """Compare a bet with the ramp's, brought within the table's limits and the bankroll."""
    count, rules = _count(table, learner.system), table.rules
    planned = learner.ramp_to_learn().bet(count)
    most = min(rules.max_bet, table.money - table.money % BET_STEP)
    nearest = max(min(planned, most), rules.min_bet)
    return BetFeedback(count, float(planned), bet == nearest, nearest != planned)


def _count(table: BlackjackView, system: CountingSystem) -> int:
    true = table.true_count(system)
    return math.floor(table.running_count(system)) if true is None else true


def _by_index_plays(feedback: Feedback, table: BlackjackView, learner: Learner) -> Feedback:
    """Judge by the chosen plays. Published lists differ in order, so a later one is right too."""
    chosen = _with_index_play(feedback, table, learner, learner.goal.plays)
    if chosen.is_mistake and feedback.move != feedback.chart:
        later = _with_index_play(feedback, table, learner, MAX_PLAYS)
        if later.planned == feedback.move:
            return later._replace(is_later_play=True)
    return chosen


def _with_index_play(
    feedback: Feedback, table: BlackjackView, learner: Learner, known: int
) -> Feedback:
    """Add the index play for this decision, if one of the first `known` bears on it."""
    from webapp.counting import Strategy

    strategy = Strategy(table.rules, learner.system, learner.first_plays(known))
    cell, count = decision_cell(table), _count(table, learner.system)
    planned = strategy.move_in_row(*cell, table.legal, count)
    plays = strategy.plays_for(*cell)
    indices = [play.index for play in plays if turns_at_index(play, strategy, table.legal)]
    if not indices:
        return feedback
    return feedback._replace(
        cause="",
        planned=planned,
        count_then=count,
        play_index=min(indices, key=lambda index: abs(index - count - 0.5)),
    )


def turns_at_index(play: "IndexPlay", strategy: "Strategy", legal: Collection[str]) -> bool:
    """Say whether a hand with these moves is played differently on each side of a play's index."""
    at, below = (
        strategy.move_in_row(play.hand, play.upcard, legal, count)
        for count in (play.index, play.index - 1)
    )
    return at != below


def decision_cell(table: BlackjackView) -> tuple[str, str]:
    """Give the row and the upcard, as index plays name them, of the decision that waits."""
    from webapp.counting.strategy import INSURANCE_ROW
    from webapp.odds.chart import locate

    if "insure" in table.legal:
        return INSURANCE_ROW, "A"
    assert table.active is not None
    assert table.dealer is not None
    return locate(table.hands[table.active], table.dealer, "split" in table.legal)


def count_remark(said: float, running: float) -> tuple[str, bool]:
    """Give the verdict on a running count in words, and whether the count was wrong."""
    if said == running:
        return f"Right: the running count is {format_count(running)}.", False
    return f"The running count is {format_count(running)}, not {format_count(said)}.", True
