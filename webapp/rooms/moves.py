"""Opening a room, and playing a visitor's move in it. The caller passes the time, in seconds."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from webapp.rooms.aids import RoomAids
from webapp.rooms.games import ROOM_GAMES
from webapp.rooms.legality import room_refusal
from webapp.rooms.play import play_on, settle_stakes, skip_once, with_game, with_new_step
from webapp.rooms.seats import RoomSeat, computer_name, parse_name
from webapp.rooms.state import Room, RoomPhase
from webapp.rules import BadInput, DeckSource, IllegalMove
from webapp.rules.blackjack import Rules
from webapp.rules.errors import for_field
from webapp.rules.shuffling.deck_records import DeckRecord
from webapp.rules.text.parsing import parse_choice, parse_whole


def open_room(
    code: str,
    game: str,
    source: DeckSource,
    player: str,
    name: str,
    now: float,
    *,
    bankroll: Decimal,
    rules: Rules,
    computers: int | str = 0,
    aids: RoomAids | None = None,
) -> Room:
    """Give a new room with its host in seat 1, or raise `BadInput`."""
    with for_field("game"):
        game = parse_choice(game, ROOM_GAMES, "The game")
    table = ROOM_GAMES[game].empty_table(source, bankroll, rules)
    deck = ROOM_GAMES[game].deck(table)
    records = (DeckRecord(deck.number, deck.decks, deck.phrase),)
    room = _join(Room(code, game, source, table, records, aids=aids or RoomAids()), player, name)
    with for_field("computers"):
        count = parse_whole(computers, 0, table.MAX_SEATS - 1, "The number of computer players")
    return play_on(_add_computers(room, count) if count else room, now)


def play_move(room: Room, player: str, move: str, now: float, /, **details: Any) -> Room:
    """Give the room after a move, or raise `IllegalMove`."""
    seat = room.seat_of(player)
    if reason := room_refusal(room, seat, move, now):
        raise IllegalMove(reason)
    room = replace(room, version=room.version + 1)
    try:
        if seat is None:
            room = _join(room, player, **details)
        else:
            room = _play_seat(_noting_move(room, seat, move), seat, move, now, details)
    except BadInput as refusal:
        raise IllegalMove(str(refusal), refusal.field) from refusal
    return play_on(room, now)


def _noting_move(room: Room, seat: RoomSeat, move: str) -> Room:
    """Make the seat's forms stale. Any move shows that its owner is there."""
    room = room.with_seat(seat.number, step=room.version, own_step=room.version, away=False)
    if seat.away and move != "leave":
        room = room.with_lines(f"{seat.name} is back.")
    return room


def _play_seat(room: Room, seat: RoomSeat, move: str, now: float, details: dict[str, Any]) -> Room:
    match move:
        case "leave":
            return _free_seat(room, seat, f"{seat.name} leaves the game.")
        case "skip":
            return _skip(room, seat, now)
        case "back":
            return room
        case "hint":
            return room.with_seat(seat.number, hinted=True)
        case "cut":
            return _cut(room, seat, **details)
        case "start":
            return _start(room)
        case "add_computer":
            return _add_computers(room, **details)
        case "remove":
            return _remove(room, **details)
        case "lock" | "unlock":
            return replace(room, locked=move == "lock").with_lines(f"The room is {move}ed.")
        case "save":
            return _save(room, **details)
        case "shuffle":
            return with_game(room, room.kind.shuffle(room.game))
        case "close":
            return _close(room)
        case _:
            game = room.game.apply(seat.number, move, **details)
            return with_new_step(with_game(room, game), seat.number)


def _join(room: Room, player: str, /, name: str = "") -> Room:
    seat = RoomSeat(room.seats_given + 1, parse_name(name, room.seats), player)
    room = replace(room, removed=tuple([each for each in room.removed if each != player]))
    return with_game(_with_new_seat(room, seat), room.game.join(seat.number, seat.name))


def _add_computers(room: Room, /, count: int | str = 1, level: str = "sharp") -> Room:
    free = room.game.MAX_SEATS - len(room.seats)
    with for_field("count"):
        count = parse_whole(count, 1, free, "The number of computer players")
    for _ in range(count):
        seat = RoomSeat(room.seats_given + 1, computer_name(room.seats))
        game = room.kind.add_computer(room.game, seat.number, seat.name, level)
        room = with_game(_with_new_seat(room, seat), game)
    return room


def _with_new_seat(room: Room, seat: RoomSeat) -> Room:
    if room.seats and room.phase is not RoomPhase.PLAYING:
        # A host who waits while players arrive is not holding things up.
        room = room.with_seat(room.host, waiting_since=None)
    seat = seat._replace(step=room.version, own_step=room.version)
    room = replace(room, seats=(*room.seats, seat), seats_given=seat.number)
    return room.with_lines(f"{seat.name} joins the game.")


def _remove(room: Room, /, seat: int | str = "") -> Room:
    with for_field("seat"):
        number = parse_whole(seat, 1, room.seats_given, "The seat")
        if number == room.host:
            raise BadInput("That is your own seat. Leave the room, or close it.")
        if number not in room.game.seats:
            raise BadInput(f"Seat {number} is already empty.")
    removed = room.seat(number)
    if not removed.is_computer:
        room = replace(room, removed=(*room.removed, removed.player)[-room.game.MAX_SEATS :])
    return _free_seat(room, removed, f"The host removes {removed.name}.")


def _free_seat(room: Room, seat: RoomSeat, sentence: str) -> Room:
    room = room.with_lines(sentence, *room.kind.leaving_sentences(room.game, seat.number))
    room = with_game(room, room.game.leave(seat.number))
    room = replace(room, seats=tuple([each for each in room.seats if each.number != seat.number]))
    return _close(room) if all(each.is_computer for each in room.seats) else room


def _skip(room: Room, skipper: RoomSeat, now: float) -> Room:
    others = [seat for seat in room.seats if seat.number != skipper.number]
    overdue = [seat for seat in others if seat.seconds_until_overdue(now) == 0]
    playing = room.phase is RoomPhase.PLAYING
    for seat in overdue:
        room = room.with_seat(seat.number, away=True)
        room = room.with_lines(f"{skipper.name} skips {seat.name}, who is marked away.")
        room = skip_once(room, seat.number) if playing else with_new_step(room, seat.number)
    return room


def _cut(room: Room, seat: RoomSeat, /, phrase: str = "") -> Room:
    return with_game(room, room.game.apply(seat.number, "cut", phrase=phrase))


def _start(room: Room) -> Room:
    game = room.kind.begin(room.game, room.games_started)
    room = with_game(room.with_lines("The game begins."), game)
    room = replace(room, phase=RoomPhase.PLAYING, games_started=room.games_started + 1)
    return with_new_step(room, room.host)


def _save(room: Room, /, rules: Rules | None = None, aids: RoomAids | None = None) -> Room:
    if rules is not None:
        room = with_game(room, room.kind.with_rules(room.game, rules))
    if aids is not None and aids != room.aids:
        room = replace(room, aids=aids).with_lines("The host changes which aids are allowed.")
    return room


def _close(room: Room) -> Room:
    return replace(settle_stakes(room), phase=RoomPhase.CLOSED).with_lines("The room is closed.")
