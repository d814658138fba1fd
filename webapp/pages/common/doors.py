"""How a page presents itself in the lobby and the menu."""

from dataclasses import dataclass
from typing import Literal, get_args

Wing = Literal["Play", "Learn", "Deal", "Check"]

WINGS: tuple[Wing, ...] = get_args(Wing)


@dataclass(frozen=True)
class Door:
    """A link to a page. A page module lists its own in `DOORS`.

    `label` is for the menu, `title` and `blurb` are for the lobby, `cards` (such as `AS KH`) are
    its picture there, and doors with a lower `place` come first in their wing.
    """

    wing: Wing
    path: str
    label: str
    title: str
    blurb: str
    cards: str
    place: int = 50
