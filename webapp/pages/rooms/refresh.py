"""The `Refresh` header, which shows others' moves to a browser that runs no script."""

from flask import request

from webapp.rooms.state import RoomPhase
from webapp.rooms.view import RoomView

REFRESH_SECONDS = 4
SCRIPT_COOKIE = "fairdeal_script"
"""Set by static/room-poll.js, which fetches the news itself and cannot cancel a `Refresh`."""


def is_waiting(view: RoomView, is_projected: bool) -> bool:
    """Say whether the viewer has nothing to do, so that a reload can interrupt nothing."""
    if view.phase is RoomPhase.CLOSED:
        return False
    if view.you is None:
        return is_projected or "join" not in view.legal
    return not (view.your_turn or view.you.away)


def refresh_header(view: RoomView, address: str) -> str | None:
    """Give the header for a viewer who is waiting, or None if their browser runs the script."""
    if SCRIPT_COOKIE in request.cookies:
        return None
    return f"{min(REFRESH_SECONDS, view.skip_in or REFRESH_SECONDS)}; url={address}"
