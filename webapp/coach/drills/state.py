"""Where a learner is in the drills: a topic, a question, and a miss that is being explained."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from webapp.coach.drills.questions import (
    COUNTING,
    TOPICS,
    Question,
    counting_question,
    next_spot,
    strategy_question,
)
from webapp.coach.progress.skills import Marks, skill_of
from webapp.coach.spots import Spot
from webapp.rules import DeckSource, IllegalMove
from webapp.rules.blackjack import CountingSystem, Rules
from webapp.rules.blackjack.counting import parse_count
from webapp.rules.cards.card import pack, unpack
from webapp.rules.errors import for_field, quoted
from webapp.rules.text.parsing import parse_choice

_CLOSE_ENOUGH = 0.0501


class Lesson(NamedTuple):
    """What the drills take from the player's own table."""

    source: DeckSource
    rules: Rules
    system: CountingSystem
    marks: Marks


@dataclass(frozen=True, slots=True)
class Drills:
    """`miss` is the wrong answer that the drill is paused on, and `number` counts questions."""

    topic: str = "everything"
    number: int = 0
    streak: int = 0
    miss: str | float | None = None
    _question: Question | None = None

    def question(self, lesson: Lesson) -> Question:
        """Give the question on show. The very first is dealt only when it is wanted."""
        return self._question or self._dealt(lesson, self.number, None)

    def system(self, lesson: Lesson) -> CountingSystem:
        """Give the system to count by: the player's, unless it has no true count to drill."""
        usable = self.topic != "true" or lesson.system.is_balanced
        return lesson.system if usable else CountingSystem.HI_LO

    def chosen(self, lesson: Lesson, topic: str, spot: Spot | None = None) -> "Drills":
        """Start on a topic, or on the weak spots with a given one first."""
        with for_field("topic"):
            fresh = Drills(
                "weak" if spot else parse_choice(topic, TOPICS, "The topic"), self.number
            )
        if spot:
            question = strategy_question(spot, lesson.source.stream(f"drill {self.number + 1}"))
            return replace(fresh, number=self.number + 1, _question=question)
        return fresh.next(lesson)

    def next(self, lesson: Lesson) -> "Drills":
        """Go on to a new question."""
        last, number = self._question, self.number + 1
        asked = Spot.of(last.points, last.upcard) if last and self.topic not in COUNTING else None
        return replace(self, number=number, miss=None, _question=self._dealt(lesson, number, asked))

    def answered(self, lesson: Lesson, answer: str) -> tuple["Drills", Marks]:
        """Mark an answer. A right one goes straight on, and a wrong one pauses."""
        here = replace(self, _question=self.question(lesson))
        mark = here._count if self.topic in COUNTING else here._move
        given, right, marks = mark(lesson, answer)
        if not right:
            return replace(here, streak=0, miss=given), marks
        return replace(here, streak=self.streak + 1).next(lesson._replace(marks=marks)), marks

    def snapshot(self) -> list[Any]:
        """Give what a save holds."""
        asked = self._question
        packed = [pack(asked.cards), asked.before, asked.half_decks] if asked else []
        return [self.topic, self.number, self.streak, self.miss, packed]

    @classmethod
    def restore(cls, snapshot: list[Any]) -> Self:
        """Undo `snapshot`."""
        topic, number, streak, miss, packed = snapshot
        question = Question(unpack(packed[0]), *packed[1:]) if packed else None
        return cls(topic, number, streak, miss, question)

    def _dealt(self, lesson: Lesson, number: int, last: Spot | None) -> Question:
        rng = lesson.source.stream(f"drill {number}")
        if self.topic in COUNTING:
            return counting_question(self.topic, self.streak, lesson.rules.decks, rng)
        # The first question is not saved, so it must not change with the marks.
        weak = lesson.marks.weaknesses() if number else []
        return strategy_question(next_spot(self.topic, weak, last, number, rng), rng)

    def _move(self, lesson: Lesson, move: str) -> tuple[str | float, bool, Marks]:
        from webapp.coach.drills.answers import answers

        question = self.question(lesson)
        allowed = list(answers(question, lesson.rules))
        if move not in allowed:
            raise IllegalMove(f"{quoted(move)} is not allowed with this hand at your table.")
        spot, right = Spot.of(question.points, question.upcard), move == allowed[0]
        return move, right, lesson.marks.after(skill_of(spot, move, allowed[0]), right, spot)

    def _count(self, lesson: Lesson, typed: str) -> tuple[str | float, bool, Marks]:
        with for_field("answer"):
            given = parse_count(typed)
        question = self.question(lesson)
        running = question.counts(self.system(lesson), lesson.rules.decks)[-1]
        if self.topic == "running":
            right = given == running
        else:
            exact = question.per_deck(running)
            unrounded = bool(given % 1) and abs(given - exact) <= _CLOSE_ENOUGH
            right = given == math.floor(exact) or unrounded
        return given, right, lesson.marks.after(self.topic, right)
