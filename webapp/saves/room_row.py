"""A room's row in the ledger: how it is written and read."""

from decimal import Decimal
from typing import Any

from webapp.rooms.aids import RoomAids
from webapp.rooms.decks import DeckRecord, NamedPhrase
from webapp.rooms.games import ROOM_GAMES
from webapp.rooms.seats import RoomSeat
from webapp.rooms.state import Room, RoomPhase, TranscriptLine
from webapp.rules import Card, DeckSource
from webapp.rules.blackjack import CountingSystem


def write_room(room: Room) -> dict[str, Any]:
    """Give a room as JSON values. Its code and version are the row's owner and step."""
    return {
        "game": room.game_name,
        "root": room.source.root.hex(),
        "table": room.game.snapshot(),
        "decks": [deck._asdict() for deck in room.decks],
        "phase": room.phase,
        "seats": [seat._asdict() | {"net": str(seat.net)} for seat in room.seats],
        "seats_given": room.seats_given,
        "host": room.host,
        "locked": room.locked,
        "aids": room.aids._asdict(),
        "games_started": room.games_started,
        "first_line": room.transcript[0].number,
        "transcript": [line.text for line in room.transcript],
    }


def read_room(saved: dict[str, Any], code: str, version: int, stacked: tuple[Card, ...]) -> Room:
    """Undo `write_room`."""
    source = DeckSource(bytes.fromhex(saved["root"]), saved["game"], stacked)
    lines = enumerate(saved["transcript"], saved["first_line"])
    return Room(
        code=code,
        version=version,
        game_name=saved["game"],
        source=source,
        game=ROOM_GAMES[saved["game"]].engine.restore(saved["table"], source),
        decks=tuple([_read_deck(deck) for deck in saved["decks"]]),
        phase=RoomPhase(saved["phase"]),
        seats=tuple([RoomSeat(**seat | {"net": Decimal(seat["net"])}) for seat in saved["seats"]]),
        seats_given=saved["seats_given"],
        host=saved["host"],
        locked=saved["locked"],
        aids=RoomAids(**saved["aids"] | {"system": CountingSystem(saved["aids"]["system"])}),
        games_started=saved["games_started"],
        transcript=tuple([TranscriptLine(*line) for line in lines]),
    )


def _read_deck(saved: dict[str, Any]) -> DeckRecord:
    return DeckRecord(
        number=saved["number"],
        decks=saved["decks"],
        phrase=saved["phrase"],
        phrases=tuple([NamedPhrase(*phrase) for phrase in saved["phrases"]]),
        holders=tuple(saved["holders"]),
        rounds=tuple(saved["rounds"]),
        last_round=saved["last_round"],
    )
