"""One line on the move just made."""

from typing import NamedTuple

from webapp.rules.text.money import format_money

DOING = {
    "hit": "hitting",
    "stand": "standing",
    "double": "doubling",
    "split": "splitting",
    "surrender": "surrendering",
    "insure": "insuring",
    "decline": "declining",
}


def format_cost(cost: float) -> str:
    """Write what a mistake gave up, which is never nothing."""
    return format_money(cost) if cost >= 0.005 else "under 0.01"


class Feedback(NamedTuple):
    """The move made, the best one, and the chart's. `cost` is the money given up on average."""

    move: str
    best: str
    chart: str
    cost: float

    @property
    def is_mistake(self) -> bool:
        """Whether the move was neither the best nor the chart's."""
        return self.move not in (self.best, self.chart)

    @property
    def sentence(self) -> str:
        """The verdict in words."""
        move, best, chart = DOING[self.move], DOING[self.best], DOING[self.chart]
        if self.is_mistake:
            cost = format_cost(self.cost)
            differs = (
                "" if best == chart else f" with these cards gone (the chart says {self.chart})"
            )
            return f"{best.capitalize()} was best{differs}: {move} cost {cost} on average."
        if best == chart:
            return f"{move.capitalize()} was the best move."
        return f"With these cards gone, {best} beats the chart's {self.chart}. Either is fine."
