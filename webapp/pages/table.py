"""/table: one card for each named player."""

from flask import Blueprint, Response, request

from webapp.pages.common.beats import deal_beats
from webapp.pages.common.forms import Form, TextAreaField, TextField, check_move
from webapp.pages.common.templating import render
from webapp.rules import DeckSource, Refusal
from webapp.rules.cards.table import MAX_NAME_LENGTH, MAX_PLAYERS, seat_at_table, split_names
from webapp.saves.store import store

blueprint = Blueprint("table", __name__)


class TableForm(Form):
    """The players' names."""

    move = TextField()
    names = TextAreaField(
        "Players",
        split_names,
        limit=10_000,
        description="A line each, or separated by commas. "
        f"Up to {MAX_PLAYERS} names of {MAX_NAME_LENGTH} characters.",
    )


@blueprint.route("/table", methods=["GET", "POST"])
def index() -> Response:
    """Ask for names, or deal to them. Nothing is saved."""
    if request.method != "POST":
        return render("table/index.html", form=TableForm.blank())
    form = TableForm.from_post()
    try:
        values = form.read()
        check_move(values.get("move", "deal"), ["deal"])
    except Refusal as refusal:
        return render("table/index.html", refusal, form=form)
    names = values.get("names", [])
    seated = seat_at_table(names, DeckSource(stacked=store().settings.stacked_cards))
    transcript = seated.play()
    players, beats = seated.players, deal_beats(len(seated.players))
    return render(
        "table/index.html", form=form, players=players, beats=beats, transcript=transcript
    )
