"""What a room's page says about a slow player, to them and to those who wait."""

from typing import Any, NamedTuple

from webapp.rooms.seats import SKIP_AFTER_SECONDS
from webapp.rooms.state import RoomPhase
from webapp.rooms.view import RoomView

COUNTDOWN_SECONDS = 10
"""A countdown shows only its last seconds, so that an ordinary turn has no clock on it."""


class Countdown(NamedTuple):
    """The `words` come before the `seconds` left, and `at_zero` then takes the place of both."""

    words: str
    seconds: int
    at_zero: str


def skip_context(view: RoomView) -> dict[str, Any]:
    """Give the countdown, if one runs, and the label of the button that skips."""
    return {
        "skip_after": SKIP_AFTER_SECONDS,
        "skip_label": _skip_label(view),
        "countdown": _countdown(view),
        "countdown_from": COUNTDOWN_SECONDS,
    }


def _skip_label(view: RoomView) -> str:
    if view.phase is not RoomPhase.PLAYING:
        return "Skip host"
    slow = [seat.name for seat in view.seats if seat.overdue and seat != view.you]
    return f"Skip {slow[0]}" if len(slow) == 1 else f"Skip {len(slow)} players"


def _countdown(view: RoomView) -> Countdown | None:
    if view.phase is not RoomPhase.PLAYING:
        return None
    if view.overdue_in is not None:
        return Countdown("Please move in", view.overdue_in, "Others may skip you")
    return Countdown("You can skip in", view.skip_in, "You can skip now") if view.skip_in else None
