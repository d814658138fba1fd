"""/gofish."""

from flask import Blueprint

from webapp.pages.common.doors import Door
from webapp.pages.common.forms import Form, Text
from webapp.pages.common.game_page import GamePage
from webapp.rules.gofish import GoFish
from webapp.saves.store import Slot

blueprint = Blueprint("gofish", __name__)

DOORS = (
    Door(
        "Play",
        "/gofish",
        "Go Fish",
        "Go Fish",
        "Collect books against up to three computer players, who never peek.",
        "7C 7D 7H 7S",
        30,
    ),
)


class AskForm(Form):
    """What to ask for, and whom."""

    rank = Text()
    opponent = Text()


class NewGameForm(Form):
    """Whom to play against."""

    opponents = Text()
    level = Text()


class GoFishPage(GamePage[GoFish]):
    """The game."""

    path = "/gofish"
    template = "gofish/index.html"
    slot = Slot("gofish", GoFish, lambda source, _: GoFish.start(source))
    moves = dict.fromkeys(GoFish.MOVES) | {"ask": AskForm, "new": NewGameForm}


GoFishPage.serve(blueprint)
