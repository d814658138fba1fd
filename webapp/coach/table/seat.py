"""A seat at the blackjack table: the game, with the coach, the drills and the record around it."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from webapp.coach.drills.state import Drills, Lesson
from webapp.coach.drills.view import DrillView, view_drill
from webapp.coach.progress.record import Record
from webapp.coach.progress.skills import Marks, skill_of
from webapp.coach.spots import Spot
from webapp.coach.table.aids import Aids, Count
from webapp.coach.table.feedback import Feedback
from webapp.rules import DeckSource, Game
from webapp.rules.blackjack import Blackjack, BlackjackView, Rules
from webapp.rules.blackjack.counting import format_count, parse_count
from webapp.rules.blackjack.legality import HAND_MOVES, INSURANCE_MOVES
from webapp.rules.errors import for_field
from webapp.rules.text.money import Amount

if TYPE_CHECKING:
    from webapp.coach.table.advice import Advice

_DECISIONS = (*HAND_MOVES, *INSURANCE_MOVES)
_DRILL_MOVES = ("choose", "answer", "next")
_GAME_MOVES = tuple(move for move in Blackjack.MOVES if move != "change_rules")


@dataclass(frozen=True, slots=True)
class SeatView:
    """The table, with whatever the aids add. `remark` is the coach's line on the last move."""

    table: BlackjackView
    legal: tuple[str, ...]
    aids: Aids
    hinted: bool
    advice: "Advice | None"
    count: Count | None
    remark: str
    mistake: bool


