"""/hand: sorted hands."""

from typing import Any

from flask import Blueprint, Response

from webapp.pages.common.doors import Door
from webapp.pages.common.forms import Form, Text
from webapp.pages.common.game_page import GamePage
from webapp.pages.common.templating import see_other
from webapp.rules.sorted_hands import MAX_SIZE, SortedHands
from webapp.saves.store import Slot

blueprint = Blueprint("hand", __name__)

DOORS = (
    Door(
        "Deal",
        "/hand",
        "Hands",
        "Sorted hands",
        "Deal a hand and watch it sort itself, card by card.",
        "3H 9H QH",
        10,
    ),
)


class HandForm(Form):
    """The options of the next hand."""

    size = Text()
    order = Text()
    shuffle = Text()


class HandPage(GamePage[SortedHands]):
    """A hand, and the question whether to deal another."""

    path = "/hand"
    template = "hand/index.html"
    slot = Slot("hand", SortedHands, lambda source, _: SortedHands.start(source))
    moves = dict.fromkeys(SortedHands.MOVES) | {"another": HandForm}

    def context(self, game: SortedHands) -> dict[str, Any]:
        """Add the largest size."""
        return {"view": game.view(), "max_size": MAX_SIZE}

    def onward(self, game: SortedHands, move: str, played: bool) -> Response:
        """Lead back to the lobby when done, also on the second click of a double click."""
        if move == "done" and (view := game.view()).dealt == 1:
            return see_other("/", hands=view.finished)
        return see_other(self.path)


HandPage.serve(blueprint)
