"""The report card."""

from dataclasses import dataclass
from decimal import Decimal

from webapp.coach.progress.record import REACH, Record
from webapp.coach.progress.skills import SKILLS, Score, Weakness
from webapp.coach.progress.state import Progress
from webapp.coach.table.state import CoachedTable
from webapp.rules import GradeBook
from webapp.rules.blackjack.counting import format_count

_WEAKEST_SHOWN = 8


@dataclass(frozen=True)
class Report:
    """All that the report card shows.

    `line` is the bankroll by round, from the start to the last settled round. `luck` is what is
    left of the winnings once mistakes are taken out: the fall of the cards, and the house edge.
    """

    record: Record
    line: list[tuple[int, Decimal]]
    luck: Decimal
    mistakes: Decimal
    result_labels: dict[int, str]
    skills: dict[str, str]
    scores: dict[str, Score]
    grades: GradeBook
    weakest: list[Weakness]
    grading: bool

    @property
    def is_empty(self) -> bool:
        """Whether nothing has been played or answered yet."""
        return not self.record.rounds and not self.grades


def report_card(coached: CoachedTable, progress: Progress) -> Report:
    """Sum up a player's rounds and answers."""
    record, table = progress.record, coached.game.view()
    line = {0: table.starting_money, **dict(record.line())}
    # Stakes on a round that is still being played are not lost yet.
    staked = sum((hand.stake for hand in table.hands), table.insurance)
    line.setdefault(record.rounds, table.money + (staked if coached.game.in_round else 0))
    labels = {halves: format_count(halves / 2) for halves in range(-REACH, REACH + 1)}
    mistakes = round(Decimal(record.mistakes), 2)
    weakest = sorted(progress.skills.weak, key=lambda each: (-each.misses, each.streak))
    return Report(
        record=record,
        line=list(line.items()),
        luck=record.net + mistakes,
        mistakes=mistakes,
        result_labels={
            h: text.replace("0.5", "½").replace(".5", "½") for h, text in labels.items()
        },
        skills=SKILLS,
        scores=progress.skills.scores(),
        grades=progress.skills.grades(),
        weakest=weakest[:_WEAKEST_SHOWN],
        grading=coached.aids.show_feedback and not coached.aids.show_odds,
    )
