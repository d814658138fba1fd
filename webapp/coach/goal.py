"""What a player has chosen to learn, and so to be graded by: index plays and a bet ramp."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from webapp.rules import BadInput
from webapp.rules.blackjack import CountingSystem, Rules
from webapp.rules.blackjack.counting import format_count
from webapp.rules.text.money import format_money

if TYPE_CHECKING:
    from webapp.counting import IndexPlay, Ramp

MAX_PLAYS = 200
MAX_RAMP_BETS = 10
"""Each different bet of a ramp is a button in the course."""

_STARTER_UNITS = {1: 1, 2: 2, 3: 4, 4: 6, 5: 8}
"""Minimum bets by Hi-Lo's true count."""

_STARTER_UNIT = Decimal(10)

PlayFinder = Callable[[Rules, CountingSystem], Sequence["IndexPlay"]]
"""Gives `index_plays`. That takes a second, so the site passes one that asks a worker."""


class Goal(NamedTuple):
    """How many index plays go with the chart, and the ramp as text, which is empty for none.

    `ramp_system` is the system whose counts the ramp is in. Without one, it serves for any.
    """

    plays: int = 0
    ramp: str = ""
    ramp_system: str = ""


def work_out_plays(rules: Rules, system: CountingSystem) -> Sequence["IndexPlay"]:
    """Be the `PlayFinder` that does the work in this process."""
    from webapp.counting import index_plays

    return index_plays(rules, system)


@dataclass(frozen=True)
class Learner:
    """A player's table, system and goal."""

    rules: Rules
    system: CountingSystem
    goal: Goal
    find_plays: PlayFinder = work_out_plays

    @property
    def count_name(self) -> str:
        """The count that index plays and bets go by."""
        return count_name(self.system)

    @property
    def own_ramp(self) -> str:
        """The player's ramp, unless it is in another system's counts."""
        return self.goal.ramp if self.goal.ramp_system in ("", self.system) else ""

    @property
    def ramp_notice(self) -> str:
        """Why a ramp that the player has set is not in use, if it is not."""
        if self.own_ramp == self.goal.ramp:
            return ""
        return (
            f"Your ramp is in {self.goal.ramp_system} counts, "
            f"so bets are not graded until you save one for {self.system}."
        )

    def first_plays(self, number: int) -> tuple["IndexPlay", ...]:
        """Give so many of the table's index plays, the greatest gain first."""
        return tuple(self.find_plays(self.rules, self.system)[:number]) if number else ()

    def ramp_to_learn(self) -> "Ramp":
        """Give the player's own ramp, or else a usual one for their system and limits."""
        from webapp.counting import Ramp

        return Ramp.of(self.own_ramp or _starter_bets(self.rules, self.system))


def checked_ramp(typed: str, rules: Rules) -> str:
    """Read a ramp for a table, and give it as a goal holds it. Blank text is no ramp."""
    from webapp.counting.ramps import Ramp, check_limits

    if not typed.strip():
        return ""
    ramp = Ramp.of(typed)
    check_limits(ramp, rules)
    if (bets := len({bet for _, bet in ramp.steps})) > MAX_RAMP_BETS:
        raise BadInput(f"A ramp to learn has at most {MAX_RAMP_BETS} bets, not {bets}.", "bets")
    return str(ramp)


def count_name(system: CountingSystem) -> str:
    """Name the count that index plays and bets go by in a system."""
    return "true count" if system.is_balanced else "running count"


def bet_words(bet: Decimal) -> str:
    """Write one of a ramp's bets."""
    return format_money(bet) if bet else "Sit out"


def ramp_rows(ramp: "Ramp") -> list[tuple[str, Decimal]]:
    """Give each bet of a ramp with its counts in words: `+1 or less`, `+2`, `+3 to +4`."""
    counts = [count for count, _ in ramp.steps]
    rows: list[tuple[str, Decimal]] = []
    for (count, bet), following in zip(ramp.steps, [*counts[1:], None], strict=True):
        if following is None:
            words = f"{format_count(count)} or more" if rows else "any count"
        elif not rows:
            words = f"{format_count(following - 1)} or less"
        else:
            words = " to ".join(map(format_count, sorted({count, following - 1})))
        rows.append((words, bet))
    return rows


def ramp_rule(ramp: "Ramp", count: int) -> str:
    """Say what a ramp does at a count."""
    words, bet = ramp_rows(ramp)[sum(count >= start for start, _ in ramp.steps[1:])]
    return f"Your ramp {f'bets {format_money(bet)}' if bet else 'sits out'} at {words}."


def _starter_bets(rules: Rules, system: CountingSystem) -> dict[int, Decimal]:
    unit = max(rules.min_bet, min(_STARTER_UNIT, rules.max_bet // max(_STARTER_UNITS.values())))
    hi_lo = CountingSystem.HI_LO.tags
    scale = sum(ours * its for ours, its in zip(system.tags, hi_lo, strict=True)) / sum(
        map(abs, hi_lo)
    )

    def count_like(true: int) -> int:
        # KO's running count is +4 at a true count of +4, and is taken here with half the shoe left.
        return round(true * scale if system.is_balanced else 4 + (true - 4) * rules.decks / 2)

    return {
        count_like(true): min(unit * units, rules.max_bet) for true, units in _STARTER_UNITS.items()
    }
