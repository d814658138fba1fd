"""What a player's rounds came to, in a size that does not grow with their number."""

from dataclasses import dataclass, replace
from decimal import Decimal

from webapp.rules import Histogram
from webapp.rules.text.money import from_cents, to_cents

REACH = 5
"""Results are counted in half bets, and the ends of the histogram take all that lie beyond."""

_LINE_BYTES = 260


@dataclass(frozen=True, slots=True)
class Record:
    """Rounds by result, the money won, and the bankroll after every `stride`-th round.

    `mistakes` is what the graded mistakes cost on average, whichever cards then fell.
    """

    results: tuple[int, ...] = (0,) * (2 * REACH + 1)
    net_cents: int = 0
    mistakes: float = 0.0
    rebuys: int = 0
    stride: int = 1
    line_cents: tuple[int, ...] = ()

    @property
    def rounds(self) -> int:
        """How many rounds were played."""
        return sum(self.results)

    @property
    def outcomes(self) -> tuple[int, int, int]:
        """How many rounds were won, lost and pushed."""
        return sum(self.results[REACH + 1 :]), sum(self.results[:REACH]), self.results[REACH]

    @property
    def net(self) -> Decimal:
        """The winnings, without rebuys; a loss is negative."""
        return from_cents(self.net_cents)

    def histogram(self) -> Histogram:
        """Count the rounds by their result in half bets."""
        counts = Histogram(-REACH, REACH)
        for halves, times in enumerate(self.results, -REACH):
            counts.add(halves, times)
        return counts

    def line(self) -> list[tuple[int, Decimal]]:
        """Give round numbers with the bankroll after each."""
        return [
            (self.stride * at, from_cents(cents)) for at, cents in enumerate(self.line_cents, 1)
        ]

    def after_round(self, bet: Decimal, net: Decimal, bankroll: Decimal) -> "Record":
        """Give the record with one more round."""
        results, stride, line = list(self.results), self.stride, self.line_cents
        results[max(-REACH, min(round(2 * net / bet), REACH)) + REACH] += 1
        if (self.rounds + 1) % stride == 0:
            line = (*line, to_cents(bankroll))
            if len(str(line)) - len(line) > _LINE_BYTES:
                stride, line = 2 * stride, line[1::2]
        won = self.net_cents + to_cents(net)
        return Record(tuple(results), won, self.mistakes, self.rebuys, stride, line)

    def after_mistake(self, cost: float) -> "Record":
        """Give the record with the cost of one more mistake."""
        return replace(self, mistakes=round(self.mistakes + cost, 4))

    def after_rebuy(self) -> "Record":
        """Give the record with one more rebuy."""
        return replace(self, rebuys=self.rebuys + 1)