@dataclass(frozen=True, slots=True)
class Seat(Game[SeatView]):
    """Blackjack's moves, and `hint`, `check` (the count), `save` (rules and aids) and the drills'.

    `turn` counts the moves at the table and `drill_turn` those in the drills, so that one of them
    does not make the other's open page stale.
    """

    MOVES = (*_GAME_MOVES, "hint", "check", "save", *_DRILL_MOVES)

    _source: DeckSource = field(repr=False)
    game: Blackjack
    aids: Aids = field(default_factory=Aids)
    record: Record = field(default_factory=Record)
    marks: Marks = field(default_factory=Marks)
    drills: Drills = field(default_factory=Drills)
    turn: int = 0
    drill_turn: int = 0
    _hinted: bool = False
    _count_due: bool = False
    _feedback: Feedback | None = None
    _said_count: float | None = None

    @classmethod
    def start(cls, source: DeckSource, money: Amount, rules: Rules) -> Self:
        """Sit down with a bankroll."""
        return cls(source, Blackjack.start(money, rules, source))

    def view(self) -> SeatView:
        """Give the table as the player sees it."""
        table, aids = self.game.view(), self.aids
        own = [move for move in ("hint", "check", "save") if not self._refusal(move)]
        remark, mistake = self._remark(table)
        return SeatView(
            table=table,
            legal=(*table.legal, *own),
            aids=aids,
            hinted=self._hinted,
            advice=_advise(table) if self._sees_odds() else None,
            count=Count.of(table, aids.system) if aids.show_count and not self._count_due else None,
            remark=remark,
            mistake=mistake,
        )

    def drill_view(self) -> DrillView:
        """Give the drill as the learner sees it."""
        return view_drill(self.drills, self._lesson(), float(self.game.view().next_bet))

    def snapshot(self) -> list[Any]:
        """Give the whole state as JSON values."""
        parts = (self.game, self.aids, self.record, self.marks, self.drills)
        flags = [self.turn, self.drill_turn, int(self._hinted), int(self._count_due)]
        said = [list(self._feedback or ()), self._said_count]
        return [*(part.snapshot() for part in parts), *flags, *said]

    @classmethod
    def restore(cls, snapshot: list[Any], source: DeckSource) -> Self:
        """Undo `snapshot`."""
        game, aids, record, marks, drills, turn, drill_turn, hinted, due, feedback, said = snapshot
        return cls(
            source,
            Blackjack.restore(game, source),
            Aids.restore(aids),
            Record.restore(record),
            Marks.restore(marks),
            Drills.restore(drills),
            turn,
            drill_turn,
            bool(hinted),
            bool(due),
            Feedback(*feedback) if feedback else None,
            said,
        )

    def _refusal(self, move: str) -> str | None:
        if move in _GAME_MOVES:
            return self.game.refusal(move)
        if move == "hint" and not self.game.in_round:
            return "There is no decision to hint at. Place a bet first."
        if move == "hint" and self._sees_odds():
            return "The odds are already showing."
        if move == "check" and not self._count_due:
            return "Nobody is asking for the count now."
        if move == "answer" and self.drills.miss is not None:
            return "That question is answered. Go on to the next."
        if move == "next" and self.drills.miss is None:
            return "Answer this question first."
        return None

    def _play(self, move: str, details: dict[str, Any]) -> Self:
        if move in _GAME_MOVES:
            return self._at_table(move, self.game.apply(move, **details))
        after = Game._play(self, move, details)
        if move in _DRILL_MOVES:
            return replace(after, drill_turn=self.drill_turn + 1)
        return replace(after, turn=self.turn + 1)

    def _at_table(self, move: str, game: Blackjack) -> Self:
        record, marks, drills, feedback = self.record, self.marks, self.drills, None
        if move in _DECISIONS and self.aids.show_feedback:
            feedback, record, marks = self._graded(move)
        settled = not game.in_round and (move == "bet" or move in _DECISIONS)
        if settled:
            record = record.after_round(game.bet, game.net, game.money)
        elif move == "rebuy":
            record = record.after_rebuy()
        elif move == "reset":
            record, marks, drills = Record(), Marks(), replace(drills, streak=0)
        return type(self)(
            self._source,
            game,
            self.aids,
            record,
            marks,
            drills,
            self.turn + 1,
            self.drill_turn,
            _count_due=settled and self.aids.ask_count,
            _feedback=feedback,
        )

    def _graded(self, move: str) -> tuple[Feedback, Record, Marks]:
        advice = _advise(self.game.view())
        feedback = advice.judge(move, float(self.game.bet))
        if self._sees_odds():
            return feedback, self.record, self.marks
        skill = skill_of(advice.spot, move, advice.chart) if advice.spot else "insurance"
        marks = self.marks.after(skill, not feedback.is_mistake, advice.spot)
        return feedback, self.record.after_mistake(feedback.cost * feedback.is_mistake), marks

    def _play_hint(self) -> Self:
        return replace(self, _hinted=True, _feedback=None)

    def _play_check(self, count: str = "") -> Self:
        with for_field("count"):
            said = parse_count(count)
        right = said == Count.of(self.game.view(), self.aids.system).running
        marks = self.marks if self.aids.show_count else self.marks.after("running", right)
        return replace(self, marks=marks, _count_due=False, _said_count=said, _feedback=None)

    def _play_save(self, rules: Rules, aids: Aids) -> Self:
        game = (
            self.game if rules == self.game.rules else self.game.apply("change_rules", rules=rules)
        )
        # Odds that were showing stay with this decision, so that it is not graded after all.
        return replace(
            self,
            game=game,
            aids=aids,
            _hinted=self._sees_odds(),
            _count_due=False,
            _said_count=None,
            _feedback=None,
        )

    def _play_choose(self, topic: str = "everything", spot: Spot | None = None) -> Self:
        return replace(self, drills=self.drills.chosen(self._lesson(), topic, spot))

    def _play_answer(self, answer: str = "") -> Self:
        drills, marks = self.drills.answered(self._lesson(), answer)
        return replace(self, drills=drills, marks=marks)

    def _play_next(self) -> Self:
        return replace(self, drills=self.drills.next(self._lesson()))

    def _lesson(self) -> Lesson:
        return Lesson(self._source, self.game.rules, self.aids.system, self.marks)

    def _sees_odds(self) -> bool:
        return (self._hinted or self.aids.show_odds) and self.game.in_round

    def _remark(self, table: BlackjackView) -> tuple[str, bool]:
        if self._said_count is None:
            return (
                (self._feedback.sentence, self._feedback.is_mistake)
                if self._feedback
                else ("", False)
            )
        running = Count.of(table, self.aids.system).running
        if self._said_count == running:
            return f"Right: the running count is {format_count(running)}.", False
        said = format_count(self._said_count)
        return f"The running count is {format_count(running)}, not {said}.", True


def _advise(table: BlackjackView) -> "Advice":
    from webapp.coach.table.advice import advise

    return advise(table)
