"""/hand: sorted hands."""

from flask import Blueprint, url_for

from webapp.pages.common.forms import Form, SelectField, TextField
from webapp.pages.common.game_page import GamePage
from webapp.rules.cards.hand import Order
from webapp.rules.shuffling.algorithms import SHUFFLES
from webapp.rules.sorted_hands import MAX_SIZE, SortedHands
from webapp.rules.text.parsing import parse_choice, parse_whole
from webapp.saves.slots import game_slot

blueprint = Blueprint("hand", __name__)


class HandForm(Form):
    """The options of the next hand."""

    size = TextField(
        "Cards",
        lambda text: parse_whole(text, 1, MAX_SIZE, "The size"),
        description=f"From 1 to {MAX_SIZE}.",
        inputmode="numeric",
    )
    order = SelectField(
        "Order",
        lambda text: parse_choice(text, Order, "The order"),
        choices={
            "dealt": "Suits as they arrive",
            "bridge": "Bridge order",
            "alternating": "Alternating colours",
            "rank": "By rank",
        },
    )
    shuffle = SelectField(
        "Shuffle",
        lambda text: parse_choice(text, SHUFFLES, "The shuffle"),
        choices={
            "swap": "Swap, 7 to 12 passes",
            "fisher-yates": "Fisher-Yates",
            "riffle": "Seven riffles",
        },
    )


class HandPage(GamePage[SortedHands]):
    """A hand, and the question whether to deal another."""

    template = "hand/index.html"
    slot = game_slot("hand", SortedHands, SortedHands.start)
    moves = dict.fromkeys(SortedHands.MOVES) | {"another": HandForm}

    def redirect_after(self, game: SortedHands, move: str) -> str:
        """Lead back to the lobby when done."""
        return url_for("lobby.index", hands=game.view().finished) if move == "done" else self.url()

    def is_repeat(self, game: SortedHands, move: str) -> bool:
        """Take a second No as the first, when the sitting has already ended."""
        view = game.view()
        return move == "done" and view.dealt == 1 and view.finished > 0


blueprint.add_url_rule("/hand", view_func=HandPage.as_view("index"))
