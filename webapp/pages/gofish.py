"""/gofish."""

from flask import Blueprint

from webapp.pages.common.forms import Form, SelectField, TextField
from webapp.pages.common.game_page import GamePage
from webapp.rules.gofish import GoFish
from webapp.saves.store import Slot

blueprint = Blueprint("gofish", __name__)


class AskForm(Form):
    """What to ask for, and whom."""

    rank = TextField()
    opponent = TextField()


class NewGameForm(Form):
    """Whom to play against."""

    opponents = SelectField("Opponents", choices={1: "One", 2: "Two", 3: "Three"})
    level = SelectField("Level", choices={"easy": "Easy", "sharp": "Sharp"})


class GoFishPage(GamePage[GoFish]):
    """The game."""

    template = "gofish/index.html"
    slot = Slot("gofish", GoFish, lambda source, _: GoFish.start(source))
    moves = dict.fromkeys(GoFish.MOVES) | {"ask": AskForm, "new": NewGameForm}


blueprint.add_url_rule("/gofish", view_func=GoFishPage.as_view("index"))
