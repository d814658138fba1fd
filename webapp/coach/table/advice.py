"""Exact advice for the decision on a table, from the player's view alone."""

from dataclasses import dataclass, replace
from functools import lru_cache

from webapp.coach.spots import Spot
from webapp.coach.table.feedback import Feedback
from webapp.odds import strategy_chart
from webapp.odds.analysis import Analysis, analyse
from webapp.odds.points import fresh_shoe
from webapp.rules import BadInput
from webapp.rules.blackjack import BlackjackView, Rules
from webapp.rules.blackjack.legality import HAND_MOVES

_TIE = 1e-9
_STACKED = "The stacked cards do not fit a real shoe, so the figures assume a fresh one."


@dataclass(frozen=True)
class Advice:
    """Each legal move's value in first bets, and the move that the chart would make.

    For insurance the values are those of the side bet alone, there is no `spot` or `bust`, and
    `dealer` holds only the chance of blackjack.
    """

    values: dict[str, float]
    chart: str
    dealer: dict[str, float]
    bust: float | None = None
    spot: Spot | None = None
    assumption: str | None = None

    @property
    def best(self) -> str:
        """The move with the highest value; the chart's where they tie."""
        return (
            self.chart
            if not self.loss(self.chart)
            else max(self.values, key=self.values.__getitem__)
        )

    def loss(self, move: str) -> float:
        """Give what a move gives up against the best, in first bets."""
        gap = max(self.values.values()) - self.values[move]
        return gap if gap > _TIE else 0.0

    def judge(self, move: str, bet: float) -> Feedback:
        """Compare a move with the best one."""
        loss = self.loss(move)
        if not loss and not self.loss(self.chart):
            return Feedback(move, move, move, 0.0)
        return Feedback(move, self.best if loss else move, self.chart, round(loss * bet, 4))


def advise(view: BlackjackView) -> Advice:
    """Value the decision that a table is waiting for."""
    if "insure" in view.legal:
        return _insurance(view.unseen)
    assert view.active is not None
    assert view.dealer is not None
    rules, hand = view.rules, view.hands[view.active]
    moves = tuple(move for move in view.legal if move in HAND_MOVES)
    stakes = int(view.money // view.bet)
    most_hands = min(rules.max_hands - len(view.hands), stakes) + 1
    # A split that takes the last stake leaves nothing to double with.
    valued = (
        replace(rules, double_after_split=False)
        if "split" in moves and stakes == 1 and not hand.from_split
        else rules
    )
    upcard = view.dealer.points[0]
    found = _analysed(valued, hand.points, upcard, view.unseen, moves, hand.from_split, most_hands)
    return advice_from(found, rules, hand.points, upcard)


def advice_from(found: Analysis, rules: Rules, hand: tuple[int, ...], upcard: int) -> Advice:
    """Set an analysis beside the chart."""
    can_split = "split" in found.values
    chart = strategy_chart(rules).cell_for(hand, upcard, can_split).best(found.values)
    spot = Spot.of(hand, upcard, can_split)
    # A blackjack that the upcard or the peek rules out is not worth a mention.
    ends = {
        end: chance for end, chance in found.dealer.items() if end != "blackjack" or chance > _TIE
    }
    return Advice(found.values, chart, ends, found.bust, spot, found.assumption)


def _insurance(unseen: tuple[int, ...]) -> Advice:
    tens = unseen[-1] / max(sum(unseen), 1)
    # Half a bet at 2:1. A chart never insures.
    return Advice({"insure": tens - (1 - tens) / 2, "decline": 0.0}, "decline", {"blackjack": tens})


# The page that shows the odds and the move that is graded ask the same question.
@lru_cache(maxsize=512)
def _analysed(
    rules: Rules,
    hand: tuple[int, ...],
    upcard: int,
    unseen: tuple[int, ...],
    moves: tuple[str, ...],
    after_split: bool,
    most_hands: int,
) -> Analysis:
    def from_shoe(shoe: tuple[int, ...]) -> Analysis:
        return analyse(
            rules, hand, upcard, shoe, moves=moves, after_split=after_split, max_hands=most_hands
        )

    try:
        return from_shoe(unseen)
    except BadInput:
        return replace(from_shoe(fresh_shoe(rules.decks)), assumption=_STACKED)
