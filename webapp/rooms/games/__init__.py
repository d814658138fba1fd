"""The games that a room can hold, by the name that forms and saves use."""

from typing import Any

from webapp.rooms.games.base import RoomGame
from webapp.rooms.games.blackjack import RoomBlackjack
from webapp.rooms.games.gofish import RoomGoFish
from webapp.rooms.games.hilo import RoomHiLo

ROOM_GAMES: dict[str, RoomGame[Any]] = {
    "blackjack": RoomBlackjack(),
    "gofish": RoomGoFish(),
    "hilo": RoomHiLo(),
}
