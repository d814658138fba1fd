"""Bridge: practice deals that follow from their address, and deal files shown as diagrams."""

from flask import Blueprint

from webapp.pages.bridge import lessons, opening

blueprint = Blueprint("bridge", __name__)
blueprint.add_url_rule("/bridge", "index", lessons.show_boards)
blueprint.add_url_rule("/bridge.pbn", "pbn", lessons.download, defaults={"extension": "pbn"})
blueprint.add_url_rule("/bridge.lin", "lin", lessons.download, defaults={"extension": "lin"})
blueprint.add_url_rule("/bridge/pupils/<token>", "pupils", lessons.show_to_pupils)
blueprint.add_url_rule(
    "/bridge/pupils/<token>/boards.<any(pbn, lin):extension>",
    "pupils_file",
    lessons.download_for_pupils,
)
blueprint.add_url_rule("/bridge/open", "open", opening.open_deals, methods=["GET", "POST"])
