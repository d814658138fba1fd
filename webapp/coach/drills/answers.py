"""The chart's answer to a strategy question, and why another answer is wrong."""

from webapp.coach.drills.questions import Question
from webapp.coach.table.feedback import DOING, format_cost
from webapp.odds import strategy_chart
from webapp.odds.analysis import analyse
from webapp.odds.engine.moves import legal_moves
from webapp.odds.parsing import read_situation
from webapp.rules.blackjack import Rules
from webapp.rules.blackjack.hands import LETTERS
from webapp.rules.text.money import format_money


def answers(question: Question, rules: Rules) -> dict[str, float]:
    """Give the moves that the rules allow with the chart's value of each, the right one first."""
    legal = legal_moves(rules, question.points)
    cell = strategy_chart(rules).cell_for(question.points, question.upcard, "split" in legal)
    return {move: cell.values[move] for move in cell.ranking if move in legal}


def explain(question: Question, rules: Rules, given: str, bet: float) -> tuple[str, str]:
    """Give the reason for the right move, and what the `given` one costs, a sentence each."""
    values = answers(question, rules)
    right, upcard = next(iter(values)), question.cards[-1]
    situation = read_situation(rules, question.cards[:-1], [upcard])
    bust = analyse(rules, *situation, moves=("stand",)).bust
    dealer = strategy_chart(rules).dealer_bust[LETTERS[question.upcard - 1]]
    risk = f"A card busts you {bust:.0%} of the time" if bust else "No card can bust you"
    loss = values[right] - values[given]
    # Enough digits to tell the two values apart.
    digits = 1 if loss >= 0.001 else 3
    reason = (
        f"{risk} and the dealer's {upcard.rank.label} busts {dealer:.0%}: {DOING[right]} "
        f"{_gain(values[right], digits)} of a bet, {DOING[given]} {_gain(values[given], digits)}."
    )
    money = format_cost(loss * bet)
    return reason, f"On a bet of {format_money(bet)}, {DOING[given]} costs {money} on average."


def _gain(value: float, digits: int) -> str:
    return f"{'loses' if value < 0 else 'wins'} {abs(value):.{digits}%}"
