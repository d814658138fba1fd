"""/blackjack/train: the drills."""

from typing import Any

from flask import request

from webapp.coach.drills.questions import TOPICS
from webapp.coach.progress.skills import LEARNED_AFTER
from webapp.coach.spots import Spot
from webapp.coach.table.seat import Seat
from webapp.pages.blackjack.shared import SEAT
from webapp.pages.common.forms import Form, Text
from webapp.pages.common.game_page import GamePage
from webapp.rules.blackjack.legality import HAND_MOVES

_CHOICE = ("topic", "hand", "upcard", "long")


class AnswerForm(Form):
    """A count."""

    answer = Text()


class TrainPage(GamePage[Seat]):
    """A question. A topic or a hand in the query string is saved with the first answer to it."""

    path = "/blackjack/train"
    template = "blackjack/train.html"
    slot = SEAT
    moves = dict.fromkeys((*HAND_MOVES, "next")) | {"answer": AnswerForm}

    def form_step(self, game: Seat, step: int) -> int:
        """Count the drills' moves only, so that a round in another tab leaves this page good."""
        return game.drill_turn

    def opened(self, game: Seat) -> Seat:
        """Turn to the topic or the hand that a link names."""
        asked = request.args
        if "hand" in asked:
            spot = Spot.parse(asked["hand"], asked.get("upcard", ""), asked.get("long", "false"))
            return game.apply("choose", spot=spot)
        return game.apply("choose", topic=asked["topic"]) if "topic" in asked else game

    def context(self, game: Seat) -> dict[str, Any]:
        """Give the drill, the topics, and the choice that the form must carry along."""
        return {
            "view": game.drill_view(),
            "topics": TOPICS,
            "learned_after": LEARNED_AFTER,
            "choice": {name: request.args[name] for name in _CHOICE if name in request.args},
        }

    def apply(self, game: Seat, move: str, details: dict[str, Any]) -> Seat:
        """Take a hand's move as the answer to the question."""
        return (
            game.apply("answer", answer=move) if move in HAND_MOVES else game.apply(move, **details)
        )
