"""A room's link, and /rooms/CODE/qr.svg, which draws it for a phone's camera."""

from urllib.parse import urlsplit

from flask import Response, url_for

from webapp.pages.common.qr import qr_svg
from webapp.pages.rooms.addresses import read_code
from webapp.saves.rooms import room_store

_CACHE_SECONDS = 86_400
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def room_link(code: str) -> str:
    """Give the whole address to send."""
    return url_for("rooms.room", code=code, _external=True)


def is_local_only(link: str) -> bool:
    """Say whether a link would lead a friend's device to itself, and not to this site."""
    return urlsplit(link).hostname in _THIS_COMPUTER


def show_qr(code: str) -> Response:
    """Draw the link. It is a file of its own so that no move has to draw or send it."""
    room = room_store().load(read_code(code))
    response = Response(qr_svg(room_link(room.code)), mimetype="image/svg+xml")
    response.cache_control.private = True
    response.cache_control.max_age = _CACHE_SECONDS
    return response
