"""Display choices. They have a plain cookie of their own, so that making one saves no game."""

from flask import Blueprint, Response, request, url_for

from webapp.pages.common.forms import CheckboxField, Form, TextField
from webapp.pages.common.templating import DISPLAY_CHOICES, DISPLAY_COOKIE, render, see_other
from webapp.rules import Refusal
from webapp.saves.save import COOKIE_LIFETIME

blueprint = Blueprint("display", __name__)


class DisplayForm(Form):
    """The choices."""

    four_colour = CheckboxField("Four-colour deck: green clubs and blue diamonds")
    keys = CheckboxField("Play with the keys shown on the buttons (needs JavaScript)")


class SavedQuery(Form):
    """In the address after a save."""

    saved = TextField()


@blueprint.route("/display", methods=["GET", "POST"])
def index() -> Response:
    """Show the choices, or keep them."""
    if request.method != "POST":
        saved = SavedQuery.from_query().saved.typed
        return render("display/index.html", form=DisplayForm.blank(), saved=saved)
    form = DisplayForm.from_post()
    try:
        values = form.read()
    except Refusal as refusal:
        return render("display/index.html", refusal, form=form)
    made = zip(DISPLAY_CHOICES, (values["four_colour"], not values["keys"]), strict=True)
    response = see_other(url_for(".index", saved=1))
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
