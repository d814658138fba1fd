"""/blackjack/train: the drills."""

from typing import Any

from webapp.coach.drills.questions import TOPICS
from webapp.coach.progress.skills import LEARNED_AFTER
from webapp.coach.spots import Spot
from webapp.coach.table.seat import Seat
from webapp.pages.blackjack.shared import SEAT
from webapp.pages.common.forms import Form, TextField
from webapp.pages.common.game_page import GamePage
from webapp.rules.blackjack.legality import HAND_MOVES


class DrillQuery(Form):
    """The topic or the hand that a link names."""

    topic = TextField()
    hand = TextField()
    upcard = TextField()
    long = TextField()


class AnswerForm(Form):
    """A count."""

    answer = TextField()


class TrainPage(GamePage[Seat]):
    """A question. A topic or a hand in the query string is saved with the first answer to it."""

    template = "blackjack/train.html"
    slot = SEAT
    query_form = DrillQuery
    moves = dict.fromkeys((*HAND_MOVES, "next")) | {"answer": AnswerForm}

    def form_step(self, game: Seat, step: int) -> int:
        """Count the drills' moves only, so that a round in another tab leaves this page good."""
        return game.drill_turn

    def apply_query(self, game: Seat, values: dict[str, Any]) -> Seat:
        """Turn to the topic or the hand that a link names."""
        if "hand" in values:
            spot = Spot.parse(values["hand"], values.get("upcard", ""), values.get("long", "false"))
            return game.apply("choose", spot=spot)
        return game.apply("choose", topic=values["topic"]) if "topic" in values else game

    def context(self, game: Seat) -> dict[str, Any]:
        """Give the drill, the topics, and the choice that the form must carry along."""
        return {
            "view": game.drill_view(),
            "topics": TOPICS,
            "learned_after": LEARNED_AFTER,
            "choice": {it.name: it.data for it in self.query or () if it.data is not None},
        }

    def apply(self, game: Seat, move: str, values: dict[str, Any]) -> Seat:
        """Take a hand's move as the answer to the question."""
        return (
            game.apply("answer", answer=move) if move in HAND_MOVES else game.apply(move, **values)
        )
