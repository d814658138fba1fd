"""Playing a form once. Each form carries the step that its seat had when it was drawn."""

from hashlib import blake2s
from typing import Any

from webapp.rooms.legality import HOST_MOVES, room_moves
from webapp.rooms.moves import play_move
from webapp.rooms.seats import RoomSeat
from webapp.rooms.state import Room
from webapp.rules.text.parsing import fold


class StaleMove(Exception):
    """A form was not played. If it is `repeated`, its first copy was, so nothing is lost."""

    def __init__(self, repeated: bool) -> None:
        super().__init__(
            "That move was already played."
            if repeated
            else "The game had moved on, so that move was not played."
        )
        self.repeated = repeated


def play_form(
    room: Room, player: str, move: str, step: int | None, now: float, /, **details: Any
) -> Room:
    """Give the room after a form's move, or raise `StaleMove` or `IllegalMove`."""
    seat = room.seat_of(player)
    form = blake2s(ascii((move, step, sorted(details.items()))).encode(), digest_size=6).hexdigest()
    is_own_join = seat and move == "join" and fold(details.get("name", "")) == fold(seat.name)
    if is_own_join or (seat and seat.last_form == form):
        raise StaleMove(repeated=True)
    if is_stale(room, seat, move, step):
        raise StaleMove(repeated=seat is None)
    room = play_move(room, player, move, now, **details)
    seat = room.seat_of(player)
    return room.with_seat(seat.number, last_form=form) if seat else room


def is_stale(room: Room, seat: RoomSeat | None, move: str, step: int | None) -> bool:
    """Say whether a form, drawn at `step`, has come too late.

    A move that depends on the cards needs the seat's present step. Any other, such as `back` or
    `lock`, is good until the seat's owner has moved, however the game has gone on.
    """
    if seat is None:
        return move == "leave" and bool(step)
    if move == "join" or move not in room_moves(room):
        return False  # It is refused, with a better reason.
    if step is None:
        return True
    if move in HOST_MOVES or move in ("leave", "back"):
        return not seat.own_step <= step <= seat.step
    return step != seat.step
