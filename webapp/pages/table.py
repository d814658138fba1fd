"""/table: one card for each named player."""

from flask import Blueprint, Response, request

from webapp.pages.common.doors import Door
from webapp.pages.common.forms import Form, Text, check_move
from webapp.pages.common.templating import render
from webapp.rules import DeckSource, Refusal
from webapp.rules.cards.table import MAX_NAME_LENGTH, MAX_PLAYERS, seat_at_table, split_names
from webapp.rules.errors import for_field
from webapp.saves.store import store

blueprint = Blueprint("table", __name__)

DOORS = (
    Door(
        "Deal",
        "/table",
        "Table",
        "The table",
        "Seat your friends and deal each a card.",
        "QS 4D",
        20,
    ),
)

_LIMITS = {"max_players": MAX_PLAYERS, "max_name": MAX_NAME_LENGTH}


class TableForm(Form):
    """The players' names."""

    names = Text(limit=10_000)


@blueprint.route("/table", methods=["GET", "POST"])
def table() -> Response:
    """Ask for names, or deal to them. Nothing is saved."""
    if request.method != "POST":
        return render("table/index.html", names="North\nEast\nSouth\nWest", limits=_LIMITS)
    typed = request.form.get("names", "")
    try:
        check_move(request.form.get("move", "deal"), ["deal"])
        with for_field("names"):
            names = split_names(TableForm.read().get("names", ""))
    except Refusal as refusal:
        return render("table/index.html", refusal, names=typed, limits=_LIMITS)
    seated = seat_at_table(names, DeckSource(stacked=store().settings.stacked_cards))
    transcript = seated.play()
    return render(
        "table/index.html",
        names=typed,
        limits=_LIMITS,
        players=seated.players,
        transcript=transcript,
    )
