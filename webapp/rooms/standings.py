"""Who is ahead."""

from decimal import Decimal
from typing import NamedTuple

from webapp.rooms.state import Room


class Standing(NamedTuple):
    """A row of the standings. Seats that are level share a `place`.

    `score` is the books or streak of this game, or the money won at blackjack. `wins` counts the
    games won in this room.
    """

    place: int
    seat: int
    name: str
    score: int | Decimal
    wins: int


def standings(room: Room) -> tuple[Standing, ...]:
    """Rank the seats by score, and then by games won."""
    scores = room.kind.scores(room.game)
    results = {
        seat: (seat.net if scores is None else scores.get(seat.number, 0), seat.wins)
        for seat in room.seats
    }
    ranked = sorted(results.values(), reverse=True)
    rows = [
        Standing(1 + ranked.index(result), seat.number, seat.name, *result)
        for seat, result in results.items()
    ]
    return tuple(sorted(rows))
