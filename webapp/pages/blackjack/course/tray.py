"""Where the picture of a discard tray has its cards and marks, in the picture's own units."""

from typing import NamedTuple

from webapp.coach.course.counts import DECK

_FLOOR = 205
_HEIGHT = 180


class TrayLayout(NamedTuple):
    """The share of the tray that is full, and the y of its cards' top and of each deck's mark."""

    share: float
    top: float
    marks: dict[int, float]


def tray_layout(cards: float, decks: int) -> TrayLayout:
    """Lay out so many cards in a tray that the whole shoe would fill."""
    share = cards / (decks * DECK)
    return TrayLayout(share, _y(share), {deck: _y(deck / decks) for deck in range(1, decks + 1)})


def _y(share: float) -> float:
    return round(_FLOOR - _HEIGHT * share, 1)
