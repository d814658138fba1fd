"""Keeping a room in step with its game: the transcript, the decks, and moves made for seats."""

from dataclasses import replace
from typing import Any

from webapp.rooms.games.base import MoveReport
from webapp.rooms.state import Room, RoomPhase
from webapp.rules import SharedGame
from webapp.rules.shuffling.deck_records import (
    DeckRecord,
    NamedPhrase,
    with_deliveries,
    with_new_deck,
)


def with_game(room: Room, game: SharedGame[Any]) -> Room:
    """Take the game after one move of its engine, and record what that move did."""
    if game is room.game:
        return room
    report = room.kind.report(room.game, game)
    decks = _recorded_decks(room, game, report)
    if game.round_number != room.game.round_number:
        for seat in room.seats:
            room = with_new_step(room, seat.number)
    gains = dict(report.gains)
    seats = [
        seat._replace(
            net=seat.net + gains.get(seat.number, 0),
            wins=seat.wins + (seat.number in report.winners),
        )
        for seat in room.seats
    ]
    phase = RoomPhase.OVER if report.winners else room.phase
    room = replace(room, game=game, decks=decks, seats=tuple(seats), phase=phase)
    return room.with_lines(*report.sentences)


def with_new_step(room: Room, number: int) -> Room:
    """Give a seat a new decision: its earlier forms are stale, and its time starts again."""
    return room.with_seat(number, step=room.version, waiting_since=None, hinted=False)


def skip_once(room: Room, number: int) -> Room:
    """Make the game's default move for a seat."""
    return with_new_step(with_game(room, room.game.skip(number)), number)


def play_on(room: Room, now: float) -> Room:
    """Finish a change: move for computer and away seats, and time those that are waited for."""
    room = _with_present_host(room)
    while (number := _next_automatic_seat(room)) is not None:
        room = _move_for(room, number)
    waiting = room.waiting_for()
    seats = []
    for seat in room.seats:
        since = now if seat.waiting_since is None else seat.waiting_since
        is_timed = seat.number in waiting and seat.is_present
        seats.append(seat._replace(waiting_since=since if is_timed else None))
    return replace(room, seats=tuple(seats))


def settle_stakes(room: Room) -> Room:
    """Leave no money on the table of a room that is closing."""
    if room.kind.has_hands_to_settle(room.game):
        room = room.with_lines("The room is closing, so the round is played out.")
    while room.kind.has_hands_to_settle(room.game):
        room = _move_for(room, room.game.waiting_for()[0])
    game = room.kind.return_bets(room.game)
    return room if game is room.game else with_game(room, game).with_lines("The bets go back.")


def _move_for(room: Room, number: int) -> Room:
    """Make a computer player's move, or the default move for a person."""
    if room.seat(number).is_computer:
        return with_game(room, room.kind.computer_move(room.game, number))
    return skip_once(room, number)


def _next_automatic_seat(room: Room) -> int | None:
    present = {seat.number for seat in room.seats if seat.is_present}
    if room.phase is not RoomPhase.PLAYING or not present:
        return None
    waiting = room.game.waiting_for()
    if room.kind.people_choose_first and present.intersection(waiting):
        return None
    return next((number for number in waiting if number not in present), None)


def _with_present_host(room: Room) -> Room:
    """Pass the role of a host who has left or is away to the next person, by seat."""
    people = [seat for seat in room.seats if not seat.is_computer]
    # The host sorts first, then the seats after theirs, then those before.
    people.sort(key=lambda seat: (seat.away, seat.number < room.host, seat.number))
    if not room.is_open or people[0].number == room.host:
        return room
    return replace(room, host=people[0].number).with_lines(f"{people[0].name} is now the host.")


def _recorded_decks(
    room: Room, game: SharedGame[Any], report: MoveReport
) -> tuple[DeckRecord, ...]:
    deck, records = room.kind.deck(game), room.decks
    if deck.number != records[-1].number:
        cuts = game.view().cuts.current
        phrases = tuple([NamedPhrase(room.seat(cut.seat).name, cut.phrase) for cut in cuts])
        records = with_new_deck(records, DeckRecord(deck.number, deck.decks, deck.phrase, phrases))
    # A move that opens a round deals that round's cards if it starts a game, and otherwise ends
    # the round before.
    round_number = (room.game if room.phase is RoomPhase.PLAYING else game).round_number
    return with_deliveries(records, round_number, report.deliveries, report.turned)
