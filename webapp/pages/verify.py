"""/verify: the commitment and the whole order of a revealed seed."""

from flask import Blueprint, Response

from webapp.pages.common.forms import Form, TextField
from webapp.pages.common.templating import render
from webapp.rules import Refusal, commitment, deck_order
from webapp.rules.cards.deck import MAX_DECKS
from webapp.rules.shuffling.commitments import read_deck

blueprint = Blueprint("verify", __name__)


class VerifyForm(Form):
    """What an order follows from."""

    seed = TextField("Seed", description="64 hex digits.")
    phrase = TextField("Your phrase", description="Empty, unless you cut the shoe with one.")
    decks = TextField("Decks", description=f"From 1 to {MAX_DECKS}.", inputmode="numeric")


@blueprint.get("/verify")
def index() -> Response:
    """Ask for a seed, or show what follows from one."""
    form = VerifyForm.from_query()
    try:
        values = form.read()
        if "seed" not in values:
            return render("verify/index.html", form=form)
        seed, phrase, decks = read_deck(**values)
    except Refusal as refusal:
        return render("verify/index.html", refusal, form=form)
    order = deck_order(seed, phrase, decks)
    return render("verify/index.html", form=form, commitment=commitment(seed), order=order)
