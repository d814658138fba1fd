"""/verify: the commitment and the whole order of a revealed seed."""

from flask import Blueprint, Response

from webapp.pages.common.forms import Form, TextField
from webapp.pages.common.templating import render
from webapp.rules import Refusal, commitment, deck_order
from webapp.rules.cards.deck import MAX_DECKS, parse_decks
from webapp.rules.shuffling.commitments import parse_phrase, read_deck

blueprint = Blueprint("verify", __name__)


class VerifyForm(Form):
    """What an order follows from."""

    seed = TextField("Seed", lambda text: read_deck(text)[0], description="64 hex digits.")
    phrase = TextField(
        "Your phrase", parse_phrase, description="Empty, unless you cut the shoe with one."
    )
    decks = TextField(
        "Decks",
        parse_decks,
        optional=True,
        description=f"From 1 to {MAX_DECKS}.",
        inputmode="numeric",
    )


@blueprint.get("/verify")
def index() -> Response:
    """Ask for a seed, or show what follows from one."""
    form = VerifyForm.from_query()
    try:
        values = form.read()
    except Refusal as refusal:
        return render("verify/index.html", refusal, form=form)
    if "seed" not in values:
        return render("verify/index.html", form=form)
    seed = values["seed"]
    order = deck_order(seed, values.get("phrase", ""), values.get("decks", 1))
    return render("verify/index.html", form=form, commitment=commitment(seed), order=order)
