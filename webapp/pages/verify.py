"""/verify: the commitment and the whole order of a revealed seed."""

from flask import Blueprint, Response

from webapp.pages.common.doors import Door
from webapp.pages.common.forms import Form, Text
from webapp.pages.common.templating import render
from webapp.rules import Refusal, commitment, deck_order
from webapp.rules.cards.deck import MAX_DECKS
from webapp.rules.shuffling.commitments import read_deck

blueprint = Blueprint("verify", __name__)

DOORS = (
    Door(
        "Check",
        "/verify",
        "Verify",
        "Verify a shuffle",
        "See that the cards were fixed before you played, and not after.",
        "7D 7S",
        10,
    ),
)


class VerifyForm(Form):
    """What an order follows from."""

    seed = Text()
    phrase = Text()
    decks = Text()


@blueprint.get("/verify")
def verify() -> Response:
    """Ask for a seed, or show what follows from one."""
    try:
        form = VerifyForm.read()
        if "seed" not in form:
            return render("verify/index.html", max_decks=MAX_DECKS)
        seed, phrase, decks = read_deck(**form)
    except Refusal as refusal:
        return render("verify/index.html", refusal, max_decks=MAX_DECKS)
    order = deck_order(seed, phrase, decks)
    return render(
        "verify/index.html", max_decks=MAX_DECKS, commitment=commitment(seed), order=order
    )
