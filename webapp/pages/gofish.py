"""/gofish."""

from typing import Any

from flask import Blueprint

from webapp.pages.common.forms import Form, SelectField, TextField
from webapp.pages.common.game_page import GamePage
from webapp.pages.gofish_playback import Playback
from webapp.rules.gofish import GoFish
from webapp.rules.gofish.deliveries import solo_dealing
from webapp.rules.gofish.events import GoFishEventKind
from webapp.rules.shuffling.committed_deck import CommittedDeck
from webapp.rules.shuffling.deck_log import Dealing
from webapp.rules.text.sentences import counted
from webapp.saves.slots import game_slot
from webapp.saves.store import store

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
    slot = game_slot("gofish", GoFish, GoFish.start)
    moves = dict.fromkeys(GoFish.MOVES) | {"ask": AskForm, "new": NewGameForm}

    def context(self, game: GoFish) -> dict[str, Any]:
        """Add the last move, set out in time."""
        view = game.view()
        names = {seat.number: seat.name for seat in view.opponents}
        told = zip(view.records, view.events, strict=False)
        return {
            "view": view,
            "playback": Playback(view.records, names, view.you.number),
            "others_events": [words for record, words in told if record.seat != view.you.number],
        }

    def dealings(self, before: GoFish, after: GoFish) -> list[Dealing]:
        """Give the move's draws, after the deal of a first game, which no move made."""
        opening = [] if store().step(self.slot) else [(CommittedDeck(before.deck.source), before)]
        return [solo_dealing(deck, game) for deck, game in (*opening, (before.deck, after))]

    def progress_summary(self, game: GoFish) -> str | None:
        """Give the score, once the player has asked for something."""
        view = game.view()
        if view.outcome or any(it.kind is GoFishEventKind.DEALT for it in view.records):
            return None
        return f"You have {counted(len(view.you.books), 'book')}, with {view.pond} in the pond."


blueprint.add_url_rule("/gofish", view_func=GoFishPage.as_view("index"))
