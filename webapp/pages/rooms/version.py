"""/rooms/CODE/version, which every open page polls. It uses no session, form or template."""

from flask import Response

from webapp.pages.rooms.addresses import UnreadableCode, read_code
from webapp.saves.rooms import room_store


def show_version(code: str) -> Response:
    """Answer with a number that rises with every change to the room."""
    try:
        version = room_store().version(read_code(code))
    except UnreadableCode:
        version = None
    if version is None:
        return Response("There is no such room.", 404, mimetype="text/plain")
    return Response(str(version), mimetype="text/plain")
