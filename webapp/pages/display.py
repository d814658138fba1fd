"""Display choices. They have a plain cookie of their own, so that making one saves no game."""

from flask import Blueprint, Response, request

from webapp.pages.common.forms import Form, Tick
from webapp.pages.common.templating import DISPLAY_CHOICES, DISPLAY_COOKIE, render, see_other
from webapp.rules import Refusal
from webapp.saves.save import COOKIE_LIFETIME

blueprint = Blueprint("display", __name__)


class DisplayForm(Form):
    """The choices."""

    four_colour = Tick()
    keys = Tick()


@blueprint.route("/display", methods=["GET", "POST"])
def display() -> Response:
    """Show the choices, or keep them."""
    if request.method != "POST":
        return render("display/index.html")
    try:
        form = DisplayForm.read()
    except Refusal as refusal:
        return render("display/index.html", refusal)
    made = zip(DISPLAY_CHOICES, (form["four_colour"], not form["keys"]), strict=True)
    response = see_other("/display", saved=1)
    response.set_cookie(
        DISPLAY_COOKIE,
        ".".join(choice for choice, chosen in made if chosen),
        max_age=COOKIE_LIFETIME,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )
    return response
