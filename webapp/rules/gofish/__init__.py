"""Go Fish against one to three computer players."""

from webapp.rules.gofish.game import GoFish
from webapp.rules.gofish.view import GoFishView, Hint, Seat

__all__ = ["GoFish", "GoFishView", "Hint", "Seat"]
