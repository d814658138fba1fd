"""All that a Go Fish table holds between moves."""

from typing import NamedTuple

from webapp.rules.gofish.events import EventLog
from webapp.rules.gofish.play import Position
from webapp.rules.shuffling.cuts import Cuts


class GoFishPlayer(NamedTuple):
    """Whoever holds a seat. `level` is a computer player's, and empty for a person."""

    seat: int
    name: str
    level: str = ""


class GoFishState(NamedTuple):
    """A table at rest.

    `seated` are the players who will be in the next deal, by seat. `dealt_in` are those of this
    game in the order of play, so `turn`, the position and the log refer to them by index.
    `asks` counts the asks that people have made in this game.
    """

    position: Position
    seated: tuple[GoFishPlayer, ...] = ()
    dealt_in: tuple[GoFishPlayer, ...] = ()
    turn: int = 0
    log: EventLog = EventLog()
    asks: int = 0
    cuts: Cuts = Cuts()

    @property
    def in_play(self) -> bool:
        """Whether a game has been dealt and is not over."""
        return bool(self.dealt_in) and not self.position.over

    def index_of(self, seat: int | None) -> int | None:
        """Give a seat's place in the order of play, or None if it is not in this game."""
        return next((at for at, each in enumerate(self.dealt_in) if each.seat == seat), None)


PERSONS_SEAT = 0
"""The person's seat in the solo game, whose opponents are seats 1 to 3."""

SOLO_NAMES = {2: ("You", "North"), 3: ("You", "West", "East"), 4: ("You", "West", "North", "East")}
"""What the solo game's seats are called, in the order of play, by how many there are."""


def solo_players(seats: int, level: str) -> tuple[GoFishPlayer, ...]:
    """Give one person and their computer opponents."""
    return tuple(
        [
            GoFishPlayer(seat, name, "" if seat == PERSONS_SEAT else level)
            for seat, name in enumerate(SOLO_NAMES[seats])
        ]
    )
