"""A room's row in the ledger: how it is written and read."""

import json
from decimal import Decimal
from typing import Any

from webapp.rooms.aids import RoomAids
from webapp.rooms.games import ROOM_GAMES
from webapp.rooms.seats import RoomSeat
from webapp.rooms.state import Room, RoomPhase, TranscriptLine
from webapp.rules import Card, DeckSource
from webapp.rules.blackjack import CountingSystem
from webapp.saves.rows.decks import read_deck_record
from webapp.saves.save import Row
from webapp.saves.seal import Seal
from webapp.saves.upgrades import upgraded


def write_row(room: Room, seal: Seal) -> Row:
    """Give a room's row. The root of its seeds is sealed, so the ledger tells no card to come."""
    saved = write_room(room) | {"root": seal.close(room.source.root)}
    return Row(room.version, json.dumps(saved, ensure_ascii=False, separators=(",", ":")))


def read_row(row: Row, code: str, seal: Seal, stacked: tuple[Card, ...]) -> Room | None:
    """Undo `write_row`, or give None if the site no longer has the key that sealed the row."""
    saved = json.loads(upgraded("room", row)["room"].snapshot)
    root = seal.open(saved["root"])
    if root is None:
        return None
    return read_room(saved, code, row.step, DeckSource(root, saved["game"], stacked))


def write_room(room: Room) -> dict[str, Any]:
    """Give a room as JSON values, but for its code, its version and its source of decks."""
    return {
        "game": room.game_name,
        "table": room.game.snapshot(),
        "decks": [deck._asdict() for deck in room.decks],
        "phase": room.phase,
        "seats": [seat._asdict() | {"net": str(seat.net)} for seat in room.seats],
        "seats_given": room.seats_given,
        "host": room.host,
        "locked": room.locked,
        "removed": room.removed,
        "aids": room.aids._asdict(),
        "games_started": room.games_started,
        "first_line": room.transcript[0].number,
        "transcript": [line.text for line in room.transcript],
    }


def read_room(saved: dict[str, Any], code: str, version: int, source: DeckSource) -> Room:
    """Undo `write_room`."""
    lines = enumerate(saved["transcript"], saved["first_line"])
    return Room(
        code=code,
        version=version,
        game_name=saved["game"],
        source=source,
        game=ROOM_GAMES[saved["game"]].engine.restore(saved["table"], source),
        decks=tuple([read_deck_record(deck) for deck in saved["decks"]]),
        phase=RoomPhase(saved["phase"]),
        seats=tuple([RoomSeat(**seat | {"net": Decimal(seat["net"])}) for seat in saved["seats"]]),
        seats_given=saved["seats_given"],
        host=saved["host"],
        locked=saved["locked"],
        removed=tuple(saved["removed"]),
        aids=RoomAids(**saved["aids"] | {"system": CountingSystem(saved["aids"]["system"])}),
        games_started=saved["games_started"],
        transcript=tuple([TranscriptLine(*line) for line in lines]),
    )
