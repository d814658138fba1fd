"""/hilo."""

from flask import Blueprint, Response

from webapp.pages.common.doors import Door
from webapp.pages.common.forms import Form, Text, Tick
from webapp.pages.common.game_page import GamePage
from webapp.pages.common.templating import see_other
from webapp.rules.hilo import HiLo
from webapp.saves.store import Slot

blueprint = Blueprint("hilo", __name__)

DOORS = (
    Door(
        "Play", "/hilo", "Hi-Lo", "Hi-Lo", "Higher or lower? Five right in a row wins.", "4C JD", 20
    ),
)


class GuessForm(Form):
    """Higher or lower."""

    guess = Text()


class OptionsForm(Form):
    """How the game is played and shown."""

    carry = Tick()
    show_chances = Tick()


class HiLoPage(GamePage[HiLo]):
    """The game, with its menu bar."""

    path = "/hilo"
    template = "hilo/index.html"
    slot = Slot("hilo", HiLo, lambda source, _: HiLo.start(source))
    moves = dict.fromkeys(HiLo.MOVES) | {"second": GuessForm, "options": OptionsForm}

    def onward(self, game: HiLo, move: str, played: bool) -> Response:
        """Go to the lobby once the game has been ended."""
        return see_other("/" if move == "exit" and game.view().first is None else self.path)


HiLoPage.serve(blueprint)
