"""The lobby."""

from flask import Blueprint, Response

from webapp.pages.common.forms import Form, TextField
from webapp.pages.common.templating import render
from webapp.rules.text.parsing import parse_whole

blueprint = Blueprint("lobby", __name__)


class LobbyQuery(Form):
    """How many hands were dealt to someone who has just left /hand."""

    hands = TextField(parse=lambda text: parse_whole(text, 1, 10**9))


@blueprint.get("/")
def index() -> Response:
    """Show every game and tool. A query that cannot be read only loses its greeting."""
    query = LobbyQuery.from_query()
    return render("lobby/index.html", hands=query.hands.data if query.validate() else None)
