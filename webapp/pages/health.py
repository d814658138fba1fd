"""The health check for load balancers."""

from flask import Blueprint, Response, current_app

from webapp.saves.save import SavesUnavailable
from webapp.saves.store import store

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> Response:
    """Answer 200 when the ledger can store a move, and 503 when it cannot."""
    try:
        store().ledger.ping()
    except SavesUnavailable as error:
        current_app.logger.error("%s", error)
        return Response("The ledger cannot store a move.\n", 503, mimetype="text/plain")
    return Response("ok\n", mimetype="text/plain")
