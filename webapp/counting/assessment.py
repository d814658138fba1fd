"""A ramp and a bankroll put to a simulation: the figures, their margins and an honest verdict."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from webapp.counting.bands import count_bands, count_range
from webapp.counting.outlook import MARGIN_ERRORS, Outlook
from webapp.counting.plan import BetPlan
from webapp.counting.ramps import Ramp
from webapp.counting.results import Simulation
from webapp.counting.simulator.tally import MAX_TRUE_COUNT
from webapp.rules.text.money import format_money
from webapp.rules.text.sentences import counted

CAVEAT = (
    "These figures are for one player who never miscounts, never tips and is never asked to "
    "leave. Real play does worse. They show how the mathematics works, and are no reason to bet "
    "money."
)

_LARGEST_SMALL_EDGE = 0.03
_LIKELY_RUIN = 0.5
_FEWEST_TOP_BETS = 10
_FEWEST_ROUNDS = 10_000_000
_MOST_AT_TOP_COUNT = 0.1


class Figure(NamedTuple):
    """A result in words. Its `margin` holds the truth about 19 times in 20."""

    key: str
    name: str
    value: float | None
    text: str
    margin: str
    meaning: str

    @property
    def with_margin(self) -> str:
        """The figure for a sentence: `31% (30% to 33%)`."""
        return f"{self.text} ({self.margin})" if self.margin else self.text


@dataclass(frozen=True)
class Assessment:
    """What a simulation says of some bets. For a spread, it is of that spread's best ramp."""

    run: Simulation
    plan: BetPlan

    @cached_property
    def best_ramp(self) -> Ramp:
        """The ramp with the highest SCORE for the spread."""
        return self.run.best_ramp(*self.plan.spread)

    @cached_property
    def best(self) -> "Assessment":
        """The same assessment for `best_ramp`."""
        return Assessment(self.run, replace(self.plan, bets=self.best_ramp))

    @property
    def ramp(self) -> Ramp:
        """The ramp that the figures are for."""
        return self.plan.bets if isinstance(self.plan.bets, Ramp) else self.best_ramp

    @property
    def steps(self) -> list[tuple[str, Decimal]]:
        """The ramp's bets, each with its counts in words."""
        counts, bets = zip(*self.ramp.steps, strict=True)
        starts = pairwise((-math.inf, *counts[1:], math.inf))
        labels = (count_range(low, following - 1) for low, following in starts)
        return list(zip(labels, bets, strict=True))

    @cached_property
    def outlook(self) -> Outlook:
        """The figures for one round."""
        return self.run.outlook(self.ramp, self.plan.bankroll)

    @property
    def can_be_bettered(self) -> bool:
        """Whether `best_ramp` has a higher SCORE. A ramp that sits rounds out may beat it."""
        return (self.best.outlook.score or 0) > (self.outlook.score or 0)

    @property
    def margin_over_hours(self) -> float:
        """The margin of error of what all the hours win."""
        return MARGIN_ERRORS * self.outlook.error * self.plan.hours * self.plan.rounds_an_hour

    @property
    def cautions(self) -> list[str]:
        """What a reader might not expect of the figures."""
        cautions = []
        if self.plan.bankroll < _FEWEST_TOP_BETS * max(bet for _, bet in self.ramp.steps):
            cautions.append(
                f"The bankroll is under {_FEWEST_TOP_BETS} of the largest bet. The figures assume "
                "that every bet, double and split can be paid for, so the risks are only rough."
            )
        shows_best = self.can_be_bettered or self.plan.bets != self.ramp
        if shows_best and self.run.rounds < _FEWEST_ROUNDS and self.best.outlook.score:
            cautions.append(
                "A best ramp that is fitted to so few rounds partly follows their luck, and "
                "looks better than it is."
            )
        tags, top = self.run.tags, self.run.by_count.get(MAX_TRUE_COUNT)
        if tags.is_balanced and not tags.is_named and top and top.share > _MOST_AT_TOP_COUNT:
            cautions.append(
                f"Many rounds have a true count past +{MAX_TRUE_COUNT}, and a ramp cannot tell "
                "those apart. Tags in the same proportions, but smaller, may do better."
            )
        return cautions

    def chance_behind(self, outlook: Outlook) -> float:
        """Give the chance of having less than the bankroll after the hours."""
        return outlook.chance_below(outlook.bankroll, self.plan.hours * self.plan.rounds_an_hour)

    @property
    def verdict(self) -> tuple[str, str]:
        """A headline, and the reason for it."""
        outlook, (worst, best) = self.outlook, self.outlook.bounds
        if not outlook.average_bet:
            return "No round is played.", "The count never reached a bet of this ramp."
        behind = (
            f"After {counted(self.plan.hours, 'hour')} of faultless play, the chance of being "
            f"behind is {self.figures['chance_behind'].with_margin}."
        )
        share = outlook.gain / outlook.average_bet
        margin = MARGIN_ERRORS * outlook.error / outlook.average_bet
        edge = f"{abs(share):.2%} (± {margin:.2%}) of the money bet"
        if worst.gain > 0:
            headline = f"These bets have {'a small' if share < _LARGEST_SMALL_EDGE else 'an'} edge"
            if outlook.risk_of_ruin >= _LIKELY_RUIN:
                headline += ", but are too big for this bankroll"
            ruin = self.figures["risk_of_ruin"].with_margin
            return f"{headline}.", (
                f"On average they win {edge}. {behind} "
                f"The chance of ever losing the whole bankroll is {ruin}."
            )
        if best.gain >= 0:
            doubt = "The edge is too near zero for these rounds to say whose it is."
            return "Too close to call.", f"{doubt} {behind}"
        loss = f"These bets lose {edge}. {behind}"
        if self._spread_may_win():
            return "This ramp loses money.", loss
        if not self.run.rules.penetration:
            return "This table cannot be beaten.", f"It is shuffled every round. {loss}"
        low, high = map(format_money, self.plan.spread)
        bets = f"a flat {low}" if low == high else f"{low} to {high} on every round"
        count = "" if self.run.tags.is_named else " with these tags"
        return f"This table cannot be beaten{count} by betting {bets}.", loss

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The figures by key, in the order to show them."""
        outlook, rounds = self.outlook, self.plan.rounds_an_hour
        swing, swing_error = (x * rounds**0.5 for x in (outlook.deviation, outlook.deviation_error))
        figures = (
            Figure(
                "win_an_hour",
                "Win an hour",
                *_money(outlook.gain * rounds, outlook.error * rounds, signed=True),
                f"The average result of {counted(rounds, 'round')}, over a very long time. "
                "A minus is a loss.",
            ),
            Figure(
                "swing_an_hour",
                "Swing an hour",
                *_money(swing, swing_error),
                "One standard deviation: about one hour in three ends further than this from "
                "the average.",
            ),
            Figure(
                "chance_behind",
                f"Behind after {counted(self.plan.hours, 'hour')}",
                *self._ranged(self.chance_behind, _chance),
                "The chance of having less than you began with, though you made no mistake.",
            ),
            Figure(
                "risk_of_ruin",
                "Risk of ruin",
                *self._ranged(lambda it: it.risk_of_ruin, _chance),
                f"The chance of ever losing all {format_money(outlook.bankroll)}, if you play on "
                "for ever with these bets.",
            ),
            Figure(
                "n0",
                "N0",
                *self._ranged(lambda it: it.n0, _rounded, "never"),
                "How long an edge takes to show. It is the rounds until the average win has "
                "grown as large as the swing"
                + (f": about {_rounded(outlook.n0 / rounds)} hours." if outlook.n0 else "."),
            ),
            Figure(
                "score",
                "SCORE",
                *self._ranged(lambda it: it.score, "{:,.1f}".format),
                "A million divided by N0. It compares tables and ramps whatever the stakes, and "
                "higher is better.",
            ),
            Figure(
                "average_bet",
                "Average bet",
                *_money(outlook.average_bet, outlook.average_bet_error),
                "The first bet of a round, before doubles and splits. A round sat out counts as 0.",
            ),
        )
        return {figure.key: figure for figure in figures}

    def _spread_may_win(self) -> bool:
        """Say whether any ramp of the spread may have an edge, within the margin of error.

        The one that wins most jumps from the least bet to the most at some count.
        """
        low, high = self.plan.spread
        starts = (int(band.low) for band in count_bands(self.run)[1:])
        ramps = (self.best_ramp, *(Ramp.of({start - 1: low, start: high}) for start in starts))
        return any(self.run.outlook(it, self.plan.bankroll).bounds[1].gain >= 0 for it in ramps)

    def _ranged(
        self,
        figure: Callable[[Outlook], float | None],
        write: Callable[[float], str],
        missing: str = "none",
    ) -> tuple[float | None, str, str]:
        """Give a figure that follows from the gain, and its range over the gain's margin."""
        value, *ends = map(figure, (self.outlook, *self.outlook.bounds))
        if None not in ends:
            ends.sort(key=lambda end: end or 0)
        elif missing == "never":
            ends.reverse()
        text, low, high = (missing if it is None else write(it) for it in (value, *ends))
        return value, text, f"{low} to {high}" if low != high else ""


def _money(value: float, error: float, signed: bool = False) -> tuple[float, str, str]:
    is_exact = math.isclose(value + error, value)
    margin = "" if is_exact else f"± {format_money(max(MARGIN_ERRORS * error, 0.01))}"
    return value, format_money(value, signed=signed), margin


def _rounded(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.0f}"


def _chance(share: float) -> str:
    if share < 0.001:
        return "under 0.1%"
    return f"{share:.1%}" if share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"
