"""/hilo."""

from flask import Blueprint, url_for

from webapp.pages.common.forms import CheckboxField, Form, TextField
from webapp.pages.common.game_page import GamePage
from webapp.rules.hilo import HiLo
from webapp.rules.hilo.deliveries import solo_dealing
from webapp.rules.shuffling.deck_log import Dealing
from webapp.saves.slots import game_slot

blueprint = Blueprint("hilo", __name__)


class GuessForm(Form):
    """Higher or lower."""

    guess = TextField()


class OptionsForm(Form):
    """How the game is played and shown."""

    carry = CheckboxField("The second card becomes the next first card")
    show_chances = CheckboxField("Show the exact chance of each guess")


class HiLoPage(GamePage[HiLo]):
    """The game, with its menu bar."""

    template = "hilo/index.html"
    slot = game_slot("hilo", HiLo, HiLo.start)
    moves = dict.fromkeys(HiLo.MOVES) | {"second": GuessForm, "options": OptionsForm}

    def dealings(self, before: HiLo, after: HiLo) -> list[Dealing]:
        """Give the card that the move turned."""
        return [solo_dealing(before.deck, after)]

    def redirect_after(self, game: HiLo, move: str) -> str:
        """Go to the lobby once the game has been ended."""
        return url_for("lobby.index") if move == "exit" else self.url()

    def is_repeat(self, game: HiLo, move: str) -> bool:
        """Take a second Exit as the first, when there is no game to end."""
        view = game.view()
        return move == "exit" and view.first is None and not view.streak

    def progress_summary(self, game: HiLo) -> str | None:
        """Give the streak, or else the card that waits for a guess."""
        view = game.view()
        if view.streak and not view.won:
            return f"Your streak is {view.streak} of {view.goal}."
        if view.first and not view.second:
            return f"Higher or lower than the {view.first.name}?"
        return None


blueprint.add_url_rule("/hilo", view_func=HiLoPage.as_view("index"))
