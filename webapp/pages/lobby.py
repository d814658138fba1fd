"""The lobby."""

from flask import Blueprint, Response, request

from webapp.pages.common.templating import render

blueprint = Blueprint("lobby", __name__)


@blueprint.get("/")
def index() -> Response:
    """Show every door. Someone who has just left /hand is told how many hands they were dealt."""
    hands = request.args.get("hands", 0, type=int)
    return render("lobby/index.html", hands=hands if 0 < hands < 10**9 else 0)
