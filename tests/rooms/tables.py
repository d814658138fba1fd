"""A room played by name, with a clock that the test moves."""

import json
from decimal import Decimal

from webapp.rooms.moves import open_room, play_move
from webapp.rooms.steps import is_stale
from webapp.rooms.view import view_room
from webapp.rules import DeckSource
from webapp.rules.blackjack import Rules
from webapp.saves.room_row import read_room, write_room

RISING = "2C 3C 4C 5C 6C 7C 8C 9C"


class Party:
    """The first name hosts. A player's id is `id-` and their name."""

    def __init__(self, game, names="Ann Bo", cards="", rules=None, start=True, **options):
        host, *guests = names.split()
        self.now = 1000.0
        source = DeckSource(options.pop("root", b"root"), game, cards)
        self.room = open_room(
            *("ACDEFGHJ", game, source, f"id-{host}", host, self.now),
            bankroll=Decimal(100),
            rules=rules or Rules(),
            **options,
        )
        for guest in guests:
            self.join(guest)
        if start:
            self.play(host, "start")

    def play(self, who, move, /, **details):
        """Play a move, and go on from the room as its row gives it back."""
        room = play_move(self.room, f"id-{who}", move, self.now, **details)
        saved = json.loads(json.dumps(write_room(room)))
        self.room = read_room(saved, room.code, room.version, room.source)
        assert self.room == room
        return self

    def join(self, name):
        return self.play(name, "join", name=name)

    def wait(self, seconds):
        self.now += seconds
        return self

    def view(self, name=None):
        return view_room(self.room, name and f"id-{name}", self.now)

    def is_stale(self, name, move, step):
        return is_stale(self.room, self.room.seat_of(f"id-{name}"), move, step)

    def money(self, name):
        return self.view(name).table.you.money

    @property
    def lines(self):
        return [line.text for line in self.room.transcript]

    @property
    def waited_for(self):
        return [seat.name for seat in self.view().seats if seat.waited_for]

    @property
    def host(self):
        return next(seat.name for seat in self.view().seats if seat.is_host)

    def finish_game(self):
        while self.room.phase == "playing":
            name = self.waited_for[0]
            table = self.view(name).table
            if self.room.game_name == "gofish":
                self.play(
                    name,
                    "ask",
                    rank=table.ranks[-1],
                    opponent=table.askable[self.room.version % len(table.askable)],
                )
            else:
                self.play(name, "guess", guess=max(("higher", "lower"), key=table.chances.get))
        return self
