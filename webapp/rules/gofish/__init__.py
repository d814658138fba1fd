"""Go Fish: `GoFish` for one person against the computer, `SharedGoFish` for two to six seats."""

from webapp.rules.gofish.events import GoFishEvent, GoFishEventKind
from webapp.rules.gofish.game import GoFish
from webapp.rules.gofish.shared import SharedGoFish
from webapp.rules.gofish.view import GoFishView, Hint, Seat, SharedGoFishView

__all__ = [
    "GoFish",
    "GoFishEvent",
    "GoFishEventKind",
    "GoFishView",
    "Hint",
    "Seat",
    "SharedGoFish",
    "SharedGoFishView",
]
